//! Memory that holds one value, and so can become that value.

use crate::ir::{Builder, IsolatedOp, Type, Value};

/// An op whose one result is the address of fresh memory, and that does nothing else.
#[crate::interface]
pub trait AllocateSlot {
    /// The type of the value that the memory holds, if it holds exactly one.
    fn slot_type(&self, ir: &IsolatedOp) -> Option<Type>;

    /// Makes a value of that type to stand for what a load gives before any store.
    fn undefined(&self, b: &mut Builder, ty: Type) -> Value;
}

/// What an op does with a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// Gives the slot's value as its one result.
    Load,
    /// Makes the operand with this index the slot's value, and has no results.
    Store(usize),
}

/// An op that may load or store the whole of a slot.
#[crate::interface]
pub trait AccessSlot {
    /// What it does with the slot whose address is the operand with this index, if that is all
    /// that it does. A volatile access, or a store of the address itself, gives `None`.
    fn access(&self, ir: &IsolatedOp, operand: usize) -> Option<Access>;
}
