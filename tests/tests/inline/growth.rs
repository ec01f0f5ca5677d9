use std::num::NonZero;

use ir_core::pass::Threads;
use ir_core::testing::run;
use ir_core::text::parse;

use crate::{FORWARD, INLINE_ONLY, chain};

const DOUBLE: &str = "%y = call @callee(%x) : (i32) -> i32  %r = call @callee(%y) : (i32) -> i32";

#[test]
fn a_long_chain_is_inlined_once_for_each_call() {
    let outcome = run(&chain(20_000, FORWARD), "inline");
    assert_eq!(outcome.statistic("inlined"), 20_000);
    assert!(outcome.diagnostics.is_empty());
}

#[test]
fn each_function_is_simplified_first_and_again_only_if_it_took_in_a_callee() {
    let outcome = run(&chain(5, DOUBLE), "inline{default-pipeline=print-op-stats}");
    assert_eq!(outcome.printed.matches("Operations encountered").count(), 6 + 5);
}

#[test]
fn doubling_stops_with_a_warning() {
    let outcome = run(&chain(60, DOUBLE), "inline{default-pipeline= max-growth=1}");
    assert!(outcome.ir.size() < 25_000, "{}", outcome.ir.size());
    let [warning] = &outcome.diagnostics[..] else { panic!("{:?}", outcome.diagnostics) };
    assert!(warning.message().contains("too many ops"));
}

#[test]
fn a_function_that_calls_its_argument_on_itself_runs_out_of_allowance() {
    let input = "!f = (i8) -> ()
        func.func private @omega(%x: i8) {
          %f = builtin.unrealized_conversion_cast %x : i8 to !f
          call_indirect %f(%x) : !f
          return
        }
        func.func @main() {
          %f = constant @omega : !f
          %x = builtin.unrealized_conversion_cast %f : !f to i8
          call @omega(%x) : !f
          return
        }";
    let passes = "default-pipeline=reconcile-unrealized-casts,canonicalize";
    assert_eq!(run(input, &*format!("inline{{{passes}}}")).statistic("inlined"), 4);
    let endless = format!("inline{{{passes} max-iterations=4294967295 max-growth=0}}");
    assert_eq!(run(input, &*endless).statistic("inlined"), 1);
}

#[test]
fn regions_nest_no_deeper_than_can_be_read_back() {
    let body = "%r = scf.execute_region -> i32 {
                  %y = func.call @callee(%x) : (i32) -> i32
                  scf.yield %y : i32
                }";
    Threads::new(NonZero::<usize>::MIN).unwrap().install(|| {
        let text = run(&chain(230, body), INLINE_ONLY).ir.to_string();
        let deepest = text.lines().map(|line| line.len() - line.trim_start().len()).max();
        assert_eq!(deepest, Some(2 * 201));
        assert!(parse(&text).is_ok());
    });
}

#[test]
fn threads_change_nothing() {
    let family = |n: usize| chain(8, DOUBLE).replace("@f", &format!("@g{n}_"));
    let input: String = (0..60).map(family).collect();
    let on = |threads: usize| {
        Threads::new(NonZero::new(threads).unwrap()).unwrap().install(|| {
            let outcome = run(&input, "inline{default-pipeline=cse,print-op-stats max-growth=1}");
            (outcome.ir.to_string(), outcome.printed, outcome.diagnostics)
        })
    };
    let alone = on(1);
    assert_eq!(alone.2.len(), 1, "the allowance should run out on the way");
    assert!(alone == on(2) && alone == on(8));
}
