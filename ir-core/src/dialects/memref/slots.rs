//! A stack allocation of one element is a slot that `mem2reg` can promote.

use super::{Alloca, Load, Store};
use crate::dialects::ub;
use crate::ir::{Access, AccessSlot, AllocateSlot, Builder, IsolatedOp, Type, Value};

impl AllocateSlot for Alloca {
    fn slot_type(&self, ir: &IsolatedOp) -> Option<Type> {
        let ty = ir.type_of(ir.result(*self, 0));
        ty.element().filter(|_| ty.shape().is_some_and(|shape| shape.iter().all(|&size| size == 1)))
    }

    fn undefined(&self, b: &mut Builder, ty: Type) -> Value {
        ub::Poison::build(b, ty).result(b)
    }
}

// The indices need no look: with one element, any but zeros are out of bounds.

impl AccessSlot for Load {
    fn access(&self, _: &IsolatedOp, operand: usize) -> Option<Access> {
        (operand == 0).then_some(Access::Load)
    }
}

impl AccessSlot for Store {
    fn access(&self, _: &IsolatedOp, operand: usize) -> Option<Access> {
        (operand == 1).then_some(Access::Store(0))
    }
}
