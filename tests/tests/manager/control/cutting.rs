//! Disabling passes, and stopping and starting at one.

use ir_core::pass::{Pipeline, PrintScope, Unit};

use super::passes::{One, Two};
use super::{assert_has, parse, shown, with_flags};
use crate::toy::{func, module, on, run};

const WHOLE: &str = "module(count,func(one,three),group{passes=one},one)";

fn cut(text: &str, flags: &str) -> String {
    shown(with_flags(text, &Vec::from_iter(flags.split(' '))))
}

/// The IR after these pipelines, one after the other.
fn result(pipelines: impl IntoIterator<Item = Pipeline>) -> String {
    let inner = module("inner", [func("a", 0), func("c", 0)]);
    let mut root = module("top", [func("a", 0), func("b", 0), inner]);
    for pipeline in pipelines {
        assert_eq!(run(pipeline, &mut root, &[]), "");
    }
    let mut text = String::new();
    root.print(&mut text, PrintScope::Local);
    text
}

#[test]
fn numbers_count_the_expanded_pipeline_outside_options() {
    let group = "group{passes=one}";
    for (flags, left) in [
        ("--disable-pass=one#3", format!("one,two,func(one,three),{group}")),
        ("--disable-pass=one#1,one#2 --disable-pass=three", format!("two,{group},one")),
        ("--disable-pass=one", "two,func(three),group{passes={}}".into()),
        ("--disable-pass=one#1 --stop-after=one#2", "two,func(one)".into()),
        ("--start-after=one#2 --stop-after=group", format!("func(three),{group}")),
        ("--start-after=func", format!("{group},one")),
        ("--start-after=two --stop-after=two", String::new()),
    ] {
        assert_eq!(cut(WHOLE, flags), format!("module({left})"), "{flags}");
    }
}

#[test]
fn a_bare_name_reaches_every_option_and_default() {
    let text = "module(group{each=func(count,group) by-name={x=two,three} fallback={passes=two}})";
    let expected = "module(group{passes={} each=func(one,group{passes={}}) by-name={x=three} \
                    fallback={passes={}}})";
    let mut pipeline = parse(text);
    pipeline.disable("two").unwrap();
    assert_eq!(pipeline, parse(expected));
    assert_eq!(pipeline, parse(&pipeline.to_string()));
    assert_eq!(result([pipeline]), result([]));
}

#[test]
fn stopping_and_then_starting_is_the_whole_run() {
    let text = "module(one,module(two,func(one,two),three),any(on-func,one,on-a,two),func(three),\
                any(on-func,three),group)";
    let places = "one#1 two#1 one#2 two#2 three#1 on-func#1 one#3 on-a two#3 three#2 on-func#2 \
                  three#3 group module func#1 any#1";
    for place in places.split(' ') {
        let mut halves = [parse(text), parse(text)];
        halves[0].stop_after(place).unwrap();
        halves[1].start_after(place).unwrap();
        assert_eq!(result(halves), result([parse(text)]), "{place}");
    }
}

#[test]
fn what_is_left_of_any_keeps_its_units() {
    assert_eq!(cut("module(any(on-func,one))", "--disable-pass=on-func"), "module(func(one))");
    let left = with_flags("module(any(on-a,one))", &["--disable-pass=on-a"]).unwrap();
    assert!(result([left]).starts_with("top = 0\na = 1\nb = 0\ninner = 0"));
}

#[test]
fn an_old_name_works_and_warns() {
    for mut pipeline in [parse("module(one,two)"), on!("module": One, Two)] {
        assert_eq!(pipeline.disable("uno#1").unwrap().to_string(), "module(two)");
        assert_eq!(pipeline.warnings().next().unwrap().message(), "pass 'uno' is now called 'one'");
    }
}

#[test]
fn a_wrong_place_is_explained() {
    for (flags, error) in [
        ("--disable-pass=thre", "did you mean 'three'?"),
        ("--disable-pass=legalise", "did you mean 'legalize'?"),
        ("--stop-after=gvn", "'gvn' is not in the pipeline"),
        ("--stop-after=count", "a named pipeline is replaced by its passes"),
        ("--stop-after=one", "say which: 'one#1' to 'one#3'"),
        ("--start-after=one#4", "the last one is 'one#3'"),
        ("--start-after=one#0", "the first is #1"),
        ("--start-after=#x", "does not name a pass"),
        ("--start-after=three --stop-after=two", "'two', which comes before 'three'"),
    ] {
        assert_has(&cut(WHOLE, flags), error);
    }
    assert_has(&cut("module(group)", "--stop-after=two"), "only inside options");
    assert_has(&cut("module(group)", "--disable-pass=two#1"), "are not counted");
}

#[test]
fn a_required_pass_cannot_be_disabled() {
    let mut pipeline = parse("module(func(legalize),group{passes=one,legalize})");
    let before = pipeline.clone();
    for place in ["legalize", "legalize#1"] {
        assert_has(&shown(pipeline.disable(place)), "it is required");
    }
    for place in ["group", "func"] {
        assert_has(&shown(pipeline.disable(place)), "it runs 'legalize', which is required");
    }
    assert_eq!(pipeline, before);
    assert_has(&cut("module(group{passes=legalize})", "--disable-pass=legalize"), "is required");
}
