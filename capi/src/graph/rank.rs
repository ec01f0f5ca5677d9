//! The order of the ops in a block, as numbers that each insertion keeps right, so that asking for
//! it writes nothing. This is Dietz and Sleator's relabelling: amortized O(log n) per insertion.

use super::{Block, Op};
use crate::guard::require;

/// The gap between the ranks of appended ops.
const STEP: u64 = 1 << 30;

impl Op {
    /// Ranks an op that has just been linked, and spreads out those after it if there is no room.
    pub(super) fn take_rank(self, block: Block) {
        let low = self.previous().map_or(0, |op| op.rank.get());
        if low > u64::MAX / 2 {
            return spread(block.ops.items(), 0, STEP);
        }
        let mut count = 1;
        let mut limit = self.next();
        let step = loop {
            let Some(high) = limit else { break STEP };
            let room = high.rank.get().saturating_sub(low);
            if room > count * count {
                break room / (count + 1);
            }
            count += 1;
            limit = high.next();
        };
        spread(std::iter::successors(Some(self), |op| op.next()).take(count as usize), low, step);
    }

    pub(crate) fn is_before(self, other: Self) -> bool {
        let is_shared = self.block.get().is_some_and(|block| other.block.get() == Some(block));
        require(is_shared, "the operations are not in one block");
        self.rank.get() < other.rank.get()
    }
}

fn spread(ops: impl Iterator<Item = Op>, low: u64, step: u64) {
    ops.zip(1..).for_each(|(op, place)| op.rank.set(low + place * step));
}
