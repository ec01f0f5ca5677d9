//! The facts of one member, and the copies between them.

use std::mem::{replace, take};
use std::num::NonZeroU32;

use super::worklist::Worklist;
use crate::dataflow::lattice::Lattice;
use crate::ir::{Block, Op, SideTable, Value};

/// How often the fact at the head of a loop may be seen to grow before it is widened.
const RISES_AT_LOOP_HEAD: u8 = 3;
/// The same for any other fact, which as a rule only follows those. It ends recursion too.
const RISES_ELSEWHERE: u8 = 32;

/// Something that has a fact.
#[derive(Clone, Copy)]
pub(crate) enum Node {
    Value(Value),
    /// The program point before the ops of a block.
    Start(Block),
    /// The point between an op's own work and its regions.
    Inside(Op),
    /// The point after an op and its regions.
    After(Op),
    /// What the member returns at this index, by any of its returns.
    Returned(u32),
}

/// A node of any member.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    pub(crate) member: u32,
    pub(crate) node: Node,
}

/// What one member tells another between rounds.
pub(super) enum Message<L> {
    Raise(Node, L),
    Copy(Node, Address),
    Enter,
}

#[derive(Clone)]
pub(crate) struct Cell<L> {
    pub(crate) fact: Option<L>,
    /// The latest copy from here, counted from one.
    last_copy: Option<NonZeroU32>,
    rises: u8,
    pub(crate) is_loop_head: bool,
    /// Whether an op has read the fact since it last grew.
    pub(crate) is_watched: bool,
    is_queued: bool,
}

impl<L> Default for Cell<L> {
    fn default() -> Self {
        Self {
            fact: None,
            last_copy: None,
            rises: 0,
            is_loop_head: false,
            is_watched: false,
            is_queued: false,
        }
    }
}

#[derive(Clone, Copy)]
struct CopyEdge {
    to: Address,
    /// The copy before this one from the same node.
    previous: Option<NonZeroU32>,
}

pub(crate) struct Graph<L> {
    member: u32,
    values: SideTable<Value, Cell<L>>,
    starts: SideTable<Block, Cell<L>>,
    insides: SideTable<Op, Cell<L>>,
    afters: SideTable<Op, Cell<L>>,
    returned: Vec<Cell<L>>,
    copies: Vec<CopyEdge>,
    /// The nodes whose growth their copies and readers have yet to see.
    pub(super) grown: Vec<Node>,
    /// The same for what is returned, which waits so that many callers need not see many returns.
    pub(super) grown_returns: Vec<Node>,
    pub(super) outbox: Vec<(u32, Message<L>)>,
    /// Whether a call of this member can run.
    pub(crate) is_called: bool,
    pub(crate) worklist: Worklist,
    /// The values of which more may be known than of just any value. Some come several times.
    pub(crate) informed: Vec<Value>,
}

impl<L: Lattice> Graph<L> {
    /// A graph with no facts for the member at an index, which makes these followed calls.
    pub(crate) fn new(member: usize, calls: &[(Op, u32)]) -> Self {
        let mut worklist = Worklist::default();
        // The last is as a rule the highest, so the table grows once.
        calls.iter().rev().for_each(|&(call, callee)| worklist.states[call].callee = Some(callee));
        Self {
            member: member as u32,
            values: SideTable::new(),
            starts: SideTable::new(),
            insides: SideTable::new(),
            afters: SideTable::new(),
            returned: Vec::new(),
            copies: Vec::new(),
            grown: Vec::new(),
            grown_returns: Vec::new(),
            outbox: Vec::new(),
            is_called: false,
            worklist,
            informed: Vec::new(),
        }
    }

    /// Makes room for a sparse analysis of this many ops.
    pub(crate) fn reserve(&mut self, ops: usize) {
        self.values.reserve(ops);
        self.worklist.states.reserve(ops);
        self.worklist.ops.reserve(ops);
    }

    /// The address of one of this graph's nodes.
    #[inline]
    pub(crate) fn address(&self, node: Node) -> Address {
        Address { member: self.member, node }
    }

    #[inline(always)]
    pub(crate) fn fact(&self, node: Node) -> Option<&L> {
        match node {
            Node::Value(value) => &self.values[value],
            Node::Start(block) => &self.starts[block],
            Node::Inside(op) => &self.insides[op],
            Node::After(op) => &self.afters[op],
            Node::Returned(index) => self.returned.get(index as usize)?,
        }
        .fact
        .as_ref()
    }

    #[inline(always)]
    pub(crate) fn cell(&mut self, node: Node) -> &mut Cell<L> {
        match node {
            Node::Value(value) => &mut self.values[value],
            Node::Start(block) => &mut self.starts[block],
            Node::Inside(op) => &mut self.insides[op],
            Node::After(op) => &mut self.afters[op],
            Node::Returned(index) => self.returned_cell(index as usize),
        }
    }

    fn returned_cell(&mut self, index: usize) -> &mut Cell<L> {
        if index >= self.returned.len() {
            self.returned.resize_with(index + 1, Cell::default);
        }
        &mut self.returned[index]
    }

    /// Joins a fact into a node.
    #[inline(always)]
    pub(crate) fn raise(&mut self, node: Node, fact: L) {
        if self.cell(node).raise(fact) {
            self.queue(node);
        }
    }

    fn queue(&mut self, node: Node) {
        match node {
            Node::Returned(_) => self.grown_returns.push(node),
            _ => self.grown.push(node),
        }
    }

    /// Joins a fact into a node of any member.
    pub(crate) fn send(&mut self, to: Address, fact: L) {
        if to.member == self.member {
            self.raise(to.node, fact);
        } else {
            self.outbox.push((to.member, Message::Raise(to.node, fact)));
        }
    }

    /// Joins one node into another, now and whenever it grows.
    pub(crate) fn copy(&mut self, from: Node, to: Node) {
        self.copy_between(self.address(from), self.address(to));
    }

    /// The same for nodes of any members.
    pub(crate) fn copy_between(&mut self, from: Address, to: Address) {
        if from.member != self.member {
            return self.outbox.push((from.member, Message::Copy(from.node, to)));
        }
        let number = NonZeroU32::new(self.copies.len() as u32 + 1);
        let cell = self.cell(from.node);
        let previous = replace(&mut cell.last_copy, number);
        let fact = cell.fact.clone();
        self.copies.push(CopyEdge { to, previous });
        if let Some(fact) = fact {
            self.send(to, fact);
        }
    }

    /// Tells a member that a call of it can run.
    pub(crate) fn enter(&mut self, callee: u32) {
        self.outbox.push((callee, Message::Enter));
    }

    /// Acts on a message, and tells whether that leaves work to do.
    pub(super) fn receive(&mut self, message: Message<L>) -> bool {
        match message {
            Message::Raise(node, fact) => self.raise(node, fact),
            Message::Copy(from, to) => self.copy_between(self.address(from), to),
            Message::Enter => return !replace(&mut self.is_called, true),
        }
        !self.grown.is_empty() || !self.grown_returns.is_empty()
    }

    /// Brings the copies of a grown node up to date, and tells whether ops have read it.
    pub(super) fn spread(&mut self, node: Node) -> bool {
        let cell = self.cell(node);
        cell.is_queued = false;
        let was_watched = take(&mut cell.is_watched);
        let mut next = cell.last_copy;
        if let Some(fact) = next.and_then(|_| cell.fact.clone()) {
            while let Some(number) = next {
                let edge = self.copies[number.get() as usize - 1];
                self.send(edge.to, fact.clone());
                next = edge.previous;
            }
        }
        was_watched
    }
}

impl<L: Lattice> Cell<L> {
    /// Tells whether the node must now be queued.
    #[inline]
    fn raise(&mut self, fact: L) -> bool {
        match &mut self.fact {
            None => self.fact = Some(fact),
            Some(old) => {
                let joined = old.join(&fact);
                if joined == *old {
                    return false;
                }
                let limit = if self.is_loop_head { RISES_AT_LOOP_HEAD } else { RISES_ELSEWHERE };
                *old = if self.rises < limit { joined } else { old.widen(&joined) };
            }
        }
        let is_seen = self.is_watched || self.last_copy.is_some();
        if !is_seen || replace(&mut self.is_queued, true) {
            return false;
        }
        self.rises = self.rises.saturating_add(1);
        true
    }
}
