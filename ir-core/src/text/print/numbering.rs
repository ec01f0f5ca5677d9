//! What is numbered or listed in the order in which it is written: distinct ids and resources.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Printer;
use crate::ir::{DistinctId, Name};

#[derive(Default)]
pub(super) struct Numbering {
    ids: FxHashMap<DistinctId, u64>,
    next_id: u64,
    pub(super) resources: Vec<Name>,
    seen_resources: FxHashSet<Name>,
}

impl Printer<'_> {
    pub(super) fn distinct_id(&mut self, id: DistinctId) {
        let Numbering { ids, next_id, .. } = &mut self.numbering;
        let is_kept = |number| self.aliases.is_some_and(|all| all.kept_numbers.contains(&number));
        let kept = self.aliases.and_then(|aliases| aliases.kept_ids.get(&id).copied());
        let number = kept.unwrap_or_else(|| {
            *ids.entry(id).or_insert_with(|| {
                while is_kept(*next_id) {
                    *next_id += 1;
                }
                *next_id += 1;
                *next_id - 1
            })
        });
        self.unsigned(number);
    }

    pub(super) fn resource_key(&mut self, key: Name) {
        if self.numbering.seen_resources.insert(key) {
            self.numbering.resources.push(key);
        }
        self.key(key);
    }
}
