//! A command-line tool that works like `mlir-opt`, with every pass and dialect that is linked in.

mod args;
mod console;
mod diagnostics;
mod expected;
mod input;
mod job;
mod output;
mod printing;
mod replay;
mod response_file;
mod round_trip;
mod split;
mod unsupported;

use std::mem::ManuallyDrop;
use std::num::NonZero;
use std::path::Path;
use std::process::ExitCode;
use std::{env, thread};

use clap::{Command, CommandFactory, FromArgMatches};
use ir_core::diagnostic::{Diagnostic, Renderer};
use ir_core::ir::Dialect;
use ir_core::pass::{Output, PassManager};

use args::Args;
use console::{Console, check_written};
use job::Job;

/// The root of any input, but for `--no-implicit-module`.
const MODULE: &str = "builtin.module";
const STDOUT: &str = "standard output";
/// Unless the user asks for more. Each costs time to start, and address space for its stack and heap.
const MOST_THREADS: NonZero<usize> = NonZero::new(16).unwrap();

/// Runs the tool on the process's arguments, and gives the status to exit with: 0 or 1.
///
/// It leaves its threads and the last input's memory for the exit to reclaim, so call it once.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     ir_passes::driver::main()
/// }
/// ```
pub fn main() -> ExitCode {
    let mut renderer = Renderer::new();
    let result = response_file::expand(env::args_os()).and_then(|words| {
        let mut command = Args::command();
        let words = args::respell(&command, words.into_iter());
        let matches = command.try_get_matches_from_mut(words).map_err(unsupported::explain);
        match matches.and_then(|matches| Args::from_arg_matches(&matches)) {
            Ok(mut args) => {
                args.switches.color = args.diagnostics.use_color.unwrap_or(args.switches.color);
                renderer = args.renderer();
                run(args, &mut command)
            }
            // This is help or the version, unless it is meant for standard error.
            Err(message) => check_written(message.print(), STDOUT).map(|()| !message.use_stderr()),
        }
    });
    match result {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        Err(error) => Output::Stderr(renderer.render(&error)).print(),
    }
    ExitCode::FAILURE
}

/// Whether all went well. Faults in the input are shown on the way, and others are returned.
fn run(mut args: Args, command: &mut Command) -> Result<bool, Diagnostic> {
    if let Some(answer) = answer(&args, command)? {
        return check_written(console::print(&answer), STDOUT).map(|()| true);
    }
    // Mistakes in the flags come first, so that nobody types an input in vain.
    let mut manager = PassManager::new(args.passes.pipeline(MODULE)?);
    if !args.switches.disable_threading {
        let cores = thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        args.switches.threads.get_or_insert(cores.min(MOST_THREADS));
    }
    args.switches.apply(&mut manager)?;

    let (name, text) = input::read(&args.input)?;
    // A file can be read again to quote from it, so its text need not stay while passes run.
    let can_reread = args.input != Path::new("-") && Path::new(&name).is_file();
    let kept = (!can_reread).then(|| text.clone());
    let renderer = match &kept {
        Some(text) => args.renderer().source(&name, (**text).as_ref()),
        None => args.renderer().file(&name),
    };
    let console = Console::new(renderer, args.diagnostics.verbosity);
    // Nothing is gained by stopping the workers before the exit does.
    let threads = ManuallyDrop::new(manager.threads().clone());
    threads.install(|| Job::new(&args, &name, manager, console).run(text))
}

/// The text for a flag that asks a question about the tool, in place of a run.
fn answer(args: &Args, command: &mut Command) -> Result<Option<String>, Diagnostic> {
    if let Some(shell) = args.completions {
        let name = command.get_bin_name().unwrap_or(command.get_name()).to_owned();
        let mut script = Vec::new();
        clap_complete::generate(shell, command, name, &mut script);
        return Ok(Some(String::from_utf8_lossy(&script).into_owned()));
    }
    if args.show_dialects {
        let names: Vec<_> = Dialect::all().iter().map(|dialect| dialect.name()).collect();
        return Ok(Some(format!("Available Dialects: {}\n", names.join(","))));
    }
    args.passes.listing()
}
