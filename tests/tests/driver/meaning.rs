//! `--check-meaning`, alone and with `--reduce`.

use ir_interpreter::generator;

use crate::reduce::{input_of, reduced};
use crate::tool::{assert_has, err, out, run};

const CHECK: &str = "--check-meaning";
/// Enough for these faults, and quick without optimization.
const FEW: &str = "--check-inputs=16";

#[test]
fn right_passes_run_in_silence() {
    for seed in 0..4 {
        let program = generator::program(seed, 1, 18);
        let pipeline = generator::pipeline(seed);
        assert_eq!(
            out(&program, &["-p", &pipeline, CHECK, FEW]),
            out(&program, &["-p", &pipeline])
        );
    }
}

#[test]
fn a_difference_is_reported_alike_on_any_threads() {
    let program = generator::program(1, 3, 18);
    let pipeline = "builtin.module(func.func(cse,test-miscompile),inline)";
    let said = err(&program, &["-p", pipeline, CHECK, FEW, "--threads=1"]);
    assert_has(&said, &["pass 'test-miscompile' changed the meaning of @f0", "the call is @f0("]);
    assert!(!said.contains("'cse'") && !said.contains("'inline'"), "{said}");
    assert_eq!(err(&program, &["-p", pipeline, CHECK, FEW, "--threads=4"]), said);
}

#[test]
fn a_pass_that_another_runs_takes_the_blame_alone() {
    let program =
        "func.func @f(%a: i8, %b: i8) -> i8 { %r = arith.subi %a, %b : i8  return %r : i8 }";
    let said = err(program, &["--inline=default-pipeline=test-miscompile", CHECK]);
    assert!(said.contains("'test-miscompile'") && !said.contains("'inline'"), "{said}");
}

#[test]
fn what_was_not_checked_is_said_once() {
    let function = |name| {
        format!(
            r#"func.func @{name}() {{ %0 = arith.constant 0 : i8  "my.op"() : () -> ()  return }}"#
        )
    };
    let input = [function("a"), function("b")].join("\n// -----\n");
    let run = run(&input, &["--cse", CHECK, "--allow-unregistered-dialect", "--split-input-file"]);
    let expected = "warning: could not check the meaning of 2 of 2 changed functions\n\
        note: @a after 'cse' and 1 more: cannot run 'my.op': the interpreter knows no meaning for this op\n";
    assert_eq!((run.code, &*run.err), (0, expected));
}

#[test]
fn a_miscompile_shrinks_to_its_op() {
    let borrow = concat!("--passes-from=x=", env!("CARGO_BIN_EXE_test-opt"));
    for culprit in ["test-miscompile", "x-test-miscompile"] {
        let pipeline = format!("builtin.module(symbol-dce,func.func(mem2reg,{culprit},sccp))");
        let program = generator::program(1, 1, 18);
        let small = reduced(&program, &[borrow, "-p", &pipeline, CHECK, FEW, "--reduce"]);
        assert!(input_of(&small).lines().count() <= 7 && small.contains("arith.subi"), "{small}");
        assert_has(&small, &[&format!("\"builtin.module(func.func({culprit}))\"")]);
        let again = err(&small, &[borrow, CHECK, FEW, "--run-reproducer"]);
        assert_has(&again, &[&format!("pass '{culprit}' changed the meaning")]);
    }
}
