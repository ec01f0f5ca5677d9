//! Rules for integer arithmetic.

use super::evaluate::{integer, shift_amount};
use super::replacement::{flagged, poison};
use super::sets::*;
use super::{ArithTerm, Kind, Kinds, Term};
use crate::dialects::arith::{Overflow, verdicts};
use crate::ir::{Int, Sign, Value};
use crate::replacement;
use crate::rewrite::rules::Replacement;

crate::rules! {
    pub(super) static FOLDS = "arith" {
        neutral_zero: (NEUTRAL_ZERO x [0]) => x;
        neutral_one: (NEUTRAL_ONE x [1]) => x;
        neutral_ones: (NEUTRAL_ONES x [-1]) => x;
        absorbing_zero: (KEEPS_ZERO [0] _) => [0];
        absorbing_ones: (KEEPS_ONES [-1] _) => [-1];
        remainder_by_one: (REMAINDER _ [1]) => [0];
        remainder_by_minus_one: (RemSI _ [-1]) => [0];
        neutral_bound: (op @ MIN_MAX x [a]) if *a == bound(op.kind().dual(), a.width()) => x;
        absorbing_bound: (op @ MIN_MAX _ [a]) if *a == bound(op.kind(), a.width()) => [a];
        shift_too_far: (op @ SHIFT _ (amount @ Constant)) if is_too_far(op, amount) => { poison() };

        idempotent: (IDEMPOTENT x (= x)) => x;
        cancelling: (CANCELLING x (= x)) => [0];
        quotient_of_equals: (QUOTIENT x (= x)) => [1];
        add_what_was_subtracted: (AddI (SubI x y) (= y)) => x;
        subtract_what_was_added: (SubI (AddI x y) (= y)) => x;
        subtract_the_difference: (SubI x (SubI (= x) y)) => y;
        xor_twice: (XOrI (XOrI x y) (= y)) => x;
        chosen_twice: (op @ IDEMPOTENT (inner @ IDEMPOTENT _ y) (= y)) if inner.kind() == op.kind() => inner;
        absorption: (op @ IDEMPOTENT (inner @ IDEMPOTENT _ y) (= y)) if inner.kind() == op.kind().dual() => y;
        and_with_complement: (AndI (XOrI x [-1]) (= x)) => [0];
        or_with_complement: (OrI (XOrI x [-1]) (= x)) => [-1];
        remainder_twice: (op @ REMAINDER (inner @ REMAINDER _ y) (= y)) if inner.kind() == op.kind() => inner;
        quotient_of_multiple: (op @ QUOTIENT (product @ MulI x y) (= y)) if product.never_wraps(op.sign()) => x;
        remainder_of_multiple: (op @ REMAINDER (product @ MulI _ y) (= y)) if product.never_wraps(op.sign()) => [0];
        shift_back: (op @ RIGHT_SHIFT (left @ ShLI x y) (= y)) if left.never_wraps(op.sign()) => x;

        wide_sum_with_zero: (AddUIExtended x [0]) => { [x.into(), replacement!([0])] };
        wide_product_with_zero: (WIDE_PRODUCT _ [0]) => { [replacement!([0]), replacement!([0])] };
        unsigned_product_with_one: (MulUIExtended x [1]) => { [x.into(), replacement!([0])] };
    }

    pub(super) static PATTERNS = "arith" {
        merge_constants: (op @ ASSOCIATIVE (inner @ ASSOCIATIVE x [a]) [b]) if inner.kind() == op.kind()
            => ({flagged(op.kind(), merged_flags(op, inner, a, b))} x [integer(op.kind(), a, b)?]);
        offset_after_subtraction: (op @ SUM (SubI x [a]) [b]) => (AddI x [integer(op.kind(), &negated(a), b)?]);
        offset_after_negation: (op @ SUM (SubI [a] x) [b]) => (SubI [integer(op.kind(), a, b)?] x);
        subtraction_after_offset: (SubI (AddI x [a]) [b]) => (AddI x [a.wrapping_sub(b)]);
        negation_after_offset: (SubI [b] (inner @ SUM x [a]))
            => (SubI [integer(inner.kind(), &negated(b), a).map(|sum| negated(&sum))?] x);
        negation_twice: (SubI [b] (SubI [a] x)) => (AddI x [b.wrapping_sub(a)]);
        merge_shifts: (op @ SHIFT (inner @ SHIFT x [a]) [b]) if inner.kind() == op.kind() => {
            let width = op.least_width();
            let total = shift_amount(a, width)? + shift_amount(b, width)?;
            (total < width).then(|| replacement!(({op.kind()} x [total as i32])))?
        };

        add_negated: (AddI x (SubI [0] y)) => (SubI x y);
        subtract_negated: (SubI x (SubI [0] y)) => (AddI x y);
        add_times_minus_one: (AddI x (MulI y [-1])) => (SubI x y);
        subtract_the_minuend: (SubI (SubI x y) (= x)) => (SubI [0] y);
        subtract_the_sum: (SubI x (AddI (= x) y)) => (SubI [0] y);
        one_more_multiple: (op @ SUM (product @ MulI x [a]) (= x)) if product.has_one_use()
            => (MulI x [integer(op.kind(), a, &Int::from_i64(a.width(), 1))?]);
        merge_distant_offsets: (op @ SUM (chain @ LINEAR _ _) [b]) => {
            let offset = find_offset(chain, &mut { REACH })?;
            let total = if op.kind() == Kind::AddI { b.wrapping_add(&offset.amount) } else { b.wrapping_sub(&offset.amount) };
            let root = (offset.sum != chain.value()).then(|| replacement!(({op.kind()} chain [total])))?;
            Replacement::Skipping { old: offset.sum, new: offset.base, root: Box::new(root) }
        };

        unused_carry: (op @ AddUIExtended x y) if !op.result(1).is_used()
            => { [replacement!((AddI x y)), poison()] };
        unused_high_half: (op @ WIDE_PRODUCT x y) if !op.result(1).is_used()
            => { [replacement!((MulI x y)), poison()] };
        signed_product_with_one: (op @ MulSIExtended x [1]) if op.width() > 1 && !op.is_index()
            => { [x.into(), replacement!((ShRSI x [op.width() as i32 - 1]))] };
    }
}

/// The value towards which a minimum or maximum tends.
fn bound(kind: Kind, width: u32) -> Int {
    let extreme = if Kinds::MIN.contains(kind) { Int::lowest } else { Int::highest };
    extreme(width, kind.sign())
}

fn negated(value: &Int) -> Int {
    Int::from_i64(value.width(), 0).wrapping_sub(value)
}

/// The flags that hold for `x op (a op b)`: those of both ops, unless the new constant wraps.
fn merged_flags(outer: &Term, inner: &Term, a: &Int, b: &Int) -> Overflow {
    let combine = if outer.kind() == Kind::AddI { Int::checked_add } else { Int::checked_mul };
    let holds = |&sign: &Sign| {
        outer.never_wraps(sign)
            && inner.never_wraps(sign)
            && combine(a, b, sign).is_some_and(|merged| outer.is_portable(&merged))
    };
    let signs = [Sign::Signed, Sign::Unsigned].into_iter().filter(holds);
    signs.fold(Overflow::NONE, |flags, sign| flags | Overflow::of(sign))
}

/// How many ops are searched for an offset.
const REACH: u32 = 32;

/// An op that adds a constant, as a step of a hash or of an address may.
struct Offset {
    sum: Value,
    base: Value,
    /// What it adds to the whole expression.
    amount: Int,
}

/// Finds an offset in a sum of multiples. Leaving it out changes each value on the way to it, so
/// those must have no other use and promise nothing.
fn find_offset(term: &Term, reach: &mut u32) -> Option<Offset> {
    let kind = term.kind();
    (Kinds::LINEAR.contains(kind) && term.has_one_use()).then_some(())?;
    *reach = reach.checked_sub(1)?;
    let rhs = term.operand(1);
    let as_rhs = |amount: &Int| if kind == Kind::SubI { negated(amount) } else { amount.clone() };
    match (kind, rhs.int()) {
        (Kind::AddI | Kind::SubI, Some(constant)) => Some(Offset {
            sum: term.value(),
            base: term.operand(0).value(),
            amount: as_rhs(constant),
        }),
        _ if term.overflow() != Overflow::NONE => None,
        (Kind::MulI, factor) => {
            let factor = factor?;
            let offset = find_offset(&term.operand(0), reach)?;
            Some(Offset { amount: offset.amount.wrapping_mul(factor), ..offset })
        }
        _ => find_offset(&term.operand(0), reach).or_else(|| {
            let offset = find_offset(&rhs, reach)?;
            Some(Offset { amount: as_rhs(&offset.amount), ..offset })
        }),
    }
}

/// Whether a shift by each element of a constant is poison on every target.
fn is_too_far(shift: &Term, amount: &Term) -> bool {
    let is_poison =
        |bits: &Int| shift_amount(bits, shift.width()).is_none() && shift.is_portable(bits);
    let judge = || amount.all_ints(is_poison);
    shift.name().is_some_and(|name| verdicts::remembered(name, amount.constant(), judge))
}
