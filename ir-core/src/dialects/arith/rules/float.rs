//! Rules for floats. They keep the sign of a zero, and whether a value is NaN, but not which NaN.

use std::cmp::Ordering;

use super::sets::*;
use super::{ArithTerm, Kind, Kinds, Term};
use crate::dialects::arith::{FastMath, FloatPredicate, IntPredicate};
use crate::ir::{Float, Int, Sign};
use crate::replacement;

crate::rules! {
    pub(super) static FOLDS = "arith" {
        add_negative_zero: (AddF x [-0.0]) => x;
        subtract_positive_zero: (op @ SubF x [0.0]) if op.format()?.is_ieee() => x;
        add_any_zero: (op @ FLOAT_SUM x [float a]) if a.is_zero() && op.assumes(FastMath::NSZ) => x;
        scale_by_one: (FLOAT_PRODUCT x [1.0]) => x;
        multiply_by_zero: (op @ MulF _ [float a]) if a.is_zero() && op.assumes(FastMath::NNAN | FastMath::NSZ) => [a];
        nan_on_the_right: (KEEPS_NAN _ [float a]) if a.is_nan() => [a.checked_add(a)?];
        negate_twice: (op @ NegF (NegF x)) if op.format()?.is_ieee() => x;

        choose_among_equals: (FLOAT_MIN_MAX x (= x)) => x;
        choose_the_number: (NUMBER_MIN_MAX x [float a]) if a.is_nan() => x;
        neutral_infinity: (op @ STRICT_MIN_MAX x [float a])
            if is_infinite(a) && a.is_negative() == (op.kind() == Kind::MaximumF) => x;
        absorbing_infinity: (op @ NUMBER_MIN_MAX _ [float a])
            if is_infinite(a) && a.is_negative() == (op.kind() == Kind::MinNumF) => [a];

        trivial_predicate: (op @ CmpF _ _) => [decide(op, &[LESS, EQUAL, GREATER, None])?];
        compare_float_with_itself: (op @ CmpF x (= x)) => [decide(op, &[EQUAL, None])?];
        compare_with_special: (op @ CmpF _ [float a]) => [decide(op, orders_against(a)?)?];
        compare_nan_with: (op @ CmpF [float a] _) if a.is_nan() => [decide(op, &[None])?];
    }

    pub(super) static PATTERNS = "arith" {
        cancel_negations: (op @ FLOAT_PRODUCT (NegF x) (NegF y)) if op.format()?.is_ieee() => ({op} x y);
        invert_float_comparison: (XOrI (test @ CmpF x y) [-1]) if test.has_one_use()
            => ({test.float_predicate().inverted()} x y);
        compare_numbers: (op @ CmpF (x @ INFORMATIVE ..) (y @ INFORMATIVE ..)) => {
            let orders: &[_] = if x.equals(y) { &[EQUAL] } else { &[LESS, EQUAL, GREATER] };
            let truth = decide(op, orders)?;
            (is_number(x, 2) && is_number(y, 2)).then(|| replacement!([truth]))?
        };
        compare_converted: (op @ CmpF (left @ TO_FLOAT x) (right @ TO_FLOAT y))
            if left.kind() == right.kind() && x.ty() == y.ty() && is_exact(left, x)
            => ({on_integers(op, left.sign())?} x y);
        compare_converted_with_constant: (op @ CmpF (converted @ TO_FLOAT x) [float a]) if is_exact(converted, x) => {
            let width = x.width();
            let sign = converted.sign();
            let order = |int: &Int| Float::from_int(a.kind(), int, sign)?.compare(a);
            let lowest = order(&Int::lowest(width, sign))?;
            let highest = order(&Int::highest(width, sign))?;
            if lowest == highest {
                replacement!([decide(op, &[Some(lowest)])?])
            } else {
                let whole = a.to_int(width, sign).filter(|whole| order(whole) == EQUAL)?;
                replacement!(({on_integers(op, sign)?} x [whole]))
            }
        };
    }
}

const LESS: Option<Ordering> = Some(Ordering::Less);
const EQUAL: Option<Ordering> = Some(Ordering::Equal);
const GREATER: Option<Ordering> = Some(Ordering::Greater);

fn is_infinite(value: Float) -> bool {
    !value.is_finite() && !value.is_nan()
}

/// The result of a comparison, if it is the same for all of these orders.
fn decide(op: &Term, orders: &[Option<Ordering>]) -> Option<bool> {
    let predicate = op.float_predicate();
    let truth = predicate.accepts(orders[0]);
    orders.iter().all(|&order| predicate.accepts(order) == truth).then_some(truth)
}

/// How any float can stand to a constant that is not finite.
fn orders_against(constant: Float) -> Option<&'static [Option<Ordering>]> {
    Some(match constant {
        _ if constant.is_finite() => return None,
        _ if constant.is_nan() => &[None],
        _ if constant.is_negative() => &[GREATER, EQUAL, None],
        _ => &[LESS, EQUAL, None],
    })
}

/// The predicate that agrees with a `cmpf` wherever its operands are ordered.
fn on_integers(op: &Term, sign: Sign) -> Option<IntPredicate> {
    let float: FloatPredicate = op.float_predicate();
    let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater];
    IntPredicate::ALL.iter().copied().find(|int| {
        int.sign().is_none_or(|own| own == sign)
            && orders.iter().all(|&order| int.accepts(order) == float.accepts(Some(order)))
    })
}

/// Whether a conversion to a float keeps every integer as it is.
fn is_exact(conversion: &Term, int: &Term) -> bool {
    conversion.format().is_some_and(|format| {
        format.is_ieee() && format.width() > 8 && (1..=format.precision()).contains(&int.width())
    })
}

fn is_finite(term: &Term) -> bool {
    match term.float() {
        Some(constant) => constant.is_finite(),
        None => term.is_in(Kinds::TO_FLOAT) && is_exact(term, &term.operand(0)),
    }
}

/// Whether a float is never NaN, judging by a few ops before it.
fn is_number(term: &Term, depth: u32) -> bool {
    let is_ieee = term.format().is_some_and(|format| format.is_ieee());
    match term.kind() {
        Kind::Constant => term.float().is_some_and(|constant| !constant.is_nan()),
        Kind::SIToFP | Kind::UIToFP => is_ieee,
        Kind::MulF => is_ieee && is_finite(&term.operand(0)) && is_finite(&term.operand(1)),
        Kind::AddF | Kind::SubF if is_ieee && depth > 0 => [0, 1].into_iter().any(|first| {
            is_finite(&term.operand(first)) && is_number(&term.operand(1 - first), depth - 1)
        }),
        _ => false,
    }
}
