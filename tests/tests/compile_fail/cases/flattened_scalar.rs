use ir_core::prelude::*;

#[derive(Pass)]
#[pass(unregistered)]
struct Lower {
    #[option(flatten)]
    size: u32, // error
}

fn main() {}
