use ir_core::prelude::*;

const LIMIT: u32 = 3;

#[derive(Clone, Default)]
struct Mask;

fn mask(_: &str) -> Result<Mask, String> {
    Ok(Mask)
}

#[derive(Pass)]
#[pass(unregistered)]
struct Lower {
    #[option(default = [1, 2, 3])] // error
    grid: [u8; 2],
    #[option(default = LIMIT)] // error
    label: Option<String>,
    #[option(validate = 1..)] // error
    chip: String,
    #[option(validate = LIMIT)] // error
    size: u32,
    #[option(parse = mask)]
    mask: Mask, // error
}

#[derive(OptionValue, Clone)]
struct Wrapper(Mask); // error

fn main() {}
