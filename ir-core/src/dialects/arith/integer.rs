//! Integer arithmetic.

use super::{Overflow, bool_like, rules};
use crate::ir::{IsolatedOp, Op, Speculate, Type};

crate::op! {
    template Binary {
        operand lhs: INTEGER_LIKE;
        operand rhs = lhs;
        result result = lhs;
        traits: ELEMENTWISE;
        syntax: "$lhs, $rhs attr-dict : type($lhs)";
        fold: rules::fold;
    }

    template Wrapping: Binary {
        /// The kinds of overflow that make the result poison.
        attribute overflow as "overflowFlags": Overflow = Overflow::NONE;
        traits: PURE;
        syntax: "$lhs, $rhs (overflow$overflow)? attr-dict : type($lhs)";
    }

    template Exact: Binary {
        /// Whether the result is poison if it had to be rounded.
        flag is_exact as "isExact";
        syntax: "$lhs, $rhs (exact$is_exact)? attr-dict : type($lhs)";
    }

    template WideProduct {
        operand lhs: INTEGER_LIKE;
        operand rhs = lhs;
        result low = lhs;
        result high = lhs;
        traits: PURE, COMMUTATIVE, ELEMENTWISE;
        syntax: "$lhs, $rhs attr-dict : type($lhs)";
        fold: rules::fold;
        result_name: |_: Op, _: &IsolatedOp, i: usize, name: &mut String| name.push_str(["low", "high"][i]);
    }

    /// The sum.
    pub AddI = "arith.addi": Wrapping {
        traits: COMMUTATIVE;
    }

    /// The difference.
    pub SubI = "arith.subi": Wrapping {}

    /// The product.
    pub MulI = "arith.muli": Wrapping {
        traits: COMMUTATIVE;
        result_name: name_multiple_of_vscale;
    }

    /// Shifts left. Poison if the amount is the width or more.
    pub ShLI = "arith.shli": Wrapping {}

    /// Shifts right, filling with zeros. Poison if the amount is the width or more.
    pub ShRUI = "arith.shrui": Exact {
        traits: PURE;
    }

    /// Shifts right, filling with the sign. Poison if the amount is the width or more.
    pub ShRSI = "arith.shrsi": Exact {
        traits: PURE;
    }

    /// The unsigned quotient, rounded down. Undefined for a zero divisor.
    pub DivUI = "arith.divui": Exact {
        traits: NO_EFFECTS;
        implements: Speculate;
    }

    /// The signed quotient, rounded towards zero. Undefined for a zero divisor and on overflow.
    pub DivSI = "arith.divsi": Exact {
        traits: NO_EFFECTS;
        implements: Speculate;
    }

    /// The unsigned quotient, rounded up. Undefined for a zero divisor.
    pub CeilDivUI = "arith.ceildivui": Binary {
        traits: NO_EFFECTS;
        implements: Speculate;
    }

    /// The signed quotient, rounded up. Undefined for a zero divisor and on overflow.
    pub CeilDivSI = "arith.ceildivsi": Binary {
        traits: NO_EFFECTS;
        implements: Speculate;
    }

    /// The signed quotient, rounded down. Undefined for a zero divisor and on overflow.
    pub FloorDivSI = "arith.floordivsi": Binary {
        traits: NO_EFFECTS;
        implements: Speculate;
    }

    /// The unsigned remainder. Undefined for a zero divisor.
    pub RemUI = "arith.remui": Binary {
        traits: NO_EFFECTS;
        implements: Speculate;
    }

    /// The remainder with the sign of the dividend. Undefined for a zero divisor.
    pub RemSI = "arith.remsi": Binary {
        traits: NO_EFFECTS;
        implements: Speculate;
    }

    /// Bitwise and.
    pub AndI = "arith.andi": Binary {
        traits: PURE, COMMUTATIVE;
    }

    /// Bitwise or.
    pub OrI = "arith.ori": Binary {
        traits: PURE, COMMUTATIVE;
    }

    /// Bitwise exclusive or.
    pub XOrI = "arith.xori": Binary {
        traits: PURE, COMMUTATIVE;
    }

    /// The signed maximum.
    pub MaxSI = "arith.maxsi": Binary {
        traits: PURE, COMMUTATIVE;
    }

    /// The unsigned maximum.
    pub MaxUI = "arith.maxui": Binary {
        traits: PURE, COMMUTATIVE;
    }

    /// The signed minimum.
    pub MinSI = "arith.minsi": Binary {
        traits: PURE, COMMUTATIVE;
    }

    /// The unsigned minimum.
    pub MinUI = "arith.minui": Binary {
        traits: PURE, COMMUTATIVE;
    }

    /// Both halves of the signed product.
    pub MulSIExtended = "arith.mulsi_extended": WideProduct {}

    /// Both halves of the unsigned product.
    pub MulUIExtended = "arith.mului_extended": WideProduct {}

    /// The unsigned sum, and whether it overflowed.
    pub AddUIExtended = "arith.addui_extended" {
        operand lhs: INTEGER_LIKE;
        operand rhs = lhs;
        result sum = lhs;
        result overflow = bool_like(lhs);
        traits: PURE, COMMUTATIVE, ELEMENTWISE;
        syntax: "$lhs, $rhs attr-dict : type($lhs), type($overflow)";
        fold: rules::fold;
        result_name: |_: Op, _: &IsolatedOp, i: usize, name: &mut String| name.push_str(["sum", "overflow"][i]);
    }
}

macro_rules! divisions {
    ($($division:ident),*) => {$(
        impl Speculate for $division {
            fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
                super::verdicts::divides_safely(self.op(), ir)
            }
        }
    )*};
}

divisions!(DivUI, DivSI, CeilDivUI, CeilDivSI, FloorDivSI, RemUI, RemSI);

/// `%c4_vscale`, for the size of a scalable vector.
fn name_multiple_of_vscale(op: MulI, ir: &IsolatedOp, _: usize, name: &mut String) {
    if ir.type_of(op.result(ir)) != Type::INDEX {
        return;
    }
    let factor = |constant, other| {
        ir.defining_op(other).filter(|&op| ir.name(op).as_str() == "vector.vscale")?;
        ir.constant_of(constant)?.as_i64()
    };
    if let Some(factor) = factor(op.lhs(ir), op.rhs(ir)).or_else(|| factor(op.rhs(ir), op.lhs(ir)))
    {
        name.push_str(&format!("c{factor}_vscale"));
    }
}
