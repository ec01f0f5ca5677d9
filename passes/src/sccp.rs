//! Sparse conditional constant propagation. Nothing is changed until all facts are final.

use ir_core::dataflow::Constants;
use ir_core::prelude::*;

use crate::replace;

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
}

impl Run for Sccp {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        let constants = Constants::new(ir);
        self.apply(ir, &constants);
        Ok(())
    }
}

impl Sccp {
    fn apply(&self, ir: &mut IsolatedOp, constants: &Constants) {
        ir.for_each_nested(|unit| self.apply(unit, constants));
        let found = constants.discovered(ir);
        self.replaced.add(replace::with_constants(ir, &found));
    }
}
