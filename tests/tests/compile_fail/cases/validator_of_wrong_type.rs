use ir_core::prelude::*;

fn short(_: &str) -> Result<(), String> {
    Ok(())
}

#[derive(Pass)]
struct Unroll {
    #[option(validate = short)] // error
    factor: u32,
}

impl Run for Unroll {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn main() {}
