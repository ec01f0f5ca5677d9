use ir_core::ir::{IsolatedOp, Speculate};

ir_core::op! {
    pub Divide = "toy.divide" {}
}

impl Speculate for Divide { // error
    fn is_speculatable(&self, _: &IsolatedOp) -> bool {
        true
    }
}

#[ir_core::attach] // error
struct NoImpl;

#[ir_core::interface] // error
trait Generic<T> {}

fn main() {}
