//! Computing affine expressions with `arith`.

use ir_core::dialects::Extent;
use ir_core::dialects::arith::{IntPredicate, Overflow};
use ir_core::ir::{AffineExpr, AffineKind, AffineOperator, Values};
use ir_core::prelude::*;
use ir_core::stack::with_room;

use crate::{DelinearizeIndex, LinearizeIndex, ValueMap};

pub(super) fn results(b: &mut Builder, map: &ValueMap) -> Values {
    map.map.results.iter().map(|&result| expand(b, result, map)).collect()
}

pub(super) fn least(b: &mut Builder, map: &ValueMap) -> Value {
    let all = results(b, map).into_iter();
    all.reduce(|x, y| arith::MinSI::build(b, x, y).result(b)).expect("a valid bound has a result")
}

pub(super) fn greatest(b: &mut Builder, map: &ValueMap) -> Value {
    let all = results(b, map).into_iter();
    all.reduce(|x, y| arith::MaxSI::build(b, x, y).result(b)).expect("a valid bound has a result")
}

pub(super) fn expand(b: &mut Builder, expression: AffineExpr, map: &ValueMap) -> Value {
    let (dimensions, symbols) = map.inputs();
    let (operator, lhs, rhs) = match expression.kind() {
        AffineKind::Dimension(position) => return dimensions[position as usize],
        AffineKind::Symbol(position) => return symbols[position as usize],
        AffineKind::Constant(value) => return arith::Constant::index(b, value),
        AffineKind::Binary(operator, lhs, rhs) => (operator, lhs, rhs),
    };
    let x = with_room(|| expand(b, lhs, map));
    let y = with_room(|| expand(b, rhs, map));
    let is_negative = rhs.as_constant().is_some_and(|divisor| divisor < 0);
    match operator {
        AffineOperator::Add => add(b, x, y),
        AffineOperator::Mul => multiply(b, x, y),
        AffineOperator::Mod => modulo(b, x, y),
        // The cheaper ways below hold only for a positive divisor.
        AffineOperator::FloorDiv if is_negative => arith::FloorDivSI::build(b, x, y).result(b),
        AffineOperator::CeilDiv if is_negative => arith::CeilDivSI::build(b, x, y).result(b),
        AffineOperator::FloorDiv => floor_divide(b, x, y),
        AffineOperator::CeilDiv => ceil_divide(b, x, y),
    }
}

fn add(b: &mut Builder, x: Value, y: Value) -> Value {
    arith::AddI::build(b, x, y).result(b)
}

fn subtract(b: &mut Builder, x: Value, y: Value) -> Value {
    arith::SubI::build(b, x, y).result(b)
}

fn multiply(b: &mut Builder, x: Value, y: Value) -> Value {
    let product = arith::MulI::build(b, x, y);
    product.set_overflow(b, Overflow::NSW);
    product.result(b)
}

fn select(b: &mut Builder, condition: Value, x: Value, y: Value) -> Value {
    arith::Select::build(b, condition, x, y).result(b)
}

/// A negative remainder is one divisor short.
fn modulo(b: &mut Builder, x: Value, y: Value) -> Value {
    let remainder = arith::RemSI::build(b, x, y).result(b);
    let zero = arith::Constant::index(b, 0);
    let is_negative = arith::CmpI::build(b, IntPredicate::Slt, remainder, zero).result(b);
    let raised = add(b, remainder, y);
    select(b, is_negative, raised, remainder)
}

/// For a negative `x`, that is `-1 - (-1 - x) / y`.
fn floor_divide(b: &mut Builder, x: Value, y: Value) -> Value {
    let zero = arith::Constant::index(b, 0);
    let minus_one = arith::Constant::index(b, -1);
    let is_negative = arith::CmpI::build(b, IntPredicate::Slt, x, zero).result(b);
    let mirrored = subtract(b, minus_one, x);
    let dividend = select(b, is_negative, mirrored, x);
    let quotient = arith::DivSI::build(b, dividend, y).result(b);
    let mirrored = subtract(b, minus_one, quotient);
    select(b, is_negative, mirrored, quotient)
}

/// For a positive `x`, that is `(x - 1) / y + 1`. Any other is rounded up by the division itself.
fn ceil_divide(b: &mut Builder, x: Value, y: Value) -> Value {
    let zero = arith::Constant::index(b, 0);
    let one = arith::Constant::index(b, 1);
    let is_positive = arith::CmpI::build(b, IntPredicate::Sgt, x, zero).result(b);
    let lowered = subtract(b, x, one);
    let dividend = select(b, is_positive, lowered, x);
    let quotient = arith::DivSI::build(b, dividend, y).result(b);
    let raised = add(b, quotient, one);
    select(b, is_positive, raised, quotient)
}

pub(super) fn linearize(op: LinearizeIndex, b: &mut Builder) -> Value {
    let digits = op.digits(b);
    let Some((&first, rest)) = digits.split_first() else { return Extent::Static(0).value(b) };
    rest.iter().zip(op.inner_basis(b)).fold(first, |sum, (&digit, size)| {
        let size = size.value(b);
        let shifted = multiply(b, sum, size);
        add(b, shifted, digit)
    })
}

/// Takes off one digit after another, so that no product of sizes can overflow.
pub(super) fn delinearize(op: DelinearizeIndex, b: &mut Builder) -> Values {
    let mut rest = op.linear_index(b);
    let mut digits = Values::new();
    for size in op.inner_basis(b).into_iter().rev() {
        let size = size.value(b);
        digits.push(modulo(b, rest, size));
        rest = arith::FloorDivSI::build(b, rest, size).result(b);
    }
    digits.push(rest);
    digits.into_iter().rev().take(b.num_results(op)).collect()
}
