use ir_core::prelude::*;

#[derive(Pass)]
struct Unroll; // error

fn main() {}
