//! A command-line tool that works like `mlir-opt`, with every pass and dialect that is linked in.

mod args;
mod builder;
mod console;
mod diagnostics;
mod execute;
mod expected;
mod input;
mod job;
mod meaning;
mod output;
mod passes_from;
mod printing;
mod reduce;
mod replay;
mod respell;
mod response_file;
mod round_trip;
mod split;
mod unsupported;

use std::mem::ManuallyDrop;
use std::num::NonZero;
use std::path::Path;
use std::process::ExitCode;

use clap::Command;
use ir_core::diagnostic::Diagnostic;
use ir_core::ir::Dialect;
use ir_core::pass::{PassManager, PassResult, PipelineArgs, Threads};
use ir_core::rewrite::PatternWatch;

pub use builder::Driver;

use args::Args;
use console::{Console, check_written};
use job::Job;

/// Gives the command with all flags but those that choose passes.
type MakeCommand<'a> = dyn Fn() -> Result<Command, Diagnostic> + 'a;

/// The root of any input, but for `--no-implicit-module`.
const MODULE: &str = "builtin.module";
const STDOUT: &str = "standard output";
/// Unless the user asks for more. Each costs time to start, and address space for its stack and heap.
const MOST_THREADS: NonZero<usize> = NonZero::new(16).unwrap();

/// Runs the default [`Driver`].
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     ir_passes::driver::main()
/// }
/// ```
pub fn main() -> ExitCode {
    Driver::new().run()
}

/// Whether all went well. Faults in the input are shown on the way, and others are returned.
fn run(
    args: Args,
    tool: &MakeCommand,
    configure: impl FnOnce(&mut PassManager) -> PassResult,
) -> Result<bool, Diagnostic> {
    if let Some(answer) = answer(&args, tool)? {
        return check_written(console::print(&answer), STDOUT).map(|()| true);
    }
    // Mistakes in the flags come first, so that nobody types an input in vain.
    args.reduce.check(&args.output)?;
    let mut manager = PassManager::new(match args.run_reproducer {
        true => args.passes.uncut_pipeline(MODULE)?,
        false => args.passes.pipeline(MODULE)?,
    });
    if !args.switches.disable_threading && args.switches.threads.is_none() {
        manager.set_threads(Threads::on_demand(MOST_THREADS));
    }
    if args.trace_patterns || args.verify_patterns {
        manager.add_instrument(
            PatternWatch::default().trace(args.trace_patterns).verify(args.verify_patterns),
        );
    }
    args.meaning.apply(&mut manager);
    args.switches.apply(&mut manager)?;
    configure(&mut manager)?;

    let (name, text) = input::read(&args)?;
    // A file can be read again to quote from it, so its text need not stay while passes run.
    let can_reread = args.input != Path::new("-") && Path::new(&name).is_file();
    let kept = (!can_reread).then(|| text.clone());
    let renderer = match &kept {
        Some(text) => args.renderer().source(&name, text.bytes()),
        None => args.renderer().file(&name),
    };
    let console = Console::new(renderer, args.diagnostics.verbosity);
    // Nothing is gained by stopping the workers before the exit does.
    let threads = ManuallyDrop::new(manager.threads().clone());
    threads.install(|| Job::new(&args, &name, manager, console).run(text))
}

/// The text for a flag that asks a question about the tool, in place of a run.
fn answer(args: &Args, tool: &MakeCommand) -> Result<Option<String>, Diagnostic> {
    if let Some(shell) = args.completions {
        let tool = tool()?;
        let name = tool.get_name().to_owned();
        let mut command = PipelineArgs::augment(tool, args.passes.registry()?);
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, name, &mut script);
        return Ok(Some(String::from_utf8_lossy(&script).into_owned()));
    }
    if args.show_dialects {
        let names: Vec<_> = Dialect::all().iter().map(|dialect| dialect.name()).collect();
        return Ok(Some(format!("Available Dialects: {}\n", names.join(","))));
    }
    args.passes.listing()
}
