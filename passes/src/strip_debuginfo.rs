//! Forgetting where ops came from.

use ir_core::ir::Location;
use ir_core::prelude::*;

use crate::relocate::relocate;

/// Makes the location of every op and block argument unknown.
#[derive(Pass)]
#[pass(argument = "strip-debuginfo")]
#[non_exhaustive]
pub struct StripDebugInfo;

impl Run for StripDebugInfo {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        strip(ir);
        Ok(())
    }
}

fn strip(ir: &mut IsolatedOp) {
    relocate(ir, ir.root(), &|_| Location::UNKNOWN);
    ir.for_each_nested(strip);
}
