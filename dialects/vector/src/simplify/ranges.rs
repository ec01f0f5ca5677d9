//! The ranges of the integers in vectors.

use ir_core::dataflow::{InferIntRange, IntRange, OperandRanges};
use ir_core::ir::{IsolatedOp, Op, Value};

use crate::types::{count, is_scalable};
use crate::{
    Broadcast, Extract, ExtractStridedSlice, FromElements, Insert, InsertStridedSlice, Interleave,
    ShapeCast, Shuffle, Step, ToElements, Transpose,
};

/// An op whose results have only elements of its first operands.
struct Moves(Op);

#[ir_core::attach(ops(
    Broadcast,
    Extract,
    ExtractStridedSlice,
    FromElements,
    Insert,
    InsertStridedSlice,
    Interleave,
    ShapeCast,
    Shuffle,
    ToElements,
    Transpose
))]
impl InferIntRange for Moves {
    fn range(&self, ir: &IsolatedOp, _: Value, ranges: &OperandRanges) -> Option<IntRange> {
        let sources = match self.0 {
            op if ir.is::<Extract>(op) => 1,
            op if ir.is::<Insert>(op) => 2,
            op => ir.num_operands(op),
        };
        let each = ir.operands(self.0).take(sources).map(|source| ranges.of(source));
        each.reduce(|all, next| Some(all?.union(next?)))?
    }
}

#[ir_core::attach]
impl InferIntRange for Step {
    fn range(&self, ir: &IsolatedOp, result: Value, ranges: &OperandRanges) -> Option<IntRange> {
        let ty = Some(ir.type_of(result)).filter(|&ty| !is_scalable(ty))?;
        Some(IntRange::wrapping(ranges.width(result)?, 0, i128::from(count(ty)) - 1))
    }
}
