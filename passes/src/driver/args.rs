//! The command line, which takes `mlir-opt`'s spellings too.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgAction, Command, Parser};
use clap_complete::Shell;
use ir_core::diagnostic::Renderer;
use ir_core::pass::{PipelineArgs, Switches};

use super::diagnostics::DiagnosticArgs;
use super::expected::Strictness;
use super::printing::PrintArgs;

const MARKER: &str = "// -----";

/// Reads MLIR text, runs passes on it and prints the result.
#[derive(Parser)]
#[command(name = "pass-opt", version, args_override_self = true)]
#[command(
    after_help = "Long flags work with one dash too. @FILE stands for the words in that file."
)]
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
    pub(super) switches: Switches,

    #[command(flatten)]
    pub(super) passes: PipelineArgs,
}

impl Args {
    pub(super) fn renderer(&self) -> Renderer<'static> {
        Renderer::new().color(self.switches.color).notes(!self.diagnostics.no_notes)
    }
}

/// Rewrites LLVM's spellings into clap's: `-long`, and `--switch=true` or `--switch=false`.
pub(super) fn respell(
    command: &Command,
    mut words: impl Iterator<Item = OsString>,
) -> Vec<OsString> {
    let mut respelt = Vec::from_iter(words.next());
    while let Some(word) = words.next() {
        if word == "--" {
            respelt.extend([word].into_iter().chain(words));
            break;
        }
        let flag = word.to_str().and_then(|word| word.strip_prefix('-'));
        let Some(flag) = flag.map(|flag| flag.strip_prefix('-').unwrap_or(flag)) else {
            respelt.push(word);
            continue;
        };
        let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
        let known = command.get_arguments().find(|arg| arg.get_long() == Some(name));
        let is_switch = known.is_some_and(|arg| matches!(arg.get_action(), ArgAction::SetTrue));
        match value.to_ascii_lowercase().as_str() {
            "true" | "1" if is_switch => respelt.push(format!("--{name}").into()),
            "false" | "0" if is_switch => {
                respelt.retain(|earlier| *earlier != *format!("--{name}"))
            }
            // So `-oops` is a misspelt flag, and never `-o ops`.
            _ if name.len() > 1 => respelt.push(format!("--{flag}").into()),
            _ if name.len() == 1 => respelt.push(format!("-{flag}").into()),
            _ => respelt.push(word),
        }
    }
    respelt
}
