//! Inserting, replacing and removing.

use ir_core::pass::Nesting;

use super::passes::{Count, OnFunc, Three};
use super::{assert_has, parse, shown};
use crate::toy::{abc, double, run};

#[test]
fn edits_reach_any_depth() {
    let mut pipeline = parse("module(one,module(func(one,two)))");
    pipeline.insert_before("one#2", Three).unwrap().insert_after("two", "on-func,gvn").unwrap();
    assert_eq!(pipeline, parse("module(one,module(func(three,one,two,on-func,gvn)))"));
    pipeline.replace("one#1", Count).unwrap().remove("gvn").unwrap();
    pipeline.insert_after("func", "legalize").unwrap();
    assert_eq!(pipeline, parse("module(one,two,module(func(three,one,two,on-func),legalize))"));
    pipeline.remove("func").unwrap().remove("legalize").unwrap();
    assert_eq!(pipeline, parse("module(one,two)"));
}

#[test]
fn a_pass_that_is_only_in_an_option_can_be_edited() {
    let mut pipeline = parse("module(group{passes=group})");
    pipeline.insert_after("two", Three).unwrap();
    assert_eq!(pipeline, parse("module(group{passes=group{passes={two,three}}})"));
}

#[test]
fn an_edited_pipeline_runs() {
    let mut pipeline = parse("module(func(one,two))");
    pipeline.replace("one", double()).unwrap();
    let mut root = abc();
    assert_eq!(run(pipeline, &mut root, &[]), "");
    assert_eq!(root.values(), [22, 42, 62]);
}

#[test]
fn a_failed_edit_changes_nothing() {
    let mut pipeline = parse("module(one,func(two),one)");
    assert_has(&shown(pipeline.replace("two", "three,tow")), "did you mean 'two'?");
    assert_has(&shown(pipeline.replace("one#1", OnFunc)), "'on-func' runs on 'func'");
    assert_has(&shown(pipeline.remove("one")), "say which");
    assert_has(&shown(pipeline.remove("three")), "not in the pipeline");
    assert_eq!(pipeline, parse("module(one,func(two),one)"));

    pipeline.set_nesting(Nesting::Implicit).replace("one#1", OnFunc).unwrap();
    assert_eq!(pipeline, parse("module(func(on-func),func(two),one)"));
}
