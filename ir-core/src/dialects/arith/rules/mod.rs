//! The folds and canonicalization patterns of the dialect, as tables of [rules](crate::rules).
//!
//! A replacement must *refine* the op: be equal wherever that is neither poison nor undefined, with
//! an `index` of 32 bits and of 64. The matcher is made from the shape, so the tests prove a rule
//! by trying every program of that shape at small widths.

mod cast;
mod compare;
mod evaluate;
mod facts;
mod float;
mod integer;
mod kind;
mod replacement;
mod select;
mod term;

pub use facts::Facts;
use kind::{Kind, Kinds, sets};
use term::ArithTerm;

use crate::ir::{Attribute, Folds, IsolatedOp, Op, Sign};
use crate::rewrite::rules::Term;

crate::rules! {
    /// Rules whose replacement is a constant or a value that exists.
    pub static FOLDS = "arith" {
        ..evaluate::FOLDS;
        ..integer::FOLDS;
        ..compare::FOLDS;
        ..select::FOLDS;
        ..cast::FOLDS;
        ..float::FOLDS;
    }

    /// Rules that make ops, or that cost too much to be tried whenever an op is folded.
    #[crate::attach]
    pub static SIMPLIFY_ARITH = "arith" {
        ..facts::PATTERNS;
        ..integer::PATTERNS;
        ..compare::PATTERNS;
        ..select::PATTERNS;
        ..cast::PATTERNS;
        ..float::PATTERNS;
    }
}

/// The folder of every op.
pub(super) fn fold(op: Op, ir: &IsolatedOp, constants: &[Option<Attribute>]) -> Option<Folds> {
    FOLDS.fold(op, ir, constants)
}

/// Whether a division or remainder is defined for every dividend. Only a constant divisor tells:
/// any other may be poison.
pub(super) fn has_safe_divisor(op: Op, ir: &IsolatedOp) -> bool {
    let division = Term::new(ir, ir.result(op, 0));
    let divisor = division.operand(1);
    let width = divisor.least_width();
    divisor.all_ints(|value| {
        let value = value.resize(width, Sign::Signed);
        !value.is_zero() && (division.sign() == Sign::Unsigned || value.to_i64() != Some(-1))
    })
}
