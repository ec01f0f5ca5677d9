//! Going from operands to the ops that define them, for matchers.
//!
//! A view borrows the storage, so there are no handles to check on the way.

use std::ops::Range;

use super::IsolatedOp;
use super::records::OpData;
use super::table::Slot;
use crate::ir::definition::fields::Presence;
use crate::ir::handle::sealed::Parts;
use crate::ir::{Attribute, Dictionary, Op, OpName, Traits, Type, Value};

/// An op that has been looked up.
#[derive(Clone, Copy)]
pub(crate) struct OpView<'a>(pub(super) &'a OpData);

/// A value that has been looked up.
#[derive(Clone, Copy)]
pub(crate) struct ValueView<'a> {
    pub(crate) value: Value,
    pub(crate) ty: Type,
    /// The op whose first result it is, unless that is a constant op.
    pub(crate) op: Option<OpView<'a>>,
    pub(crate) constant: Option<Attribute>,
}

impl OpView<'_> {
    #[inline]
    pub(crate) fn name(self) -> OpName {
        self.0.name
    }

    #[inline]
    pub(crate) fn num_operands(self) -> usize {
        self.0.operands.len as usize
    }

    #[inline]
    pub(crate) fn attributes(self, ir: &IsolatedOp) -> Dictionary {
        ir.description(self.0).attributes
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn operand(self, ir: &IsolatedOp, index: usize) -> ValueView<'_> {
        ir.view_slot(ir.uses[self.0.operands.at(index, "operand")].target)
    }

    /// The [indices](crate::ir::Handle::index) of its operands.
    #[inline]
    pub(crate) fn operand_indices(self, ir: &IsolatedOp) -> impl Iterator<Item = usize> {
        ir.use_data(self.0.operands).iter().map(|operand| operand.target as usize)
    }

    #[inline]
    pub(crate) fn result_indices(self) -> Range<usize> {
        let slots = self.0.results.slots();
        slots.start as usize..slots.end as usize
    }

    /// Its first result, which is seen as that of this op even if it is a constant.
    #[inline]
    pub(crate) fn first_result(&self, ir: &IsolatedOp) -> Option<(Value, Type)> {
        let slot = self.0.results.slots().next()?;
        Some((Value::from_parts(slot, self.0.tag), ir.values[slot].ty))
    }
}

impl IsolatedOp {
    #[inline]
    #[track_caller]
    pub(crate) fn view_op(&self, op: Op) -> OpView<'_> {
        OpView(self.op(op))
    }

    #[inline]
    #[track_caller]
    pub(crate) fn view_value(&self, value: Value) -> ValueView<'_> {
        self.view_slot(self.slot(value))
    }

    #[inline(always)]
    fn view_slot(&self, slot: Slot) -> ValueView<'_> {
        let data = &self.values[slot];
        let value = Value::from_parts(slot, data.tag);
        let opaque = ValueView { value, ty: data.ty, op: None, constant: None };
        // The owner of an argument is beyond the last op.
        let Some(op) = self.ops.items.get(data.owner as usize) else { return opaque };
        if op.name.has(Traits::CONSTANT) {
            ValueView { constant: self.constant_in(data.owner, op), ..opaque }
        } else {
            ValueView { op: (op.results.start == slot).then_some(OpView(op)), ..opaque }
        }
    }

    /// The first attribute that a constant op declares.
    #[inline(always)]
    fn constant_in(&self, slot: Slot, op: &OpData) -> Option<Attribute> {
        let field = op.name.definition().attributes.first()?;
        match op.attributes.only() {
            Some(value) if field.presence == Presence::Required => Some(value),
            _ => self.attribute_among_several(slot, field.name),
        }
    }

    #[cold]
    fn attribute_among_several(&self, op: Slot, name: &str) -> Option<Attribute> {
        self.attribute(self.handle::<Op>(op), name)
    }

    /// Whether one of the op's operands is a result of its own.
    #[inline]
    pub(crate) fn feeds_itself(&self, op: Op) -> bool {
        let op = self.op(op);
        self.use_data(op.operands)
            .iter()
            .any(|operand| op.results.slots().contains(&operand.target))
    }
}
