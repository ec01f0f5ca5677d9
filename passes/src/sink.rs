//! Sinking ops into the conditional regions that use them.
//!
//! One backward walk moves each op straight to the innermost region that it can enter. Its users
//! have moved by then, so whole expressions follow each other.

use std::mem::replace;

use ir_core::ir::{Dominance, Effects, Loop, RegionFlow, SideTable, Target};
use ir_core::prelude::*;
use ir_core::stack::with_room;

/// Moves ops into the conditional region that has all their uses, so that other paths skip them.
///
/// An op moves only if it touches no memory. It is never copied, and never enters a loop. One that
/// computes an index for an affine loop, condition or access stays.
#[derive(Pass)]
#[non_exhaustive]
pub struct ControlFlowSink {
    /// Ops moved into a region.
    #[statistic]
    num_sunk: Counter,
}

impl Run for ControlFlowSink {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        self.sink_all(ir);
        Ok(())
    }
}

impl ControlFlowSink {
    fn sink_all(&self, ir: &mut IsolatedOp) {
        ir.for_each_nested(|unit| self.sink_all(unit));
        let mut sinker = Sinker::default();
        sinker.visit_regions(ir, ir.root());
        self.num_sunk.add(sinker.sunk);
    }
}

#[derive(Default)]
struct Sinker {
    /// The ops that choose among their regions, and run none of them twice.
    is_choice: SideTable<Op, bool>,
    /// The blocks that may run many times each time that their region does.
    repeats: SideTable<Block, bool>,
    /// The ops from which an affine symbol is computed, which it is only while they stay outside.
    is_pinned: SideTable<Op, bool>,
    /// Only its trees are asked, which no move changes.
    dominance: Option<Dominance>,
    has_choices: bool,
    sunk: u64,
}

impl Sinker {
    fn visit_regions(&mut self, ir: &mut IsolatedOp, op: Op) {
        for index in 0..ir.num_regions(op) {
            let region = ir.region(op, index);
            let mut blocks: Vec<Block> = ir.blocks(region).collect();
            if blocks.len() > 1 {
                // In unreachable code a use may precede its definition.
                let dominance = self.dominance.get_or_insert_with(|| Dominance::new(ir));
                blocks.retain(|&block| dominance.is_reachable(block));
                self.find_cycles(ir, region);
            }
            let is_ordered = !ir.may_be_graph(region);
            for block in blocks.into_iter().rev() {
                with_room(|| self.visit_block(ir, block, is_ordered));
            }
        }
    }

    fn visit_block(&mut self, ir: &mut IsolatedOp, block: Block, is_ordered: bool) {
        let mut ops = ir.last_op(block);
        while let Some(op) = ops {
            ops = ir.previous_op(op);
            if ir.num_regions(op) > 0 {
                self.is_choice[op] = is_choice(ir, op);
                self.has_choices |= self.is_choice[op];
                self.visit_regions(ir, op);
            }
            if is_ordered
                && !self.pin(ir, op)
                && self.has_choices
                && let Some(entry) = self.destination(ir, op, block)
                && ir.is_removable(op)
                && !ir.has(op, Traits::PINNED)
                && ir.effects(op) == Effects::NONE
            {
                ir.insert(op, InsertPoint::Start(entry));
                self.sunk += 1;
            }
        }
    }

    /// Notes and gives whether the op must stay for the sake of a user with placed operands.
    fn pin(&mut self, ir: &IsolatedOp, op: Op) -> bool {
        if !ir.may_contain(Traits::PLACED_OPERANDS) || ir.has(op, Traits::CONSTANT) {
            return false;
        }
        let is_needed = |result| {
            let is_index = ir.type_of(result) == Type::INDEX;
            let needs =
                |user| self.is_pinned[user] || (is_index && ir.has(user, Traits::PLACED_OPERANDS));
            ir.users(result).any(needs)
        };
        let is_pinned = ir.results(op).any(is_needed) && ir.own_effects(op) == Effects::NONE;
        self.is_pinned[op] = is_pinned;
        is_pinned
    }

    /// The entry of the innermost region that has all uses of an op in `home`, and that only
    /// choices lead to.
    fn destination(&self, ir: &IsolatedOp, op: Op, home: Block) -> Option<Block> {
        let top = ir.parent_region(home)?;
        let mut common: Option<Vec<Region>> = None;
        for user in ir.results(op).flat_map(|result| ir.users(result)) {
            let around = std::iter::once(user).chain(ir.ancestors(user));
            let regions = around.map_while(|it| ir.region_of(it).filter(|&region| region != top));
            let mut path: Vec<Region> = regions.collect();
            path.reverse();
            if let Some(common) = &common {
                path.truncate(path.iter().zip(common).take_while(|(one, two)| one == two).count());
            }
            path.first()?;
            common = Some(path);
        }
        let runs_at_most_once = |&region: &Region| {
            let Some(owner) = ir.region_owner(region) else { return false };
            self.is_choice[owner]
                && ir.block_of(owner).is_some_and(|it| it == home || !self.repeats[it])
        };
        ir.entry_block(common?.into_iter().take_while(runs_at_most_once).last()?)
    }

    /// Marks the blocks that lie on a cycle or between two: what is left when blocks with no
    /// predecessor or no successor are taken away, again and again.
    fn find_cycles(&mut self, ir: &IsolatedOp, region: Region) {
        let successors = |block| ir.last_op(block).into_iter().flat_map(|end| ir.successors(end));
        let mut degrees = rustc_hash::FxHashMap::default();
        for block in ir.blocks(region) {
            self.repeats[block] = true;
            degrees.insert(block, [ir.predecessors(block).count(), successors(block).count()]);
        }
        let mut loose: Vec<Block> =
            ir.blocks(region).filter(|it| degrees[it].contains(&0)).collect();
        while let Some(block) = loose.pop() {
            if !replace(&mut self.repeats[block], false) {
                continue;
            }
            let later = successors(block).map(|it| (it, 0));
            for (neighbour, side) in later.chain(ir.predecessors(block).map(|it| (it, 1))) {
                let Some(degree) = degrees.get_mut(&neighbour) else { continue };
                degree[side] -= 1;
                loose.extend((degree[side] == 0).then_some(neighbour));
            }
        }
    }
}

fn is_choice(ir: &IsolatedOp, op: Op) -> bool {
    let Some(flow) = ir.interface::<dyn RegionFlow>(op) else { return false };
    let unknown = |op| vec![None; ir.num_operands(op)];
    let leaves = |end: Op| {
        ir.name(end).is_registered()
            && (ir.num_successors(end) > 0
                || flow
                    .leave(ir, end, &unknown(end))
                    .targets
                    .iter()
                    .all(|&it| it == Target::Results))
    };
    let blocks = ir.regions(op).flat_map(|region| ir.blocks(region));
    !ir.name(op).implements::<dyn Loop>()
        && flow.enter(ir, &unknown(op)).targets.len() > 1
        && blocks.filter_map(|block| ir.last_op(block)).all(leaves)
}
