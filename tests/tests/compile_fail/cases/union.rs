use ir_core::prelude::*;

#[derive(Pass)]
union Unroll { // error
    factor: u32,
}

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
