//! Erasing what no effect depends on, even where it has uses: values that only feed each other
//! around a loop of blocks.

use super::regions::{branches_to, passing_edges};
use crate::ir::{
    Block, Branch, Definition, Effects, IsolatedOp, List, Op, SideTable, Traits, Value,
};

#[derive(Default)]
pub(super) struct Liveness {
    live_ops: SideTable<Op, bool>,
    /// Ops that the backward scan has gone by, and so will not find live by itself.
    passed: SideTable<Op, bool>,
    live_arguments: SideTable<Value, bool>,
    /// Blocks whose arguments can be taken away, since all that branch there say what they pass.
    editable: SideTable<Block, bool>,
    blocks: Vec<Block>,
    ops: Vec<Op>,
    pending_ops: Vec<Op>,
    pending_arguments: Vec<(Block, usize)>,
}

impl Liveness {
    /// Gives how many ops were erased.
    pub(super) fn erase_dead(&mut self, ir: &mut IsolatedOp) -> u64 {
        self.mark(ir);
        let mut blocks = std::mem::take(&mut self.blocks);
        blocks.retain(|&block| ir.arguments(block).any(|argument| !self.live_arguments[argument]));
        for branch in branches_to(ir, &blocks) {
            ir.edit_edges(branch, |ir, block, values| {
                if self.editable[block] {
                    let mut arguments = ir.arguments(block);
                    values.retain(|_| arguments.next().is_some_and(|a| self.live_arguments[a]));
                }
            });
        }
        let live = &self.live_ops;
        self.ops.retain(|&op| !live[op] && ir.parent(op).is_some_and(|parent| live[parent]));
        ir.erase_ops(&self.ops);
        for &block in &blocks {
            if !ir.is_erased(block) {
                let dead: Vec<bool> =
                    ir.arguments(block).map(|value| !self.live_arguments[value]).collect();
                ir.erase_arguments(block, |index| dead[index]);
            }
        }
        self.blocks = blocks;
        self.ops.len() as u64
    }

    fn mark(&mut self, ir: &IsolatedOp) {
        self.live_ops.clear();
        self.live_arguments.clear();
        self.editable.clear();
        self.blocks.clear();
        self.ops.clear();
        self.passed.clear();
        for block in ir.stored_regions().flat_map(|region| ir.blocks(region).skip(1)) {
            if ir.num_arguments(block) > 0 && passing_edges(ir, block).is_some() {
                self.editable[block] = true;
                self.blocks.push(block);
            }
        }
        self.passed[ir.root()] = true;
        self.mark_op(ir.root());
        // Most definitions are stored before their uses, so this touches memory in order.
        for op in ir.stored_ops().rev() {
            self.drain(ir);
            if std::mem::replace(&mut self.passed[op], true) {
                continue;
            }
            if self.live_ops[op] || is_needed(ir, op) {
                self.live_ops[op] = true;
                self.spread_from_op(ir, op);
            } else {
                self.ops.push(op);
            }
        }
        self.drain(ir);
    }

    #[inline]
    fn drain(&mut self, ir: &IsolatedOp) {
        loop {
            if let Some(op) = self.pending_ops.pop() {
                self.spread_from_op(ir, op);
            } else if let Some((block, index)) = self.pending_arguments.pop() {
                for (edge, first) in passing_edges(ir, block).unwrap_or_default() {
                    self.mark_value(ir, ir.operand(edge.op, first + index));
                }
            } else {
                return;
            }
        }
    }

    #[inline]
    fn spread_from_op(&mut self, ir: &IsolatedOp, op: Op) {
        if ir.num_successors(op) == 0 {
            ir.operands(op).for_each(|operand| self.mark_value(ir, operand));
        } else {
            self.spread_from_branch(ir, op);
        }
        ir.parent(op).into_iter().for_each(|parent| self.mark_op(parent));
        for block in ir.regions(op).flat_map(|region| ir.blocks(region)) {
            ir.terminator(block).into_iter().for_each(|terminator| self.mark_op(terminator));
        }
    }

    /// What a branch passes is live only if the argument that takes it is.
    fn spread_from_branch(&mut self, ir: &IsolatedOp, op: Op) {
        let mut passed = List::<bool>::from_elem(false, ir.num_operands(op));
        if let Some(branch) = ir.interface::<dyn Branch>(op) {
            for (index, _) in ir.successors(op).enumerate().filter(|&(_, to)| self.editable[to]) {
                passed[branch.successor_operands(ir, index)].fill(true);
            }
        }
        let kept = ir.operands(op).zip(passed).filter(|&(_, passed)| !passed);
        kept.for_each(|(operand, _)| self.mark_value(ir, operand));
    }

    #[inline]
    fn mark_op(&mut self, op: Op) {
        if !std::mem::replace(&mut self.live_ops[op], true) && self.passed[op] {
            self.pending_ops.push(op);
        }
    }

    #[inline]
    fn mark_value(&mut self, ir: &IsolatedOp, value: Value) {
        match ir.definition(value) {
            Definition::Result(op, _) => self.mark_op(op),
            Definition::Argument(block, index) => {
                if self.editable[block] && !std::mem::replace(&mut self.live_arguments[value], true)
                {
                    self.pending_arguments.push((block, index));
                }
            }
        }
    }
}

/// Whether the op must stay whatever uses it. What an op holds is judged apart, and keeps it alive.
#[inline]
fn is_needed(ir: &IsolatedOp, op: Op) -> bool {
    let name = ir.name(op);
    if name.has(Traits::PURE) && !name.has(Traits::SYMBOL) {
        return false;
    }
    name.has(Traits::SYMBOL)
        || ir.own_effects(op).intersects(Effects::WRITE | Effects::FREE)
        || (ir.isolated(op).is_some() && !ir.is_removable(op))
}
