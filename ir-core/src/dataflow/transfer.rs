//! What the author of a sparse forward analysis writes.

use std::ops::Index;

use crate::dataflow::lattice::Lattice;
use crate::dataflow::solver::{Graph, Node};
use crate::ir::{Attribute, IsolatedOp, Op, Value};

/// An analysis that gives each value a fact, from the facts of the operands that it is made from.
///
/// The solver passes facts along branches, through ops with [`RegionFlow`](crate::ir::RegionFlow)
/// and through calls, and joins them where paths merge. [`Forward`](super::Forward) has the result,
/// and an example.
pub trait SparseForward: Sync {
    /// What is known of a value.
    type Fact: Lattice;

    /// What holds for a value that may be anything, such as an argument of a public function.
    fn unknown(&self, ir: &IsolatedOp, value: Value) -> Self::Fact;

    /// Sets the facts of an op's results from those of its operands. A result that it leaves out is
    /// [`unknown`](Self::unknown).
    ///
    /// It is not called for an op without results, nor for the calls and the ops with regions that
    /// the solver follows itself.
    fn transfer(&self, ir: &IsolatedOp, op: Op, facts: &mut ForwardFacts<Self::Fact>);

    /// The fact of an argument that an op makes up for its region, such as an induction variable.
    fn region_argument(
        &self,
        ir: &IsolatedOp,
        _op: Op,
        argument: Value,
        _facts: &ForwardFacts<Self::Fact>,
    ) -> Self::Fact {
        self.unknown(ir, argument)
    }

    /// The constant that a value with this fact is sure to be. The solver then leaves out the
    /// branches that this rules out, besides those that [`Constants`](super::Constants) does.
    fn constant(&self, _ir: &IsolatedOp, _value: Value, _fact: &Self::Fact) -> Option<Attribute> {
        None
    }

    /// Whether to follow the calls of this function. If not, it is analyzed as if anyone could call
    /// it, and its calls go to [`transfer`](Self::transfer).
    fn follows_calls(&self, _function: &IsolatedOp) -> bool {
        true
    }
}

/// What [`SparseForward::transfer`] reads and writes. `facts[value]` is the fact of an operand.
pub struct ForwardFacts<'a, L> {
    pub(super) graph: &'a mut Graph<L>,
    pub(super) operands: &'a [L],
    /// Whether the results have facts from an earlier visit.
    pub(super) is_revisit: bool,
}

impl<L: Lattice> ForwardFacts<'_, L> {
    /// The facts of all operands, in order.
    #[inline]
    pub fn operands(&self) -> &[L] {
        self.operands
    }

    /// Gives a result of the op its fact. Each result is set at most once.
    #[inline]
    pub fn set(&mut self, result: Value, fact: L) {
        self.graph.informed.push(result);
        self.graph.raise(Node::Value(result), fact);
    }
}

impl<L: Lattice> Index<Value> for ForwardFacts<'_, L> {
    type Output = L;

    #[inline]
    #[track_caller]
    fn index(&self, operand: Value) -> &L {
        self.graph.fact(Node::Value(operand)).expect("only the op's operands have facts")
    }
}
