//! Generated programs, run before and after random pipelines.

use ir_core::testing;
use ir_passes as _;
use ir_tests::generator;
use ir_tests::interpreter::{Datum, Program};
use libtest_mimic::Failed;

use crate::effort;

pub(crate) fn pipelines_keep_meaning() -> Result<(), Failed> {
    for seed in 0..effort(60) as u64 {
        let (text, pipeline) = (generator::program(seed, 2, 36), generator::pipeline(seed));
        let outcome = testing::run(&text, pipeline.as_str());
        let context = format!("seed {seed}, {pipeline}");
        if let Some(error) = outcome.error() {
            return Err(format!("{context}: {error}").into());
        }
        let index_width = if seed % 2 == 0 { 64 } else { 32 };
        let [before, after] =
            [&ir_core::text::parse(&text)?, &outcome.ir].map(|ir| Program::new(ir, index_width));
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
