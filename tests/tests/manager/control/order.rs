//! Properties that passes need, establish and destroy.

use ir_core::pass::{PassManager, Pipeline, Replay};

use super::{args, assert_has, parse, registry, with_flags};
use crate::toy::{abc, log_of, run};

fn refusal(pipeline: Pipeline) -> String {
    PassManager::new(pipeline).initialize().err().map(|it| it.to_string()).unwrap_or_default()
}

fn check(passes: &str) -> String {
    refusal(parse(&format!("module({passes})")))
}

#[test]
fn needs_that_are_met() {
    for passes in [
        "make-ssa,gvn,func(gvn)",
        "func(make-ssa),one,func(gvn),any(on-func,gvn)",
        "any(make-ssa),func(gvn)",
        "any(on-a,make-ssa,gvn)",
        "func(func-ssa),gvn",
        "leave-ssa,func(func-ssa),gvn",
        "make-ssa,global(leave-ssa),func(gvn)",
        "make-ssa,func(leave-ssa),func(make-ssa),gvn",
        "func(make-ssa),group{passes=gvn each=func(gvn)}",
        "group{passes=make-ssa,gvn}",
        "make-ssa,group{passes=gvn,leave-ssa,make-ssa},gvn",
        "composite-fixed-point-pass{pipeline=make-ssa},gvn",
    ] {
        assert_eq!(check(passes), "", "{passes}");
    }
}

#[test]
fn needs_that_are_not() {
    const DESTROYED: &str = "which 'leave-ssa' destroys before it";
    for (passes, error) in [
        ("gvn,make-ssa", "pass 'gvn' needs 'ssa', which nothing before it establishes"),
        ("make-ssa,gvn,leave-ssa,gvn", "pass 'gvn#2' needs 'ssa'"),
        ("func(make-ssa),leave-ssa,func(gvn)", DESTROYED),
        ("make-ssa,func(leave-ssa),gvn", DESTROYED),
        ("make-ssa,any(leave-ssa),func(gvn)", DESTROYED),
        ("make-ssa,global(leave-ssa),func(func-ssa),gvn", DESTROYED),
        ("func(make-ssa),global(gvn)", "'make-ssa' establishes only in func(...)"),
        ("func(make-ssa),gvn", "only in func(...)"),
        ("func(make-ssa),module(func(gvn))", "only in func(...)"),
        ("any(on-a,make-ssa),func(gvn)", "only in any(...)"),
        ("group{each=func(gvn)}", "pass 'gvn' in the options of 'group' needs 'ssa'"),
        ("group{passes=make-ssa},gvn", "nothing before it establishes"),
        ("make-ssa,group{each=func(leave-ssa)},func(gvn)", DESTROYED),
        ("make-ssa,composite-fixed-point-pass{pipeline=gvn,leave-ssa}", DESTROYED),
        ("make-ssa,schedule", "no registered pass establishes it"),
    ] {
        assert_has(&check(passes), error);
    }
}

#[test]
fn nothing_runs_and_the_error_names_a_pass_that_helps() {
    let mut root = abc();
    let log = run(parse("module(func(one,gvn))"), &mut root, &[]);
    assert_has(&log, "note: run 'func-ssa' or 'make-ssa' on the same units first");
    assert_eq!(root.values(), [1, 2, 3]);
}

#[test]
fn the_host_says_what_the_input_has() {
    let mut manager = PassManager::new(parse("module(func(schedule))"));
    manager.set_input_properties(["ssa", "typed", "legal"]);
    assert_eq!(log_of(&mut manager, &mut abc()), "");
    manager.set_input_properties(["ssa", "typed"]);
    assert_has(&log_of(&mut manager, &mut abc()), "needs 'legal'");
    assert_eq!(refusal(with_flags("module(gvn)", &["--input-property=ssa"]).unwrap()), "");
}

#[test]
fn skipped_passes_have_run_and_disabled_ones_have_not() {
    let text = "module(func(make-ssa,one,gvn),two,func(gvn))";
    let check = |flags: &[&str]| refusal(with_flags(text, flags).unwrap());
    assert_eq!(check(&["--start-after=one"]), "");
    assert_eq!(check(&["--start-after=two"]), "");
    assert_has(&check(&["--disable-pass=make-ssa"]), "needs 'ssa'");
    assert_has(&check(&["--disable-pass=make-ssa", "--start-after=two"]), "needs 'ssa'");
    let late = with_flags("module(make-ssa,leave-ssa,gvn)", &["--start-after=leave-ssa"]);
    assert_has(&refusal(late.unwrap()), "'leave-ssa' destroys");
}

#[test]
fn a_reproducer_of_a_part_replays() {
    let replay = |passes: &str, flags: &[&str]| {
        let file = format!("\n{{-# mlir_reproducer: {{\npipeline: \"module({passes})\"\n}} #-}}");
        let mut manager = PassManager::new(parse("module()"));
        Replay::parse(&file).unwrap().apply(&mut manager).unwrap();
        args(flags).cut(manager.pipeline_mut()).unwrap();
        log_of(&mut manager, &mut abc())
    };
    assert_eq!(replay("func(gvn)", &[]), "");
    assert_has(&replay("make-ssa,gvn", &["--disable-pass=make-ssa"]), "needs 'ssa'");
}

#[test]
fn help_shows_the_properties() {
    let help = registry().find("schedule").unwrap().help_within(100);
    assert_has(&help, "Needs ssa, typed, legal.");
    assert_has(&help, "Destroys ssa.");
    assert_has(&registry().markdown(), "Establishes `ssa`.");
}
