//! Removing the casts that a finished conversion has left behind.

use ir_core::conversion::reconcile_casts;
use ir_core::prelude::*;

/// Removes chains of `unrealized_conversion_cast` that end in the types they began with, and
/// casts that nothing else uses.
#[derive(Pass)]
#[pass(name = "ReconcileUnrealizedCastsPass")]
#[non_exhaustive]
pub struct ReconcileUnrealizedCasts {
    /// Casts erased.
    #[statistic]
    erased: Counter,
}

impl Run for ReconcileUnrealizedCasts {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        reconcile(ir, &self.erased);
        Ok(())
    }
}

fn reconcile(ir: &mut IsolatedOp, erased: &Counter) {
    erased.add(reconcile_casts(ir) as u64);
    ir.for_each_nested(|unit| reconcile(unit, erased));
}
