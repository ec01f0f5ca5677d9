//! A stack allocation with a static shape is an aggregate that `sroa` can split.

use super::types::{memref_of, with_shape};
use super::{Alloca, Load, Store};
use crate::ir::{AccessElement, AllocateAggregate, Builder, IsolatedOp, Op, Value, Values};

#[crate::attach]
impl AllocateAggregate for Alloca {
    fn can_split(&self, ir: &IsolatedOp) -> bool {
        let memref = self.memref(ir);
        // Another layout may put two elements in one place.
        memref_of(ir, memref).layout.is_none()
            && ir.type_of(memref).element_count().is_some_and(|count| count > 1)
    }

    fn allocate_element(&self, b: &mut Builder, _: u64) -> Value {
        let ty = with_shape(memref_of(b, self.memref(b)), &[]);
        let slot = Alloca::build(b, &[], &[], ty);
        let attributes = b.attributes(*self);
        b.set_attributes(slot, attributes);
        slot.memref(b)
    }
}

/// An op whose last operands are a memref and indices into it.
struct Indexed(Op);

#[crate::attach(ops(Load, Store))]
impl AccessElement for Indexed {
    fn element(&self, ir: &IsolatedOp, operand: usize) -> Option<u64> {
        (operand == usize::from(ir.is::<Store>(self.0))).then_some(())?;
        let shape = ir.type_of(ir.operand(self.0, operand)).shape()?;
        let indices = ir.operands(self.0).skip(operand + 1);
        indices
            .zip(shape)
            .try_fold(0_i64, |element, (index, &size)| {
                let index = ir.constant_of(index)?.as_i64().filter(|it| (0..size).contains(it))?;
                element.checked_mul(size)?.checked_add(index)
            })?
            .try_into()
            .ok()
    }

    fn redirect(&self, b: &mut Builder, operand: usize, address: Value) {
        let operands: Values = b.operands(self.0).take(operand).chain([address]).collect();
        b.set_operands(self.0, &operands);
    }
}
