//! Removal of the values that nothing depends on.
//!
//! [`Signatures`] finds the functions that can lose arguments and results. Once liveness is solved,
//! a [`Plan`] says what each isolated op loses, and all are changed in parallel.

pub(crate) mod edit;
pub(crate) mod flows;
mod plan;
mod signatures;

use ir_core::dataflow::{Backward, Constants};
use ir_core::prelude::*;

use plan::{Facts, Plan};
use signatures::Signatures;

/// Removes the ops, arguments and results on which no effect depends, even if they have uses.
///
/// It finds values that a loop only carries around, and on a symbol table also the arguments and
/// results that a private function does not need. Where a dead value must still be passed, poison
/// takes its place.
#[derive(Pass)]
#[non_exhaustive]
pub struct RemoveDeadValues {
    /// Drop dead values from ops with regions, such as loops. If off, those pass poison.
    #[option(default = true)]
    canonicalize: bool,
    /// Ops erased, not counting those inside them.
    #[statistic]
    erased_ops: Counter,
    /// Arguments and results removed from blocks, functions, calls and ops with regions.
    #[statistic]
    removed_values: Counter,
}

impl Run for RemoveDeadValues {
    fn run(&mut self, ir: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        let calls = cx.analysis(ir)?;
        let mut signatures = Signatures::new(ir, &calls);
        // Following calls would leave a function that nothing calls yet with an empty body.
        let constants = Constants::within_functions(ir);
        let liveness = Backward::solve(&signatures, ir, &constants);
        signatures.find_dead(ir, &calls, &|ir, value| liveness.get(ir, value).is_some());
        let facts = Facts {
            calls: &calls,
            constants: &constants,
            liveness: &liveness,
            signatures: &signatures,
            edits_regions: self.canonicalize,
        };
        self.remove(ir, &facts);
        Ok(())
    }
}

impl RemoveDeadValues {
    fn remove(&self, ir: &mut IsolatedOp, facts: &Facts) {
        ir.for_each_nested(|unit| self.remove(unit, facts));
        let plan = Plan::new(ir, facts);
        self.erased_ops.add(plan.doomed.len() as u64);
        self.removed_values.add(plan.removed);
        plan.apply(ir);
    }
}
