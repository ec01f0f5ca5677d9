use ir_core::prelude::*;

#[derive(OptionValue, Clone)]
enum Mode {
    Full,
    By(u32), // error
}

fn main() {}
