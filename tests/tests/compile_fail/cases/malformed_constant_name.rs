use ir_core::prelude::*;

const NAME: &str = "two words";

#[derive(Pass)]
#[pass(argument = NAME, unregistered)] // error
struct Lower;

const FULL: &str = "full";

#[derive(OptionValue, Clone)]
enum Mode { // error
    Full,
    #[option(name = FULL)]
    Whole,
}

fn main() {}
