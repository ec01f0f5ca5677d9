use ir_core::prelude::*;

/// Tries to keep one function, to look at it while running on the next.
#[derive(Pass)]
#[pass(anchor = "func.func")]
struct Compare {
    #[scratch]
    previous: Option<&'static IsolatedOp>,
}

impl Run for Compare {
    fn run(&mut self, func: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        self.previous = Some(func); // error
        Ok(())
    }
}

fn main() {}
