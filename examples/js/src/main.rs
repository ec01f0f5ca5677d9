//! The command line of the JavaScript optimizer.
//!
//! ```sh
//! cargo run -p js-example -- examples/js/sample.js -O2 -o out.js --print-ir-diff
//! ```

use std::process::ExitCode;
use std::{fs, thread};

use clap::Parser;
use ir_core::diagnostic::{Diagnostic, Renderer};
use ir_core::pass::{Failure, Output, PassResult, PipelineArgs, PlainSwitches};
use js_example::{PROGRAM, parse};
use oxc_allocator::Allocator;

/// oxc recurses once for each level of the tree, and a long `a + b + …` is a deep tree.
const STACK_BYTES: usize = 1 << 30;

/// Makes JavaScript smaller.
#[derive(Parser)]
struct Args {
    /// A script or a module.
    #[arg(required_unless_present = "list-passes")]
    input: Option<String>,
    /// Where to write the result, in place of standard output.
    #[arg(short)]
    output: Option<String>,
    /// Leave out white space.
    #[arg(long)]
    compact: bool,
    #[command(flatten)]
    switches: PlainSwitches,
    #[command(flatten)]
    passes: PipelineArgs,
}

fn main() -> std::io::Result<ExitCode> {
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
        let args = Args::parse();
        let name = args.input.as_deref().unwrap_or_default();
        let mut text = String::new();
        let Err(errors) = optimize(&args, name, &mut text) else { return ExitCode::SUCCESS };
        let renderer = Renderer::new().source(name, text.as_bytes());
        errors.all().for_each(|error| eprint!("{}", renderer.render(&error)));
        ExitCode::FAILURE
    })?;
    Ok(worker.join().unwrap_or(ExitCode::FAILURE))
}

/// Leaves the input in `text`, where the spans of errors point.
fn optimize(args: &Args, name: &str, text: &mut String) -> PassResult {
    let Some(mut manager) = args.passes.manager(PROGRAM, &args.switches)? else { return Ok(()) };
    let file = fs::read_to_string(name).map_err(|why| format!("cannot read '{name}': {why}"))?;
    *text = file.trim_start_matches('\u{feff}').to_owned();

    let allocator = Allocator::default();
    let mut code = manager.phase("parse", || parse(&allocator, name, text))?;
    // The run has printed its errors, which leaves only the blame.
    let blame = |failure: Failure| {
        failure.blame().unwrap_or_else(|| Diagnostic::error("the pipeline failed"))
    };
    manager.run(&mut code).map_err(blame)?;

    let result = code.text(args.compact);
    match &args.output {
        Some(path) => {
            fs::write(path, result).map_err(|why| format!("cannot write '{path}': {why}"))?
        }
        None => Output::Stdout(result).print(),
    }
    Ok(())
}
