use ir_core::prelude::*;

#[derive(Pass)]
struct Unroll {
    #[option(default = 2.5)] // error
    factor: u32,
}

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
