//! Where a load could see a phi, among the blocks of the region that allocates the slot.
//!
//! The iterated frontier of one store may be all the loops around it, or all the exits after it.
//! The blocks in which a slot is live may be as many, so the walk back from a load skips each subtree
//! of the dominator tree that has no store. If it is still long it is cut short, and two other tests
//! rule out most of the rest:
//! - A load depends only on phis that are strictly below the nearest store that dominates it.
//! - It depends only on phis from which control can get to it.

use std::mem::replace;
use std::ops::Range;

use ir_core::ir::{Dominance, List, SideTable};
use ir_core::prelude::*;
use ir_core::rewrite::ops_in_flow_order;

use super::frontier::Frontiers;

/// How many edges are followed back from one load.
const MAX_EDGES: usize = 32;

/// So many joins are quicker to try one by one than to search for in a frontier.
const FEW_JOINS: usize = 4;

#[derive(Default)]
pub(super) struct Demand {
    /// For each block, the earliest place in the flow of control that it can get to, from 1.
    /// Along an edge this never goes down.
    earliest: SideTable<Block, u32>,
    /// The greatest of those for the loads of the current slot.
    horizon: u32,
    /// Those loads need phis only strictly below the tops of these subtrees. Sorted and disjoint.
    scopes: Vec<Range<u32>>,
    /// The subtree of each block with a store or a far-seeing load, and whether that is a store.
    accesses: Vec<(Range<u32>, bool)>,
    /// The numbers of the blocks that may change the current slot, sorted.
    changing: Vec<u32>,
    /// All joins at which the current slot is live and may need a phi, if they are known and few.
    pub(super) few_joins: Option<List<Block>>,
    /// Counts the slots.
    slot: u32,
    /// For each block, the last slot that it overwrites.
    writes: SideTable<Block, u32>,
    /// For each block, the last slot that was found to be live at its start.
    is_live: SideTable<Block, u32>,
}

impl Demand {
    /// Takes in all blocks of the unit.
    pub(super) fn build(&mut self, ir: &IsolatedOp) {
        self.earliest.clear();
        self.writes.clear();
        self.is_live.clear();
        self.slot = 0;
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

    /// Turns to a slot whose content at the start of `reading` is needed, that is sure to be
    /// overwritten in `writing`, and that may also change in `storing`.
    pub(super) fn set_slot(
        &mut self,
        ir: &IsolatedOp,
        dominance: &Dominance,
        frontiers: &Frontiers,
        reading: impl Iterator<Item = Block>,
        writing: impl Iterator<Item = Block>,
        storing: &[Block],
    ) {
        self.slot += 1;
        self.horizon = 0;
        self.accesses.clear();
        self.scopes.clear();
        self.few_joins = Some(List::new());
        for block in writing {
            self.writes[block] = self.slot;
            self.accesses.push((frontiers.subtree(block), true));
        }
        self.changing.clear();
        self.changing.extend(self.accesses.iter().map(|(subtree, _)| subtree.start));
        self.changing.extend(storing.iter().map(|&block| frontiers.subtree(block).start));
        self.changing.sort_unstable();
        for block in reading {
            self.horizon = self.horizon.max(self.earliest[block]);
            let joins = self.live_joins(ir, frontiers, block);
            match (&mut self.few_joins, &joins) {
                (Some(all), Some(more)) if all.len() + more.len() <= FEW_JOINS => {
                    all.extend_from_slice(more);
                }
                _ => self.few_joins = None,
            }
            match joins {
                Some(joins) => {
                    let tops = joins.into_iter().filter_map(|it| dominance.immediate_dominator(it));
                    self.scopes.extend(tops.map(|top| frontiers.subtree(top)));
                }
                None => self.accesses.push((frontiers.subtree(block), false)),
            }
        }
        self.add_dominating_stores();
        self.scopes.sort_unstable_by_key(|scope| scope.start);
        self.scopes.dedup_by(|inner, outer| outer.contains(&inner.start));
    }

    /// The blocks with several predecessors on the way back from a load to its stores, less those
    /// that an earlier load has answered for. `None` if the way is long.
    fn live_joins(
        &mut self,
        ir: &IsolatedOp,
        frontiers: &Frontiers,
        reading: Block,
    ) -> Option<List<Block>> {
        let mut joins = List::new();
        let mut pending = List::<Block>::from_elem(reading, 1);
        let mut edges_left = MAX_EDGES;
        while let Some(block) = pending.pop() {
            // A join has a phi only if its immediate dominator dominates a store.
            let block = frontiers.highest_without(block, &self.changing);
            if replace(&mut self.is_live[block], self.slot) == self.slot {
                continue;
            }
            for (index, from) in ir.predecessors(block).enumerate() {
                edges_left = edges_left.checked_sub(1)?;
                joins.extend((index == 1).then_some(block));
                pending.extend((self.writes[from] != self.slot).then_some(from));
            }
        }
        Some(joins)
    }

    /// Gives each far-seeing load the scope of the nearest store that strictly dominates it.
    fn add_dominating_stores(&mut self) {
        self.accesses.sort_unstable_by_key(|(subtree, is_store)| (subtree.start, *is_store));
        let mut stores_above = Vec::<&Range<u32>>::new();
        for (subtree, is_store) in &self.accesses {
            while stores_above.pop_if(|above| !above.contains(&subtree.start)).is_some() {}
            if *is_store {
                stores_above.push(subtree);
            } else {
                self.scopes.extend(stores_above.last().map(|&nearest| nearest.clone()));
            }
        }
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
