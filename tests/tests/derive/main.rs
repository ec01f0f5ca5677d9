//! The derives, pipeline text, the registry and the flags that choose passes.

#[macro_use]
mod passes;

mod attributes;
mod defaults;
mod flags;
mod fragments;
mod generics;
mod help;
mod hygiene;
mod lints;
mod markdown;
mod pipelines;
mod registry;
mod renaming;
mod round_trip;
mod rules;
mod structs;
mod testing;
mod text;
mod value_types;

use ir_core::diagnostic::Diagnostic;
use ir_core::pass::{DynPass, PassManager, Pipeline};

fn parse(element: &str) -> Result<Pipeline, Diagnostic> {
    Pipeline::parse(&format!("any({element})"))
}

/// How an element of a pipeline prints. The print must read back, and draw no warning for a name.
#[track_caller]
fn printed(element: &str) -> String {
    let pipeline = parse(element).unwrap();
    let again = Pipeline::parse(&pipeline.to_string()).unwrap();
    assert_eq!(again, pipeline);
    assert!(again.warnings().all(|warning| !warning.message().contains("is now called")));
    pipeline.elements().iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}

#[track_caller]
fn warnings(element: &str) -> Vec<String> {
    parse(element).unwrap().warnings().map(|warning| warning.message().to_owned()).collect()
}

fn manager(pass: Box<dyn DynPass>) -> PassManager {
    let mut manager = PassManager::new(Pipeline::any());
    manager.pipeline_mut().add(pass).unwrap();
    manager
}

fn initialize(pass: Box<dyn DynPass>) -> Result<Vec<Diagnostic>, Diagnostic> {
    manager(pass).initialize()
}

/// Asserts that the result is an error which shows each of `words`.
#[track_caller]
fn assert_refused<T>(result: Result<T, Diagnostic>, words: &[&str]) {
    let Err(error) = result else { panic!("expected an error with {words:?}") };
    let shown = error.to_string();
    for word in words {
        assert!(shown.contains(word), "no {word:?} in:\n{shown}");
    }
}
