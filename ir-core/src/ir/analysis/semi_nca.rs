//! Immediate dominators by the Semi-NCA algorithm, in near-linear time and with no recursion.

use crate::ir::{Block, IsolatedOp, SideTable};

const NONE: u32 = u32::MAX;

/// A reachable block. Nodes refer to each other by their depth-first numbers.
struct Node {
    block: Block,
    /// First the parent in the depth-first tree, then the immediate dominator.
    dominator: u32,
    semi: u32,
    /// The least `semi` on the compressed path up to `ancestor`.
    least: u32,
    ancestor: u32,
}

/// Scratch space that serves all regions of one storage.
#[derive(Default)]
pub(super) struct SemiNca {
    nodes: Vec<Node>,
    numbers: SideTable<Block, Option<u32>>,
    path: Vec<u32>,
}

impl SemiNca {
    /// Each reachable block but the entry, with its immediate dominator, which comes earlier.
    pub(super) fn run(
        &mut self,
        ir: &IsolatedOp,
        entry: Block,
    ) -> impl DoubleEndedIterator<Item = (Block, Block)> + Clone {
        self.search(ir, entry);
        for index in (1..self.nodes.len()).rev() {
            let mut semi = self.nodes[index].semi;
            for predecessor in ir.predecessors(self.nodes[index].block) {
                if let Some(number) = self.numbers[predecessor] {
                    semi = semi.min(self.least_semi(number));
                }
            }
            let node = &mut self.nodes[index];
            (node.semi, node.least, node.ancestor) = (semi, semi, node.dominator);
        }
        for index in 1..self.nodes.len() {
            while self.nodes[index].dominator > self.nodes[index].semi {
                let candidate = self.nodes[index].dominator;
                self.nodes[index].dominator = self.nodes[candidate as usize].dominator;
            }
        }
        self.nodes[1..].iter().map(|node| (node.block, self.nodes[node.dominator as usize].block))
    }

    fn search(&mut self, ir: &IsolatedOp, entry: Block) {
        self.nodes.drain(..).for_each(|node| self.numbers[node.block] = None);
        let mut stack = vec![(entry, 0)];
        while let Some((block, parent)) = stack.pop() {
            // The verifier asks before it has ruled out edges to other regions.
            if self.numbers[block].is_some() || ir.parent_region(block) != ir.parent_region(entry) {
                continue;
            }
            let semi = self.nodes.len() as u32;
            self.numbers[block] = Some(semi);
            self.nodes.push(Node { block, dominator: parent, semi, least: semi, ancestor: NONE });
            if let Some(last) = ir.last_op(block) {
                stack.extend(ir.successors(last).rev().map(|successor| (successor, semi)));
            }
        }
    }

    /// The least semidominator on the path of processed nodes above `start`, compressing the path.
    fn least_semi(&mut self, start: u32) -> u32 {
        let mut top = start as usize;
        while self.nodes.get(self.nodes[top].ancestor as usize).is_some_and(|n| n.ancestor != NONE)
        {
            self.path.push(top as u32);
            top = self.nodes[top].ancestor as usize;
        }
        while let Some(below) = self.path.pop() {
            let Node { least, ancestor, .. } = self.nodes[top];
            top = below as usize;
            let node = &mut self.nodes[top];
            (node.least, node.ancestor) = (node.least.min(least), ancestor);
        }
        self.nodes[top].least
    }
}
