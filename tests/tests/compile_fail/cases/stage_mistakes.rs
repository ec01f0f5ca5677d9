use ir_core::prelude::*;

#[derive(Pass)]
#[pass(from = IsolatedOp)] // error
struct Halfway;

#[derive(Pass)]
#[pass(from = IsolatedOp, to = IsolatedOp, anchor = "func.func")] // error
struct Anchored;

fn main() {}
