//! The engine of the analyses that run once it is known which code can.

use super::constants::{Code, Constants};
use super::lattice::Lattice;
use super::solver::{Engine, Graph, Member, Node, ends_block};
use crate::ir::{IsolatedOp, Op};

/// Which way an analysis runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// With control flow: the state after an op follows from the state before it.
    Forward,
    /// Against it: the state before an op follows from the state after it.
    Backward,
}

/// Takes each op of a member that can run, links it into the graph and visits it.
pub(super) struct Sweep<'a, K, L> {
    /// The kind of analysis, for which the sweep implements [`Steps`].
    pub(super) kind: K,
    pub(super) members: &'a [Member<'a>],
    pub(super) member: &'a Member<'a>,
    pub(super) code: Code<'a>,
    pub(super) graph: Graph<L>,
    /// The last comes first.
    unvisited: Vec<Op>,
}

/// What differs between kinds of analysis.
pub(super) trait Steps {
    /// Makes the copies for a followed call of the member at an index.
    fn link_call(&mut self, op: Op, callee: u32);

    /// Makes the copies for an op that has regions or ends a block.
    fn link_edges(&mut self, op: Op);

    /// Applies an op's transfer function.
    fn transfer(&mut self, op: Op);

    /// The op whose transfer function reads a node.
    fn reader(&self, node: Node) -> Option<Op>;
}

impl<'a, K, L: Lattice> Sweep<'a, K, L> {
    pub(super) fn new(
        kind: K,
        direction: Direction,
        members: &'a [Member<'a>],
        index: usize,
        constants: &'a Constants,
    ) -> Self {
        let member = &members[index];
        let code = constants.code(member.ir);
        let mut unvisited = code.ops();
        if direction == Direction::Forward {
            unvisited.reverse();
        }
        Self { kind, members, member, code, graph: Graph::new(index, &member.calls), unvisited }
    }
}

impl<K: Send, L: Lattice> Engine for Sweep<'_, K, L>
where
    Self: Steps,
{
    type Fact = L;

    fn ir(&self) -> &IsolatedOp {
        self.member.ir
    }

    fn graph(&mut self) -> &mut Graph<L> {
        &mut self.graph
    }

    fn finish(self) -> Graph<L> {
        self.graph
    }

    fn advance(&mut self) -> bool {
        let ir = self.member.ir;
        let Some(op) = self.unvisited.pop() else { return false };
        if let Some(callee) = self.graph.worklist.enlist(op).callee {
            self.link_call(op, callee);
        } else if ir.num_regions(op) > 0 || ends_block(ir, op) {
            self.link_edges(op);
        }
        self.transfer(op);
        true
    }

    fn visit(&mut self, op: Op) {
        self.transfer(op);
    }

    fn wake_readers(&mut self, node: Node) {
        if let Some(op) = self.reader(node) {
            self.graph.worklist.wake(self.member.ir, op);
        }
    }
}
