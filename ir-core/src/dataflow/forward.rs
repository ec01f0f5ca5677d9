//! The result of a sparse forward analysis.

use super::constants::Constants;
use super::propagate::propagate;
use super::solver::{self, Node, Solution};
use super::transfer::SparseForward;
use crate::diagnostic::Diagnostic;
use crate::ir::{IsolatedOp, Value};
use crate::pass::{Analyses, Analysis};

/// The facts that a [`SparseForward`] analysis finds in an op and in all isolated ops in it.
///
/// A pass gets it with `cx.analysis::<Forward<A>>(ir)` if `A` is `Default`.
///
/// ```
/// use ir_core::dataflow::{Constants, Forward, ForwardFacts, SparseForward};
/// use ir_core::prelude::*;
///
/// /// Whether a value may depend on what was loaded from memory.
/// #[derive(Default)]
/// struct Taint;
///
/// impl SparseForward for Taint {
///     type Fact = bool;
///
///     fn unknown(&self, _: &IsolatedOp, _: Value) -> bool {
///         false
///     }
///
///     fn transfer(&self, ir: &IsolatedOp, op: Op, facts: &mut ForwardFacts<bool>) {
///         let is_tainted = ir.is::<memref::Load>(op) || ir.operands(op).any(|it| facts[it]);
///         ir.results(op).for_each(|result| facts.set(result, is_tainted));
///     }
/// }
///
/// let module = ir_core::text::parse(
///     "func.func private @use(%x: i8) { return }
///      func.func @main(%m: memref<i8>) {
///        %x = memref.load %m[] : memref<i8>
///        call @use(%x) : (i8) -> ()
///        return
///      }",
/// )?;
/// let taint = Forward::solve(&Taint, &module, &Constants::new(&module));
/// let (_, callee) = module.isolated_ops().next().unwrap();
/// let entry = callee.entry_block(callee.region(callee.root(), 0)).unwrap();
/// assert_eq!(taint.get(callee, callee.argument(entry, 0)), Some(&true));
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct Forward<A: SparseForward>(Solution<A::Fact>);

impl<A: SparseForward> Forward<A> {
    /// Solves an analysis, leaving out the code that the constants of the same op rule out.
    pub fn solve(analysis: &A, ir: &IsolatedOp, constants: &Constants) -> Self {
        Self(propagate(analysis, ir, Some(&constants.solution)))
    }

    /// Solves an analysis as if no operand were constant, so that each branch counts. That suits
    /// facts which must hold in code that never runs too, such as types.
    pub fn solve_with_dead_code(analysis: &A, ir: &IsolatedOp) -> Self {
        Self(propagate(analysis, ir, None))
    }

    /// The fact of a value that `ir` holds, or `None` if no code that can run defines the value.
    pub fn get(&self, ir: &IsolatedOp, value: Value) -> Option<&A::Fact> {
        self.0.fact(ir, Node::Value(value))
    }
}

impl<A: SparseForward + Default + 'static> Analysis for Forward<A> {
    type Unit = IsolatedOp;

    fn name() -> &'static str {
        solver::name_of::<A>()
    }

    fn compute(ir: &IsolatedOp, analyses: &mut Analyses) -> Result<Self, Diagnostic> {
        Ok(Self::solve(&A::default(), ir, &*analyses.get(ir)?))
    }
}
