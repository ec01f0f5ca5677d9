//! `--reduce` and `--reduce-with`.

use std::fs;

use ir_interpreter::generator;

use crate::tool::{assert_has, err, run};

/// The file that a reduction writes.
#[track_caller]
pub(crate) fn reduced(input: &str, flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("small.mlir");
    let run = run(input, &[flags, &["-o", file.to_str().unwrap()]].concat());
    assert_eq!((run.code, &*run.out), (0, ""), "{}", run.err);
    assert!(run.err.starts_with("remark: reduced ") && !run.err.contains('\r'), "{}", run.err);
    fs::read_to_string(file).unwrap()
}

/// The IR of a reproducer.
pub(crate) fn input_of(reproducer: &str) -> &str {
    reproducer.split_once("\n{-#").unwrap().0
}

#[test]
fn an_error_and_a_panic_shrink_to_one_function_and_one_pass() {
    for (how, blame) in [("error", "failed on"), ("panic", "panicked on")] {
        let culprit = format!("test-complain{{how={how}}}");
        let pipeline = format!("builtin.module(symbol-dce,func.func(cse,{culprit},sccp))");
        let small = reduced(&generator::program(1, 2, 12), &["--reduce", "-p", &pipeline]);
        assert_eq!(input_of(&small), "module {\n  func.func private @f0()\n}\n");
        assert_has(&small, &[&format!("\"builtin.module(func.func({culprit}))\"")]);
        assert_has(&err(&small, &["--run-reproducer"]), &["'test-complain'", blame]);
    }
}

#[test]
fn an_error_of_the_program_shrinks_too() {
    let input =
        "func.func @divide(%a: i8, %b: i8) -> i8 { %q = arith.divui %a, %b : i8  return %q : i8 }
    func.func @other() { return }
    func.func @main() {
      %zero = arith.constant 0 : i8
      call @other() : () -> ()
      %q = call @divide(%zero, %zero) : (i8, i8) -> i8
      return
    }";
    let small = reduced(input, &["--reduce", "--run=main"]);
    assert!(!small.contains("@other"), "{small}");
    assert_has(&err(&small, &["--run-reproducer", "--run=main"]), &["division by zero"]);
}

#[test]
fn passes_inside_options_go_too() {
    let pipeline = "builtin.module(func.func(composite-fixed-point-pass{\
                    pipeline=cse,test-complain{how=error},sccp}))";
    let small = reduced("func.func @f() { return }", &["--reduce", "-p", pipeline]);
    assert!(small.contains("test-complain") && !small.contains("cse") && !small.contains("sccp"));
}

#[test]
fn a_run_that_does_not_fail_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("small.mlir");
    let said =
        err("func.func @f() { return }", &["--reduce", "--cse", "-o", file.to_str().unwrap()]);
    assert_eq!(said, "error: the run does not fail, so there is nothing to reduce\n");
    assert!(!file.exists());
}

#[test]
fn flags_that_cannot_work_are_refused() {
    assert_has(&err("", &["--reduce"]), &["needs -o FILE"]);
    assert_has(&err("", &["--reduce", "--mlir-timing"]), &["cannot be used with"]);
    assert_has(
        &err("", &["--reduce-with=/no/such", "-o", "unwritten"]),
        &["cannot run '/no/such'"],
    );
}

#[cfg(unix)]
#[test]
fn a_program_says_what_is_interesting() {
    use crate::borrowed::Script;

    let script = Script::new("grep -q scf.while \"$1\" && grep -q 'sccp' \"$1\"");
    let flags = [&format!("--reduce-with={}", script.path()), "--cse", "--sccp", "--inline"];
    let input =
        (0..).map(|seed| generator::program(seed, 1, 24)).find(|it| it.contains("scf.while"));
    let small = reduced(&input.unwrap(), &flags);
    let expected = "(%arg0: i1) {
    scf.while : () -> () {
      scf.condition(%arg0)
    } do {
      scf.yield
    }
    return
  }
}
";
    assert!(input_of(&small).ends_with(expected), "{small}");
    assert_has(&small, &["\"builtin.module(sccp)\""]);

    let script = Script::new("exit 3");
    let said = err("", &[&format!("--reduce-with={}", script.path()), "-o", "unwritten"]);
    assert_has(&said, &["does not fail", "exit status: 3"]);
}

/// The program ends the reducer as an impatient user would, once it has accepted a smaller input.
#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_its_best_result() {
    let script = crate::borrowed::Script::new(
        "test -e \"$0.seen\" && kill -9 $PPID\n\
         grep -q @keep \"$1\" || exit 1\n\
         grep -q @drop \"$1\" || touch \"$0.seen\"",
    );
    let file = script.file("small.mlir");
    let input = "func.func @keep(%a: i8) { return }\nfunc.func @drop() { return }";
    let flags = [&format!("--reduce-with={}", script.path()), "-o", &file];
    assert_eq!(crate::tool::command(input, &flags).status().unwrap().code(), None);
    let best = fs::read_to_string(file).unwrap();
    assert!(best.contains("@keep(") && !best.contains("@drop"), "{best}");
}
