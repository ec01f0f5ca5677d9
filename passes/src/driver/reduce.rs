//! `--reduce` and `--reduce-with`: writing the smallest reproducer in place of a result.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};
use std::{fs, mem};

use ir_core::diagnostic::Diagnostic;
use ir_core::ir::{IsolatedOp, Location};
use ir_core::pass::{Cancellation, Case, PassManager, PassResult, Pipeline, Reducer, Replay, Unit};
use ir_core::text::{ParseOptions, PrintOptions};

use super::execute::RunArgs;
use super::output::OutputFile;

/// The flags whose output would come from every try, and those that change what failing means.
const CONFLICTS: &str = "split_input_file verify_diagnostics print_before print_after print_before_all \
    print_after_all print_diff print_tree_dir timing timing_layout timing_format statistics \
    statistics_layout trace report remarks crash_reproducer generate_reproducer \
    trace_patterns";

/// A try is given up after this many times the duration of the first run, and no sooner than
/// [`LEAST_PATIENCE`]. A smaller input can make a pass hang.
const SLOWDOWN: u32 = 10;
const LEAST_PATIENCE: Duration = Duration::from_secs(5);
/// Turns that time into fuel for `--run`. The interpreter is faster, which the slowdown makes up for.
const OPS_PER_SECOND: u64 = 10_000_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Finding miscompiles")]
#[group(skip)]
pub(super) struct ReduceArgs {
    /// Shrink a run that fails, and write the smallest reproducer to the file of -o.
    #[arg(long, conflicts_with_all = CONFLICTS.split(' '))]
    reduce: bool,

    /// Shrink for as long as this program exits with 0. Its one argument is the reproducer to try.
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = CONFLICTS.split(' '))]
    reduce_with: Option<PathBuf>,
}

impl ReduceArgs {
    pub(super) fn is_on(&self) -> bool {
        self.reduce || self.reduce_with.is_some()
    }

    /// Refuses an output that cannot hold each better result in turn.
    pub(super) fn check(&self, output: &Path) -> PassResult {
        let is_stream = output == "-" || output.metadata().is_ok_and(|it| !it.is_file());
        if self.is_on() && is_stream {
            return Err("reducing needs -o FILE, a file that keeps the best result so far".into());
        }
        Ok(())
    }

    /// Reduces the manager's run on `root`, and gives a remark on the result.
    pub(super) fn run(
        &self,
        root: IsolatedOp,
        manager: &mut PassManager,
        parser: &ParseOptions,
        running: &RunArgs,
        output: &Path,
    ) -> Result<Diagnostic, Diagnostic> {
        let mut pipeline = manager.pipeline().clone();
        if pipeline.anchor().is_none() {
            // A replay looks for the root by name.
            let mut anchored = Pipeline::new(root.anchor());
            anchored.extend(pipeline)?;
            pipeline = anchored;
        }
        manager.initialize()?;
        let verify_each = manager.verifies_each();
        let first_size = size(&root, &pipeline);
        let reproducer = |case: &Case<IsolatedOp>| {
            Replay::new(&text_of(&case.ir), &case.pipeline, verify_each).to_string()
        };
        let save = |case: &Case<IsolatedOp>| {
            let mut file = OutputFile::new(output);
            let saved = file.write_all(reproducer(case).as_bytes()).and_then(|()| file.save());
            saved.map_err(|error| {
                Diagnostic::error(format!("cannot write {}: {error}", file.name()))
            })
        };

        let mut reducer = match &self.reduce_with {
            Some(program) => {
                let mut test = Test::new(program)?;
                Reducer::with_test(root, pipeline, move |case| test.accepts(&reproducer(case)))?
            }
            None => {
                let mut patience = None;
                Reducer::of_run(root, pipeline, move |ir, pipeline| {
                    // What is tried is what a replay will read.
                    *ir = parser.parse(text_of(ir).as_bytes())?;
                    *manager.pipeline_mut() = pipeline.clone();
                    run_patiently(manager, running, ir, &mut patience)
                })?
            }
        };
        save(reducer.best())?;
        let status = StatusLine::new();
        reducer.watch(move |progress| {
            let best = progress.best;
            status.show(|| {
                format!("{} after {} tries", size(&best.ir, &best.pipeline), progress.tries)
            });
            if progress.is_new { save(best) } else { Ok(()) }
        });
        let best = crate::reduce::reduce(reducer)?;
        let size = size(&best.ir, &best.pipeline);
        let said = format!("reduced {first_size} to {size} in '{}'", output.display());
        Ok(Diagnostic::remark(said).note("--run-reproducer replays it, with the same flags"))
    }
}

/// Runs the pipeline, and then any entry point, in silence. The first run takes as long as it needs,
/// and sets the `patience`.
fn run_patiently(
    manager: &mut PassManager,
    running: &RunArgs,
    ir: &mut IsolatedOp,
    patience: &mut Option<Duration>,
) -> PassResult {
    let cancellation = Cancellation::new();
    manager.set_cancellation(cancellation.clone());
    let (under_way, ended) = mpsc::channel::<()>();
    if let Some(patience) = *patience {
        thread::Builder::new().spawn(move || {
            if ended.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
                cancellation.cancel();
            }
        })?;
    }
    let start = Instant::now();
    let fuel = patience.map_or(u64::MAX, |it| it.as_secs().saturating_mul(OPS_PER_SECOND));
    let result = manager.run_with(ir, drop).map_err(Diagnostic::from);
    let result = result.and_then(|()| running.execute_silently(ir, fuel));
    drop(under_way);
    patience.get_or_insert(LEAST_PATIENCE.max(start.elapsed() * SLOWDOWN));
    result
}

/// The text of a root, with locations unless it has lost them all.
fn text_of(root: &IsolatedOp) -> String {
    let mut ops = root.descendants_deep(root.root());
    let mut options = PrintOptions::default();
    options.debug_info = ops.any(|(ir, op)| ir.location(op) != Location::UNKNOWN);
    options.print(root)
}

fn size(root: &IsolatedOp, pipeline: &Pipeline) -> String {
    let ops = root.size();
    let passes = pipeline.passes().count();
    let op_ending = if ops == 1 { "" } else { "s" };
    let pass_ending = if passes == 1 { "" } else { "es" };
    format!("{ops} op{op_ending} and {passes} pass{pass_ending}")
}

/// The user's program that says what is interesting. No shell starts it.
struct Test<'a> {
    program: &'a Path,
    folder: tempfile::TempDir,
    has_run: bool,
}

impl<'a> Test<'a> {
    fn new(program: &'a Path) -> Result<Self, Diagnostic> {
        let folder = tempfile::tempdir();
        let folder = folder.map_err(|error| format!("cannot make a temporary folder: {error}"))?;
        Ok(Self { program, folder, has_run: false })
    }

    fn accepts(&mut self, reproducer: &str) -> PassResult<bool> {
        let program = self.program.display();
        let candidate = self.folder.path().join("candidate.mlir");
        fs::write(&candidate, reproducer)
            .map_err(|error| format!("cannot write '{}': {error}", candidate.display()))?;
        let is_first = !mem::replace(&mut self.has_run, true);
        let mut command = Command::new(self.program);
        command.arg(candidate).stdin(Stdio::null()).stdout(Stdio::null());
        // What it says of the input itself helps whoever is still writing it.
        command.stderr(if is_first { Stdio::inherit() } else { Stdio::null() });
        let status = command.status().map_err(|error| {
            let hint = "a name without a slash is looked up in PATH; write ./NAME for this folder";
            Diagnostic::error(format!("cannot run '{program}': {error}")).note(hint)
        })?;
        if is_first && !status.success() {
            let error =
                format!("the run does not fail for '{program}', so there is nothing to reduce");
            let hint =
                format!("it must exit with 0 on an interesting input, but ended with {status}");
            return Err(Diagnostic::error(error).note(hint));
        }
        Ok(status.success())
    }
}

/// One line on a terminal, which each call replaces and which is gone at the end.
struct StatusLine {
    is_terminal: bool,
}

impl StatusLine {
    const CLEAR: &str = "\r\x1b[K";

    fn new() -> Self {
        Self { is_terminal: io::stderr().is_terminal() }
    }

    fn show(&self, text: impl FnOnce() -> String) {
        if self.is_terminal {
            _ = write!(io::stderr(), "{}{}", Self::CLEAR, text());
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        self.show(String::new);
    }
}
