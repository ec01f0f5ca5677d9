//! The command line of the shader compiler.
//!
//! ```sh
//! cargo run -p shader-example -- examples/shader/sample.wgsl -O2 -o out.spv --mlir-timing
//! ```

use std::process::ExitCode;
use std::{fs, io, thread};

use clap::Parser;
use ir_core::diagnostic::{Diagnostic, Renderer};
use ir_core::pass::{Output, PassManager, PipelineArgs, Stage, Staged, Switches};
use shader_example::{Module, SpirV, Wgsl, from_source_to_binary};

/// naga reads a long `a + b + …` by recursion.
const STACK_BYTES: usize = 1 << 30;

/// Compiles WGSL to SPIR-V.
#[derive(Parser)]
struct Args {
    /// The shader.
    #[arg(required_unless_present = "list-passes")]
    input: Option<String>,
    /// Where to write the binary.
    #[arg(short, default_value = "out.spv")]
    output: String,
    #[command(flatten)]
    switches: Switches,
    #[command(flatten)]
    passes: PipelineArgs,
}

fn main() -> io::Result<ExitCode> {
    let worker = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(|| compile(&Args::parse()).inspect_err(|error| eprintln!("{error}")).ok())?;
    Ok(worker.join().ok().flatten().unwrap_or(ExitCode::FAILURE))
}

fn compile(args: &Args) -> Result<ExitCode, Diagnostic> {
    if let Some(listing) = args.passes.listing()? {
        Output::Stdout(listing).print();
        return Ok(ExitCode::SUCCESS);
    }
    let pipeline = from_source_to_binary(args.passes.pipeline(Module::ANCHOR)?)?;
    eprint!("{}", args.passes.dump(&pipeline).unwrap_or_default());
    let mut manager = PassManager::new(pipeline);
    args.switches.apply(&mut manager)?;

    let name = args.input.as_deref().unwrap_or_default();
    let file = fs::read_to_string(name).map_err(|why| format!("cannot read '{name}': {why}"))?;
    let text = file.trim_start_matches('\u{feff}');
    let renderer = Renderer::new().source(name, text.as_bytes());
    let show = |output| match output {
        Output::Diagnostic(diagnostic) => eprint!("{}", renderer.render(&diagnostic)),
        other => other.print(),
    };

    let mut shader = Staged::new(Wgsl(text.to_owned()));
    if let Err(failure) = manager.run_with(&mut shader, show) {
        return failure.blame().map_or(Ok(ExitCode::FAILURE), Err);
    }
    let SpirV(words) = shader.into_inner()?;
    let bytes: Vec<_> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    let path = &args.output;
    fs::write(path, bytes).map_err(|why| format!("cannot write '{path}': {why}"))?;
    Ok(ExitCode::SUCCESS)
}
