use ir_core::prelude::*;

#[derive(Default)]
struct Cache;

#[derive(Pass)]
struct Unroll {
    cache: Cache, // error
}

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
