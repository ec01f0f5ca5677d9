//! Makes the phis that are needed, and replaces the slots with them.

use ir_core::ir::{AllocateSlot, Carry, List, Values};
use ir_core::prelude::*;

use super::place::{Inlet, Join, Phis, Sender};
use super::rename::{Content, Contents};
use super::slots::{SlotId, Slots};

/// How many values were added.
#[derive(Default)]
pub(super) struct Added {
    pub(super) arguments: u64,
    pub(super) results: u64,
}

pub(super) fn apply(ir: &mut IsolatedOp, slots: &Slots, phis: &Phis, contents: &Contents) -> Added {
    let mut rewriter = Rewriter {
        slots,
        phis,
        contents,
        needed: vec![false; phis.list.len()],
        places_from_end: vec![0; phis.list.len()],
        undefined: vec![None; slots.list.len()],
        added: Added::default(),
    };
    // A load that only feeds stores to slots has been looked through.
    let is_needed = |load| ir.users(ir.result(load, 0)).any(|user| slots.role(user).is_none());
    let loads: Vec<(Op, SlotId)> = (slots.promotable().flat_map(|slot| &slot.loads))
        .filter_map(|&load| Some((load, slots.role(load).filter(|_| is_needed(load))?.0)))
        .collect();
    rewriter.find_needed_phis(&loads);
    phis.joins.iter().for_each(|join| rewriter.add_inputs(ir, join));
    rewriter.pass_values(ir);
    for (load, slot) in loads {
        let value = rewriter.value_before(ir, load, slot);
        ir.replace_uses(ir.result(load, 0), value);
    }
    let mut doomed = Vec::new();
    for slot in slots.promotable() {
        doomed.push(slot.allocation);
        doomed.extend(slot.loads.iter().copied().chain(slot.stores.iter().map(|store| store.op)));
    }
    ir.erase_ops(&doomed);
    rewriter.added
}

struct Rewriter<'a> {
    slots: &'a Slots,
    phis: &'a Phis,
    contents: &'a Contents,
    /// For each phi, whether a load depends on it.
    needed: Vec<bool>,
    /// For each needed phi, how far its value is from the end of an inlet's inputs.
    places_from_end: Vec<usize>,
    /// For each slot, the value that stands for its undefined content.
    undefined: Vec<Option<Value>>,
    added: Added,
}

impl Rewriter<'_> {
    fn find_needed_phis(&mut self, loads: &[(Op, SlotId)]) {
        let mut readers = loads.to_vec();
        while let Some((op, slot)) = readers.pop() {
            if let Content::Phi(index, _) = self.contents.before(op, slot)
                && !std::mem::replace(&mut self.needed[index as usize], true)
            {
                let phi = self.phis.list[index as usize];
                let senders = &self.phis.joins[phi.join as usize].senders;
                readers.extend(senders.iter().map(|sender| (sender.op(), phi.slot)));
            }
        }
    }

    /// The index and the slot of each needed phi.
    fn needed_among(&self, phis: &[u32]) -> List<(usize, SlotId)> {
        let needed = phis.iter().map(|&phi| phi as usize).filter(|&phi| self.needed[phi]);
        needed.map(|phi| (phi, self.phis.list[phi].slot)).collect()
    }

    fn add_inputs(&mut self, ir: &mut IsolatedOp, join: &Join) {
        let needed = self.needed_among(&join.phis);
        if needed.is_empty() {
            return;
        }
        for (place, &(phi, _)) in needed.iter().enumerate() {
            self.places_from_end[phi] = needed.len() - place;
        }
        let slots = needed.iter().map(|&(_, slot)| &self.slots.list[slot as usize]);
        for &inlet in &join.inlets {
            match inlet {
                Inlet::Block(block) => {
                    for slot in slots.clone() {
                        ir.add_argument(block, slot.ty, ir.location(slot.allocation));
                    }
                    self.added.arguments += needed.len() as u64;
                }
                Inlet::Results(op) => {
                    ir.add_results(op, &slots.clone().map(|slot| slot.ty).collect::<Vec<_>>());
                    self.added.results += needed.len() as u64;
                }
            }
        }
    }

    fn pass_values(&mut self, ir: &mut IsolatedOp) {
        let phis = self.phis;
        let mut branches = Vec::new();
        for join in &phis.joins {
            if self.needed_among(&join.phis).is_empty() {
                continue;
            }
            for &sender in &join.senders {
                match sender {
                    Sender::Branch(op) => branches.push(op),
                    Sender::Flow { owner, from } => {
                        let values = self.values_from(ir, from, &join.phis);
                        let carry = ir.interface::<dyn Carry>(owner).expect("it has a join");
                        carry.pass(ir, from, &values);
                    }
                }
            }
        }
        // Each branch is changed once, since that may cost as much as all its edges.
        branches.sort_unstable();
        branches.dedup();
        for op in branches {
            ir.edit_edges(op, |ir, block, values| {
                values.extend(self.values_from(ir, op, phis.at(Inlet::Block(block))));
            });
        }
    }

    /// What a sender passes for those of these phis that are needed.
    fn values_from(&mut self, ir: &mut IsolatedOp, sender: Op, phis: &[u32]) -> Values {
        let needed = self.needed_among(phis).into_iter();
        needed.map(|(_, slot)| self.value_before(ir, sender, slot)).collect()
    }

    fn value_before(&mut self, ir: &mut IsolatedOp, op: Op, slot: SlotId) -> Value {
        match self.contents.before(op, slot) {
            Content::Stored(operand) => ir.operand(operand.op, operand.index),
            Content::Phi(phi, Inlet::Block(block)) => {
                ir.argument(block, ir.num_arguments(block) - self.places_from_end[phi as usize])
            }
            Content::Phi(phi, Inlet::Results(op)) => {
                ir.result(op, ir.num_results(op) - self.places_from_end[phi as usize])
            }
            Content::Undefined => *self.undefined[slot as usize].get_or_insert_with(|| {
                let slot = &self.slots.list[slot as usize];
                let allocator = ir.interface::<dyn AllocateSlot>(slot.allocation);
                let mut b = Builder::before(ir, slot.allocation);
                allocator.expect("it made the slot").undefined(&mut b, slot.ty)
            }),
        }
    }
}
