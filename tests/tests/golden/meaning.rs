//! Checking that a case's pipeline keeps its meaning, whatever the `.out` file says.

use ir_core::diagnostic::Renderer;
use ir_core::pass::Output;
use ir_core::prelude::*;
use ir_interpreter::check::MeaningCheck;
use libtest_mimic::Failed;

pub(crate) fn check(case: &IsolatedOp, pipeline: &str, renderer: &Renderer) -> Result<(), Failed> {
    let mut module = with_calls_for_unknown_ops(case).unwrap_or_else(|| case.clone());
    let check = MeaningCheck::new().inputs(128).fuel(100_000);
    let mut manager = PassManager::new(pipeline.parse()?);
    manager.add_instrument(check.clone());
    let mut said = String::new();
    // Any other failure is part of the case's result.
    _ = manager.run_with(&mut module, |output| {
        if let Output::Diagnostic(diagnostic) = output {
            said += &renderer.render(&diagnostic);
        }
    });
    if check.tally().miscompiled() == 0 { Ok(()) } else { Err(said.into()) }
}

/// Cases use unknown ops to make and to use values. As external calls, those can run.
fn with_calls_for_unknown_ops(case: &IsolatedOp) -> Option<IsolatedOp> {
    let mut module = case.clone();
    let mut count = 0;
    for (_, function) in module.isolated_ops_mut() {
        let is_plain = |&op: &Op| function.num_regions(op) == 0 && function.next_op(op).is_some();
        let all = function.descendants(function.root());
        let unknown = all.filter(|&op| !function.name(op).is_registered()).filter(is_plain);
        for op in unknown.collect::<Vec<_>>() {
            count += 1;
            let name = format!("{}.{count}", function.name(op));
            let operands: Vec<_> = function.operands(op).collect();
            let results: Vec<_> = function.result_types(op).collect();
            let mut b = Builder::before(function, op);
            let call = func::Call::external(&mut b, name.as_str(), &operands, &results);
            b.replace_with(op, call);
        }
    }
    module.add_requested_symbols().and_then(|()| module.verify()).ok().map(|()| module)
}
