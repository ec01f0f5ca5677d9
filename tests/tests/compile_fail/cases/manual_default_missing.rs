use ir_core::prelude::*;

#[derive(OptionValue, Clone)]
#[option(manual_default)]
struct Budget { // error
    steps: u32,
}

fn main() {}
