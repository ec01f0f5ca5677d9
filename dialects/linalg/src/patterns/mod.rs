//! The folds and canonical patterns.

pub(crate) mod copies;
pub(crate) mod fill;
pub(crate) mod relayout;
pub(crate) mod shapes;

use ir_core::prelude::*;

use crate::LoopNest;

/// The input of an op whose body only passes that on.
/// The generic form can give any op another body.
fn passed_on(ir: &IsolatedOp, op: impl Into<Op>) -> Option<Value> {
    let nest = LoopNest::of(ir, op.into())?;
    let only_yields = ir.first_op(nest.body) == ir.last_op(nest.body);
    (only_yields && nest.yielded(ir)[..] == [ir.argument(nest.body, 0)]).then(|| nest.operands[0])
}

/// Replaces an op with values, unless one is its own result, as it can be in a graph.
fn replace(b: &mut Builder, op: impl Into<Op>, values: &[Value]) -> Option<()> {
    let op = op.into();
    let is_cyclic = values.iter().any(|&value| b.defining_op(value) == Some(op));
    (!is_cyclic).then(|| b.replace_op(op, values))
}
