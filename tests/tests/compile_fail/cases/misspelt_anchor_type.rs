use ir_core::prelude::*;

// An alias of our own, because rustc quotes the source of the type that it suggests.
mod func {
    pub type Func = ir_core::dialects::func::Func;
}

#[derive(Pass)]
#[pass(anchor = func::Fnuc)] // error
struct Unroll;

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
