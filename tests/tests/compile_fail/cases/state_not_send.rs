use ir_core::prelude::*;

#[derive(Pass)]
struct Unroll {
    cache: std::rc::Rc<u32>, // error
}

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
