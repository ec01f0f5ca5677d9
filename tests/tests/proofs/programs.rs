//! Generated programs, run before and after random pipelines.

use ir_core::prelude::*;
use ir_core::testing;
use ir_interpreter::Datum;
use ir_interpreter::generator;
use ir_passes as _;
use libtest_mimic::Failed;

use crate::effort;
use crate::running::Program;

pub(crate) fn pipelines_keep_meaning() -> Result<(), Failed> {
    for seed in 0..effort(60) as u64 {
        let (text, pipeline) = (generator::program(seed, 2, 36), generator::pipeline(seed));
        let outcome = testing::run(&text, pipeline.as_str());
        let context = format!("seed {seed}, {pipeline}");
        if let Some(error) = outcome.error() {
            return Err(format!("{context}: {error}").into());
        }
        let index_width = if seed % 2 == 0 { 64 } else { 32 };
        let input = ir_core::text::parse(&text)?;
        let [before, after] = [&input, &outcome.ir].map(|ir| Program::new(ir, index_width));
        let mut rng = fastrand::Rng::with_seed(seed);
        for (a, b) in
            [(0, 0), (u64::MAX, 3), (rng.u64(..99), rng.u32(..)), (rng.u64(..), rng.u32(..99))]
        {
            let arguments = [Datum::Bits(a), Datum::Bits(b.into())];
            let expected = before.run("main", &arguments);
            let is_defined = expected.as_ref().is_ok_and(|run| {
                !run.trace.is_empty() && !run.trace.concat().contains(&Datum::Poison)
            });
            assert!(is_defined, "the program of seed {seed} gives {expected:?}");
            assert_eq!(after.run("main", &arguments), expected, "{context}, @main({a}, {b})");
        }
    }
    Ok(())
}

/// Each program goes through some passes first, so that branches and inlined bodies are met too.
pub(crate) fn canonicalize_reaches_a_fixed_point() -> Result<(), Failed> {
    let mut failures = Vec::new();
    for seed in 0..effort(60) as u64 {
        let options = ["", "{top-down=false}", "{region-simplify=aggressive}"][seed as usize % 3];
        let mut ir = ir_core::text::parse(generator::program(seed, 2, 36))?;
        let run = |passes: &str, ir: &mut IsolatedOp| -> Result<(), Failed> {
            Ok(PassManager::new(format!("builtin.module({passes})").parse()?).run(ir)?)
        };
        for earlier in generator::passes(seed, seed as usize % 4) {
            run(&earlier, &mut ir)?;
        }
        run(&format!("canonicalize{options}"), &mut ir)?;
        let once = ir.to_string();
        let revision = ir.revision();
        run(&format!("canonicalize{options}"), &mut ir)?;
        if ir.revision() != revision {
            let diff =
                similar::TextDiff::from_lines(once, ir.to_string()).unified_diff().to_string();
            failures.push(format!("seed {seed}, canonicalize{options}:\n{diff:.1500}"));
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}
