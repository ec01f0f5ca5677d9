//! Conversions between types.

use super::{FastMath, Overflow, rules};
use crate::ensure;
use crate::ir::may_equal;
use crate::ir::{IsolatedOp, Op, Type, TypeConstraint, VerifyResult};

crate::keyword_enum! {
    /// Which neighbour a float that cannot be represented becomes.
    #[non_exhaustive]
    pub enum Rounding: I32 {
        /// The nearer one, and at a tie the even one.
        ToNearestEven = "to_nearest_even",
        /// The lower one.
        Downward = "downward",
        /// The higher one.
        Upward = "upward",
        /// The one nearer to zero.
        TowardZero = "toward_zero",
        /// The nearer one, and at a tie the one farther from zero.
        ToNearestAway = "to_nearest_away",
    }
}

const SIZED_INTEGER: TypeConstraint =
    TypeConstraint::new("a signless integer, or a vector or tensor of them", |ty| {
        ty.scalar().is_signless_integer()
    });

const INTEGERS: TypeConstraint =
    TypeConstraint::new("a signless integer or index, or a shaped type of them", |ty| {
        TypeConstraint::INTEGER.accepts(element(ty))
    });

const BITS: TypeConstraint =
    TypeConstraint::new("a signless integer or float, or a shaped type of them", |ty| {
        element(ty).is_signless_integer() || element(ty).is_float()
    });

crate::op! {
    template Cast {
        traits: PURE, ELEMENTWISE;
        syntax: "$input attr-dict : type($input) to type($output)";
        verify: keeps_shape;
        fold: rules::fold;
    }

    /// Widens an integer with zeros.
    pub ExtUI = "arith.extui": Cast {
        operand input: SIZED_INTEGER;
        result output: SIZED_INTEGER;
        verify: widens;
    }

    /// Widens an integer with its sign.
    pub ExtSI = "arith.extsi": Cast {
        operand input: SIZED_INTEGER;
        result output: SIZED_INTEGER;
        verify: widens;
    }

    /// Drops the high bits of an integer.
    pub TruncI = "arith.trunci": Cast {
        operand input: SIZED_INTEGER;
        result output: SIZED_INTEGER;
        attribute overflow as "overflowFlags": Overflow = Overflow::NONE;
        syntax: "$input (overflow$overflow)? attr-dict : type($input) to type($output)";
        verify: narrows;
    }

    /// Widens a float.
    pub ExtF = "arith.extf": Cast {
        operand input: FLOAT_LIKE;
        result output: FLOAT_LIKE;
        attribute fastmath: Option<FastMath>;
        syntax: "$input (fastmath$fastmath)? attr-dict : type($input) to type($output)";
        verify: widens;
    }

    /// Rounds a float to a narrower type.
    pub TruncF = "arith.truncf": Cast {
        operand input: FLOAT_LIKE;
        result output: FLOAT_LIKE;
        attribute rounding as "roundingmode": Option<Rounding>;
        attribute fastmath: Option<FastMath>;
        syntax: "$input ($rounding)? (fastmath$fastmath)? attr-dict : type($input) to type($output)";
        verify: narrows;
    }

    /// Widens a float and multiplies it by a scale.
    pub ScalingExtF = "arith.scaling_extf": Cast {
        operand input: FLOAT_LIKE;
        operand scale: FLOAT_LIKE;
        result output: FLOAT_LIKE;
        attribute fastmath: Option<FastMath>;
        syntax: "$input, $scale (fastmath$fastmath)? attr-dict : type($input), type($scale) to type($output)";
        verify: widens;
    }

    /// Divides a float by a scale and rounds it to a narrower type.
    pub ScalingTruncF = "arith.scaling_truncf": Cast {
        operand input: FLOAT_LIKE;
        operand scale: FLOAT_LIKE;
        result output: FLOAT_LIKE;
        attribute rounding as "roundingmode": Option<Rounding>;
        attribute fastmath: Option<FastMath>;
        syntax: "$input, $scale ($rounding)? (fastmath$fastmath)? attr-dict : type($input), type($scale) to type($output)";
        verify: narrows;
    }

    /// The float nearest to an unsigned integer.
    pub UIToFP = "arith.uitofp": Cast {
        operand input: SIZED_INTEGER;
        result output: FLOAT_LIKE;
    }

    /// The float nearest to a signed integer.
    pub SIToFP = "arith.sitofp": Cast {
        operand input: SIZED_INTEGER;
        result output: FLOAT_LIKE;
    }

    /// Rounds a float towards zero, to an unsigned integer.
    pub FPToUI = "arith.fptoui": Cast {
        operand input: FLOAT_LIKE;
        result output: SIZED_INTEGER;
    }

    /// Rounds a float towards zero, to a signed integer.
    pub FPToSI = "arith.fptosi": Cast {
        operand input: FLOAT_LIKE;
        result output: SIZED_INTEGER;
    }

    /// Converts to or from `index`, widening with the sign.
    pub IndexCast = "arith.index_cast": Cast {
        operand input: INTEGERS;
        result output: INTEGERS;
        verify: has_one_index;
    }

    /// Converts to or from `index`, widening with zeros.
    pub IndexCastUI = "arith.index_castui": Cast {
        operand input: INTEGERS;
        result output: INTEGERS;
        verify: has_one_index;
    }

    /// Reads the same bits as another type.
    pub Bitcast = "arith.bitcast": Cast {
        operand input: BITS;
        result output: BITS;
        verify: keeps_width;
    }
}

fn element(ty: Type) -> Type {
    ty.element().unwrap_or(ty)
}

/// Checks the shapes, and then the element types by `rule`.
fn check(op: Op, ir: &IsolatedOp, needs: &str, rule: fn(Type, Type) -> bool) -> VerifyResult {
    let from = ir.type_of(ir.operand(op, 0));
    let to = ir.type_of(ir.result(op, 0));
    let same_shape = match (from.as_memref(), to.as_memref()) {
        (None, None) => from.with_scalar(to.scalar()) == to,
        (Some(_), Some(_)) => {
            (from.shape().zip(to.shape())).is_some_and(|(from, to)| may_equal(from, to))
        }
        _ => false,
    };
    ensure!(same_shape, "can change only the element type, but casts '{from}' to '{to}'");
    ensure!(rule(element(from), element(to)), "needs {needs}, but casts '{from}' to '{to}'");
    Ok(())
}

fn keeps_shape(op: Op, ir: &IsolatedOp) -> VerifyResult {
    check(op, ir, "", |_, _| true)
}

fn widens(op: Op, ir: &IsolatedOp) -> VerifyResult {
    check(op, ir, "a wider result", |from, to| from.width() < to.width())
}

fn narrows(op: Op, ir: &IsolatedOp) -> VerifyResult {
    check(op, ir, "a narrower result", |from, to| from.width() > to.width())
}

fn keeps_width(op: Op, ir: &IsolatedOp) -> VerifyResult {
    check(op, ir, "a result of the same width", |from, to| from.width() == to.width())
}

fn has_one_index(op: Op, ir: &IsolatedOp) -> VerifyResult {
    check(op, ir, "index on exactly one side", |from, to| {
        (from == Type::INDEX) != (to == Type::INDEX)
    })
}
