use ir_core::prelude::*;

#[derive(OptionValue, Clone)]
enum Order {
    Rows,
    #[option(alias = "rows")] // error
    Columns,
}

#[derive(Pass)]
#[pass(alias = "tile", unregistered)] // error
struct Tile {
    #[option]
    size: u32,
    #[option(alias = "size")] // error
    width: u32,
    #[option(alias = "two words")] // error
    height: u32,
    #[option(alias = depth)] // error
    deep: u32,
}

#[derive(Pass)]
#[pass(alias = "widen")] // error
struct Vectorize<const LANES: usize>;

fn main() {}
