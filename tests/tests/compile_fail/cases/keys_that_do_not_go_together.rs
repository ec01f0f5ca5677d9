use ir_core::prelude::*;

#[derive(OptionValue, Clone)]
struct Target {
    chip: String,
}

#[derive(OptionValue, Clone)]
struct Options {
    #[option(prefix = "a")] // error
    plain: u32,
    #[option(flatten, required)] // error
    flat: Target,
    #[option(flatten, prefix = "a b")] // error
    spaced: Target,
    #[option(print = u32::to_string)] // error
    printed: u32,
    #[option(skip, alias = "old")] // error
    skipped: u32,
    #[option(required, hidden)] // error
    secret: u32,
    #[option(deprecated)] // error
    old: u32,
    #[option(default_value = 3)] // error
    from_clap: u32,
}

#[derive(OptionValue, Clone)]
#[option(manual_default)] // error
enum Mode {
    Full,
}

#[derive(OptionValue, Clone)]
enum Nothing { // error
    #[option(skip)]
    Unset,
}

#[derive(OptionValue, Clone)]
struct Pair(u8, u8); // error

#[derive(OptionValue, Clone)]
struct Lanes(#[option(required)] u8); // error

fn main() {}
