//! How failures are shown, and `--verify-diagnostics`.

use crate::tool::*;

const REMARK: &str = "--pass-pipeline=builtin.module(func.func(test-complain{how=remark}))";

#[test]
fn a_failure_shows_its_cause_and_then_names_the_pass_without_colour() {
    assert_eq!(
        err(FUNCTION, &["--test-complain=how=error"]),
        format!(
            "<stdin>:1:1: error: about @f\n{FUNCTION}^\n\
             <stdin>:1:1: error: pass 'test-complain' failed on 'func.func' @f\n{FUNCTION}^\n"
        )
    );
}

#[test]
fn a_panic_is_reported_once() {
    let mut command = command(FUNCTION, &["--test-complain=how=panic"]);
    let run = finish(command.env_remove("RUST_BACKTRACE").env_remove("RUST_LIB_BACKTRACE"));
    assert_eq!((run.code, run.err.matches("about @f").count()), (1, 1), "{}", run.err);
    assert_has(&run.err, &["pass 'test-complain' panicked on 'func.func' @f"]);
}

#[test]
fn a_panic_in_a_job_of_the_pass_is_reported_once_with_its_place() {
    let [one, many] = ["--threads=1", "--threads=8"].map(|threads| {
        let mut command = command(FUNCTION, &["--test-complain=how=panic-in-jobs", threads]);
        finish(command.env_remove("RUST_BACKTRACE").env_remove("RUST_LIB_BACKTRACE"))
    });
    assert_eq!((one.code, one.err.matches("about @f").count()), (1, 1), "{}", one.err);
    assert_has(&one.err, &["error: panicked at ", "test-opt.rs:"]);
    assert_eq!(one, many);
}

#[test]
fn backtraces_are_the_same_on_any_number_of_threads() {
    let input = format!("{FUNCTION}func.func private @g()");
    let [one, many] = ["--threads=1", "--threads=8"].map(|threads| {
        finish(
            command(&input, &["--test-complain=how=panic", threads]).env("RUST_LIB_BACKTRACE", "1"),
        )
    });
    assert_has(&one.err, &["stack backtrace:", "DynPass>::run"]);
    assert_eq!(one, many);
}

#[test]
fn each_form_of_expectation_is_met() {
    for input in [
        "func.func private @f() // expected-remark {{about @f}}",
        "// expected-remark@+2 {{about}}\n\nfunc.func private @f()",
        "func.func private @f()\r\n// expected-remark @-1 {{about}}\r\n",
        "func.func private @g()\n// expected-remark @below {{about}}\n// expected-remark @above {{@g}}\nfunc.func private @f()",
        "func.func private @f()\n// expected-remark@above{{@f}}",
        "func.func private @f() // expected-remark-re {{ab{{o+}}ut {{@[a-z]$}}}}",
        "func.func private @f() loc(unknown) // expected-remark @unknown {{about}}",
        "// -----\n// expected-remark @+1 {{about}}\nfunc.func private @f()\n// -----\n? // expected-error {{}}",
    ] {
        assert_has(&out(input, &[REMARK, "--verify-diagnostics", "--split-input-file"]), &["@f"]);
    }
    let input = "func.func private @f() // expected-error {{about}}";
    assert_eq!(out(input, &["--test-complain=how=error", "--verify-diagnostics"]), "");
}

#[test]
fn notes_with_a_place_must_be_expected() {
    let twice = |comment: &str| {
        format!(
            "func.func private @f() {comment}\nfunc.func private @f() // expected-error {{{{}}}}"
        )
    };
    assert_has(
        &err(&twice(""), &["--verify-diagnostics"]),
        &["<stdin>:1:1: error: unexpected note"],
    );
    assert_eq!(out(&twice("// expected-note {{}}"), &["--verify-diagnostics"]), "");
}

#[test]
fn each_mismatch_is_an_error() {
    for (comment, message) in [
        ("", "1:1: error: unexpected remark: about @f"),
        ("// expected-remark {{other}}", "1:27: error: expected remark \"other\" was not produced"),
        ("// expected-warning {{about}}", "the comment says expected-warning"),
        ("// expected-remark @below {{about}}", "was not produced"),
        ("// expected-remark-re {{a.out}}", "was not produced"),
        ("// expected-remark-re {{{{(}}}}", "invalid regular expression"),
        ("// expected-remark @beside {{about}}", "'@beside' is none of"),
    ] {
        let input = format!("func.func private @f() {comment}");
        assert_has(&err(&input, &[REMARK, "--verify-diagnostics"]), &[message]);
    }
    assert_eq!(out(FUNCTION, &[REMARK, "--verify-diagnostics=only-expected"]), PRINTED);
}

#[test]
fn one_diagnostic_meets_one_expectation() {
    let twice = "// expected-remark @+2 {{}}\n// expected-remark @+1 {{}}\n";
    let flags = [REMARK, "--verify-diagnostics"];
    assert_has(&err(&format!("{twice}{FUNCTION}"), &flags), &["2:4: error: expected remark"]);
    out(&format!("{twice}func.func private @g() {FUNCTION}"), &flags);
}

#[test]
fn every_invalid_function_is_reported_in_order() {
    for body in [r#"%0 = "arith.addi"() : () -> i32"#, "call @missing() : () -> ()"] {
        let function =
            |n| format!("func.func @f{n}() {{ {body} return }} // expected-error {{{{}}}}\n");
        let input: String = (0..1500).map(function).collect();
        let [one, many] = ["--threads=1", "--threads=4"].map(|threads| err(&input, &[threads]));
        assert_eq!(one.matches(": error: ").count(), 1500);
        assert_eq!(one, many);
        out(&input, &["--verify-diagnostics"]);
    }
}

#[test]
fn an_error_in_inlined_code_shows_each_caller() {
    let calls = r#"callsite("a":1:1 at callsite("n"("b":2:2) at callsite(unknown at "b":2:2)))"#;
    let input = format!(r#"func.func private @f() loc(fused[{calls}, "other":9:9])"#);
    let callers = "b:2:2: note: called from here\n".repeat(2);
    assert_eq!(run(&input, &[REMARK]).err, format!("a:1:1: remark: about @f\n{callers}"));

    let input = r#"func.func @f() -> i8 { return loc(callsite("<stdin>":1:1 at "<stdin>":2:1)) }"#;
    assert_has(&err(input, &[]), &["<stdin>:2:1: note: called from here"]);
    out(&format!("{input} // expected-error {{{{}}}}"), &["--verify-diagnostics"]);
}

#[test]
fn flags_choose_what_is_shown() {
    let level = |level: &str| format!("--mlir-diagnostic-verbosity-level={level}");
    assert_has(&run(FUNCTION, &[REMARK, &level("remarks")]).err, &["remark: about"]);
    out(FUNCTION, &[REMARK, &level("warnings")]);
    let idle = "--pass-pipeline=builtin.module(builtin.module(func.func(cse)))";
    assert_has(&run(FUNCTION, &[idle, &level("warnings")]).err, &["warning: "]);
    out(FUNCTION, &[idle, &level("errors")]);

    let twice = FUNCTION.repeat(2);
    assert_has(&err(&twice, &[&level("errors")]), &["error: ", "note: "]);
    assert!(!err(&twice, &["--mlir-disable-diagnostic-notes"]).contains("note: "));
    assert!(err(&twice, &["--color"]).contains('\x1b'));
    assert!(!err(&twice, &["--color=false"]).contains('\x1b'));

    let input = "func.func @f(%a: i8) { return %a : i8 }";
    let note = r#"note: see current operation: "func.return"(%arg0) : (i8) -> ()"#;
    assert_has(&err(input, &["--mlir-print-op-on-diagnostic"]), &[note]);
    assert!(!err(input, &[]).contains(note));
}

#[test]
fn a_zero_turns_a_marker_off() {
    let input = format!("{FUNCTION}// -----0\nfunc.func private @g()\n// -----\n{FUNCTION}");
    assert_eq!(out(&input, &["--split-input-file"]).matches("module").count(), 2);
}

#[test]
fn segment_sizes_default_to_zeros() {
    let input = r#"%0 = "memref.alloc"() : () -> memref<2xf32>"#;
    assert_has(&out(input, &["--mlir-print-op-generic"]), &["Sizes = array<i32: 0, 0>"]);
}
