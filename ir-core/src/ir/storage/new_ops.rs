//! Learning which ops a piece of code has made.

use rustc_hash::FxHashSet;

use super::{Change, IsolatedOp};
use crate::ir::Op;
use crate::ir::handle::sealed::Parts;

impl IsolatedOp {
    /// Runs `work`, and gives the ops that it made in this storage and did not erase again, in the
    /// order that it inserted them. Ops that it only moved are not among them.
    pub fn record_new_ops<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> (R, Vec<Op>) {
        let first = self.tags;
        let outer = self.swap_journal(Some(Vec::new()));
        let result = work(self);
        let changes = self.swap_journal(outer).unwrap_or_default();
        // A tag holds only the low 31 bits of its serial number.
        let age = |op: Op| op.tag().serial(self.id).wrapping_sub(first) % (1 << 31);
        let mut seen = FxHashSet::default();
        let mut new = Vec::new();
        for &change in &changes {
            if let Change::Inserted(op) = change
                && age(op) < self.tags - first
                && !self.is_erased(op)
                && seen.insert(op)
            {
                new.push(op);
            }
        }
        if let Some(outer) = &mut self.rare_mut().journal {
            outer.extend(changes);
        }
        (result, new)
    }
}
