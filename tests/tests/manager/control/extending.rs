//! Extension points.

use ir_core::pass::*;

use super::{assert_has, registry, shown};
use crate::toy::{abc, run};

#[derive(NamedPipeline)]
#[pipeline(unregistered, anchor = "module", offers = ["early", "late"])]
struct Optimize {
    #[option(default = "late")]
    last: String,
}

impl Build for Optimize {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.nest("func").extension_point("early")?.append("one")?;
        pipeline.extension_point(&self.last)?.append("two").map(drop)
    }
}

macro_rules! contributions {
    ($($name:ident($($keys:tt)*) = $text:literal;)*) => {$(
        #[derive(NamedPipeline)]
        #[pipeline(unregistered, $($keys)*)]
        struct $name;

        impl Build for $name {
            fn build(&self, pipeline: &mut Pipeline) -> PassResult {
                pipeline.append($text).map(drop)
            }
        }
    )*};
}

contributions! {
    Alpha(extends = "late") = "three";
    Omega(extends = "late", rank = -1, anchor = "func") = "on-func";
    Stray(extends = "lat") = "three";
    Again(extends = "late") = "optimize";
}

#[derive(Pass)]
#[pass(unregistered, unit = dyn Unit, extends = ["early", "late"])]
struct Lint;

impl Run for Lint {
    fn run(&mut self, _: &mut dyn Unit, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn with(definitions: impl IntoIterator<Item = Definition>) -> Registry {
    let mut registry = registry();
    registry.add(Definition::pipeline::<Optimize>()).unwrap();
    registry.add_all(definitions).unwrap();
    registry
}

#[test]
fn contributions_come_by_rank_and_then_by_name() {
    assert_eq!(shown(with([]).parse("module(optimize)")), "module(func(one),two)");
    let mut all = [
        Definition::pass::<Lint>(),
        Definition::pipeline::<Alpha>(),
        Definition::pipeline::<Omega>(),
    ];
    for _ in 0..all.len() {
        all.rotate_left(1);
        let pipeline = with(all).parse("module(optimize)").unwrap();
        assert_eq!(pipeline.to_string(), "module(func(lint,one),func(on-func),three,lint,two)");
        assert_eq!(run(pipeline, &mut abc(), &[]), "");
    }
}

#[test]
fn a_contribution_to_no_point_draws_a_warning() {
    let registry = with([Definition::pipeline::<Stray>(), Definition::pipeline::<Alpha>()]);
    for text in ["module(optimize,optimize)", "module(one)"] {
        let log = run(registry.parse(text).unwrap(), &mut abc(), &[]);
        assert_has(&log, "warning: 'stray' extends 'lat', which no pipeline offers");
        assert_has(&log, "did you mean 'late'?");
        assert_eq!(log.matches("warning").count(), 1);
    }
}

#[test]
fn mistakes_are_errors() {
    let undeclared = with([]).parse("module(optimize{last=final})");
    assert_has(&shown(undeclared), "the extension point 'final' is not declared");
    let endless = shown(with([Definition::pipeline::<Again>()]).parse("module(optimize)"));
    assert_has(&endless, "contains itself");
    assert_has(&endless, "'again' extends 'late'");
}

#[test]
fn help_shows_both_sides() {
    assert_has(&Definition::pipeline::<Optimize>().help(), "Can be extended at early, late.");
    assert_has(&Definition::pipeline::<Omega>().help(), "Extends late, at rank -1.");
}
