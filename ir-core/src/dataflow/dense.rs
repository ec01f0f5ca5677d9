//! Dense analyses, which have a state at each program point.
//!
//! Both directions use the same copies, the backward one with each turned around.

use super::constants::Constants;
use super::lattice::Lattice;
use super::solver::{self, Address, Node, Place, Solution, ends_block, has_region_flow};
use super::sweep::{Direction, Steps, Sweep};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, IsolatedOp, Op, Traits};
use crate::pass::{Analyses, Analysis};

/// An analysis that has a state before and after each op, such as what memory may hold.
///
/// The solver carries states along branches, through regions and through calls, and joins them
/// where paths merge. [`Dense`] has the result, and an example.
pub trait DenseAnalysis: Sync {
    /// What is known at a program point.
    type State: Lattice;

    /// Which way states are carried.
    const DIRECTION: Direction;

    /// The state where control comes from unknown code or, backward, goes to it. That is so at the
    /// entry or the exit of a public function, and of a region that may run at any time.
    fn boundary(&self, ir: &IsolatedOp) -> Self::State;

    /// Changes the state on one side of an op to that on the other.
    ///
    /// It is not called for the calls that the solver follows. For an op with regions it applies
    /// only the op's [own effects](IsolatedOp::own_effects), which come before those of the regions.
    fn transfer(&self, ir: &IsolatedOp, op: Op, state: &mut Self::State);

    /// Whether to follow the calls of this function. If not, it is analyzed as if anyone could call
    /// it, and its calls go to [`transfer`](Self::transfer).
    ///
    /// A handle means nothing in another function, so a state that holds any must say no.
    fn follows_calls(&self, _function: &IsolatedOp) -> bool {
        true
    }
}

/// The states that a [`DenseAnalysis`] finds in an op and in all isolated ops in it.
///
/// A pass gets it with `cx.analysis::<Dense<A>>(ir)` if `A` is `Default`.
///
/// ```
/// use ir_core::dataflow::{Constants, Dense, DenseAnalysis, Direction};
/// use ir_core::ir::Effects;
/// use ir_core::prelude::*;
///
/// /// Whether memory may have been written since the program started.
/// struct Written;
///
/// impl DenseAnalysis for Written {
///     type State = bool;
///     const DIRECTION: Direction = Direction::Forward;
///
///     fn boundary(&self, _: &IsolatedOp) -> bool {
///         false
///     }
///
///     fn transfer(&self, ir: &IsolatedOp, op: Op, written: &mut bool) {
///         *written |= ir.own_effects(op).intersects(Effects::WRITE);
///     }
/// }
///
/// let module = ir_core::text::parse(
///     "func.func @f(%c: i1, %m: memref<i1>) {
///        scf.if %c { memref.store %c, %m[] : memref<i1> }
///        return
///      }",
/// )?;
/// let written = Dense::solve(&Written, &module, &Constants::new(&module));
/// let (_, f) = module.isolated_ops().next().unwrap();
/// let choice = f.ops_of_type::<scf::If>().next().unwrap().op();
/// assert_eq!(written.before(f, choice), Some(&false));
/// assert_eq!(written.after(f, choice), Some(&true));
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct Dense<A: DenseAnalysis>(Solution<A::State>);

impl<A: DenseAnalysis> Dense<A> {
    /// Solves an analysis, leaving out the code that the constants of the same op rule out.
    pub fn solve(analysis: &A, ir: &IsolatedOp, constants: &Constants) -> Self {
        let members = solver::members(ir, &|function| analysis.follows_calls(function));
        let engine =
            |index| Sweep::new(Carrier { analysis }, A::DIRECTION, &members, index, constants);
        let mut engines: Vec<_> = (0..members.len()).map(engine).collect();
        engines.iter_mut().for_each(|engine| engine.link_root());
        solver::solve(&mut engines);
        if A::DIRECTION == Direction::Backward {
            engines.iter_mut().for_each(|engine| engine.end_endless_code());
            solver::solve(&mut engines);
        }
        Self(Solution::new(engines))
    }

    /// The state just before an op that `ir` holds, or `None` if control never gets there.
    pub fn before(&self, ir: &IsolatedOp, op: impl Into<Op>) -> Option<&A::State> {
        self.0.fact(ir, before(ir, op.into())?)
    }

    /// The state just after an op and its regions.
    pub fn after(&self, ir: &IsolatedOp, op: impl Into<Op>) -> Option<&A::State> {
        self.0.fact(ir, Node::After(op.into()))
    }
}

impl<A: DenseAnalysis + Default + 'static> Analysis for Dense<A> {
    type Unit = IsolatedOp;

    fn name() -> &'static str {
        solver::name_of::<A>()
    }

    fn compute(ir: &IsolatedOp, analyses: &mut Analyses) -> Result<Self, Diagnostic> {
        Ok(Self::solve(&A::default(), ir, &*analyses.get(ir)?))
    }
}

fn before(ir: &IsolatedOp, op: Op) -> Option<Node> {
    ir.previous_op(op).map(Node::After).or_else(|| ir.block_of(op).map(Node::Start))
}

/// The point after the op's own work.
fn past(ir: &IsolatedOp, op: Op) -> Node {
    if ir.num_regions(op) > 0 { Node::Inside(op) } else { Node::After(op) }
}

/// The end of each block that may leave the region that starts with `entry`.
fn ends(ir: &IsolatedOp, entry: Block) -> impl Iterator<Item = Node> {
    let blocks = std::iter::successors(Some(entry), |&block| ir.next_block(block));
    blocks.filter_map(|block| match ir.last_op(block) {
        Some(last) if ir.num_successors(last) > 0 && ir.name(last).is_registered() => None,
        Some(last) => Some(Node::After(last)),
        None => Some(Node::Start(block)),
    })
}

struct Carrier<'a, A> {
    analysis: &'a A,
}

impl<'a, 'k, A: DenseAnalysis> Sweep<'a, Carrier<'k, A>, A::State> {
    /// Connects the regions of the member's root to whatever runs them.
    fn link_root(&mut self) {
        let member = self.member;
        let ir = member.ir;
        for (position, region) in ir.regions(ir.root()).enumerate() {
            let Some(entry) = ir.entry_block(region) else { continue };
            if member.is_open || position > 0 {
                self.open(entry);
            }
            if member.function.is_some() && position == 0 {
                self.exits(entry).for_each(|end| self.link(end, Node::Returned(0)));
            }
        }
    }

    /// The ends of a region that control can get to.
    fn exits(&self, entry: Block) -> impl Iterator<Item = Node> + use<'a, 'k, A> {
        let code = self.code;
        ends(self.member.ir, entry).filter(move |&end| match end {
            Node::After(last) => code.can_run(last),
            _ => true,
        })
    }

    /// Says that unknown code may run a region.
    fn open(&mut self, entry: Block) {
        let ir = self.member.ir;
        let boundary = self.kind.analysis.boundary(ir);
        if A::DIRECTION == Direction::Backward {
            self.exits(entry).for_each(|end| self.graph.raise(end, boundary.clone()));
        } else if ir.first_op(entry).is_none_or(|first| self.code.can_run(first)) {
            self.graph.raise(Node::Start(entry), boundary);
        }
    }

    /// No exit gives a state to code that never ends, so it starts from the boundary.
    fn end_endless_code(&mut self) {
        let ir = self.member.ir;
        for index in 0..self.graph.worklist.ops.len() {
            let op = self.graph.worklist.ops[index];
            let point = match self.graph.worklist.states[op].callee {
                Some(_) => before(ir, op),
                None => (ends_block(ir, op)
                    || ir.next_op(op).is_none_or(|it| !self.code.can_run(it)))
                .then_some(Node::After(op)),
            };
            if let Some(point) = point.filter(|&point| self.graph.fact(point).is_none()) {
                self.graph.raise(point, self.kind.analysis.boundary(ir));
            }
        }
    }

    /// Says that control goes from one point to another.
    fn link(&mut self, from: Node, to: Node) {
        self.link_between(self.graph.address(from), self.graph.address(to));
    }

    fn link_between(&mut self, from: Address, to: Address) {
        match A::DIRECTION {
            Direction::Forward => self.graph.copy_between(from, to),
            Direction::Backward => self.graph.copy_between(to, from),
        }
    }

    /// Such regions may run any number of times, in any order.
    fn link_unknown_regions(&mut self, op: Op) {
        let ir = self.member.ir;
        self.graph.cell(Node::Inside(op)).is_loop_head = true;
        self.link(Node::Inside(op), Node::After(op));
        for entry in ir.regions(op).filter_map(|region| ir.entry_block(region)) {
            self.exits(entry).for_each(|end| self.link(end, Node::Inside(op)));
            if !ir.has(op, Traits::RECURSIVE_EFFECTS) {
                self.open(entry);
            }
        }
    }
}

impl<A: DenseAnalysis> Steps for Sweep<'_, Carrier<'_, A>, A::State> {
    fn link_call(&mut self, op: Op, callee: u32) {
        let there = |node| Address { member: callee, node };
        let entry = self.members[callee as usize].callee().entry;
        if let Some(before) = before(self.member.ir, op) {
            self.link_between(self.graph.address(before), there(Node::Start(entry)));
        }
        self.link_between(there(Node::Returned(0)), self.graph.address(Node::After(op)));
    }

    fn link_edges(&mut self, op: Op) {
        for edge in self.code.edges(op) {
            let from = if edge.is_entry { Node::Inside(op) } else { Node::After(op) };
            let to = match edge.to {
                Place::Block(block) => Node::Start(block),
                Place::Results(owner) => Node::After(owner),
                Place::Caller => continue,
            };
            if self.code.goes_back(op, &edge) {
                let head = if A::DIRECTION == Direction::Forward { to } else { from };
                self.graph.cell(head).is_loop_head = true;
            }
            self.link(from, to);
        }
        if self.member.ir.num_regions(op) > 0 && !has_region_flow(self.member.ir, op) {
            self.link_unknown_regions(op);
        }
    }

    fn transfer(&mut self, op: Op) {
        let ir = self.member.ir;
        if self.graph.worklist.states[op].callee.is_some() {
            return;
        }
        let Some(before) = before(ir, op) else { return };
        let [from, to] = match A::DIRECTION {
            Direction::Forward => [before, past(ir, op)],
            Direction::Backward => [past(ir, op), before],
        };
        let cell = self.graph.cell(from);
        cell.is_watched = true;
        if let Some(mut state) = cell.fact.clone() {
            self.kind.analysis.transfer(ir, op, &mut state);
            self.graph.raise(to, state);
        }
    }

    fn reader(&self, node: Node) -> Option<Op> {
        let ir = self.member.ir;
        match (A::DIRECTION, node) {
            (Direction::Forward, Node::Start(block)) => ir.first_op(block),
            (Direction::Forward, Node::After(op)) => ir.next_op(op),
            (Direction::Backward, Node::Inside(op) | Node::After(op)) => Some(op),
            _ => None,
        }
    }
}
