//! When the run of an idempotent pass is skipped.

use ir_core::pass::*;

use crate::toy::*;

/// Lowers a value to a limit, and says where it runs.
#[derive(Pass)]
#[pass(unit = Node, idempotent, unregistered)]
struct Clamp {
    /// The highest value to leave.
    #[option(default = 2)]
    most: i64,
    /// Lower by one only.
    #[option]
    slowly: bool,
    /// Do not admit that there is more to do.
    #[option]
    lie: bool,
}

impl Run for Clamp {
    fn run(&mut self, node: &mut Node, cx: &mut PassContext) -> PassResult {
        cx.print(&node.name);
        if node.value > self.most {
            node.set(if self.slowly { node.value - 1 } else { self.most });
        } else {
            cx.mark_unchanged();
        }
        if node.value > self.most && !self.lie {
            cx.mark_unfinished();
        }
        Ok(())
    }
}

fn clamp() -> Clamp {
    Clamp::default()
}

#[test]
fn it_runs_again_only_on_what_has_changed() {
    let raise_b = edit("raise", |node| {
        if node.name == "b" {
            node.set(9);
        }
    });
    let mut root = abc();
    let pipeline = on!("module": on!("func": clamp(), clamp(), raise_b, clamp(), clamp()));
    assert_eq!(run(pipeline, &mut root, &[]), "abbc");
    assert_eq!(root.values(), [1, 2, 2]);
}

#[test]
fn other_options_make_another_pass() {
    let mut root = func("a", 5);
    let pipeline = on!("func": clamp(), clamp().with_most(1), clamp().with_most(1));
    assert_eq!(run(pipeline, &mut root, &[]), "aa");
    assert_eq!(root.value, 1);
}

#[test]
fn a_pass_on_the_parent_is_a_change_only_to_what_it_touches() {
    let raise_c = edit("raise", |node| node.children[2].set(9));
    let pipeline = on!("module": on!("func": clamp()), raise_c, on!("func": clamp()));
    assert_eq!(run(pipeline, &mut abc(), &[]), "abcc");
}

#[test]
fn an_unfinished_run_is_repeated() {
    let slow = || clamp().with_slowly(true);
    let mut root = func("a", 4);
    assert_eq!(run(on!("func": slow(), slow(), slow(), slow()), &mut root, &[]), "aa");
    assert_eq!(root.value, 2);
}

#[test]
fn with_no_revision_any_pass_may_have_changed_the_unit() {
    let mut root = func("a", 5);
    root.tracks_changes = false;
    assert_eq!(run(on!("func": clamp(), clamp(), idle("x"), clamp()), &mut root, &[]), "aa");
}

#[test]
fn dumps_show_a_skipped_run_and_timing_counts_it() {
    let pipeline = || on!("module": on!("func": clamp(), clamp()));
    let dumps = run(pipeline(), &mut abc(), &["--mlir-print-ir-after-all"]);
    assert_eq!(dumps.matches("IR Dump After").count(), 6, "{dumps}");
    let timing = run(pipeline(), &mut abc(), &["--mlir-timing"]);
    assert_eq!(timing.matches("Clamp\n").count(), 1, "{timing}");
    assert!(timing.contains("Clamp (3 skipped: nothing had changed)\n"), "{timing}");
}

#[test]
fn a_test_catches_a_false_promise() {
    assert!(ir_core::testing::run_on(func("a", 9), clamp()).error().is_none());
    let outcome = ir_core::testing::run_on(func("a", 9), clamp().with_slowly(true).with_lie(true));
    let error = outcome.error().unwrap().to_string();
    assert!(
        error.contains("pass 'clamp' is not idempotent") && error.contains("+a = 7"),
        "{error}"
    );
}

#[test]
fn cse_runs_again_while_it_finds_work() {
    let input = "func.func @f(%a: i8) {
        %b = arith.addi %a, %a : i8
        %c = arith.muli %b, %b : i8
        return
    }";
    ir_core::testing::check(input, "cse,cse,cse", "func.func @f(%a: i8) { return }");
}
