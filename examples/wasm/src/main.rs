//! A small WebAssembly optimizer. It takes only the pass manager from `ir-core`; the IR is walrus's.
//!
//! ```sh
//! cargo run -p wasm-example -- examples/wasm/sample.wat -o out.wasm --print-ir-diff \
//!     --pass-pipeline='wasm.module(wasm.func(fold-constants,make-tees),drop-unused)'
//! ```

mod passes;
mod units;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use ir_core::diagnostic::Diagnostic;
use ir_core::pass::{PipelineArgs, Switches};

use units::{MODULE, Module};

/// Runs passes on a WebAssembly module.
#[derive(Parser)]
struct Args {
    /// The module, in binary or text form.
    #[arg(required_unless_present = "list-passes")]
    input: Option<PathBuf>,
    /// Where to write the result, in binary form.
    #[arg(short, default_value = "out.wasm")]
    output: PathBuf,
    #[command(flatten)]
    switches: Switches,
    #[command(flatten)]
    passes: PipelineArgs,
}

fn main() -> ExitCode {
    let Err(error) = optimize(Args::parse()) else { return ExitCode::SUCCESS };
    let error =
        error.downcast().map_or_else(|other| Diagnostic::error(other.to_string()), |it| *it);
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn optimize(args: Args) -> Result<(), Box<dyn Error>> {
    let Some(mut manager) = args.passes.manager(MODULE, &args.switches)? else { return Ok(()) };
    let binary = wat::parse_file(args.input.unwrap_or_default())?;
    let mut module = Module(walrus::Module::from_buffer(&binary)?);
    manager.run(&mut module)?;
    Ok(module.0.emit_wasm_file(args.output)?)
}
