//! Comparisons, and choosing by their result.

use super::{FastMath, FloatPredicate, IntPredicate, bool_like, rules};
use crate::ensure;
use crate::ir::{IsolatedOp, Type, VerifyResult};
use crate::text::{OpParser, OpPrinter, ParseResult};

crate::op! {
    /// Compares integers.
    pub CmpI = "arith.cmpi" {
        attribute predicate: IntPredicate;
        operand lhs: INTEGER_LIKE;
        operand rhs = lhs;
        result result = bool_like(lhs);
        traits: PURE, ELEMENTWISE;
        syntax: "$predicate, $lhs, $rhs attr-dict : type($lhs)";
        fold: rules::fold;
    }

    /// Compares floats.
    pub CmpF = "arith.cmpf" {
        attribute predicate: FloatPredicate;
        operand lhs: FLOAT_LIKE;
        operand rhs = lhs;
        result result = bool_like(lhs);
        attribute fastmath: FastMath = FastMath::NONE;
        traits: PURE, ELEMENTWISE;
        syntax: "$predicate, $lhs, $rhs (fastmath$fastmath)? attr-dict : type($lhs)";
        fold: rules::fold;
    }

    /// One of two values. Poison in the other does not reach the result.
    pub Select = "arith.select" {
        /// One `i1` for the whole value, or one for each element.
        operand condition: BOOL_LIKE;
        operand true_value: ANY;
        operand false_value = true_value;
        result result = true_value;
        traits: PURE, ELEMENTWISE;
        syntax: "$condition, $true_value, $false_value attr-dict : \
            custom<SelectTypes>(type($condition), type($true_value))";
        verify: verify_select;
        fold: rules::fold;
    }
}

/// The type of the values, after that of the condition unless it is `i1`.
struct SelectTypes;

impl SelectTypes {
    fn parse(p: &mut OpParser) -> ParseResult<(Type, Type)> {
        let first = p.ty()?;
        Ok(if p.eat(",") { (first, p.ty()?) } else { (Type::I1, first) })
    }

    fn print(p: &mut OpPrinter, condition: Type, value: Type) {
        p.types((condition != Type::I1).then_some(condition).into_iter().chain([value]));
    }
}

fn verify_select(select: Select, ir: &IsolatedOp) -> VerifyResult {
    let ty = ir.type_of(select.condition(ir));
    let wanted = bool_like(ir.type_of(select.result(ir)));
    ensure!(ty == Type::I1 || ty == wanted, "condition must be 'i1' or '{wanted}', but is '{ty}'");
    Ok(())
}
