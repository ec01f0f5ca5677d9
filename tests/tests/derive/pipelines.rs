//! Pipelines as values, named pipelines and `pipeline!`.

use std::collections::HashSet;

use ir_core::pass::{DynPass, Element, Nesting, PassList};
use ir_core::prelude::*;

use crate::assert_refused;
use crate::passes::*;

const REDUCE: &str = "reduce{max-shift=16 mode=safe}";

fn parse(text: &str) -> Pipeline {
    text.parse().unwrap()
}

#[test]
fn methods_the_macro_and_text_build_equal_pipelines() -> PassResult {
    let mut by_hand = Pipeline::new("module");
    by_hand.add(DropDead)?.nest("function").add(StrengthReduce::default())?;
    by_hand.append("any(tidy)")?;
    by_hand.nested_mut(1).unwrap().append("drop-dead")?;
    assert!(by_hand.nested_mut(0).is_none() && by_hand.nested_mut(3).is_none());

    let by_macro = pipeline!("module" => [
        DropDead,
        Function => [StrengthReduce::default(), "drop-dead"],
        any => [Tidy::default()],
    ])?;
    let by_text = parse("module(drop-dead,function(reduce,drop-dead),any(drop-dead))");
    let other = parse("module(drop-dead,function(reduce{max-shift=1},drop-dead),any(drop-dead))");
    assert_eq!(by_hand, by_text);
    assert_ne!(other, by_text);
    let texts: HashSet<_> = [&by_hand, &by_macro, &by_text.clone(), &other].map(hash).into();
    assert_eq!(texts.len(), 2);
    Ok(())
}

fn hash(pipeline: &Pipeline) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(pipeline)
}

#[test]
fn a_pipeline_counts_iterates_and_clears() {
    let mut pipeline = parse("module(function(reduce,drop-dead),knobs)");
    let arguments: Vec<_> = pipeline.passes().map(DynPass::argument).collect();
    assert_eq!((pipeline.len(), arguments), (2, vec!["reduce", "drop-dead", "knobs"]));
    assert!(matches!(pipeline.elements(), [Element::Nested(_), Element::Pass(_)]));
    assert_eq!(
        format!("{pipeline:#}"),
        format!(
            "module(\n  function(\n    {REDUCE},\n    drop-dead\n  ),\n  knobs{{flag=false}}\n)"
        )
    );
    let copy = pipeline.clone();
    pipeline.clear();
    assert_eq!((pipeline.is_empty(), pipeline.anchor(), copy.len()), (true, Some("module"), 2));
}

#[test]
fn explicit_nesting_refuses_a_wrong_anchor_and_loses_nothing() {
    let mut pipeline = parse("module(drop-dead)");
    let right = format!("module(drop-dead,function({REDUCE}))");
    assert_refused(pipeline.add(StrengthReduce::default()), &[&right]);
    assert_refused(pipeline.append("tidy,reduce"), &["tidy,function(reduce)"]);
    assert_eq!(pipeline, parse("module(drop-dead)"));
}

#[test]
fn implicit_nesting_nests_for_the_user() -> PassResult {
    let mut pipeline = Pipeline::new("module");
    pipeline.set_nesting(Nesting::Implicit).add(StrengthReduce::default())?.append("tidy,lower")?;
    pipeline.nest("inner").append("reduce")?;
    let text =
        "module(function(reduce),drop-dead,function(reduce,drop-dead),inner(function(reduce)))";
    assert_eq!(pipeline, parse(text));
    Ok(())
}

#[test]
fn a_named_pipeline_takes_options_and_keeps_its_anchor() {
    assert_eq!(parse("a(tidy{rounds=2},tidy{rounds=0})"), parse("a(drop-dead,drop-dead)"));
    assert_eq!(pipeline!("a" => [Tidy { rounds: 2 }]).unwrap(), parse("a(tidy,tidy)"));
    assert_eq!(parse("a(any(lower))"), parse("a(function(reduce,drop-dead))"));
}

#[test]
fn a_pipeline_that_contains_itself_is_an_error() {
    #[derive(NamedPipeline)]
    struct Ping {
        route: String,
        step: u32,
    }
    impl Build for Ping {
        fn build(&self, pipeline: &mut Pipeline) -> PassResult {
            match &*self.route {
                "text" => pipeline.append("ping{route=value}"),
                "value" => pipeline.add(Self::default().with_route("option")),
                "option" => pipeline.add(Pipeline::parse("any(repeat{body=ping{route=text}})")?),
                _ => pipeline.add(Self::default().with_step(self.step + 1)),
            }
            .map(drop)
        }
    }

    #[derive(Pass)]
    #[pass(unit = Node)]
    struct Ouroboros {
        #[option(default = "ouroboros")]
        body: PassList,
    }
    idle!(Ouroboros);

    assert_refused(Pipeline::parse("any(ping{route=text})"), &["contains itself", "route=value"]);
    assert_refused(Pipeline::parse("any(ping)"), &["limit of 64"]);
    assert_refused(Pipeline::parse("any(ouroboros)"), &["contains itself"]);
    assert_eq!(parse("any(tidy)").len(), 1);
}

#[test]
fn a_pass_written_by_hand_goes_into_a_pipeline() {
    struct External(String);
    impl DynPass for External {
        fn argument(&self) -> &str {
            &self.0
        }

        fn name(&self) -> &str {
            "External"
        }

        fn anchor(&self) -> Option<&str> {
            Some("function")
        }

        fn accepts(&self, _: &dyn Unit) -> bool {
            true
        }

        fn clone_pass(&self) -> Box<dyn DynPass> {
            Box::new(Self(self.0.clone()))
        }

        fn run(&mut self, _: &mut dyn Unit, _: &mut PassContext) -> PassResult {
            Ok(())
        }
    }

    let pass: Box<dyn DynPass> = Box::new(External("from-c".into()));
    assert_eq!(pass.downcast_ref::<External>().unwrap().0, "from-c");
    assert_refused(pipeline!("module" => [pass]), &["module(function(from-c))"]);
}
