//! `--run`: calling a function of the result, in place of printing it.

use std::io::{self, IsTerminal};

use ir_core::diagnostic::Diagnostic;
use ir_core::ir::IsolatedOp;
use ir_interpreter::{Limits, Runner};

use super::STDOUT;
use super::console::check_written;
use super::output::OutputFile;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Running the program")]
pub(super) struct RunArgs {
    /// Call this function after the passes, and print what it prints in place of the IR.
    #[arg(long, value_name = "ENTRY", conflicts_with = "reduce_with")]
    run: Option<String>,

    /// Stop the run after this many ops.
    #[arg(long, value_name = "OPS", requires = "run")]
    run_fuel: Option<u64>,

    /// Stop the run when calls are nested deeper than this.
    #[arg(long, value_name = "CALLS", requires = "run", default_value_t = Limits::default().depth)]
    run_depth: usize,

    /// Stop the run when it needs more memory than this. An element takes 16 bytes.
    #[arg(long, value_name = "MIB", requires = "run", default_value_t = Limits::default().memory >> 20)]
    run_memory: u64,
}

impl RunArgs {
    pub(super) fn is_on(&self) -> bool {
        self.run.is_some()
    }

    /// Runs the entry point, if there is one. What it printed before an error is still written.
    pub(super) fn execute(
        &self,
        root: &IsolatedOp,
        output: &mut OutputFile,
    ) -> Result<(), Diagnostic> {
        let Some(entry) = &self.run else { return Ok(()) };
        let name = output.name();
        let is_watched = name == STDOUT && io::stdout().is_terminal();
        let mut errors = io::stderr();
        let runner = Runner::new(output, &mut errors);
        let mut runner = if is_watched { runner.unbuffered() } else { runner };
        let outcome = runner.run(root, entry, self.limits(u64::MAX));
        runner.take_write_error().map_or(outcome, |error| check_written(Err(error), &name))
    }

    /// The same with its output thrown away, and with `fuel` unless the flags give an amount.
    pub(super) fn execute_silently(&self, root: &IsolatedOp, fuel: u64) -> Result<(), Diagnostic> {
        let Some(entry) = &self.run else { return Ok(()) };
        Runner::new(&mut io::sink(), &mut io::sink()).run(root, entry, self.limits(fuel))
    }

    fn limits(&self, fuel: u64) -> Limits {
        Limits {
            fuel: self.run_fuel.unwrap_or(fuel),
            depth: self.run_depth,
            memory: self.run_memory.saturating_mul(1 << 20),
        }
    }
}
