//! Testing a pass in one call, on the default unit.

use ir_core::prelude::*;
use ir_core::testing::{check, run};

/// Erases the ops of one name.
#[derive(Pass)]
#[pass(anchor = func::Func)]
struct EraseOps {
    #[option(default = "my.noise")]
    name: String,
    #[statistic]
    erased: Counter,
}

impl Run for EraseOps {
    fn run(&mut self, func: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        let ops = func.descendants(func.root());
        let ops: Vec<_> = ops.filter(|&op| func.name(op).as_str() == self.name).collect();
        self.erased.add(ops.len() as u64);
        cx.print(format!("{} ", ops.len()));
        func.erase_ops(&ops);
        Ok(())
    }
}

const NOISY: &str = r#"
    func.func @f(%x: i1) {
      "my.noise"(%x) : (i1) -> ()
      return
    }
    func.func @g() { return }"#;
const QUIET: &str = "func.func @f(%renamed: i1) { return } func.func @g() { return }";

#[test]
fn passes_can_be_given_in_every_form() {
    let outcomes = [
        check(NOISY, "erase-ops", QUIET),
        check(NOISY, "builtin.module(func.func(erase-ops))", QUIET),
        check(NOISY, EraseOps::default(), QUIET),
        check(NOISY, pipeline!("func.func" => [EraseOps::default()]).unwrap(), QUIET),
    ];
    for outcome in outcomes {
        assert_eq!((outcome.statistic("erased"), &*outcome.printed), (1, "1 0 "));
    }
}

#[test]
#[should_panic(expected = "+    \"my.noise\"(%arg0) : (i1) -> ()\n     return")]
fn a_mismatch_shows_a_diff() {
    check(NOISY, "erase-ops{name=my.other}", QUIET);
}

#[test]
#[should_panic(expected = "func.fnuc")]
fn a_pass_that_never_ran_does_not_pass() {
    check(QUIET, "func.fnuc(any(erase-ops))", QUIET);
}

#[test]
#[should_panic(expected = "<expected>:1:")]
fn a_mistake_in_the_expected_text_is_located() {
    check(QUIET, "erase-ops", "func.func @f( {");
}

#[test]
fn a_failed_run_has_its_errors() {
    let outcome = run(QUIET, "erase-ops{name=func.return}");
    assert!(outcome.error().is_some());
    assert!(outcome.diagnostics.last().unwrap().message().contains("erase-ops"));
    assert!(run(QUIET, "erase-opps").error().unwrap().message().contains("unknown pass"));
}
