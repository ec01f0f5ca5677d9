//! The built-in instruments' switches: one struct for Rust code and for the command line.

use std::env;
use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{ArgMatches, Args, Command, FromArgMatches, ValueEnum};

use super::bisect::Bisect;
use super::dump::Dump;
use super::remarks::Remarks;
use super::report::Report;
use super::reproducer::{Occasion, Reproducer};
use super::span::Spans;
use super::statistics::Statistics;
use super::timing::Timing;
use super::trace::Trace;
use crate::pass::{PassManager, PassResult, Threads};

const PREFIX: &str = "mlir-";

/// Turns on dumps, timing, statistics, traces, reproducers and bisection.
///
/// Set the fields, or flatten the struct into a `clap` command, where the flags are `mlir-opt`'s.
/// [`PlainSwitches`] has the same flags without `mlir-` in their names.
///
/// ```
/// use ir_core::pass::{PassManager, Pipeline, Switches};
///
/// let mut switches = Switches::default();
/// switches.print_diff = true;
/// switches.timing = true;
///
/// let mut manager = PassManager::new(Pipeline::any());
/// switches.apply(&mut manager)?;
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None, next_help_heading = "Running and debugging passes")]
#[non_exhaustive]
pub struct Switches {
    /// Verify a unit after each pass that changes it; on unless set to false.
    #[arg(long, value_name = "BOOL", value_parser = BoolishValueParser::new())]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true)]
    pub verify_each: Option<bool>,

    /// Run everything on the calling thread.
    #[arg(long = "mlir-disable-threading")]
    pub disable_threading: bool,

    /// Run on this many threads.
    #[arg(long, value_name = "N", conflicts_with = "disable_threading")]
    pub threads: Option<NonZero<usize>>,

    /// Dump the unit before each of these passes.
    #[arg(long = "mlir-print-ir-before", value_name = "PASSES", value_delimiter = ',')]
    pub print_before: Vec<String>,

    /// Dump the unit after each of these passes.
    #[arg(long = "mlir-print-ir-after", value_name = "PASSES", value_delimiter = ',')]
    pub print_after: Vec<String>,

    /// Dump the unit before every pass.
    #[arg(long = "mlir-print-ir-before-all")]
    pub print_before_all: bool,

    /// Dump the unit after every pass.
    #[arg(long = "mlir-print-ir-after-all")]
    pub print_after_all: bool,

    /// Dump after a pass only if it changed the unit.
    #[arg(long = "mlir-print-ir-after-change")]
    pub print_after_change: bool,

    /// Dump after a pass only if it failed.
    #[arg(long = "mlir-print-ir-after-failure")]
    pub print_after_failure: bool,

    /// Dump what each pass changed, as a diff.
    #[arg(long = "print-ir-diff")]
    pub print_diff: bool,

    /// Dump the whole input in place of the unit.
    #[arg(long = "mlir-print-ir-module-scope")]
    pub print_module_scope: bool,

    /// Write each dump to a file under this folder, with a subfolder for each unit.
    #[arg(long = "mlir-print-ir-tree-dir", value_name = "FOLDER")]
    pub print_tree_dir: Option<PathBuf>,

    /// Colour diffs. From a command line, on if standard error is a terminal that has colours, and
    /// `NO_COLOR` is unset.
    #[arg(skip = stderr_wants_color())]
    pub color: bool,

    /// Report the wall and CPU time of each pass.
    #[arg(long = "mlir-timing")]
    pub timing: bool,

    /// How to arrange the timing report.
    #[arg(long = "mlir-timing-display", value_name = "LAYOUT")]
    pub timing_layout: Option<ReportLayout>,

    /// How to write the timing report.
    #[arg(long = "mlir-output-format", value_name = "FORMAT")]
    pub timing_format: Option<ReportFormat>,

    /// Report the passes' counters.
    #[arg(long = "mlir-pass-statistics")]
    pub statistics: bool,

    /// How to arrange the statistics.
    #[arg(long = "mlir-pass-statistics-display", value_name = "LAYOUT")]
    pub statistics_layout: Option<ReportLayout>,

    /// Write a Chrome trace, which Perfetto opens.
    #[arg(long = "pass-trace", value_name = "FILE")]
    pub trace: Option<PathBuf>,

    /// Write one HTML page that shows what each pass did to each unit.
    #[arg(long = "pass-report", value_name = "FILE")]
    pub report: Option<PathBuf>,

    /// Show what these passes say they did, and why they did not; `all`, or no value, for every pass.
    #[arg(long = "pass-remarks", value_name = "PASSES", value_delimiter = ',')]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    pub remarks: Vec<String>,

    /// If a pass fails or panics, write the input and the pipeline to this file.
    #[arg(long = "mlir-pass-pipeline-crash-reproducer", value_name = "FILE")]
    pub crash_reproducer: Option<PathBuf>,

    /// Narrow that reproducer to the pass that failed, and the IR just before it.
    #[arg(long = "mlir-pass-pipeline-local-reproducer")]
    pub local_reproducer: bool,

    /// Write the input and the pipeline to this file in any case.
    #[arg(long = "mlir-generate-reproducer", value_name = "FILE")]
    pub generate_reproducer: Option<PathBuf>,

    /// Run only the first N pass executions, and name the last.
    #[arg(long = "pass-bisect-limit", value_name = "N")]
    pub bisect_limit: Option<usize>,

    /// Whether the flags were offered without their prefix, for messages that name one.
    #[arg(skip)]
    is_plain: bool,
}

/// [`Switches`] for the command line of a compiler that has nothing to do with MLIR: the same flags
/// without `mlir-`, such as `--timing` and `--print-ir-after-all`.
///
/// ```
/// use clap::Parser;
/// use ir_core::pass::PlainSwitches;
///
/// #[derive(Parser)]
/// struct Tool {
///     #[command(flatten)]
///     switches: PlainSwitches,
/// }
///
/// assert!(Tool::parse_from(["tool", "--timing"]).switches.timing);
/// ```
#[derive(Clone, Debug, Default)]
pub struct PlainSwitches(Switches);

impl Args for PlainSwitches {
    fn augment_args(command: Command) -> Command {
        let ours = Switches::augment_args(Command::new(""));
        Switches::augment_args(command).mut_args(|arg| {
            let is_ours = ours.get_arguments().any(|own| own.get_id() == arg.get_id());
            match arg.get_long().and_then(|long| long.strip_prefix(PREFIX)).map(str::to_owned) {
                Some(plain) if is_ours => arg.long(plain),
                _ => arg,
            }
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for PlainSwitches {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(Switches { is_plain: true, ..Switches::from_arg_matches(matches)? }))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.update_from_arg_matches(matches)
    }
}

impl Deref for PlainSwitches {
    type Target = Switches;

    fn deref(&self) -> &Switches {
        &self.0
    }
}

impl DerefMut for PlainSwitches {
    fn deref_mut(&mut self) -> &mut Switches {
        &mut self.0
    }
}

/// How the rows of a report are arranged. Choosing one turns the report on.
#[derive(ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReportLayout {
    /// Nested as the pipeline is.
    #[default]
    #[value(alias = "pipeline")]
    Tree,
    /// One row for each name.
    List,
}

/// How the timing report is written. Choosing one turns the report on.
#[derive(ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReportFormat {
    /// A table.
    #[default]
    Text,
    /// An array of rows, each with its inner rows under `passes`.
    Json,
}

impl Switches {
    /// Sets up `manager` as the switches say, and leaves alone what they do not mention.
    pub fn apply(&self, manager: &mut PassManager) -> PassResult {
        if let Some(verify) = self.verify_each {
            manager.set_verify_each(verify);
        }
        if let Some(count) = self.threads {
            manager.set_threads(Threads::new(count)?);
        } else if self.disable_threading {
            manager.set_threads(Threads::none()?);
        }
        if let Some(limit) = self.bisect_limit {
            manager.add_instrument(Bisect::new(limit));
        }
        if let Some(path) = &self.generate_reproducer {
            manager.add_instrument(Reproducer::new(path.clone(), Occasion::Always));
        }
        if let Some(path) = &self.crash_reproducer {
            let occasion =
                if self.local_reproducer { Occasion::FailedPass } else { Occasion::Failure };
            manager.add_instrument(Reproducer::new(path.clone(), occasion));
        } else if self.local_reproducer {
            let flag = self.flag("pass-pipeline-crash-reproducer");
            return Err(format!("a local reproducer needs {flag}=FILE").into());
        }
        if let Some(dump) = Dump::new(self)? {
            manager.add_instrument(dump);
        }
        if self.statistics || self.statistics_layout.is_some() {
            manager.add_instrument(Statistics::new(self.statistics_layout.unwrap_or_default()));
        }
        if !self.remarks.is_empty() {
            manager.add_instrument(Remarks::new(self.remarks.clone()));
        }
        // The clocks come last, so that a pass's time holds none of the other instruments'.
        if let Some(path) = &self.report {
            manager.add_instrument(Report::new(path.clone()));
        }
        if let Some(path) = &self.trace {
            manager.add_instrument(Spans(Trace::new(path.clone())));
        }
        let layout = self.timing_layout;
        let format = self.timing_format;
        if self.timing || layout.is_some() || format.is_some() {
            let timing = Timing::new(layout.unwrap_or_default(), format.unwrap_or_default());
            manager.add_instrument(Spans(timing));
        }
        Ok(())
    }

    /// One of `mlir-opt`'s flags, as this tool spells it.
    pub(super) fn flag(&self, name: &str) -> String {
        format!("--{}{name}", if self.is_plain { "" } else { PREFIX })
    }
}

fn stderr_wants_color() -> bool {
    io::stderr().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}
