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
        "// expected-remark @below {{about}}\n// expected-remark @below {{@f}}\nfunc.func private @f()",
        "func.func private @f()\n// expected-remark @above {{about}}\n// expected-remark@above{{@f}}",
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
