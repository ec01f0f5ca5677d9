//! Remembers the folds of large constants, so that equal ops do not each read them again.

use rustc_hash::FxHashMap;

use crate::ir::{Attribute, Folded, Folds, IsolatedOp, LargeFold, Value};

/// What came of each fold: nothing, or a constant and the value that has it. This holds no data, so
/// a constant can be used again only while that value lasts.
#[derive(Default)]
pub(super) struct RepeatedFolds(FxHashMap<LargeFold, Option<(Attribute, Value)>>);

impl RepeatedFolds {
    /// What an equal fold gave, or else what `fold` gives.
    #[cold]
    pub(super) fn get_or_fold(
        &mut self,
        ir: &IsolatedOp,
        key: &LargeFold,
        fold: impl FnOnce() -> Option<Folds>,
    ) -> Option<Folds> {
        if let Some(&known) = self.0.get(key) {
            let (constant, value) = known?;
            if !ir.is_erased(value) && ir.constant_of(value) == Some(constant) {
                return Some(constant.into());
            }
        }
        let folds = fold();
        if folds.is_none() {
            self.0.insert(key.clone(), None);
        }
        folds
    }

    /// Notes the value that took the place of a folded op's result.
    #[cold]
    pub(super) fn note(&mut self, key: LargeFold, folded: Folded, value: Value) {
        if let Folded::Constant(constant) = folded {
            self.0.insert(key, Some((constant, value)));
        }
    }
}
