//! Sparse backward analyses, in which facts go from the uses of a value to its definition.

use super::constants::Constants;
use super::lattice::Lattice;
use super::solver::{
    self, Address, Graph, Node, Place, Solution, edges_from, ends_block, has_region_flow,
};
use super::sweep::{Direction, Steps, Sweep};
use crate::diagnostic::Diagnostic;
use crate::ir::{Call, IsolatedOp, List, Op, Value, Values};
use crate::pass::{Analyses, Analysis};

/// An analysis that gives each value the join of what its uses ask of it.
///
/// Where a branch, a region or a call merely passes a value on, the solver passes the fact back.
/// [`Backward`] has the result, and an example.
pub trait SparseBackward: Sync {
    /// What is asked of a value.
    type Fact: Lattice;

    /// What holds for a value that goes where it cannot be followed, as out of a public function.
    fn unknown(&self, ir: &IsolatedOp, value: Value) -> Self::Fact;

    /// Says what an op asks of its operands, given what is asked of its results. It asks nothing
    /// of an operand that this leaves out.
    ///
    /// It is not called for the branches, returns, calls and ops with regions that the solver
    /// follows itself.
    fn transfer(&self, ir: &IsolatedOp, op: Op, facts: &mut BackwardFacts<Self::Fact>);

    /// What such an op asks of an operand that it does not pass on, like a condition or a bound.
    fn control_operand(
        &self,
        ir: &IsolatedOp,
        _op: Op,
        operand: Value,
        _facts: &BackwardFacts<Self::Fact>,
    ) -> Option<Self::Fact> {
        Some(self.unknown(ir, operand))
    }

    /// Whether to follow the calls of this function. If not, it is analyzed as if anyone could call
    /// it, and its calls go to [`transfer`](Self::transfer).
    fn follows_calls(&self, _function: &IsolatedOp) -> bool {
        true
    }
}

/// What [`SparseBackward::transfer`] reads and writes.
pub struct BackwardFacts<'a, L>(&'a mut Graph<L>);

impl<L: Lattice> BackwardFacts<'_, L> {
    /// What is asked of a result of the op, if anything.
    pub fn get(&self, result: Value) -> Option<&L> {
        self.0.fact(Node::Value(result))
    }

    /// Joins a fact into that of an operand.
    pub fn join(&mut self, operand: Value, fact: L) {
        self.0.raise(Node::Value(operand), fact);
    }
}

/// The facts that a [`SparseBackward`] analysis finds in an op and in all isolated ops in it.
///
/// A pass gets it with `cx.analysis::<Backward<A>>(ir)` if `A` is `Default`.
///
/// ```
/// use ir_core::dataflow::{Backward, BackwardFacts, Constants, SparseBackward};
/// use ir_core::prelude::*;
///
/// /// Whether a value may go into what is stored.
/// struct Stored;
///
/// impl SparseBackward for Stored {
///     type Fact = bool;
///
///     fn unknown(&self, _: &IsolatedOp, _: Value) -> bool {
///         true
///     }
///
///     fn transfer(&self, ir: &IsolatedOp, op: Op, facts: &mut BackwardFacts<bool>) {
///         if let Some(store) = ir.cast::<memref::Store>(op) {
///             facts.join(store.value(ir), true);
///         } else if ir.results(op).any(|result| facts.get(result).is_some()) {
///             ir.operands(op).for_each(|operand| facts.join(operand, true));
///         }
///     }
/// }
///
/// let ir = ir_core::text::parse(
///     "%m = memref.alloc() : memref<i8>
///      %one = arith.constant 1 : i8
///      %two = arith.addi %one, %one : i8
///      memref.store %two, %m[] : memref<i8>",
/// )?;
/// let stored = Backward::solve(&Stored, &ir, &Constants::new(&ir));
/// let results = ir.children(ir.root()).flat_map(|op| ir.results(op));
/// let facts: Vec<_> = results.map(|value| stored.get(&ir, value)).collect();
/// assert_eq!(facts, [None, Some(&true), Some(&true)]);
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct Backward<A: SparseBackward>(Solution<A::Fact>);

impl<A: SparseBackward> Backward<A> {
    /// Solves an analysis, leaving out the code that the constants of the same op rule out.
    pub fn solve(analysis: &A, ir: &IsolatedOp, constants: &Constants) -> Self {
        let members = solver::members(ir, &|function| analysis.follows_calls(function));
        let engine = |index| {
            Sweep::new(Demand { analysis }, Direction::Backward, &members, index, constants)
        };
        let mut engines: Vec<_> = (0..members.len()).map(engine).collect();
        solver::solve(&mut engines);
        Self(Solution::new(engines))
    }

    /// The fact of a value that `ir` holds, or `None` if no code that can run asks anything of it.
    pub fn get(&self, ir: &IsolatedOp, value: Value) -> Option<&A::Fact> {
        self.0.fact(ir, Node::Value(value))
    }
}

impl<A: SparseBackward + Default + 'static> Analysis for Backward<A> {
    type Unit = IsolatedOp;

    fn name() -> &'static str {
        solver::name_of::<A>()
    }

    fn compute(ir: &IsolatedOp, analyses: &mut Analyses) -> Result<Self, Diagnostic> {
        Ok(Self::solve(&A::default(), ir, &*analyses.get(ir)?))
    }
}

struct Demand<'a, A> {
    analysis: &'a A,
}

impl<A: SparseBackward> Sweep<'_, Demand<'_, A>, A::Fact> {
    fn link_return(&mut self, operands: impl Iterator<Item = Value>) {
        let is_followed = self.member.function.is_some_and(|it| it.returns_plainly);
        for (position, operand) in (0..).zip(operands) {
            self.graph.copy(Node::Returned(position), Node::Value(operand));
            if self.member.is_open || !is_followed {
                let fact = self.kind.analysis.unknown(self.member.ir, operand);
                self.graph.raise(Node::Value(operand), fact);
            }
        }
    }

    /// The operands that the op does not pass on, if the solver follows the op.
    fn control_operands(&self, op: Op) -> Option<Values> {
        let ir = self.member.ir;
        let count = ir.num_operands(op);
        let mut is_passed = List::new();
        if self.graph.worklist.states[op].callee.is_some() {
            is_passed.resize(count, false);
            // The interface gives values, not positions.
            let mut passed = arguments(ir, op).into_iter().rev().peekable();
            for (flag, operand) in is_passed.iter_mut().zip(ir.operands(op)).rev() {
                *flag = passed.next_if_eq(&operand).is_some();
            }
        } else if has_region_flow(ir, op) || (ends_block(ir, op) && ir.num_regions(op) == 0) {
            is_passed.resize(count, false);
            let mut edges = Vec::new();
            edges_from(ir, op, &vec![None; count], &mut edges);
            edges.first()?;
            edges.dedup_by_key(|edge| edge.operands.clone());
            edges.into_iter().for_each(|edge| is_passed[edge.operands].fill(true));
        } else {
            return None;
        }
        let kept = ir.operands(op).zip(is_passed).filter(|&(_, is_passed)| !is_passed);
        Some(kept.map(|(operand, _)| operand).collect())
    }
}

fn arguments(ir: &IsolatedOp, call: Op) -> Values {
    ir.interface::<dyn Call>(call).expect("only calls have a callee").arguments(ir)
}

impl<A: SparseBackward> Steps for Sweep<'_, Demand<'_, A>, A::Fact> {
    fn link_call(&mut self, op: Op, index: u32) {
        let ir = self.member.ir;
        let callee = &self.members[index as usize];
        let there = |node| Address { member: index, node };
        let parameters = callee.ir.arguments(callee.callee().entry);
        for (argument, parameter) in arguments(ir, op).into_iter().zip(parameters) {
            let to = self.graph.address(Node::Value(argument));
            self.graph.copy_between(there(Node::Value(parameter)), to);
        }
        for (position, result) in (0..).zip(ir.results(op)) {
            let from = self.graph.address(Node::Value(result));
            self.graph.copy_between(from, there(Node::Returned(position)));
        }
    }

    fn link_edges(&mut self, op: Op) {
        let ir = self.member.ir;
        for edge in self.code.edges(op) {
            let goes_back = self.code.goes_back(op, &edge);
            edge.for_each_input(ir, op, |input, operand| {
                if let Some(operand) = operand {
                    self.graph.cell(Node::Value(operand)).is_loop_head |= goes_back;
                    self.graph.copy(Node::Value(input), Node::Value(operand));
                }
            });
            if matches!(edge.to, Place::Caller) {
                self.link_return(ir.operands(op).take(edge.operands.len()));
            }
        }
    }

    fn transfer(&mut self, op: Op) {
        let ir = self.member.ir;
        let control_operands = self.control_operands(op);
        if control_operands.as_ref().is_some_and(|operands| operands.is_empty()) {
            return;
        }
        ir.results(op).for_each(|result| self.graph.cell(Node::Value(result)).is_watched = true);
        let mut facts = BackwardFacts(&mut self.graph);
        let Some(operands) = control_operands else {
            return self.kind.analysis.transfer(ir, op, &mut facts);
        };
        for operand in operands {
            if let Some(fact) = self.kind.analysis.control_operand(ir, op, operand, &facts) {
                facts.join(operand, fact);
            }
        }
    }

    fn reader(&self, node: Node) -> Option<Op> {
        let Node::Value(value) = node else { return None };
        self.member.ir.defining_op(value)
    }
}
