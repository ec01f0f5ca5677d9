use ir_core::ir::OpName;
use ir_core::prelude::*;

trait Cost {}

ir_core::op! {
    pub Divide = "toy.divide" {
        implements: Cost; // error
    }
}

impl Cost for Divide {}

#[ir_core::attach]
impl Cost for arith::AddI {} // error

fn has_cost(ir: &IsolatedOp, op: Op) -> bool {
    ir.interface::<dyn Cost>(op).is_some() // error
}

fn main() {
    OpName::new("toy.divide").implements::<dyn Cost>(); // error
}
