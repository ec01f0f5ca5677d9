//! Memory that holds several values, and so can become a slot for each.

use crate::ir::{Builder, IsolatedOp, Value};

/// An op whose one result is the address of fresh memory with several elements, and that does
/// nothing else. The memory is freed without any op.
#[crate::interface]
pub trait AllocateAggregate {
    /// Whether the elements do not overlap, and each could be allocated by itself.
    fn can_split(&self, ir: &IsolatedOp) -> bool;

    /// Allocates memory for one element, and gives its address. That may be an aggregate again.
    fn allocate_element(&self, b: &mut Builder, element: u64) -> Value;
}

/// An op that may use just one element of an aggregate.
#[crate::interface]
pub trait AccessElement {
    /// The element that it uses of the aggregate at this operand, if that is known and in bounds,
    /// and if it does nothing else with the address.
    fn element(&self, ir: &IsolatedOp, operand: usize) -> Option<u64>;

    /// Makes the op use `address`, which is that of the element alone, or replaces the op. The
    /// builder stands before it.
    fn redirect(&self, b: &mut Builder, operand: usize, address: Value);
}
