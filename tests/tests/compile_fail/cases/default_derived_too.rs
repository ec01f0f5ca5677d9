use ir_core::prelude::*;

#[derive(Pass, Default)] // error
struct Unroll;

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
