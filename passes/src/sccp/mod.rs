//! Sparse conditional constant propagation.
//!
//! A [`Solver`] finds the constants of one isolated op. In a symbol table each function has its
//! own, and [`calls`] carries facts between them. Nothing is changed until all facts are final.

mod calls;
mod replace;
mod solver;

use ir_core::pass::parallel_map;
use ir_core::prelude::*;

use solver::Solver;

/// Replaces values with constants wherever every path that can run gives the same one.
///
/// It follows branches and regions. On a symbol table it also follows results out of functions, and
/// arguments into the private ones that are only ever called.
#[derive(Pass)]
#[pass(name = "SCCP")]
#[non_exhaustive]
pub struct Sccp {
    /// Values replaced with constants.
    #[statistic]
    replaced: Counter,
    #[scratch]
    solver: Solver,
}

impl Run for Sccp {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        propagate(ir, &mut self.solver, &self.replaced);
        Ok(())
    }
}

fn propagate(ir: &mut IsolatedOp, solver: &mut Solver, replaced: &Counter) {
    let propagate_in = |unit: &mut IsolatedOp| propagate(unit, &mut Solver::default(), replaced);
    if !ir.has(ir.root(), Traits::SYMBOL_TABLE) {
        solver.clear();
        solver.open(ir);
        solver.solve(ir);
        replaced.add(replace::with_constants(ir, &solver.constants()));
        return ir.for_each_nested(propagate_in);
    }
    let solution = calls::solve(ir);
    let units = ir.isolated_ops_mut();
    parallel_map(units, calls::FUNCTIONS_PER_TASK, |(op, unit)| match solution.constants_of(op) {
        Some(constants) => {
            replaced.add(replace::with_constants(unit, &constants));
            unit.for_each_nested(propagate_in);
        }
        None => propagate_in(unit),
    });
    let constants = solution.constants_of(ir.root()).unwrap_or_default();
    replaced.add(replace::with_constants(ir, &constants));
}
