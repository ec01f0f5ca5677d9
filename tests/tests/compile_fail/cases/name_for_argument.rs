use ir_core::prelude::*;

#[derive(Pass)]
#[pass(name = "loop-unroll")] // error
struct Unroll;

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
