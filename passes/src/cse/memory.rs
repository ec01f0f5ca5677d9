//! Versions of memory: two reads of one version give the same result.

use ir_core::ir::{Dominance, Effects, List, RegionFlow, Target};
use ir_core::prelude::*;
use ir_core::stack::with_room;
use rustc_hash::{FxHashMap, FxHashSet};

/// Rounds after which every join is taken to see writes, which keeps the search linear.
const MAX_ROUNDS: usize = 6;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Version(u64);

impl Version {
    /// Moves this counter on, and gives a version that differs from all earlier ones.
    pub(super) fn next(&mut self) -> Self {
        self.0 += 1;
        *self
    }
}

#[inline]
pub(super) fn clobbers(effects: Effects) -> bool {
    effects.intersects(Effects::WRITE | Effects::FREE)
}

/// The effects of ops with regions, kept so that a nest is not read again at each level.
#[derive(Default)]
pub(super) struct NestedEffects(FxHashMap<Op, Effects>);

impl NestedEffects {
    pub(super) fn clear(&mut self) {
        self.0 = FxHashMap::default();
    }

    #[inline]
    pub(super) fn of(&mut self, ir: &IsolatedOp, op: Op) -> Effects {
        if !ir.has(op, Traits::RECURSIVE_EFFECTS) || ir.num_regions(op) == 0 {
            return ir.effects(op);
        }
        self.0.get(&op).copied().unwrap_or_else(|| with_room(|| self.gather(ir, op)))
    }

    fn gather(&mut self, ir: &IsolatedOp, op: Op) -> Effects {
        let effects = ir.children(op).fold(ir.own_effects(op), |all, it| all | self.of(ir, it));
        self.0.insert(op, effects);
        effects
    }
}

/// Whether each region of the op starts with memory as it was before the op, as the arms of a
/// conditional do and a loop's body does not.
pub(super) fn enters_regions_at_once(ir: &IsolatedOp, op: Op) -> bool {
    let Some(flow) = ir.interface::<dyn RegionFlow>(op) else { return false };
    let blocks = ir.regions(op).flat_map(|region| ir.blocks(region));
    let mut exits =
        blocks.filter_map(|block| ir.last_op(block)).filter(|&last| ir.num_successors(last) == 0);
    !clobbers(ir.own_effects(op))
        && exits.all(|exit| {
            let unknown = List::<_>::from_elem(None, ir.num_operands(exit));
            flow.leave(ir, exit, &unknown).targets.iter().all(|&to| to == Target::Results)
        })
}

/// The blocks of a region that a write may reach on its way from their immediate dominator.
pub(super) struct Joins(FxHashSet<Block>);

impl Joins {
    pub(super) fn find(ir: &IsolatedOp, dominance: &Dominance, entry: Block) -> Self {
        let mut order = vec![entry];
        for index in 0.. {
            let Some(&block) = order.get(index) else { break };
            order.extend(dominance.children(block));
        }
        let is_join = |&block: &Block| ir.predecessors(block).nth(1).is_some();
        let mut clean: Vec<Block> = order.iter().copied().filter(is_join).collect();
        let writes = |block| ir.ops(block).any(|op| clobbers(ir.effects(op)));
        let writers: Vec<bool> =
            order.iter().map(|&block| !clean.is_empty() && writes(block)).collect();
        let mut joins = Self(FxHashSet::default());
        // For each block, the nearest one at or above it in the tree that starts a new version.
        let mut origins: FxHashMap<Block, Block> = FxHashMap::default();
        for _ in 0..MAX_ROUNDS {
            for (&block, &writes) in order.iter().zip(&writers) {
                let parent = dominance
                    .immediate_dominator(block)
                    .filter(|_| !writes && !joins.sees_writes(block));
                origins.insert(block, parent.map_or(block, |parent| origins[&parent]));
            }
            let before = clean.len();
            clean.retain(|&block| {
                let expected = dominance.immediate_dominator(block).map(|parent| &origins[&parent]);
                let agree = ir
                    .predecessors(block)
                    .all(|from| origins.get(&from).is_none_or(|o| Some(o) == expected));
                agree || !joins.0.insert(block)
            });
            if clean.len() == before {
                return joins;
            }
        }
        joins.0.extend(clean);
        joins
    }

    pub(super) fn sees_writes(&self, block: Block) -> bool {
        self.0.contains(&block)
    }
}
