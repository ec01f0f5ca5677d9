//! Decides where a slot may need a phi, and refuses the slots whose value cannot get there.
//!
//! Within a region that is the iterated dominance frontier of the stores, less what no load can
//! see. An op with a store anywhere inside has a phi at each of its joins, and counts as a store in
//! its own block.

use std::mem::replace;
use std::ops::Range;

use ir_core::ir::{Branch, Carry, List, RegionFlow, SideTable, Target};
use ir_core::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Trees;
use super::demand::Demand;
use super::frontier::Frontiers;
use super::slots::{SlotId, Slots};

/// A place where control flow merges, and new values can be passed.
#[derive(Clone, Copy)]
pub(super) enum Inlet {
    /// A block, which takes them as arguments.
    Block(Block),
    /// The end of an op with regions, which takes them as results.
    Results(Op),
}

/// Inlets that always get the same values, as the body and the end of a loop do.
#[derive(Default)]
pub(super) struct Join {
    pub(super) inlets: SmallVec<[Inlet; 2]>,
    pub(super) senders: SmallVec<[Sender; 2]>,
    /// Indices into [`Phis::list`].
    pub(super) phis: List<u32>,
}

/// An op from which control gets to a join.
#[derive(Clone, Copy)]
pub(super) enum Sender {
    /// A branch, once for each of its edges to the join.
    Branch(Op),
    /// `from` is `owner` itself, or an exit of one of its regions.
    Flow { owner: Op, from: Op },
}

impl Sender {
    pub(super) fn op(self) -> Op {
        match self {
            Self::Branch(op) | Self::Flow { from: op, .. } => op,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Phi {
    pub(super) slot: SlotId,
    pub(super) join: u32,
}

/// A *mark* is one more than the last slot of which something was true.
type Mark = u32;

#[derive(Clone, Default)]
struct BlockSite {
    /// The join that the block is an inlet of.
    join: Option<u32>,
    /// Whether some edge to it cannot take values.
    blocked: bool,
    defined: Mark,
    has_phi: Mark,
}

/// What is known of an op with regions.
#[derive(Default)]
struct OpSite {
    /// All its joins, once they have been found.
    joins: Option<Range<u32>>,
    /// The join that its results are an inlet of.
    result_join: Option<u32>,
    /// Whether it cannot carry values.
    blocked: bool,
    accessed: Mark,
    stored: Mark,
}

#[derive(Default)]
pub(super) struct Phis {
    pub(super) list: Vec<Phi>,
    pub(super) joins: Vec<Join>,
    blocks: SideTable<Block, BlockSite>,
    ops: FxHashMap<Op, OpSite>,
    frontiers: Frontiers,
    demand: Demand,
    has_frontiers: bool,
    /// The blocks that define the current slot, and whose frontier is still to be looked at.
    pending: Vec<Block>,
    frontier: Vec<Block>,
}

impl Phis {
    pub(super) fn place(&mut self, ir: &IsolatedOp, trees: Trees, slots: &mut Slots) {
        self.list.clear();
        self.joins.clear();
        self.blocks.clear();
        self.ops.clear();
        self.has_frontiers = false;
        for id in 0..slots.list.len() {
            let first = self.list.len();
            let is_refused = self.place_slot(ir, trees, slots, id as SlotId).is_none();
            self.frontiers.restore();
            if is_refused {
                slots.list[id].refused = true;
                self.list.truncate(first);
            }
        }
        for (index, phi) in self.list.iter().enumerate() {
            self.joins[phi.join as usize].phis.push(index as u32);
        }
    }

    /// The phis that an inlet has.
    #[inline]
    pub(super) fn at(&self, inlet: Inlet) -> &[u32] {
        self.join_at(inlet).map_or(&[], |join| &self.joins[join as usize].phis)
    }

    fn join_at(&self, inlet: Inlet) -> Option<u32> {
        match inlet {
            Inlet::Block(block) => self.blocks[block].join,
            Inlet::Results(op) => self.ops.get(&op)?.result_join,
        }
    }

    fn place_slot(
        &mut self,
        ir: &IsolatedOp,
        trees: Trees,
        slots: &Slots,
        id: SlotId,
    ) -> Option<()> {
        let slot = &slots.list[id as usize];
        let home = ir.block_of(slot.allocation)?;
        let mark = id + 1;
        let around = |op| owners_below(ir, op, ir.parent_region(home));
        for access in slot.loads.iter().copied().chain(slot.stores.iter().map(|store| store.op)) {
            for owner in around(access) {
                if replace(&mut self.ops.entry(owner).or_default().accessed, mark) == mark {
                    break;
                }
                // Any other op might run its regions later, or in no order.
                let ordered = ir.name(owner).implements::<dyn RegionFlow>();
                (ordered && !ir.has(owner, Traits::GRAPH_REGIONS)).then_some(())?;
            }
        }
        if slots.exposed_loads(id).next().is_none() {
            return Some(());
        }
        self.pending.clear();
        // Beyond what the allocation dominates the slot does not exist, so it needs no frontier.
        self.blocks[home].defined = mark;
        for store in &slot.stores {
            self.define_in(ir, ir.block_of(store.op)?, mark);
            for owner in around(store.op) {
                if replace(&mut self.ops.entry(owner).or_default().stored, mark) == mark {
                    break;
                }
                let joins = self.joins_of_op(ir, owner)?;
                self.list.extend(joins.map(|join| Phi { slot: id, join }));
                self.define_in(ir, ir.block_of(owner)?, mark);
            }
        }
        if self.pending.is_empty() { Some(()) } else { self.spread(ir, trees, slots, id) }
    }

    /// Places phis in the iterated frontier of the pending blocks.
    fn spread(&mut self, ir: &IsolatedOp, trees: Trees, slots: &Slots, id: SlotId) -> Option<()> {
        if !replace(&mut self.has_frontiers, true) {
            self.frontiers.build(ir, trees());
            self.demand.build(ir);
        }
        let slot = &slots.list[id as usize];
        let mark = id + 1;
        let home = ir.block_of(slot.allocation);
        let region = ir.region_of(slot.allocation);
        let outermost = |load| ir.block_of(owners_below(ir, load, region).last().unwrap_or(load));
        let writers = slot.stores.iter().map(|store| store.op).chain([slot.allocation]);
        let writers = writers.filter(|&op| ir.region_of(op) == region);
        self.demand.set_slot(
            ir,
            trees(),
            &self.frontiers,
            slots.exposed_loads(id).filter_map(outermost).filter(|&block| Some(block) != home),
            writers.filter_map(|op| ir.block_of(op)),
            &self.pending,
        );
        while let Some(block) = self.pending.pop() {
            // What a nested region leaves in the slot may be needed outside it.
            let is_nested = ir.parent_region(block) != region;
            self.find_frontier(ir, block, is_nested);
            while let Some(meeting) = self.frontier.pop() {
                let may_be_seen = is_nested || self.demand.may_reach_load(meeting);
                if may_be_seen && replace(&mut self.blocks[meeting].has_phi, mark) != mark {
                    let join = self.join_of_block(ir, meeting)?;
                    self.list.push(Phi { slot: id, join });
                    self.define_in(ir, meeting, mark);
                }
            }
        }
        Some(())
    }

    /// Finds at least the part of the block's frontier that a load can see.
    fn find_frontier(&mut self, ir: &IsolatedOp, block: Block, is_nested: bool) {
        let Self { frontiers, demand, frontier, .. } = self;
        frontier.clear();
        if is_nested {
            frontiers.take(block, 0, frontier);
        } else if let Some(joins) = &demand.few_joins {
            frontier.extend(joins.iter().filter(|&&join| frontiers.contains(ir, block, join)));
        } else if let Some(top) = demand.top_above(frontiers, block) {
            frontiers.take(block, top, frontier);
        }
    }

    fn define_in(&mut self, ir: &IsolatedOp, block: Block, mark: Mark) {
        // An entry block has no frontier.
        if ir.previous_block(block).is_some()
            && replace(&mut self.blocks[block].defined, mark) != mark
        {
            self.pending.push(block);
        }
    }

    /// The join of a block that is not an entry, unless some edge to it cannot take values.
    fn join_of_block(&mut self, ir: &IsolatedOp, block: Block) -> Option<u32> {
        if self.blocks[block].join.is_none() && !self.blocks[block].blocked {
            if ir.incoming_edges(block).all(|edge| ir.name(edge.op).implements::<dyn Branch>()) {
                let senders =
                    ir.incoming_edges(block).map(|edge| Sender::Branch(edge.op)).collect();
                self.joins.push(Join { senders, ..Join::default() });
                self.add_inlet(self.joins.len() as u32 - 1, Inlet::Block(block));
            } else {
                self.blocks[block].blocked = true;
            }
        }
        self.blocks[block].join
    }

    /// The joins of an op with regions, unless it cannot carry values.
    fn joins_of_op(&mut self, ir: &IsolatedOp, op: Op) -> Option<Range<u32>> {
        let site = &self.ops[&op];
        if site.joins.is_some() || site.blocked {
            return site.joins.clone();
        }
        let first = self.joins.len() as u32;
        let joins = self.add_joins(ir, op).map(|()| first..self.joins.len() as u32);
        let site = self.ops.entry(op).or_default();
        site.blocked = joins.is_none();
        site.joins.clone_from(&joins);
        joins
    }

    /// The targets of one exit share a join. A target that only the op itself leads to needs none,
    /// since what the slot held before the op is still in scope there.
    fn add_joins(&mut self, ir: &IsolatedOp, owner: Op) -> Option<()> {
        ir.interface::<dyn Carry>(owner).filter(|op| op.can_carry(ir))?;
        let regions = ir.interface::<dyn RegionFlow>(owner)?;
        let unknown = |op| List::<_>::from_elem(None, ir.num_operands(op));
        let inlet_of = |target| match target {
            Target::Region(region) => ir.entry_block(region).map(Inlet::Block),
            Target::Results => Some(Inlet::Results(owner)),
        };
        let blocks = ir.regions(owner).flat_map(|region| ir.blocks(region));
        for block in blocks {
            let from = ir.last_op(block).filter(|&op| ir.has(op, Traits::TERMINATOR))?;
            if ir.num_successors(from) > 0 {
                continue;
            }
            let targets = regions.leave(ir, from, &unknown(from)).targets;
            let inlets: List<_> = targets.into_iter().filter_map(inlet_of).collect();
            if inlets.is_empty() {
                continue;
            }
            let join = self.shared_join(&inlets)?.unwrap_or_else(|| {
                self.joins.push(Join::default());
                self.joins.len() as u32 - 1
            });
            self.joins[join as usize].senders.push(Sender::Flow { owner, from });
            inlets.into_iter().for_each(|inlet| self.add_inlet(join, inlet));
        }
        let targets = regions.enter(ir, &unknown(owner)).targets;
        let inlets: List<_> = targets.into_iter().filter_map(inlet_of).collect();
        if let Some(join) = self.shared_join(&inlets)? {
            self.joins[join as usize].senders.push(Sender::Flow { owner, from: owner });
        }
        Some(())
    }

    /// The one join that any of these inlets have. It fails if they have two, since a sender has
    /// only one list of values.
    fn shared_join(&self, inlets: &[Inlet]) -> Option<Option<u32>> {
        let mut joins = inlets.iter().filter_map(|&inlet| self.join_at(inlet));
        let first = joins.next();
        joins.all(|join| Some(join) == first).then_some(first)
    }

    fn add_inlet(&mut self, join: u32, inlet: Inlet) {
        let known = match inlet {
            Inlet::Block(block) => self.blocks[block].join.replace(join),
            Inlet::Results(op) => self.ops.entry(op).or_default().result_join.replace(join),
        };
        if known.is_none() {
            self.joins[join as usize].inlets.push(inlet);
        }
    }
}

/// The ops around `op` that are themselves within `region`, from the inside out.
fn owners_below(ir: &IsolatedOp, op: Op, region: Option<Region>) -> impl Iterator<Item = Op> {
    let step = move |&op: &Op| ir.parent(op).filter(|_| ir.region_of(op) != region);
    std::iter::successors(step(&op), step)
}
