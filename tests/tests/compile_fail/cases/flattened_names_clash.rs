use ir_core::prelude::*;

#[derive(OptionValue, Clone)]
struct Target {
    chip: String,
}

#[derive(Pass)]
struct Lower { // error
    #[option(flatten, prefix = "host")]
    target: Target,
    #[option]
    host_chip: String,
}

impl Run for Lower {
    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

#[derive(OptionValue, Clone)]
struct Both { // error
    #[option(flatten)]
    source: Target,
    #[option(flatten)]
    sink: Target,
}

fn main() {}
