//! Registries, and the documentation that they generate.

use ir_core::pass::{Definition, Pass, Registry};

use crate::assert_refused;
use crate::passes::*;

/// An explicit registry with these definitions of the global one.
pub(crate) fn chosen(arguments: &[&str]) -> Registry {
    let mut registry = Registry::new();
    for argument in arguments {
        registry.add(*Registry::global().unwrap().find(argument).unwrap()).unwrap();
    }
    registry
}

#[test]
fn the_global_registry_is_sorted_and_describes_its_passes() {
    let registry = Registry::global().unwrap();
    assert!(registry.iter().map(Definition::argument).is_sorted());
    let pass = registry.get("drop-dead").unwrap();
    assert_eq!(pass.summary(), "Removes what is dead.");
    assert_eq!(pass.description(), "Removes what is dead.\n\nIt runs on anything.");
    assert!(pass.position().file.ends_with("passes.rs"));
    let required = &registry.get("rename").unwrap().options()[0];
    assert_eq!((&*required.name, &*required.type_name, &required.default), ("to", "string", &None));
}

#[test]
fn an_explicit_registry_knows_only_its_own_at_every_depth() {
    let mut registry = chosen(&["repeat", "tidy", "repeat"]);
    for text in ["any(drop-dead)", "any(repeat{body=drop-dead})", "any(tidy)"] {
        assert_refused(registry.parse(text), &["unknown pass or pipeline 'drop-dead'"]);
    }
    let mut pipeline = registry.parse("any(repeat)").unwrap();
    let repeat: &Repeat = pipeline.passes().next().unwrap().downcast_ref().unwrap();
    assert_eq!(repeat.body.len(), 1, "an author's default may name any linked pass");
    assert_refused(pipeline.nest("a").append("drop-dead"), &["unknown"]);

    registry.add(Definition::pass::<Knobs>().named("drop-dead")).unwrap();
    pipeline.clear();
    pipeline.set_registry(&registry).append("tidy,repeat").unwrap();
    let repeat: &Repeat = pipeline.passes().last().unwrap().downcast_ref().unwrap();
    for list in [&pipeline, &repeat.body] {
        assert_eq!(list.passes().next().unwrap().name(), "Knobs");
    }
}

#[test]
fn a_clash_in_an_explicit_registry_names_both_places() {
    let (clash, line) = (Definition::pass::<Knobs>().named("tidy"), line!());
    let words = ["'tidy' is defined twice", &format!("registry.rs:{line}:"), "passes.rs:"];
    assert_refused(chosen(&["tidy"]).add(clash), &words);
}

#[test]
fn all_clashes_are_reported_at_once_and_nothing_is_added() {
    let mut registry = chosen(&["tidy", "rename"]);
    let knobs = Definition::pass::<Knobs>();
    let added = [knobs, knobs.named("tidy"), knobs.named_with_aliases("dials", &["rename"])];
    let words = ["'rename' is defined twice", "an alias of 'dials'", "'tidy' is defined twice"];
    assert_refused(registry.add_all(added), &words);
    assert_eq!(registry.iter().count(), 2);
}

#[test]
fn a_users_pass_wins_over_a_built_in_one_which_stays_in_reach() {
    #[derive(Pass)]
    #[pass(argument = "canonicalize", name = "Mine", unit = Node)]
    struct Squatter;
    idle!(Squatter);

    let first = |text| crate::parse(text).unwrap().passes().next().unwrap().name().to_owned();
    assert_eq!(first("canonicalize"), "Mine");
    assert_eq!(first("builtin.canonicalize"), "Canonicalizer");
    assert_eq!(crate::printed("builtin.cse"), "cse");
    let global = Registry::global().unwrap();
    assert_eq!(global.iter().filter(|it| it.argument() == "canonicalize").count(), 1);

    assert!(crate::printed("inline").contains("default-pipeline={builtin.canonicalize{"));
    assert!(crate::printed("inline{default-pipeline=canonicalize}").contains("=canonicalize "));
    let from_rust = ir_core::pipeline!(any => [ir_passes::Canonicalize::default()]);
    assert_eq!(from_rust, crate::parse("builtin.canonicalize"));

    let built_in = Definition::pass::<ir_passes::Canonicalize>();
    for order in
        [[built_in, Definition::pass::<Squatter>()], [Definition::pass::<Squatter>(), built_in]]
    {
        let mut registry = Registry::new();
        order.into_iter().for_each(|definition| registry.add(definition).unwrap());
        assert_eq!(registry.find("canonicalize").unwrap().name(), "Mine");
    }
}

#[test]
fn the_listing_gives_each_summary() {
    let listing = chosen(&["tidy", "reduce", "rename", "drop-dead"]).listing_within(80);
    assert_eq!(listing, include_str!("listing.txt"));
}

#[test]
fn the_reference_is_markdown() {
    let reference = chosen(&["tidy", "reduce", "rename", "drop-dead"]).markdown();
    assert_eq!(reference, include_str!("reference.md"));
}
