use ir_core::prelude::*;

#[derive(Pass)]
struct Unroll {
    #[option]
    limit: Option<Option<u32>>, // error
    #[option]
    factors: Vec<Vec<Option<u32>>>, // error
    #[option]
    sizes: Option<Vec<u32>>,
}

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
