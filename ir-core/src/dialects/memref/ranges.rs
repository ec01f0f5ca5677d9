//! The ranges of sizes.

use super::Dim;
use crate::dataflow::{InferIntRange, IntRange, OperandRanges};
use crate::ir::{DYNAMIC, IsolatedOp, Sign, Type, Value};

#[crate::attach]
impl InferIntRange for Dim {
    fn range(&self, ir: &IsolatedOp, size: Value, ranges: &OperandRanges) -> Option<IntRange> {
        size_range(size, ir.type_of(self.source(ir)), self.index(ir), ranges)
    }
}

/// The range of `size`, which is that of the dimension `index` of a memref or tensor of type `ty`.
pub fn size_range(size: Value, ty: Type, index: Value, ranges: &OperandRanges) -> Option<IntRange> {
    let width = ranges.width(size)?;
    let any_size = IntRange::clamped(width, Sign::Signed, 0, i128::MAX);
    let Some(shape) = ty.shape() else { return Some(any_size) };
    let dimensions = ranges.of(index)?;
    let asked = (0..).zip(shape).filter(|&(dimension, _)| dimensions.contains(dimension));
    let sizes = asked.map(|(_, &size)| match size {
        DYNAMIC => any_size,
        _ => IntRange::wrapping(width, size.into(), size.into()),
    });
    sizes.reduce(IntRange::union)
}
