//! Rules for casts. A cast to a narrower type loses bits, so no rule sees through one blindly.

use super::replacement::resized;
use super::sets::*;
use super::term::NARROW_INDEX;
use super::{ArithTerm, Kind, Kinds, Term};
use crate::ir::{Int, Sign};

crate::rules! {
    pub(super) static FOLDS = "arith" {
        truncate_back: (op @ TruncI (EXTENSION x)) if op.ty() == x.ty() => x;
        index_cast_back: (op @ INDEX_CAST (between @ INDEX_CAST x))
            if op.ty() == x.ty() && !x.is_memref() && between.least_width() >= x.width() => x;
        bitcast_to_same: (op @ Bitcast x) if op.ty() == x.ty() => x;
        bitcast_back: (op @ Bitcast (Bitcast x)) if op.ty() == x.ty() => x;
        round_back: (op @ TruncF (wide @ ExtF x)) if op.ty() == x.ty() && is_exact(wide, x) => x;
    }

    pub(super) static PATTERNS = "arith" {
        extend_twice: (op @ EXTENSION (inner @ EXTENSION x)) if continues(op, inner) => ({inner.kind()} x);
        truncate_twice: (TruncI (TruncI x)) => (TruncI x);
        truncate_an_extension: (op @ TruncI (wide @ EXTENSION x)) => { resized(x, op, wide.sign()) };
        clear_high_bits: (op @ ExtUI (narrow @ TruncI x))
            if op.ty() == x.ty() && narrow.has_one_use() && op.width() <= Term::MAX_WIDTH
            => (AndI x [Int::from_i64(narrow.width(), -1).resize(op.width(), Sign::Unsigned)]);

        combine_before_extending: (op @ EXTENSIBLE (left @ EXTENSION x) (right @ EXTENSION y))
            if left.kind() == right.kind() && x.ty() == y.ty() && (left.has_one_use() || right.has_one_use())
            => ({left.kind()} ({narrowed(op, left)} x y));
        compute_narrow: (op @ TruncI (inner @ MODULAR (EXTENSION x) (EXTENSION y)))
            if inner.has_one_use() && x.ty() == op.ty() && y.ty() == op.ty() => ({inner.kind()} x y);
        compute_narrow_with_constant: (op @ TruncI (inner @ MODULAR (EXTENSION x) [a]))
            if inner.has_one_use() && x.ty() == op.ty() => ({inner.kind()} x [a.resize(op.width(), Sign::Signed)]);
        truncate_a_needless_mask: (op @ TruncI (AndI x [a]))
            if a.resize(op.width(), Sign::Signed).to_i64() == Some(-1) => (TruncI x);

        extend_to_index: (op @ INDEX_CAST (inner @ EXTENSION x)) if continues(op, inner)
            => ({if inner.kind() == Kind::ExtUI { Kind::IndexCastUI } else { Kind::IndexCast }} x);
        resize_through_index: (op @ INDEX_CAST (index @ INDEX_CAST x))
            if index.is_index()
                && (op.width() <= NARROW_INDEX || (x.width() < NARROW_INDEX && continues(op, index)))
            => { resized(x, op, index.sign()) };
        bitcast_twice: (Bitcast (Bitcast x)) if !x.is_memref() => (Bitcast x);
        convert_an_extension: (op @ TO_FLOAT (inner @ EXTENSION x)) if continues(op, inner)
            => ({if inner.kind() == Kind::ExtUI { Kind::UIToFP } else { Kind::SIToFP }} x);
        widen_twice: (op @ ExtF (inner @ ExtF x)) if is_exact(inner, x) => ({op} x);
        round_a_widened: (op @ TruncF (inner @ ExtF x)) if is_exact(inner, x) && x.width() > op.width() => ({op} x);
    }
}

/// Whether a cast reads an extension as the number that was extended.
fn continues(cast: &Term, extension: &Term) -> bool {
    cast.sign() == Sign::Signed || extension.sign() == Sign::Unsigned
}

/// The op that does the same before its operands are extended.
fn narrowed(op: &Term, extension: &Term) -> Kind {
    match extension.kind() {
        Kind::ExtUI if op.is_in(Kinds::MIN) => Kind::MinUI,
        Kind::ExtUI if op.is_in(Kinds::MIN_MAX) => Kind::MaxUI,
        _ => op.kind(),
    }
}

/// Whether a wider float has every value of a narrower one. More bits alone do not promise that.
fn is_exact(wide: &Term, narrow: &Term) -> bool {
    wide.format().zip(narrow.format()).is_some_and(|(wide, narrow)| wide.includes(narrow))
}
