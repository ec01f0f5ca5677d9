use ir_core::prelude::*;

#[derive(Pass)]
struct Unroll {
    #[statistic]
    unrolled: u64, // error
}

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
