//! Ops on a tensor whose elements are all one value.

use ir_core::dialects::Extent;
use ir_core::ir::{Mapping, Values};
use ir_core::prelude::*;
use ir_tensor as tensor;

use super::{passed_on, replace};
use crate::destination::shape_of;
use crate::{Fill, Pack};

/// The value that a tensor is filled with, and the tensor that was filled.
fn filled(ir: &IsolatedOp, tensor: Value) -> Option<(Value, Value)> {
    let fill = ir.defined_by::<Fill>(tensor)?;
    Some((passed_on(ir, fill)?, ir.operand(fill, 1))).filter(|&(_, init)| init != tensor)
}

fn are_equal(ir: &IsolatedOp, one: Value, other: Value) -> bool {
    one == other || ir.constant_of(one).is_some_and(|it| Some(it) == ir.constant_of(other))
}

fn replace_with_fill(b: &mut Builder, op: impl Into<Op>, value: Value, init: Value) -> Option<()> {
    let fill = Fill::build(b, &[value], init);
    b.replace_with(op, fill);
    Some(())
}

/// Fills what an op gives for the tensors before they were filled. That has the same shape.
fn fill_afterwards(b: &mut Builder, op: Op, value: Value, inits: &[Value]) -> Option<()> {
    let unfilled = b.clone_op(op, &mut Mapping::new());
    b.insert(unfilled, InsertPoint::Before(op));
    inits.iter().enumerate().for_each(|(index, &init)| b.set_operand(unfilled, index, init));
    replace_with_fill(b, op, value, b.result(unfilled, 0))
}

/// For a copy, a transpose or a broadcast.
pub(crate) fn fill_destination(op: Op, b: &mut Builder) -> Option<()> {
    let (value, _) = filled(b, b.operand(op, 0))?;
    passed_on(b, op)?;
    replace_with_fill(b, op, value, b.operand(op, 1))
}

pub(crate) fn overwrite_fill(op: crate::Copy, b: &mut Builder) -> Option<()> {
    let (_, init) = filled(b, b.operand(op, 1))?;
    passed_on(b, op)?;
    b.set_operand(op, 1, init);
    Some(())
}

pub(crate) fn pack_of_fill(op: Pack, b: &mut Builder) -> Option<()> {
    let (value, _) = filled(b, op.source(b))?;
    let is_uniform = op.padding_value(b).is_none_or(|padding| are_equal(b, padding, value));
    let dest = Some(op.dest(b)).filter(|&dest| b.type_of(dest).scalar() == b.type_of(value))?;
    is_uniform.then(|| replace_with_fill(b, op, value, dest))?
}

#[ir_core::attach(prefix = "linalg")]
fn extract_of_fill(op: tensor::Extract, b: &mut Builder) -> Option<()> {
    let (value, _) = filled(b, op.tensor(b))?;
    replace(b, op, &[value])
}

#[ir_core::attach(ops(tensor::CollapseShape, tensor::ExpandShape), prefix = "linalg")]
fn reshape_of_fill(op: Op, b: &mut Builder) -> Option<()> {
    let (value, init) = filled(b, b.operand(op, 0))?;
    fill_afterwards(b, op, value, &[init])
}

#[ir_core::attach(prefix = "linalg")]
fn concat_of_fills(op: tensor::Concat, b: &mut Builder) -> Option<()> {
    let (value, _) = filled(b, *op.inputs(b).first()?)?;
    let init =
        |input| filled(b, input).filter(|&(it, _)| are_equal(b, it, value)).map(|(_, init)| init);
    let inits: Values = op.inputs(b).into_iter().map(init).collect::<Option<_>>()?;
    fill_afterwards(b, op.op(), value, &inits)
}

#[ir_core::attach(prefix = "linalg")]
fn pad_of_fill(op: tensor::Pad, b: &mut Builder) -> Option<()> {
    let (value, init) = filled(b, op.source(b)).filter(|_| !op.nofold(b))?;
    op.padding_value(b).filter(|&padding| are_equal(b, padding, value))?;
    let ty = b.type_of(op.result(b));
    if ty.static_shape().is_none() {
        return fill_afterwards(b, op.op(), value, &[init]);
    }
    let empty = tensor::Empty::build(b, &[], ty).result(b);
    replace_with_fill(b, op, value, empty)
}

/// A border of the value that the destination is filled with is there already.
#[ir_core::attach(prefix = "linalg")]
fn insert_pad_into_fill(op: tensor::InsertSlice, b: &mut Builder) -> Option<()> {
    let pad = b.defined_by::<tensor::Pad>(op.source(b)).filter(|pad| !pad.nofold(b))?;
    let dest = op.dest(b);
    let (value, _) = filled(b, dest)?;
    pad.padding_value(b).filter(|&padding| are_equal(b, padding, value))?;
    let source = pad.source(b);
    let sizes = b.type_of(source).static_shape()?;
    let [low, high] = pad.widths(b);
    let mut slice = op.slice(b);
    let is_plain = slice.strides.are_all(1) && slice.sizes.numbers.len() == sizes.len();
    (is_plain && low.numbers.iter().chain(&high.numbers).all(|&width| width >= 0)).then_some(())?;
    let moved = |(offset, &width): (Extent, &i64)| match offset {
        Extent::Static(offset) => offset.checked_add(width).map(Extent::Static),
        Extent::Dynamic(_) => (width == 0).then_some(offset),
    };
    slice.offsets = slice.offsets.iter().zip(&low.numbers).map(moved).collect::<Option<_>>()?;
    slice.sizes = sizes.iter().copied().map(Extent::Static).collect();
    slice.verify_bounds(shape_of(b, dest)).ok()?;
    let new = tensor::InsertSlice::of(b, source, dest, slice);
    b.replace_with(op, new);
    Some(())
}
