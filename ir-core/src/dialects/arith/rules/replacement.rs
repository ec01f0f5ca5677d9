//! The ops of the dialect in replacements.

use std::cmp::Ordering;

use super::{ArithTerm, Kind, Term};
use crate::dialects::arith::{CmpF, CmpI, FloatPredicate, IntPredicate, Overflow};
use crate::dialects::ub;
use crate::ir::Sign;
use crate::replacement;
use crate::rewrite::rules::{Head, Replacement};

impl From<Kind> for Head {
    fn from(kind: Kind) -> Self {
        kind.name().expect("rules make only the ops that they know").into()
    }
}

impl From<IntPredicate> for Head {
    fn from(predicate: IntPredicate) -> Self {
        Self::of::<CmpI>().with("predicate", predicate)
    }
}

impl From<FloatPredicate> for Head {
    fn from(predicate: FloatPredicate) -> Self {
        Self::of::<CmpF>().with("predicate", predicate)
    }
}

pub(super) fn flagged(kind: Kind, flags: Overflow) -> Head {
    match flags {
        Overflow::NONE => kind.into(),
        _ => Head::from(kind).with("overflowFlags", flags),
    }
}

pub(super) fn poison() -> Replacement {
    ub::poison().into()
}

/// A sized integer, truncated or extended to the width of another.
pub(super) fn resized(from: &Term, to: &Term, sign: Sign) -> Replacement {
    let kind = match (from.width().cmp(&to.width()), sign) {
        (Ordering::Equal, _) => return from.into(),
        (Ordering::Greater, _) => Kind::TruncI,
        (Ordering::Less, Sign::Signed) => Kind::ExtSI,
        (Ordering::Less, Sign::Unsigned) => Kind::ExtUI,
    };
    replacement!(({ kind } from))
}
