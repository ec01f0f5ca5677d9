//! Rules for comparisons of integers.

use std::cmp::Ordering;

use super::evaluate::integer;
use super::sets::*;
use super::{ArithTerm, Kind, Kinds, Term};
use crate::dialects::arith::IntPredicate;
use crate::ir::{Int, Sign};
use crate::replacement;

crate::rules! {
    pub(super) static FOLDS = "arith" {
        compare_equals: (op @ CmpI x (= x)) => [op.predicate().accepts(Ordering::Equal)];
        compare_with_bound: (op @ CmpI _ [a]) => {
            let predicate = op.predicate();
            let width = a.width();
            let other = match predicate.sign()? {
                sign if *a == Int::lowest(width, sign) => Ordering::Greater,
                sign if *a == Int::highest(width, sign) => Ordering::Less,
                _ => return None,
            };
            replacement!([decide(predicate, other)?])
        };
        compare_choice_with_candidate: (op @ CmpI (choice @ MIN_MAX _ y) (= y))
            => [decide_choice(op.predicate(), choice)?];
        compare_candidate_with_choice: (op @ CmpI y (choice @ MIN_MAX _ (= y)))
            => [decide_choice(op.predicate().swapped(), choice)?];
        test_a_truth: (op @ CmpI x [a]) if x.is_bool() && truth_table(op, a) == [false, true] => x;
    }

    pub(super) static PATTERNS = "arith" {
        constant_to_the_right: (op @ CmpI (a @ Constant) x) if x.kind() != Kind::Constant
            => ({op.predicate().swapped()} x a);
        test_a_falsehood: (op @ CmpI x [a]) if x.is_bool() && truth_table(op, a) == [true, false] => (XOrI x [-1]);
        invert_comparison: (XOrI (test @ CmpI x y) [-1]) => ({test.predicate().inverted()} x y);

        difference_is_zero: (op @ CmpI (DIFFERENCE x y) [0]) if is_equality(op) => ({op} x y);
        undo_before_equality: (op @ CmpI (inner @ INVERTIBLE x [a]) [b]) if is_equality(op) => {
            let undo = match inner.kind() {
                Kind::AddI => Kind::SubI,
                Kind::SubI => Kind::AddI,
                same => same,
            };
            replacement!(({op} x [integer(undo, b, a)?]))
        };
        unchanged_by: (op @ CmpI (INVERTIBLE x y) (= x)) if is_equality(op) => ({op} y [0]);

        compare_extensions: (op @ CmpI (left @ EXTENSION x) (right @ EXTENSION y))
            if left.kind() == right.kind() && x.ty() == y.ty() => ({before(op, left)} x y);
        compare_extension_with_constant: (op @ CmpI (wide @ EXTENSION x) [a])
            => ({before(op, wide)} x [a.checked_resize(x.width(), wide.sign())?]);
    }
}

fn is_equality(op: &Term) -> bool {
    op.predicate().sign().is_none()
}

/// The result, if it is the same for equal operands and for those in this order.
fn decide(predicate: IntPredicate, order: Ordering) -> Option<bool> {
    Some(predicate.accepts(order)).filter(|&truth| truth == predicate.accepts(Ordering::Equal))
}

/// The result of comparing a minimum or maximum with one of its operands.
fn decide_choice(predicate: IntPredicate, choice: &Term) -> Option<bool> {
    let order = if choice.is_in(Kinds::MIN) { Ordering::Less } else { Ordering::Greater };
    decide(predicate, order).filter(|_| predicate.sign() == Some(choice.sign()))
}

/// The results of comparing `false` and `true` with a constant.
fn truth_table(op: &Term, constant: &Int) -> [bool; 2] {
    [0, 1].map(|truth| op.predicate().holds(&Int::from_i64(1, truth), constant))
}

/// The predicate that gives the op's result before its operands are extended.
fn before(op: &Term, extension: &Term) -> IntPredicate {
    match extension.sign() {
        Sign::Signed => op.predicate(),
        Sign::Unsigned => op.predicate().unsigned(),
    }
}
