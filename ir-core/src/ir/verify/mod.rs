//! The verifier. An op is valid if:
//!
//! - it has the operands, results, attributes, regions and successors that it declares, and keeps
//!   the promises of its traits and interfaces (`declared`);
//! - its blocks end in terminators that branch within the region, and each operand is defined where
//!   it is used (`structure`);
//! - its own `verify` function accepts it, which runs after both of those have held for the op and
//!   for the ops in it;
//! - it, its types and its attributes are of linked dialects, unless others are allowed (`dialects`);
//! - its operands are defined where its dialect's rule, if any, wants them (`placement`);
//! - the symbols in each table have distinct names, and references to them fit (`symbols`).
//!
//! Isolation needs no check: an isolated op's storage cannot name a value from outside.
//! Nested isolated ops are verified in parallel, and not again until they change.

mod declared;
mod dialects;
mod known_valid;
mod placement;
mod structure;
mod symbols;

pub use placement::PlacementRule;

use super::{IsolatedOp, Op, parallel};
use crate::diagnostic::Diagnostic;

/// What a verifier returns.
pub type VerifyResult = Result<(), Diagnostic>;

/// Returns an error with this message, formatted, unless the condition holds.
///
/// ```
/// fn check(step: i64) -> ir_core::ir::VerifyResult {
///     ir_core::ensure!(step > 0, "needs a positive step, but has {step}");
///     Ok(())
/// }
/// assert!(check(0).is_err());
/// ```
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let __holds: ::core::primitive::bool = $condition;
        if !__holds {
            let __message = ::std::format!($($message)+);
            return ::core::result::Result::Err($crate::diagnostic::Diagnostic::error(__message));
        }
    };
}

impl IsolatedOp {
    /// Checks this op and all that is nested in it, and gives the first error of each invalid
    /// function or other isolated op; [`Diagnostic::all`] lists them. References to symbols outside
    /// it are left to whoever verifies the table that they are in.
    pub fn verify(&self) -> VerifyResult {
        self.verify_tree(true)
    }

    /// Checks one op and what is in it, as [`verify`](Self::verify) does; the op may be detached.
    /// Values from outside the op are taken to be available.
    pub fn verify_op(&self, op: Op) -> VerifyResult {
        if op == self.root() {
            return self.verify();
        }
        dialects::check(self, op)?;
        structure::check(self, op)?;
        placement::check(self, op)?;
        let mut inside = std::iter::once(op).chain(self.descendants(op));
        inside.try_for_each(|op| match self.isolated(op) {
            Some(unit) => unit.verify(),
            None => symbols::check_table(self, op),
        })
    }

    /// Whether each op keeps its own rules, so that its custom syntax can be printed.
    pub(crate) fn is_well_formed(&self) -> bool {
        self.verify_tree(false).is_ok()
    }

    fn verify_tree(&self, with_symbols: bool) -> VerifyResult {
        if self.is_verified() {
            return Ok(());
        }
        let nested = self.isolated_ops().map(|(_, unit)| unit);
        let changed: Vec<&Self> = nested.filter(|unit| !unit.is_verified()).collect();
        let work = changed.iter().map(|unit| unit.size()).sum();
        parallel::check_each(&changed, work, &|unit| unit.verify_tree(with_symbols))?;
        dialects::check(self, self.root())?;
        structure::check(self, self.root())?;
        if with_symbols {
            placement::check(self, self.root())?;
            symbols::check_all_tables(self)?;
            self.mark_verified();
        }
        Ok(())
    }
}
