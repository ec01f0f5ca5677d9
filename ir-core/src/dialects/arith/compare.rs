//! Comparisons, and choosing by their result.

use super::{FastMath, FloatPredicate, IntPredicate, bool_like, rules};
use crate::ensure;
use crate::ir::{IsolatedOp, OpState, Type, VerifyResult};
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
        patterns: rules::simplify_arith;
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
        patterns: rules::simplify_arith;
    }

    /// One of two values. Poison in the other does not reach the result.
    pub Select = "arith.select" {
        /// One `i1` for the whole value, or one for each element.
        operand condition: BOOL_LIKE;
        operand true_value: ANY;
        operand false_value = true_value;
        result result = true_value;
        traits: PURE, ELEMENTWISE;
        parse: parse_select;
        print: print_select;
        verify: verify_select;
        fold: rules::fold;
        patterns: rules::simplify_arith;
    }
}

/// `%c, %a, %b : type`, or with a shaped condition `: vector<2xi1>, vector<2xf32>`.
fn parse_select(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let operands = p.operands()?;
    p.attribute_dictionary(state)?;
    p.expect(":")?;
    let first = p.ty()?;
    let (condition, ty) = if p.eat(",") { (first, p.ty()?) } else { (Type::I1, first) };
    state.results.push(ty);
    p.resolve_all(&operands, &[condition, ty, ty], state)
}

fn print_select(select: Select, ir: &IsolatedOp, p: &mut OpPrinter) {
    p.text(" ");
    p.values(ir.operands(select.op()));
    p.attribute_dictionary(select, &[]);
    p.text(" : ");
    let condition = Some(select.condition(ir)).filter(|&value| ir.type_of(value) != Type::I1);
    p.types_of(condition.into_iter().chain([select.result(ir)]));
}

fn verify_select(select: Select, ir: &IsolatedOp) -> VerifyResult {
    let (ty, wanted) = (ir.type_of(select.condition(ir)), bool_like(ir.type_of(select.result(ir))));
    ensure!(ty == Type::I1 || ty == wanted, "condition must be 'i1' or '{wanted}', but is '{ty}'");
    Ok(())
}
