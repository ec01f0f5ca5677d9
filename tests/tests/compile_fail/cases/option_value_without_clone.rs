use ir_core::prelude::*;

#[derive(OptionValue, Default)]
enum Mode { // error
    #[default]
    Full,
}

#[derive(Pass)]
struct Unroll {
    #[option]
    mode: Mode,
}

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
