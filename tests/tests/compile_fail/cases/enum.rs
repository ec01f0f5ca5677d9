use ir_core::prelude::*;

#[derive(Pass)]
enum Unroll { // error
    Fully,
}

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
