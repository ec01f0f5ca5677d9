//! What a pass does depends on the IR's content, and not on how that came to be.

use fastrand::Rng;
use ir_core::ir::Mapping;
use ir_core::prelude::*;
use ir_core::text::{PrintOptions, parse};
use ir_interpreter::generator;
use libtest_mimic::Failed;

use crate::effort;

/// With locations, which passes merge, and in generic form, which alone shows them all.
fn print(ir: &IsolatedOp) -> String {
    let mut options = PrintOptions::default();
    options.debug_info = true;
    options.generic = true;
    options.print(ir)
}

/// Replaces ops with copies in a random order, which mixes up slots and the order of uses.
fn scramble(module: &mut IsolatedOp, rng: &mut Rng) {
    for (_, ir) in module.isolated_ops_mut() {
        let mut ops: Vec<Op> = ir.descendants(ir.root()).collect();
        rng.shuffle(&mut ops);
        for op in ops {
            if !ir.is_erased(op) && rng.bool() {
                let copy = ir.clone_op(op, &mut Mapping::new());
                ir.insert(copy, InsertPoint::Before(op));
                ir.replace_op(op, &ir.results(copy).collect::<Vec<_>>());
            }
        }
    }
}

/// Runs each pass on the IR that the passes before it left, and on that IR printed and read again.
pub(crate) fn results_ignore_history() -> Result<(), Failed> {
    let mut failures = Vec::new();
    for seed in 0..effort(24) as u64 {
        let mut ir = parse(generator::program(seed, 2, 36))?;
        for (done, pass) in generator::passes(seed, 8).iter().enumerate() {
            let mut reread = parse(print(&ir))?;
            if seed % 2 == 1 {
                scramble(&mut ir, &mut Rng::with_seed(seed));
            }
            for ir in [&mut ir, &mut reread] {
                PassManager::new(format!("builtin.module({pass})").parse()?).run(ir)?;
            }
            let [kept, reread] = [&ir, &reread].map(print);
            if kept != reread {
                let diff = similar::TextDiff::from_lines(&kept, &reread).unified_diff().to_string();
                failures.push(format!("seed {seed}, {pass} after {done} passes:\n{diff:.1500}"));
            }
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}
