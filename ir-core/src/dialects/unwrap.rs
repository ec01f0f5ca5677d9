//! Replacing an op with what is in one of its blocks.

use super::ub;
use crate::ir::{Block, Builder, Op, Value, Values};

/// Moves a block's ops before the builder, and gives the operands of its terminator, which goes.
pub(super) fn inline(b: &mut Builder, block: Block, arguments: &[Value]) -> Values {
    let end = b.last_op(block).expect("a valid block has a terminator");
    let point = b.point();
    b.inline_block(block, point, arguments);
    let values = b.operands(end).collect();
    b.erase_op(end);
    values
}

/// Replaces an op with values. In a graph or in unreachable code those may be its own results.
pub(super) fn replace(b: &mut Builder, op: impl Into<Op>, values: &[Value]) {
    let op = op.into();
    let mut values = Values::from_slice(values);
    for value in &mut values {
        if b.defining_op(*value) == Some(op) {
            let ty = b.type_of(*value);
            *value = ub::Poison::build(b, ty).result(b);
        }
    }
    b.replace_op(op, &values);
}
