use ir_core::prelude::*;

#[ir_core::interface]
trait Cost {}

struct Nothing(Op);

#[ir_core::attach(ops())] // error
impl Cost for Nothing {}

struct Both(Op);

#[ir_core::attach(ops(arith::AddI), traits(PURE))] // error
impl Cost for Both {}

#[ir_core::attach]
impl Both {} // error

#[ir_core::attach]
fn takes_no_op() -> Option<()> { // error
    None
}

#[ir_core::attach(prefix = "toy")] // error
impl Cost for arith::AddI {}

fn main() {}
