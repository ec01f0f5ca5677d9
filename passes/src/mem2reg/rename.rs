//! Works out what each slot holds at each point, in one walk down the dominator trees.
//!
//! Each slot keeps the history of what it has held during the walk. What a sender passes to a phi
//! is looked up there later, so a phi that nothing needs costs nothing for each of its edges.

use ir_core::ir::{SideTable, Use};
use ir_core::prelude::*;
use ir_core::stack::with_room;

use super::Trees;
use super::place::{Inlet, Phis};
use super::slots::{Role, SlotId, Slots};

/// What a slot holds.
#[derive(Clone, Copy, Default)]
pub(super) enum Content {
    /// Nothing has been stored in this slot. Any code that cannot run sees this too.
    #[default]
    Undefined,
    /// The operand of a store, which is not the result of a promoted load.
    Stored(Use),
    /// What an inlet gets for a phi.
    Phi(u32, Inlet),
}

#[derive(Default)]
pub(super) struct Contents {
    /// For each slot, what it has held and since when.
    histories: Vec<Vec<(u32, Content)>>,
    /// The time at which the walk came to each load or sender; 0 if it never did.
    times: SideTable<Op, u32>,
    now: u32,
    /// What to put back on leaving a block's subtree.
    undo: Vec<(SlotId, Content)>,
}

impl Contents {
    pub(super) fn trace(&mut self, ir: &IsolatedOp, trees: Trees, slots: &Slots, phis: &Phis) {
        self.histories.iter_mut().take(slots.list.len()).for_each(Vec::clear);
        self.histories.resize_with(self.histories.len().max(slots.list.len()), Vec::new);
        self.times.clear();
        self.now = 1;
        Walk { ir, trees, slots, phis, contents: self }.regions_of(ir.root());
    }

    /// What the slot holds just before a load or a sender.
    pub(super) fn before(&self, op: Op, slot: SlotId) -> Content {
        let history = &self.histories[slot as usize];
        let known = history.partition_point(|&(since, _)| since <= self.times[op]);
        history[..known].last().map(|&(_, content)| content).unwrap_or_default()
    }

    fn record(&mut self, slot: SlotId, content: Content) {
        self.now += 1;
        self.histories[slot as usize].push((self.now, content));
    }

    fn set(&mut self, slot: SlotId, content: Content) {
        let old = self.histories[slot as usize].last().map(|&(_, content)| content);
        self.undo.push((slot, old.unwrap_or_default()));
        self.record(slot, content);
    }

    fn undo_to(&mut self, length: usize) {
        while self.undo.len() > length
            && let Some((slot, content)) = self.undo.pop()
        {
            self.record(slot, content);
        }
    }
}

struct Walk<'a, 'trees> {
    ir: &'a IsolatedOp,
    trees: Trees<'trees>,
    slots: &'a Slots,
    phis: &'a Phis,
    contents: &'a mut Contents,
}

impl Walk<'_, '_> {
    fn regions_of(&mut self, op: Op) {
        let ir = self.ir;
        for entry in ir.regions(op).filter_map(|region| ir.entry_block(region)) {
            let outside = self.contents.undo.len();
            with_room(|| self.block(entry));
            if ir.next_block(entry).is_some() {
                with_room(|| self.blocks_below(entry));
            }
            self.contents.undo_to(outside);
        }
    }

    fn blocks_below(&mut self, entry: Block) {
        let dominance = (self.trees)();
        let mut stack = Vec::new();
        let mut parent = entry;
        loop {
            let length = self.contents.undo.len();
            stack.extend(dominance.children(parent).map(|child| (child, length)));
            let Some((block, length)) = stack.pop() else { return };
            self.contents.undo_to(length);
            self.block(block);
            parent = block;
        }
    }

    fn block(&mut self, block: Block) {
        let ir = self.ir;
        self.arrive(Inlet::Block(block));
        for op in ir.ops(block) {
            self.contents.times[op] = self.contents.now;
            if let Some((slot, Role::Store(index))) = self.slots.role(op) {
                self.contents.set(slot, self.stored(Use { op, index: index as usize }));
            } else if ir.num_regions(op) > 0 {
                self.regions_of(op);
                self.arrive(Inlet::Results(op));
            }
        }
    }

    fn arrive(&mut self, inlet: Inlet) {
        for &phi in self.phis.at(inlet) {
            self.contents.set(self.phis.list[phi as usize].slot, Content::Phi(phi, inlet));
        }
    }

    /// Looks through a load that is going away.
    fn stored(&self, operand: Use) -> Content {
        let source = self.ir.defining_op(self.ir.operand(operand.op, operand.index));
        match source.and_then(|op| Some((op, self.slots.role(op)?))) {
            Some((load, (slot, _))) => self.contents.before(load, slot),
            None => Content::Stored(operand),
        }
    }
}
