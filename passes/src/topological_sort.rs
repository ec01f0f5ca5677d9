//! Sorting graph regions, so that definitions come before their uses.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::once;

use ir_core::ir::SideTable;
use ir_core::prelude::*;

/// Sorts the ops of each graph region so that values are defined before they are used.
///
/// A region that is in order stays as it is. Ops on a cycle come as late as they can, in their old
/// order.
#[derive(Pass)]
#[non_exhaustive]
pub struct TopologicalSort {}

impl Run for TopologicalSort {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        sort_all(ir);
        Ok(())
    }
}

fn sort_all(ir: &mut IsolatedOp) {
    ir.for_each_nested(sort_all);
    let owners = ir.root_and_descendants();
    let graphs = owners.filter(|&op| ir.has(op, Traits::GRAPH_REGIONS));
    let blocks: Vec<Block> =
        graphs.flat_map(|op| ir.regions(op)).flat_map(|region| ir.blocks(region)).collect();
    let mut positions = SideTable::new();
    for block in blocks {
        let end = ir.last_op(block).filter(|&last| ends_block(ir, block, last));
        let ops: Vec<Op> = ir.ops(block).filter(|&op| Some(op) != end).collect();
        ops.iter().enumerate().for_each(|(position, &op)| positions[op] = position);
        let order = Graph::new(ir, block, &ops, &positions).order();
        if !order.is_sorted() {
            let point = end.map_or(InsertPoint::End(block), InsertPoint::Before);
            order.into_iter().for_each(|position| ir.insert(ops[position], point));
        }
    }
}

/// An unknown op counts as a terminator only where the block needs one.
fn ends_block(ir: &IsolatedOp, block: Block, last: Op) -> bool {
    ir.has(last, Traits::TERMINATOR)
        || ir.block_owner(block).is_some_and(|owner| !ir.has(owner, Traits::NO_TERMINATOR))
}

/// The ops of a block by position, and their uses of each other.
struct Graph {
    users: Vec<Vec<usize>>,
    /// How many of each op's uses are of ops that have no place yet.
    waiting: Vec<usize>,
}

impl Graph {
    fn new(ir: &IsolatedOp, block: Block, ops: &[Op], positions: &SideTable<Op, usize>) -> Self {
        let mut graph = Self { users: vec![Vec::new(); ops.len()], waiting: vec![0; ops.len()] };
        for (user, &op) in ops.iter().enumerate() {
            let operands = once(op).chain(ir.descendants(op)).flat_map(|it| ir.operands(it));
            for source in operands.filter_map(|value| ir.defining_op(value)) {
                let is_listed =
                    ir.block_of(source) == Some(block) && ops[positions[source]] == source;
                if is_listed && source != op {
                    graph.users[positions[source]].push(user);
                    graph.waiting[user] += 1;
                }
            }
        }
        graph
    }

    /// Gives the order of sweeps from the top, each of which takes the ops that are ready by then.
    /// When none is, the first that is left breaks the cycle.
    fn order(mut self) -> Vec<usize> {
        let count = self.waiting.len();
        let mut order = Vec::with_capacity(count);
        let ready = (0..count).filter(|&op| self.waiting[op] == 0);
        let mut ready: BinaryHeap<_> = ready.map(|op| Reverse((0, op))).collect();
        let mut unseen = 0..count;
        loop {
            while let Some(Reverse((sweep, op))) = ready.pop() {
                order.push(op);
                for &user in &self.users[op] {
                    if self.waiting[user] == 1 {
                        ready.push(Reverse((sweep + usize::from(user < op), user)));
                    }
                    self.waiting[user] = self.waiting[user].saturating_sub(1);
                }
            }
            let Some(first) = unseen.find(|&op| self.waiting[op] > 0) else { return order };
            self.waiting[first] = 0;
            ready.push(Reverse((0, first)));
        }
    }
}
