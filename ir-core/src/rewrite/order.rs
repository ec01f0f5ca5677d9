//! The order in which control flows, whatever the order of the text.
//!
//! Definitions come before their uses in it. Along a chain of values that each give way to the one
//! before, a use then moves once, and not once for each link.

use crate::ir::{Block, IsolatedOp, Op, Region, SideTable};
use crate::stack::with_room;

/// The ops that `ir` holds, each after the definitions of its operands, and then the unreachable ones.
///
/// Blocks come in reverse post-order, and an op comes before those inside it. A graph region keeps the
/// order of its text. Replace values in this order, and no use moves twice.
pub fn ops_in_flow_order(ir: &IsolatedOp) -> Vec<Op> {
    let mut order = FlowOrder::default();
    let mut ops = Vec::with_capacity(ir.local_size());
    order.ops(ir, ir.root(), &mut ops);
    ops.append(&mut order.lost);
    ops
}

#[derive(Default)]
pub(super) struct FlowOrder {
    seen: SideTable<Block, bool>,
    /// The ops that [`ops`](Self::ops) has found to be unreachable.
    pub(super) lost: Vec<Op>,
}

impl FlowOrder {
    /// Forgets the blocks that were listed, so that they can be listed again.
    pub(super) fn clear(&mut self) {
        self.seen.clear();
        self.lost.clear();
    }

    /// The blocks that can be reached, in reverse post-order, and then the others.
    pub(super) fn blocks(&mut self, ir: &IsolatedOp, region: Region) -> (Vec<Block>, Vec<Block>) {
        let mut reached = Vec::new();
        let mut stack: Vec<_> = ir.entry_block(region).map(|it| (it, false)).into_iter().collect();
        while let Some((block, is_finished)) = stack.pop() {
            if is_finished {
                reached.push(block);
            } else if !std::mem::replace(&mut self.seen[block], true) {
                stack.push((block, true));
                if let Some(last) = ir.last_op(block) {
                    stack.extend(ir.successors(last).map(|next| (next, false)));
                }
            }
        }
        reached.reverse();
        (reached, ir.blocks(region).filter(|&block| !self.seen[block]).collect())
    }

    /// Appends the reachable ops inside `op`, each before those inside it.
    pub(super) fn ops(&mut self, ir: &IsolatedOp, op: Op, out: &mut Vec<Op>) {
        for region in ir.regions(op) {
            if let Some(block) = ir.single_block(region) {
                self.ops_of_block(ir, block, out);
            } else {
                let (reached, lost) = self.blocks(ir, region);
                reached.into_iter().for_each(|block| self.ops_of_block(ir, block, out));
                for op in lost.into_iter().flat_map(|block| ir.ops(block)) {
                    self.lost.push(op);
                    self.lost.extend(ir.descendants(op));
                }
            }
        }
    }

    fn ops_of_block(&mut self, ir: &IsolatedOp, block: Block, out: &mut Vec<Op>) {
        for op in ir.ops(block) {
            out.push(op);
            if ir.num_regions(op) > 0 {
                with_room(|| self.ops(ir, op, out));
            }
        }
    }
}
