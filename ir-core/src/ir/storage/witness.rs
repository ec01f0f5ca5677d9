//! Where a search in a region last succeeded, so that the next one can look there first.

use std::sync::atomic::{AtomicU32, Ordering};

use super::IsolatedOp;
use super::table::NONE;
use crate::ir::handle::sealed::Tag;
use crate::ir::{Op, Region};

/// The slot of an op that was found to write or free memory. No change to the IR updates it.
pub(super) struct Witness(AtomicU32);

impl Default for Witness {
    fn default() -> Self {
        Self(AtomicU32::new(NONE))
    }
}

impl Clone for Witness {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl IsolatedOp {
    /// Only a guess: the op may have moved, or another may have taken its slot.
    pub(crate) fn witness(&self, region: Region) -> Option<Op> {
        let slot = self.regions[self.slot(region)].witness.0.load(Ordering::Relaxed);
        let tag = self.ops.items.get(slot as usize)?.tag;
        (tag != Tag::VACANT).then(|| self.handle(slot))
    }

    pub(crate) fn set_witness(&self, region: Region, op: Op) {
        self.regions[self.slot(region)].witness.0.store(self.slot(op), Ordering::Relaxed);
    }
}
