//! Sparse forward propagation, which finds the code that can run as it goes.

use std::collections::BinaryHeap;
use std::mem::{replace, take};

use rustc_hash::FxHashSet;

use super::lattice::Flat;
use super::solver::{
    self, Address, Edge, Engine, Graph, Member, Node, Place, Solution, edges_from, ends_block,
    has_region_flow,
};
use super::transfer::{ForwardFacts, SparseForward};
use crate::ir::{Attribute, Block, Call, IsolatedOp, Op, SideTable, Value};

/// Solves an analysis. With `constants`, it also leaves out the code that those rule out.
pub(super) fn propagate<A: SparseForward>(
    analysis: &A,
    ir: &IsolatedOp,
    constants: Option<&Solution<Flat<Attribute>>>,
) -> Solution<A::Fact> {
    let members = solver::members(ir, &|function| analysis.follows_calls(function));
    let engine = |index| Propagator::new(analysis, &members, index, constants);
    let mut engines: Vec<_> = (0..members.len()).map(engine).collect();
    solver::solve(&mut engines);
    Solution::new(engines)
}

#[derive(Clone, Copy, Default)]
struct BlockState {
    /// Blocks of a higher rank are scanned first: those of an inner region, and within a region
    /// those earlier in reverse post-order. Zero until control enters the region.
    rank: u32,
    is_reached: bool,
    /// How many of its first arguments the op around it makes up.
    made_up: u32,
}

struct Propagator<'a, A: SparseForward> {
    analysis: &'a A,
    members: &'a [Member<'a>],
    member: &'a Member<'a>,
    ir: &'a IsolatedOp,
    known: Option<&'a Graph<Flat<Attribute>>>,
    graph: Graph<A::Fact>,
    blocks: SideTable<Block, BlockState>,
    ranks: u32,
    /// The ops from which blocks are still to be scanned, each with the rank of its block.
    cursors: BinaryHeap<(u32, Op)>,
    has_started: bool,
    edges: Vec<Edge>,
    constants: Vec<Option<Attribute>>,
    /// The facts of the operands of the op that is being visited.
    operands: Vec<A::Fact>,
}

impl<'a, A: SparseForward> Propagator<'a, A> {
    fn new(
        analysis: &'a A,
        members: &'a [Member<'a>],
        index: usize,
        constants: Option<&'a Solution<Flat<Attribute>>>,
    ) -> Self {
        let member = &members[index];
        Self {
            analysis,
            members,
            member,
            ir: member.ir,
            known: constants.and_then(|constants| constants.of(member.ir)),
            graph: Graph::new(index, &member.calls),
            blocks: SideTable::new(),
            ranks: 0,
            cursors: BinaryHeap::new(),
            has_started: false,
            edges: Vec::new(),
            constants: Vec::new(),
            operands: Vec::new(),
        }
    }

    /// Enters the root's regions, once anything can.
    fn start(&mut self) {
        let ir = self.ir;
        let is_dead = self.known.is_some_and(|known| known.worklist.ops.is_empty());
        let is_open = self.member.is_open && !is_dead;
        if !is_open && !self.graph.is_called {
            return;
        }
        self.has_started = true;
        self.graph.reserve(ir.local_size());
        for (index, region) in ir.regions(ir.root()).enumerate() {
            let Some(entry) = ir.entry_block(region) else { continue };
            if is_open || index > 0 {
                ir.arguments(entry).for_each(|argument| self.give_up(argument));
            } else {
                self.graph.informed.extend(ir.arguments(entry));
            }
            self.reach(entry);
        }
    }

    #[inline(always)]
    fn give_up(&mut self, value: Value) {
        self.graph.raise(Node::Value(value), self.analysis.unknown(self.ir, value));
    }

    fn reach(&mut self, block: Block) {
        if replace(&mut self.blocks[block].is_reached, true) {
            return;
        }
        if self.blocks[block].rank == 0 {
            self.rank_blocks(block);
        }
        if let Some(first) = self.ir.first_op(block) {
            self.cursors.push((self.blocks[block].rank, first));
        }
    }

    /// Numbers the blocks of a region in post-order.
    fn rank_blocks(&mut self, entry: Block) {
        const UNFINISHED: u32 = u32::MAX;
        let ir = self.ir;
        let mut stack = smallvec::SmallVec::<[_; 16]>::new();
        stack.push((entry, false));
        while let Some((block, is_finished)) = stack.pop() {
            let rank = &mut self.blocks[block].rank;
            if is_finished {
                self.ranks += 1;
                *rank = self.ranks;
            } else if *rank == 0 {
                *rank = UNFINISHED;
                stack.push((block, true));
                let successors = ir.last_op(block).into_iter().flat_map(|end| ir.successors(end));
                successors.for_each(|next| stack.push((next, false)));
            }
        }
    }

    /// Visits the rest of a block, but stops after an op with regions so that they come first.
    fn scan(&mut self, rank: u32, first: Op) {
        let ir = self.ir;
        let in_graph = ir.region_of(first).is_some_and(|region| ir.may_be_graph(region));
        let mut next = Some(first);
        while let Some(op) = next {
            next = ir.next_op(op);
            let has_regions = ir.num_regions(op) > 0;
            let steers = has_regions || (next.is_none() && ends_block(ir, op));
            if has_regions {
                self.cursors.extend(next.take().map(|rest| (rank, rest)));
            }
            let state = self.graph.worklist.enlist(op);
            if steers || state.callee.is_some() {
                self.visit(op);
            } else {
                // Most ops are plain, and all their operands have facts by now.
                state.can_run = true;
                self.visit_plain(op);
            }
            // In a graph a value may depend on itself, and would wait for ever.
            if in_graph && ir.results(op).any(|value| self.graph.fact(Node::Value(value)).is_none())
            {
                ir.results(op).for_each(|result| self.give_up(result));
            }
        }
    }

    /// Fills `operands` and asks to see them change. Tells whether all of them have facts.
    #[inline(always)]
    fn read_operands(&mut self, op: Op) -> bool {
        self.operands.clear();
        for operand in self.ir.operands(op) {
            let cell = self.graph.cell(Node::Value(operand));
            cell.is_watched = true;
            let Some(fact) = &cell.fact else { return false };
            self.operands.push(fact.clone());
        }
        true
    }

    /// The first visit of an op that has no say in control flow.
    #[inline(always)]
    fn visit_plain(&mut self, op: Op) {
        if self.ir.num_results(op) == 0 {
            return;
        }
        if self.read_operands(op) {
            self.transfer(op, false);
        } else {
            self.graph.worklist.states[op].can_run = false;
        }
    }

    #[inline(always)]
    fn transfer(&mut self, op: Op, is_revisit: bool) {
        let results = self.ir.results(op);
        let start = self.graph.informed.len();
        let mut facts =
            ForwardFacts { graph: &mut self.graph, operands: &self.operands, is_revisit };
        self.analysis.transfer(self.ir, op, &mut facts);
        let given = &self.graph.informed[start..];
        if given.is_empty() {
            for result in results {
                self.give_up(result);
            }
        } else if given.len() < results.len() {
            let given: FxHashSet<Value> = given.iter().copied().collect();
            results.filter(|it| !given.contains(it)).for_each(|result| self.give_up(result));
        }
    }

    fn call(&mut self, op: Op, index: u32) {
        let ir = self.ir;
        let callee = &self.members[index as usize];
        let function = callee.callee();
        let there = |node| Address { member: index, node };
        let call = ir.interface::<dyn Call>(op).expect("only calls have a callee");
        for (argument, parameter) in
            call.arguments(ir).into_iter().zip(callee.ir.arguments(function.entry))
        {
            let from = self.graph.address(Node::Value(argument));
            self.graph.copy_between(from, there(Node::Value(parameter)));
        }
        self.graph.informed.extend(ir.results(op));
        if !callee.is_open {
            self.graph.enter(index);
        }
        for (position, result) in (0..).zip(ir.results(op)) {
            if function.returns_plainly {
                let to = self.graph.address(Node::Value(result));
                self.graph.copy_between(there(Node::Returned(position)), to);
            } else {
                self.give_up(result);
            }
        }
    }

    /// Follows the edges that the operands allow. As facts grow, these only become more.
    fn steer(&mut self, op: Op) {
        let ir = self.ir;
        self.constants.clear();
        for (operand, fact) in ir.operands(op).zip(&self.operands) {
            let node = Node::Value(operand);
            let own = self.analysis.constant(ir, operand, fact);
            self.constants.push(own.or_else(|| self.known?.fact(node)?.known().copied()));
        }
        let mut edges = take(&mut self.edges);
        edges_from(ir, op, &self.constants, &mut edges);
        let count = edges.len() as u32;
        let are_new = replace(&mut self.graph.worklist.states[op].edges, count) != count;
        for edge in &edges {
            if are_new {
                self.follow(op, edge);
            }
            if let Place::Block(block) = edge.to
                && edge.is_entry
            {
                self.make_up_arguments(op, block, edge.operands.len());
            }
        }
        self.edges = edges;
    }

    fn make_up_arguments(&mut self, op: Op, block: Block, passed: usize) {
        let count = self.ir.num_arguments(block).saturating_sub(passed);
        self.blocks[block].made_up = count as u32;
        for argument in self.ir.arguments(block).take(count) {
            let facts =
                ForwardFacts { graph: &mut self.graph, operands: &self.operands, is_revisit: true };
            let fact = self.analysis.region_argument(self.ir, op, argument, &facts);
            self.graph.raise(Node::Value(argument), fact);
        }
    }

    fn follow(&mut self, op: Op, edge: &Edge) {
        let ir = self.ir;
        let mut goes_back = false;
        // How many of the last inputs are not the business of the op around them.
        let mut owed = usize::MAX;
        match edge.to {
            Place::Block(block) => {
                self.reach(block);
                let state = self.blocks[block];
                if edge.is_entry {
                    owed = 0;
                } else {
                    owed = ir.num_arguments(block) - state.made_up as usize;
                    goes_back =
                        ir.block_of(op).is_some_and(|it| state.rank >= self.blocks[it].rank);
                }
            }
            Place::Results(_) => {}
            Place::Caller if self.member.function.is_none() => {}
            Place::Caller => {
                for (position, operand) in (0..).zip(ir.operands(op).take(edge.operands.len())) {
                    self.graph.copy(Node::Value(operand), Node::Returned(position));
                }
            }
        }
        edge.for_each_input(ir, op, |input, operand| {
            match operand {
                Some(operand) => {
                    self.graph.informed.push(input);
                    if goes_back {
                        self.graph.cell(Node::Value(input)).is_loop_head = true;
                    }
                    self.graph.copy(Node::Value(operand), Node::Value(input));
                }
                None if owed > 0 => self.give_up(input),
                None => {}
            }
            owed = owed.saturating_sub(1);
        });
    }
}

impl<A: SparseForward> Engine for Propagator<'_, A> {
    type Fact = A::Fact;

    fn ir(&self) -> &IsolatedOp {
        self.ir
    }

    fn graph(&mut self) -> &mut Graph<A::Fact> {
        &mut self.graph
    }

    fn finish(self) -> Graph<A::Fact> {
        self.graph
    }

    fn advance(&mut self) -> bool {
        if !self.has_started {
            self.start();
        }
        self.cursors.pop().map(|(rank, first)| self.scan(rank, first)).is_some()
    }

    fn visit(&mut self, op: Op) {
        let ir = self.ir;
        if !self.read_operands(op) {
            return;
        }
        let state = &mut self.graph.worklist.states[op];
        let is_revisit = replace(&mut state.can_run, true);
        if let Some(callee) = state.callee {
            // From now on copies do the call's work, so it is never woken.
            state.is_settled = false;
            return self.call(op, callee);
        }
        if ir.num_results(op) > 0 && !has_region_flow(ir, op) {
            self.transfer(op, is_revisit);
        }
        if ir.num_regions(op) > 0 || ends_block(ir, op) {
            self.steer(op);
        }
    }

    fn wake_readers(&mut self, node: Node) {
        if let Node::Value(value) = node {
            self.ir.users(value).for_each(|user| self.graph.worklist.wake(self.ir, user));
        }
    }
}
