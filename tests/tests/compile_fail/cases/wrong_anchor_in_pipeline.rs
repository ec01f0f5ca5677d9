use ir_core::prelude::*;

#[derive(Pass)]
#[pass(anchor = "func.func")]
struct Unroll;

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {
    let _ = pipeline!("builtin.module" => [
        "func.func" => [Unroll],
        Unroll, // error
    ]);
}
