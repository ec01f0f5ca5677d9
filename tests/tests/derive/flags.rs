//! The flags that choose passes, flattened into a tool.

use clap::{Arg, ArgAction, Command, CommandFactory, Parser};
use ir_core::pass::{Definition, PipelineArgs, Registry};
use ir_core::prelude::*;

use crate::assert_refused;
use crate::passes::DropDead;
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

#[test]
fn only_the_passes_that_the_words_name_get_a_flag() {
    let registry = Registry::global().unwrap();
    let words = ["host", "--tidy=rounds=2", "--drop-dead"].map(Into::into);
    let command = PipelineArgs::augment_for(Command::new("host"), registry, &words);
    assert_eq!(command.get_arguments().filter(|flag| flag.is_hide_set()).count(), 2);
    let pipeline =
        PipelineArgs::from_matches(&command.get_matches_from(words), registry).pipeline("m");
    assert_eq!(pipeline, Pipeline::parse("m(tidy{rounds=3})"));
}

#[test]
fn a_pass_may_be_named_like_an_alias_of_the_tools_or_like_a_later_flag_of_ours() {
    let mut registry = Registry::new();
    let pass = Definition::pass::<DropDead>();
    registry.add_all(["quiet", "list-format", "list-passes"].map(|name| pass.named(name))).unwrap();
    let silent = Arg::new("silent").long("silent").alias("quiet").action(ArgAction::SetTrue);
    let command = PipelineArgs::augment(Command::new("host").arg(silent), &registry);
    let words = ["host", "--quiet", "--list-format", "--list-passes", "--builtin.list-format=json"];
    let matches = command.get_matches_from(words);
    let passes = PipelineArgs::from_matches(&matches, &registry);
    assert!(matches.get_flag("silent"));
    assert_eq!(passes.pipeline("m").unwrap().to_string(), "m(list-format)");
    assert!(passes.listing().unwrap().unwrap().starts_with('['));
}

#[test]
fn named_pipelines_for_levels_are_offered_as_dash_o() {
    #[derive(NamedPipeline)]
    struct O0;
    impl Build for O0 {
        fn build(&self, _: &mut Pipeline) -> PassResult {
            Ok(())
        }
    }
    #[derive(NamedPipeline)]
    #[pipeline(argument = "O2")]
    struct Optimize;
    impl Build for Optimize {
        fn build(&self, pipeline: &mut Pipeline) -> PassResult {
            pipeline.append("knobs").map(drop)
        }
    }

    let pipeline = |flags| tool(flags).passes.pipeline("m");
    assert_eq!(pipeline(&["-O0", "--tidy", "-O2", "in.ir"]), Pipeline::parse("m(tidy,knobs)"));
    assert_eq!(pipeline(&["-O2", "-O0"]), Pipeline::parse("m()"));
    assert!(Tool::try_parse_from(["tool", "-O3"]).is_err());
    let without = PipelineArgs::augment(Command::new("host"), &chosen(&["tidy"]));
    assert!(without.get_arguments().all(|flag| flag.get_short() != Some('O')));
}

#[test]
fn the_list_is_searched_by_name_and_summary() {
    let list = |flag| tool(&[flag]).passes.listing().map(Option::unwrap);
    let expected = "derive:\n  --reduce  Turns multiplications into shifts.\n";
    assert_eq!(list("--list-passes=SHIFTS").unwrap(), expected);
    assert_eq!(list("--list-passes=StrengthRed").unwrap(), expected);
    assert_refused(list("--list-passes=redcue"), &["no pass or pipeline matches", "'reduce'?"]);
}
