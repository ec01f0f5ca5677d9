//! The driver with two definitions of one argument, which spoil the global registry.

use ir_core::prelude::*;

#[derive(Pass)]
#[pass(unit = dyn Unit)]
struct Twin;

impl Run for Twin {
    fn run(&mut self, _: &mut dyn Unit, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

#[derive(NamedPipeline)]
#[pipeline(argument = "twin")]
struct Other;

impl Build for Other {
    fn build(&self, _: &mut Pipeline) -> PassResult {
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    ir_passes::driver::main()
}
