use ir_core::prelude::*;

#[derive(NamedPipeline)]
struct Tidy; // error

fn main() {}
