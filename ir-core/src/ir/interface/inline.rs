//! Which ops may be copied from a callee into its caller.

use crate::ir::{IsolatedOp, Op, Traits};

/// An op that may not always be moved to another callable, as one that asks for its own frame.
#[crate::interface]
pub trait Inlinable {
    /// Whether this op would mean the same in a caller of the callable that it is in.
    fn may_inline(&self, ir: &IsolatedOp) -> bool;
}

impl IsolatedOp {
    /// Whether an op in the body of this callable may be copied into a caller.
    ///
    /// It may unless it is unregistered, needs the callable as its parent, or objects through
    /// [`Inlinable`]. Returns are not copied but replaced, so they may.
    pub fn is_inlinable(&self, op: Op) -> bool {
        let name = self.name(op);
        let needs_callable = !name.definition().parents.is_empty()
            && !name.has(Traits::RETURN_LIKE)
            && self.parent(op) == Some(self.root());
        let (ir, op) = self.enter(op);
        name.is_registered()
            && !needs_callable
            && ir.interface::<dyn Inlinable>(op).is_none_or(|op| op.may_inline(ir))
    }
}
