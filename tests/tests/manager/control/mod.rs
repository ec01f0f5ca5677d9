//! Storing, cutting, ordering, editing and extending pipelines.

mod cutting;
mod editing;
mod extending;
mod order;
mod passes;
mod text;

use clap::Command;
use ir_core::diagnostic::Diagnostic;
use ir_core::pass::{Pipeline, PipelineArgs};

use passes::registry;

fn parse(text: &str) -> Pipeline {
    registry().parse(text).unwrap()
}

fn args(flags: &[&str]) -> PipelineArgs {
    let command = PipelineArgs::augment(Command::new("toy").no_binary_name(true), &registry());
    PipelineArgs::from_matches(&command.try_get_matches_from(flags).unwrap(), &registry())
}

fn with_flags(text: &str, flags: &[&str]) -> Result<Pipeline, Diagnostic> {
    args(&[&["-p", text], flags].concat()).pipeline("module")
}

/// The pipeline's text, or the error's.
fn shown(result: Result<impl ToString, Diagnostic>) -> String {
    result.map_or_else(|error| error.to_string(), |pipeline| pipeline.to_string())
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in {text:?}");
}
