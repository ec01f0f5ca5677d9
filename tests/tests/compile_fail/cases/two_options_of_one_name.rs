use ir_core::prelude::*;

#[derive(Pass)]
struct Unroll {
    #[option]
    factor: u32,
    #[option(name = "factor")] // error
    times: u32,
}

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
