//! Rules for `select`. None turns it into logic, which would let in poison from the other arm.

use std::cmp::Ordering;

use super::evaluate::evaluate;
use super::replacement::poison;
use super::sets::*;
use super::{ArithTerm, Kind, Term};
use crate::dialects::arith::IntPredicate;
use crate::ir::{Attribute, Sign};
use crate::replacement;
use crate::rewrite::rules::Replacement;

crate::rules! {
    pub(super) static FOLDS = "arith" {
        select_on_true: (Select [1] x _) => x;
        select_on_false: (Select [0] _ y) => y;
        select_on_poison: (Select (Poison) _ _) => { poison() };
        select_of_equals: (Select _ x (= x)) => x;
        select_poison_or_value: (Select _ (Poison) y) => y;
        select_value_or_poison: (Select _ x (Poison)) => x;
        select_truths: (op @ Select c [1] [0]) if op.ty() == c.ty() => c;
    }

    pub(super) static PATTERNS = "arith" {
        select_on_negation: (Select (XOrI c [-1]) x y) => (Select c y x);
        select_falsehoods: (op @ Select c [0] [1]) if op.ty() == c.ty() => (XOrI c [-1]);
        select_one_or_zero: (op @ Select c [1] [0]) if is_extension(op, c) => (ExtUI c);
        select_ones_or_zero: (op @ Select c [-1] [0]) if is_extension(op, c) => (ExtSI c);
        select_again_if_true: (Select c (Select (= c) x _) y) => (Select c x y);
        select_again_if_false: (Select c x (Select (= c) _ y)) => (Select c x y);
        select_what_was_compared: (Select (test @ CmpI x y) (= x) (= y)) => { choice(test.predicate(), x, y) };
        select_what_was_compared_swapped: (Select (test @ CmpI y x) (= x) (= y))
            => { choice(test.predicate().swapped(), x, y) };

        cast_both_arms: (op @ UNARY (arms @ Select c (a @ Constant) (b @ Constant)))
            => { selection(arms, c, evaluate(op, &[a])?, evaluate(op, &[b])?)? };
        combine_both_arms: (op @ BINARY (arms @ Select c (a @ Constant) (b @ Constant)) (k @ Constant))
            => { selection(arms, c, evaluate(op, &[a, k])?, evaluate(op, &[b, k])?)? };
    }
}

fn is_extension(op: &Term, condition: &Term) -> bool {
    op.ty().scalar().is_signless_integer() && op.width() > 1 && condition.is_mask_of(op)
}

/// `x` if it stands in this relation to `y`, or else `y`.
fn choice(predicate: IntPredicate, x: &Term, y: &Term) -> Replacement {
    let kind = match (predicate.sign(), predicate.accepts(Ordering::Less)) {
        (None, true) => return x.into(),
        (None, false) => return y.into(),
        (Some(Sign::Signed), true) => Kind::MinSI,
        (Some(Sign::Signed), false) => Kind::MaxSI,
        (Some(Sign::Unsigned), true) => Kind::MinUI,
        (Some(Sign::Unsigned), false) => Kind::MaxUI,
    };
    replacement!(({kind} x y))
}

/// A `select` of new constants, if it will take the place of the old one or fold away.
fn selection(old: &Term, condition: &Term, a: Attribute, b: Attribute) -> Option<Replacement> {
    let is_gain = old.has_one_use() || a == b || a.as_bool().is_some();
    is_gain.then(|| replacement!((Select condition a b)))
}
