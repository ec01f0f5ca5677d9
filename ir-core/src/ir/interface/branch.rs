//! Terminators that pass values to other blocks.

use std::ops::Range;

use crate::ir::{Attribute, IsolatedOp, Value};

/// A terminator that passes some of its operands to each successor's arguments.
///
/// The verifier checks that their types agree.
pub trait Branch {
    /// Which operands go to this successor.
    fn successor_operands(&self, ir: &IsolatedOp, successor: usize) -> Range<usize>;

    /// Replaces the operands that go to this successor, with any number.
    fn set_successor_operands(&self, ir: &mut IsolatedOp, successor: usize, values: &[Value]);

    /// The successor that is taken if the operands are these constants, `None` standing for an
    /// unknown one.
    fn taken_successor(&self, ir: &IsolatedOp, operands: &[Option<Attribute>]) -> Option<usize>;
}
