use ir_core::prelude::*;

/// Tries to bring the module along, while the manager hands out its functions.
#[derive(Pass)]
#[pass(anchor = "func.func", unregistered, manual_default)]
struct AddGlobal {
    module: &'static mut IsolatedOp, // error
}

impl Run for AddGlobal {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
