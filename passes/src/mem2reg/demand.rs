//! Where a load could see a phi, among the blocks of the region that allocates the slot.
//!
//! The iterated frontier of one store may be all the loops around it, or all the exits after it.
//! Two tests rule out most of that without a walk over the blocks in which the slot is live:
//! - A load depends only on phis that are strictly below the nearest store that dominates it.
//! - It depends only on phis from which control can get to it.

use std::ops::Range;

use ir_core::ir::SideTable;
use ir_core::prelude::*;
use ir_core::rewrite::ops_in_flow_order;

use super::frontier::Frontiers;

#[derive(Default)]
pub(super) struct Demand {
    /// For each block, the earliest place in the flow of control that it can get to, from 1.
    /// Along an edge this never goes down.
    earliest: SideTable<Block, u32>,
    /// The greatest of those for the loads of the current slot.
    horizon: u32,
    /// The subtrees of the stores that those loads see, sorted and disjoint.
    scopes: Vec<Range<u32>>,
    /// The subtree of each block with an access, and whether that is a store.
    accesses: Vec<(Range<u32>, bool)>,
}

impl Demand {
    /// Takes in all blocks of the unit.
    pub(super) fn build(&mut self, ir: &IsolatedOp) {
        self.earliest.clear();
        let mut pending = Vec::new();
        for (place, op) in (1..).zip(ops_in_flow_order(ir)) {
            pending.extend(ir.block_of(op));
            while let Some(block) = pending.pop() {
                if self.earliest[block] == 0 {
                    self.earliest[block] = place;
                    pending.extend(ir.predecessors(block));
                }
            }
        }
    }

    /// Turns to a slot whose content at the start of `reading` is needed, and that is sure to be
    /// overwritten in `writing`.
    pub(super) fn set_slot(
        &mut self,
        frontiers: &Frontiers,
        reading: impl Iterator<Item = Block>,
        writing: impl Iterator<Item = Block>,
    ) {
        self.horizon = 0;
        self.accesses.clear();
        for block in reading {
            self.horizon = self.horizon.max(self.earliest[block]);
            self.accesses.push((frontiers.subtree(block), false));
        }
        self.accesses.extend(writing.map(|block| (frontiers.subtree(block), true)));
        self.accesses.sort_unstable_by_key(|(subtree, is_store)| (subtree.start, *is_store));

        self.scopes.clear();
        let mut stores_above = Vec::<&Range<u32>>::new();
        for (subtree, is_store) in &self.accesses {
            while stores_above.pop_if(|above| !above.contains(&subtree.start)).is_some() {}
            if *is_store {
                stores_above.push(subtree);
            } else {
                self.scopes.extend(stores_above.last().map(|&nearest| nearest.clone()));
            }
        }
        self.scopes.sort_unstable_by_key(|scope| scope.start);
        self.scopes.dedup_by(|inner, outer| outer.contains(&inner.start));
    }

    /// The number of the block below which a definition in this one may need phis, if it may at all.
    pub(super) fn top_above(&self, frontiers: &Frontiers, block: Block) -> Option<u32> {
        let number = frontiers.subtree(block).start;
        let earlier = &self.scopes[..self.scopes.partition_point(|scope| scope.start < number)];
        earlier.last().filter(|scope| scope.contains(&number)).map(|scope| scope.start)
    }

    /// Whether control may get from the block to a load.
    pub(super) fn may_reach_load(&self, block: Block) -> bool {
        self.earliest[block] <= self.horizon
    }
}
