use ir_core::prelude::*;

#[derive(Pass)]
#[pass(argument = unroll)] // error
struct Unroll {
    #[option(description = "How often")] // error
    factor: u32,
    #[option(required = true)] // error
    limit: u32,
    #[statistic]
    unrolled: u64, // error
}

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
