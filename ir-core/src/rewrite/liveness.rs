//! Erasing what no effect depends on, even where it has uses: values that only feed each other
//! around a loop of blocks.
//!
//! The search goes from each suspect to its users, and stops at the first that is live. What a
//! dead one uses is a suspect in turn. So where little is dead, the search sees few of the ops.

use rustc_hash::FxHashMap;

use super::regions::{branches_to, passing_edges};
use crate::ir::{Block, Definition, Effects, Handle, IsolatedOp, Op, Traits, Use, Value};

#[derive(Clone, Copy)]
enum Node {
    Op(Op),
    /// Of an editable block.
    Argument(Value),
}

/// What is known of a node. There is one for each op and value, so it is a number and not an enum.
#[derive(Clone, Copy, PartialEq, Eq)]
struct State(u32);

impl State {
    const UNSEEN: Self = Self(0);
    const LIVE: Self = Self(1);
    /// Not found to be live so far.
    const SEEN: Self = Self(2);
    /// The same, plus the index of the first [`Waiter`] that is live if this node is.
    const AWAITED: u32 = 3;

    /// Only right between searches, since one that is under way may still revive the node.
    fn is_dead(self) -> bool {
        self != Self::UNSEEN && self != Self::LIVE
    }
}

/// An item of a linked list.
#[derive(Clone, Copy)]
struct Waiter {
    node: Node,
    /// The state that the awaited node had before.
    rest: State,
}

#[derive(Default)]
pub(super) struct Liveness {
    /// By index, first of the ops and then of the values.
    states: Vec<State>,
    op_slots: usize,
    /// The blocks whose arguments can be taken away, since all that branch there say what they pass.
    editable: Vec<Block>,
    /// The argument of such a block that an operand is passed to.
    passed: FxHashMap<Use, Value>,
    suspects: Vec<Node>,
    /// What the present search has not found live at first sight.
    doubtful: Vec<Node>,
    dead_ops: Vec<Op>,
    /// Edges to follow: the first node is live if the second is.
    pending: Vec<(Node, Node)>,
    waiters: Vec<Waiter>,
    revived: Vec<Node>,
}

impl Liveness {
    /// Erases those of the ops and of the blocks' arguments that are dead, and all that dies with
    /// them. No block may be an entry block. Gives how many ops were erased.
    pub(super) fn erase_dead(&mut self, ir: &mut IsolatedOp, blocks: &[Block], ops: &[Op]) -> u64 {
        if blocks.is_empty() && ops.is_empty() {
            return 0;
        }
        self.start(ir, blocks);
        let mut editable = std::mem::take(&mut self.editable);
        let arguments = editable.iter().flat_map(|&block| ir.arguments(block));
        self.suspects
            .extend(ops.iter().copied().map(Node::Op).chain(arguments.map(Node::Argument)));
        while let Some(suspect) = self.suspects.pop() {
            self.search(ir, suspect);
            self.suspect_operands(ir);
        }

        let (op_states, value_states) = self.states.split_at(self.op_slots);
        let is_dead = |argument: Value| value_states[argument.index()].is_dead();
        editable.retain(|&block| ir.arguments(block).any(is_dead));
        for branch in branches_to(ir, &editable) {
            ir.edit_edges(branch, |ir, block, values| {
                let mut arguments = ir.arguments(block);
                values.retain(|_| !arguments.next().is_some_and(is_dead));
            });
        }
        // An op that holds a live one is live, and a dead one has seen all that it holds.
        let is_outermost =
            |op| ir.parent(op).is_some_and(|parent| !op_states[parent.index()].is_dead());
        self.dead_ops.retain(|&op| is_outermost(op));
        ir.erase_ops(&self.dead_ops);
        for &block in &editable {
            if !ir.is_erased(block) {
                let dead: Vec<bool> = ir.arguments(block).map(is_dead).collect();
                ir.erase_arguments(block, |index| dead[index]);
            }
        }
        self.editable = editable;
        self.dead_ops.len() as u64
    }

    fn start(&mut self, ir: &IsolatedOp, blocks: &[Block]) {
        self.op_slots = ir.op_slots();
        self.states.clear();
        self.states.resize(ir.op_slots() + ir.value_slots(), State::UNSEEN);
        self.editable.clear();
        self.passed = FxHashMap::default();
        self.dead_ops.clear();
        for &block in blocks {
            if ir.num_arguments(block) > 0
                && let Some(edges) = passing_edges(ir, block)
            {
                self.editable.push(block);
                for (Use { op, .. }, first) in edges {
                    let operands = (first..).map(|index| Use { op, index });
                    self.passed.extend(operands.zip(ir.arguments(block)));
                }
            }
        }
    }

    #[inline(always)]
    fn state(&mut self, node: Node) -> &mut State {
        match node {
            Node::Op(op) => &mut self.states[op.index()],
            Node::Argument(argument) => &mut self.states[self.op_slots + argument.index()],
        }
    }

    /// Settles whether the node is live, and each that is seen on the way.
    #[inline]
    fn search(&mut self, ir: &IsolatedOp, start: Node) {
        // What earlier searches left waiting is dead for good.
        self.waiters.clear();
        self.visit(ir, start);
        while let Some((node, needer)) = self.pending.pop() {
            if *self.state(node) == State::LIVE {
                continue;
            }
            self.visit(ir, needer);
            match *self.state(needer) {
                State::LIVE => self.revive(node),
                rest => {
                    *self.state(needer) = State(State::AWAITED + self.waiters.len() as u32);
                    self.waiters.push(Waiter { node, rest });
                }
            }
        }
    }

    /// Adds the ops whose results the last search has found a dead use of.
    fn suspect_operands(&mut self, ir: &IsolatedOp) {
        while let Some(node) = self.doubtful.pop() {
            if !self.state(node).is_dead() {
                continue;
            }
            let suspect = |value| ir.defining_op(value).map(Node::Op);
            match node {
                Node::Op(op) => {
                    self.dead_ops.push(op);
                    self.suspects.extend(ir.operands(op).filter_map(suspect));
                }
                Node::Argument(argument) => {
                    self.suspects.extend(incoming(ir, argument).into_iter().filter_map(suspect));
                }
            }
        }
    }

    #[inline]
    fn visit(&mut self, ir: &IsolatedOp, node: Node) {
        if *self.state(node) != State::UNSEEN {
            return;
        }
        let edges = self.pending.len();
        let is_live = match node {
            Node::Op(op) => is_needed(ir, op) || self.follow_op(ir, op),
            Node::Argument(argument) => self.follow_uses(ir, node, argument),
        };
        *self.state(node) = if is_live { State::LIVE } else { State::SEEN };
        if is_live { self.pending.truncate(edges) } else { self.doubtful.push(node) }
    }

    /// Adds the edges to all that may keep the op alive, unless one of those is known to be live.
    #[inline]
    fn follow_op(&mut self, ir: &IsolatedOp, op: Op) -> bool {
        let node = Node::Op(op);
        if ir.results(op).any(|result| self.follow_uses(ir, node, result)) {
            return true;
        }
        let Some(parent) = ir.parent(op) else { return true };
        (ir.has(op, Traits::TERMINATOR) && self.follow(node, Node::Op(parent)))
            || (ir.num_regions(op) > 0 && ir.children(op).any(|it| self.follow(node, Node::Op(it))))
    }

    #[inline]
    fn follow_uses(&mut self, ir: &IsolatedOp, node: Node, value: Value) -> bool {
        ir.uses(value).any(|usage| {
            let argument = (ir.num_successors(usage.op) > 0).then(|| self.passed.get(&usage));
            self.follow(
                node,
                argument.flatten().map_or(Node::Op(usage.op), |&it| Node::Argument(it)),
            )
        })
    }

    #[inline(always)]
    fn follow(&mut self, node: Node, needer: Node) -> bool {
        self.pending.push((node, needer));
        *self.state(needer) == State::LIVE
    }

    fn revive(&mut self, node: Node) {
        self.revived.push(node);
        while let Some(node) = self.revived.pop() {
            let mut state = std::mem::replace(self.state(node), State::LIVE);
            while let Some(index) = state.0.checked_sub(State::AWAITED) {
                let waiter = self.waiters[index as usize];
                self.revived.push(waiter.node);
                state = waiter.rest;
            }
        }
    }
}

/// The values that branches pass to an argument.
fn incoming(ir: &IsolatedOp, argument: Value) -> Vec<Value> {
    let Definition::Argument(block, index) = ir.definition(argument) else { return Vec::new() };
    let edges = passing_edges(ir, block).into_iter().flatten();
    edges.map(|(edge, first)| ir.operand(edge.op, first + index)).collect()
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
