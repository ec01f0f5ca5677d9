//! What one isolated op loses. All of it is decided before anything changes.

use ir_core::dataflow::{Backward, Constants, DirectCalls};
use ir_core::ir::{Branch, Order, SideTable, Use, Walk};
use ir_core::prelude::*;

use super::edit::{erase_operands, erase_results};
use super::flows::{dead_inputs, flows};
use super::signatures::{Cut, Signatures};
use crate::replace::{Pool, erase_unused};

/// What is known of the whole program.
pub(super) struct Facts<'a> {
    pub(super) calls: &'a DirectCalls,
    pub(super) constants: &'a Constants,
    pub(super) liveness: &'a Backward<Signatures>,
    pub(super) signatures: &'a Signatures,
    pub(super) edits_regions: bool,
}

#[derive(Default)]
pub(super) struct Plan<'a> {
    /// The ops to erase, of which none is inside another.
    pub(super) doomed: Vec<Op>,
    /// The ops that stay, in the order of the text.
    kept: Vec<Op>,
    is_kept: SideTable<Op, bool>,
    /// The results of the doomed ops, and the arguments and results that others lose.
    is_lost: SideTable<Value, bool>,
    /// How many of those are arguments, or results of ops that stay.
    pub(super) removed: u64,
    /// Ops other than branches, each with the operands that it stops passing.
    passers: Vec<(Op, Vec<bool>)>,
    /// The function itself and the calls whose signature changes.
    cuts: Vec<(Op, &'a Cut)>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(ir: &IsolatedOp, facts: &Facts<'a>) -> Self {
        let mut plan = Self::default();
        let is_live = |value| facts.liveness.get(ir, value).is_some();
        ir.walk(ir.root(), Order::Pre, |op| {
            // Code that cannot run stays as it is. A constant costs no more than poison would.
            let can_run = facts.constants.can_run(ir, op);
            let is_unneeded =
                can_run && !ir.has(op, Traits::CONSTANT) && !ir.results(op).any(is_live);
            if is_unneeded && ir.is_removable(op) {
                plan.doomed.push(op);
                ir.results(op).for_each(|result| plan.is_lost[result] = true);
                return Walk::Skip;
            }
            plan.kept.push(op);
            plan.is_kept[op] = true;
            if ir.num_regions(op) > 0 {
                plan.trim_blocks(ir, op, facts);
                if can_run && facts.edits_regions {
                    plan.trim_regions(ir, op, is_live);
                }
            }
            Walk::Continue
        });
        plan.trim_function(ir, facts);
        plan.trim_calls(ir, facts);
        plan
    }

    fn lose(&mut self, values: impl IntoIterator<Item = Value>) {
        for value in values {
            self.is_lost[value] = true;
            self.removed += 1;
        }
    }

    /// Notes that an op stops passing the marked operands, the last of which is before `end`.
    fn stop_passing(&mut self, ir: &IsolatedOp, op: Op, end: usize, dead: &[bool]) {
        if dead.contains(&true) {
            let mut all = vec![false; ir.num_operands(op)];
            all[end - dead.len()..end].copy_from_slice(dead);
            self.passers.push((op, all));
        }
    }

    fn trim_blocks(&mut self, ir: &IsolatedOp, op: Op, facts: &Facts) {
        let says_what_it_passes = |edge: Use| ir.name(edge.op).implements::<dyn Branch>();
        for block in ir.regions(op).flat_map(|region| ir.blocks(region).skip(1)) {
            if ir.num_arguments(block) > 0
                && ir.first_op(block).is_some_and(|first| facts.constants.can_run(ir, first))
                && ir.incoming_edges(block).all(says_what_it_passes)
            {
                self.lose(ir.arguments(block).filter(|&it| facts.liveness.get(ir, it).is_none()));
            }
        }
    }

    fn trim_regions(&mut self, ir: &IsolatedOp, op: Op, is_live: impl Fn(Value) -> bool) {
        let Some(flows) = flows(ir, op) else { return };
        let dead = dead_inputs(ir, op, &flows, is_live);
        if dead.is_empty() {
            return;
        }
        self.lose(dead);
        for (from, flow) in flows {
            let Some(&target) = flow.targets.first() else { continue };
            let inputs = ir.inputs(op, target);
            let passed = &inputs[inputs.len().saturating_sub(flow.operands.len())..];
            let dead: Vec<bool> = passed.iter().map(|&input| self.is_lost[input]).collect();
            self.stop_passing(ir, from, flow.operands.end, &dead);
        }
    }

    fn trim_function(&mut self, ir: &IsolatedOp, facts: &Facts<'a>) {
        let Some(cut) = facts.signatures.cut(ir.id()) else { return };
        self.cuts.push((ir.root(), cut));
        let body = ir.region(ir.root(), 0);
        let parameters = ir.entry_block(body).into_iter().flat_map(|entry| ir.arguments(entry));
        self.lose(marked(parameters, &cut.arguments));
        for end in ir.blocks(body).filter_map(|block| ir.last_op(block)) {
            if ir.has(end, Traits::RETURN_LIKE) {
                self.stop_passing(ir, end, ir.num_operands(end), &cut.results);
            }
        }
    }

    fn trim_calls(&mut self, ir: &IsolatedOp, facts: &Facts<'a>) {
        for &(call, callee) in facts.calls.made_by(ir) {
            if let Some(cut) = facts.signatures.cut(callee).filter(|_| self.is_kept[call]) {
                self.cuts.push((call, cut));
                self.lose(marked(ir.results(call), &cut.results));
                self.stop_passing(ir, call, ir.num_operands(call), &cut.arguments);
            }
        }
    }

    pub(super) fn apply(mut self, ir: &mut IsolatedOp) {
        self.passers.iter().for_each(|(op, dead)| erase_operands(ir, *op, dead));
        self.cuts.iter().for_each(|&(op, cut)| cut.edit_attributes(ir, op));
        let mut pool = Pool::default();
        for &op in &self.kept {
            self.trim_edges(ir, op);
            for index in 0..ir.num_operands(op) {
                let operand = ir.operand(op, index);
                if self.is_lost[operand] {
                    let poison = pool.get(ir, operand, ub::poison()).expect("any type has poison");
                    ir.set_operand(op, index, poison);
                }
            }
        }
        ir.erase_ops(&self.doomed);
        for op in &mut self.kept {
            let blocks: Vec<Block> = ir.regions(*op).flat_map(|region| ir.blocks(region)).collect();
            for block in blocks {
                if let Some(dead) = marks(ir.arguments(block), &self.is_lost) {
                    ir.erase_arguments(block, |index| dead[index]);
                }
            }
            if let Some(dead) = marks(ir.results(*op), &self.is_lost) {
                *op = erase_results(ir, *op, &dead);
            }
        }
        // Constants are left, and what only the conditions inside doomed ops kept alive.
        self.kept.retain(|&op| op != ir.root() && ir.is_dead(op));
        erase_unused(ir, self.kept);
    }

    fn trim_edges(&self, ir: &mut IsolatedOp, op: Op) {
        let shrinks = |block| ir.arguments(block).any(|argument| self.is_lost[argument]);
        if ir.successors(op).any(shrinks) {
            ir.edit_edges(op, |ir, block, values| {
                let mut arguments = ir.arguments(block);
                values.retain(|_| arguments.next().is_some_and(|it| !self.is_lost[it]));
            });
        }
    }
}

fn marked(values: impl Iterator<Item = Value>, dead: &[bool]) -> impl Iterator<Item = Value> {
    values.zip(dead).filter(|&(_, &is_dead)| is_dead).map(|(value, _)| value)
}

/// Which of the values are lost, if any is.
fn marks(
    values: impl Iterator<Item = Value> + Clone,
    is_lost: &SideTable<Value, bool>,
) -> Option<Vec<bool>> {
    let flags = values.map(|value| is_lost[value]);
    flags.clone().any(|flag| flag).then(|| flags.collect())
}
