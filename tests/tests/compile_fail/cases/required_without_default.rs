use ir_core::prelude::*;

#[derive(OptionValue, Clone)]
struct Lanes(u8);

#[derive(Pass)]
#[pass(unregistered)]
struct Lower {
    #[option(required)]
    lanes: Lanes, // error
}

fn main() {}
