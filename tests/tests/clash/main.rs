//! Two passes with one argument. They spoil the global registry, so they have a program to themselves.

use clap::{Args, Command, FromArgMatches};
use ir_core::pass::{PipelineArgs, Registry};
use ir_core::prelude::*;

#[derive(Pass)]
#[pass(unit = dyn Unit)]
struct Twin;

impl Run for Twin {
    fn run(&mut self, _: &mut dyn Unit, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

#[derive(NamedPipeline)]
#[pipeline(argument = "twin")]
struct Other;

impl Build for Other {
    fn build(&self, _: &mut Pipeline) -> PassResult {
        Ok(())
    }
}

#[test]
fn a_clash_is_an_error_with_both_places() {
    let file = file!();
    let expected = format!(
        "{file}:19:8: error: 'twin' is defined twice\n\
         {file}:9:8: note: the other definition is here\n\
         note: give one of them another `argument`"
    );
    assert_eq!(Registry::global().unwrap_err().to_string(), expected);

    let matches = PipelineArgs::augment_args(Command::new("tool")).get_matches_from(["tool"]);
    let flags = PipelineArgs::from_arg_matches(&matches).unwrap();
    assert_eq!(flags.pipeline("any").unwrap_err().to_string(), expected);
}
