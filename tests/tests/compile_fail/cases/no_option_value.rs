use ir_core::prelude::*;

enum Mode {
    Full,
}

#[derive(Pass)]
struct Unroll {
    #[option]
    mode: Mode, // error
}

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
