//! What folds of large data cost the budget: the constants that they leave, for as long as those last.

use rustc_hash::FxHashMap;

use crate::ir::{Attribute, DataScope, Folds, IsolatedOp, Op};
use crate::pass::budget;

/// Open for one fold in a run. Only ops keep what is made in it, so a chain of folds does not hold
/// each step.
pub(super) struct FoldScope {
    _scope: DataScope,
}

impl FoldScope {
    #[inline]
    pub(super) fn for_operands(constants: &[Option<Attribute>]) -> Option<Self> {
        let has_large_data = constants.iter().flatten().any(|value| value.has_large_data());
        has_large_data.then(DataScope::for_fold)?.map(|scope| Self { _scope: scope })
    }

    /// Folds within the budget, but leaves the charge to [`FoldedData::charge`].
    #[cold]
    pub(super) fn fold(
        &self,
        ir: &IsolatedOp,
        op: Op,
        constants: &[Option<Attribute>],
    ) -> Option<Folds> {
        let _account = budget::enter(budget::left());
        ir.fold(op, constants)
    }
}

/// What each constant that came of such a fold was charged.
#[derive(Default)]
pub(super) struct FoldedData(FxHashMap<Op, u64>);

impl FoldedData {
    #[cold]
    pub(super) fn charge(&mut self, constant: Op, value: Attribute) {
        if value.has_large_data() && !self.0.contains_key(&constant) {
            let bytes = value.retain().into_bytes() as u64;
            budget::spend(bytes);
            self.0.insert(constant, bytes);
        }
    }

    #[inline]
    pub(super) fn refund(&mut self, erased: Op) {
        if !self.0.is_empty()
            && let Some(bytes) = self.0.remove(&erased)
        {
            budget::refund(bytes);
        }
    }
}
