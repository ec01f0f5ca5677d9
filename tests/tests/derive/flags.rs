//! The flags that choose passes, flattened into a tool.

use clap::{Command, CommandFactory, Parser};
use ir_core::pass::PipelineArgs;
use ir_core::prelude::*;

use crate::assert_refused;
use crate::registry::chosen;

#[derive(Parser)]
struct Tool {
    input: Option<String>,
    /// Has the name of a pass.
    #[arg(long)]
    rename: bool,
    #[command(flatten)]
    passes: PipelineArgs,
}

fn tool(flags: &[&str]) -> Tool {
    Tool::try_parse_from([&["tool"], flags].concat()).unwrap()
}

#[test]
fn flags_run_in_the_order_given_and_nest_implicitly() {
    let flags = ["--reduce=max-shift=8 skip=a,b", "--tidy", "in.ir", "--reduce", "--knobs={flag}"];
    let expected =
        "m(function(reduce{max-shift=8 skip=a,b}),drop-dead,function(reduce),knobs{flag})";
    let tool = tool(&flags);
    assert_eq!(tool.passes.pipeline("m"), Pipeline::parse(expected));
    assert_eq!(tool.input.as_deref(), Some("in.ir"));
}

#[test]
fn mistakes_in_flags_are_explained() {
    let pipeline = |flags| tool(flags).passes.pipeline("m");
    assert_refused(pipeline(&["--reduce=mode=saef"]), &["reduce{mode=saef}", "^", "'safe'"]);
    assert_refused(pipeline(&["-p", "tidy"]), &["m(tidy)"]);
    assert_refused(pipeline(&["--tidy", "--pass-pipeline=m()"]), &["cannot be mixed"]);
}

#[test]
fn the_tools_own_flag_wins_over_a_pass() {
    let tool = tool(&["--rename"]);
    assert!(tool.rename && !tool.passes.has_passes());
}

#[test]
fn the_pipeline_is_dumped_and_passes_are_listed_only_on_request() {
    let quiet = tool(&[]).passes;
    assert_eq!((quiet.dump(&Pipeline::any()), quiet.listing()), (None, Ok(None)));

    let loud =
        tool(&["--pass-pipeline=m(tidy,f())", "--dump-pass-pipeline", "--list-passes"]).passes;
    let dump = loud.dump(&loud.pipeline("m").unwrap()).unwrap();
    assert_eq!(dump, "Pass Manager with 2 passes:\nm(\n  drop-dead,\n  f(\n  )\n)\n");
    assert!(loud.listing().unwrap().unwrap().contains("--drop-dead"));
}

#[test]
fn help_is_short_and_one_pass_is_explained_on_request() {
    assert!(!Tool::command().render_long_help().to_string().contains("reduce"));
    let help = tool(&["--help-pass=reduce"]).passes.listing().unwrap().unwrap();
    assert!(help.contains("max-shift=<u32> [default: 16]"), "{help}");
    assert_refused(tool(&["--help-pass=redcue"]).passes.listing(), &["did you mean 'reduce'?"]);
}

#[test]
fn an_explicit_registry_has_its_own_flags() {
    let registry = chosen(&["drop-dead"]);
    let command = PipelineArgs::augment(Command::new("host"), &registry);
    assert!(command.clone().try_get_matches_from(["host", "--reduce"]).is_err());
    let matches = command.get_matches_from(["host", "--drop-dead"]);
    let pipeline = PipelineArgs::from_matches(&matches, &registry).pipeline("m");
    assert_eq!(pipeline, Pipeline::parse("m(drop-dead)"));
}
