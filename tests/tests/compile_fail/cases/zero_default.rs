use ir_core::prelude::*;

#[derive(Pass)]
#[pass(unregistered)]
struct Lower {
    #[option(default = 0)] // error
    lanes: std::num::NonZeroU8,
}

fn main() {}
