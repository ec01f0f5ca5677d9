use ir_core::prelude::*;

#[derive(OptionValue, Clone)]
struct Target {
    chip: String,
}

#[derive(Pass)]
#[pass(unregistered)]
struct Unroll {
    #[option(conflicts_with = factr)] // error
    fully: bool,
    #[option(requires = factor)] // error
    factor: u32,
    #[option(requires = visits)] // error
    limit: u32,
    #[option(conflicts_with = target)] // error
    portable: bool,
    #[option(conflicts_with = limit, requires = limit)] // error
    torn: bool,
    #[option(required, conflicts_with = limit)] // error
    size: u32,
    #[option(requires = 3)] // error
    third: u32,
    #[option(flatten)]
    target: Target,
    visits: u32,
}

fn main() {}
