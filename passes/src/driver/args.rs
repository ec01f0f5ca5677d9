//! The driver's flags.

use std::path::PathBuf;

use clap::{ArgAction, Parser};
use clap_complete::Shell;
use ir_core::diagnostic::Renderer;
use ir_core::pass::{PipelineArgs, Switches};

use super::diagnostics::DiagnosticArgs;
use super::execute::RunArgs;
use super::expected::Strictness;
use super::meaning::MeaningArgs;
use super::passes_from;
use super::printing::PrintArgs;
use super::reduce::ReduceArgs;

const MARKER: &str = "// -----";

const AFTER_HELP: &str = "\
Each pass is a flag too: --NAME, or --NAME='option=value option=value'.
--list-passes[=WORD] lists the passes, and --help=NAME explains one.
Long flags work with one dash too. @FILE stands for the words in that file.";

/// Reads MLIR text, runs passes on it and prints the result.
#[derive(Parser)]
#[command(args_override_self = true, after_help = AFTER_HELP, disable_help_flag = true)]
#[group(skip)]
pub(super) struct Args {
    /// The file to read, or - for standard input.
    #[arg(default_value = "-")]
    pub(super) input: PathBuf,

    /// The file to write, or - for standard output. A run that fails leaves it as it was.
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    pub(super) output: PathBuf,

    /// Keep ops, types and attributes of unknown dialects.
    #[arg(long)]
    pub(super) allow_unregistered_dialect: bool,

    /// Take the input's one op as the root, and put no module around it.
    #[arg(long)]
    pub(super) no_implicit_module: bool,

    /// Run the pipeline that the input, a reproducer, carries.
    #[arg(long)]
    pub(super) run_reproducer: bool,

    /// Offer each pass of this mlir-opt-like program as PREFIX-NAME.
    #[arg(id = passes_from::ID, long = "passes-from", value_name = "PREFIX=PATH")]
    pub(super) passes_from: Vec<String>,

    /// Print this help, or with =NAME explain one pass.
    #[arg(short, long, action = ArgAction::HelpShort)]
    help: (),

    /// List the known dialects, and exit.
    #[arg(long)]
    pub(super) show_dialects: bool,

    /// Print a completion script for this shell, and exit.
    #[arg(long, value_name = "SHELL")]
    pub(super) completions: Option<Shell>,

    /// Process the parts between markers as separate inputs.
    #[arg(long, value_name = "MARKER", help_heading = "Testing")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = MARKER)]
    pub(super) split_input_file: Option<String>,

    /// The line to print between the parts' results.
    #[arg(long, value_name = "MARKER", default_value = MARKER, help_heading = "Testing")]
    #[arg(requires = "split_input_file")]
    pub(super) output_split_marker: String,

    /// Succeed if the diagnostics are those that the input's expected-* comments name.
    #[arg(long, value_name = "WHICH", help_heading = "Testing")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    pub(super) verify_diagnostics: Option<Strictness>,

    /// Check that the input reads back the same after printing, in both forms.
    #[arg(long, help_heading = "Testing")]
    pub(super) verify_roundtrip: bool,

    #[command(flatten)]
    pub(super) printing: PrintArgs,

    #[command(flatten)]
    pub(super) diagnostics: DiagnosticArgs,

    #[command(flatten)]
    pub(super) running: RunArgs,

    #[command(flatten)]
    pub(super) meaning: MeaningArgs,

    #[command(flatten)]
    pub(super) reduce: ReduceArgs,

    #[command(flatten)]
    pub(super) switches: Switches,

    /// Print each pattern and fold that fires, and how often each did.
    #[arg(long, help_heading = "Running and debugging passes")]
    pub(super) trace_patterns: bool,

    /// Verify after each pattern and fold, and name the first that leaves invalid IR.
    #[arg(long, help_heading = "Running and debugging passes")]
    pub(super) verify_patterns: bool,

    /// Read apart from the rest, since only the passes that the command line names get flags.
    #[arg(skip = PipelineArgs::none())]
    pub(super) passes: PipelineArgs,
}

impl Args {
    pub(super) fn renderer(&self) -> Renderer<'static> {
        Renderer::new().color(self.switches.color).notes(!self.diagnostics.no_notes)
    }
}
