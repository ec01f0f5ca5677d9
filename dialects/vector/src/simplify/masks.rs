//! Simplifying masks, and the ops that run under one.

use std::iter::zip;

use ir_core::dialects::Extent;
use ir_core::dialects::arith::{MulI, Select};
use ir_core::ir::{
    Attribute, Builder, DenseElements, InsertPoint, IsolatedOp, Op, Shape, Type, Value,
};

use super::known::{Constants, uniform};
use super::rearrange::plain_order;
use super::trace::read_position;
use crate::types::{Dim, dims, ends, is_scalable, rank, shape};
use crate::{
    ConstantMask, CreateMask, Extract, ExtractStridedSlice, Mask, ShapeCast, Transpose, VScale,
};

fn all_lanes(ty: Type, is_on: bool) -> Option<Attribute> {
    DenseElements::splat(ty, Attribute::bool(is_on)).map(Attribute::from)
}

pub(crate) fn fold_constant_mask(
    op: ConstantMask,
    ir: &IsolatedOp,
    _: Constants,
) -> Option<Attribute> {
    let ty = ir.type_of(op.result(ir));
    let bounds = op.mask_dim_sizes(ir);
    if bounds.contains(&0) {
        return all_lanes(ty, false);
    }
    bounds.iter().zip(shape(ty)).all(|(bound, size)| bound == size).then(|| all_lanes(ty, true))?
}

/// The bound that a constant mask has for this operand of a created one.
fn static_bound(ir: &IsolatedOp, bound: Value, dim: Dim) -> Option<i64> {
    let number = |value| ir.constant_of(value)?.as_i64();
    if !dim.is_scalable {
        return Some(number(bound)?.clamp(0, dim.size));
    }
    let is_vscale = |value| ir.defined_by::<VScale>(value).is_some();
    let factor = match ir.defined_by::<MulI>(bound) {
        Some(product) if is_vscale(product.lhs(ir)) => number(product.rhs(ir))?,
        _ if is_vscale(bound) => 1,
        _ => return number(bound).filter(|&bound| bound <= 0).map(|_| 0),
    };
    // A greater factor might wrap.
    (dim.size..=i16::MAX.into()).contains(&factor).then_some(dim.size)
}

fn constant_mask(b: &mut Builder, mut bounds: Shape, ty: Type) -> ConstantMask {
    if bounds.contains(&0) {
        bounds.fill(0);
    }
    ConstantMask::build(b, bounds, ty)
}

pub(crate) fn constant_bounds(op: CreateMask, b: &mut Builder) -> Option<()> {
    let ty = b.type_of(op.result(b));
    let pairs = b.operands(op.op()).zip(dims(ty).into_iter().chain([Dim::UNIT]));
    let bounds: Vec<_> = pairs.map(|(bound, dim)| static_bound(b, bound, dim)).collect();
    (bounds.contains(&Some(0)) || !bounds.contains(&None)).then(|| {
        let new =
            constant_mask(b, bounds.into_iter().map(|bound| bound.unwrap_or(0)).collect(), ty);
        b.replace_with(op, new);
    })
}

pub(crate) fn slice_of_mask(op: ExtractStridedSlice, b: &mut Builder) -> Option<()> {
    let mut bounds = b.defined_by::<ConstantMask>(op.source(b))?.mask_dim_sizes(b);
    for ((bound, offset), size) in bounds.iter_mut().zip(op.offsets(b)).zip(op.sizes(b)) {
        *bound = (*bound - offset).clamp(0, size);
    }
    let ty = b.type_of(op.result(b));
    let new = constant_mask(b, bounds, ty);
    b.replace_with(op, new);
    Some(())
}

pub(crate) fn transpose_of_mask(op: Transpose, b: &mut Builder) -> Option<()> {
    let source = op.vector(b);
    let ty = b.type_of(op.result(b));
    let order = plain_order(b, op).filter(|order| !order.is_empty())?;
    let order = order.iter().map(|&dim| dim as usize);
    let new = if let Some(mask) = b.defined_by::<ConstantMask>(source) {
        let bounds = mask.mask_dim_sizes(b);
        ConstantMask::build(b, order.map(|dim| bounds[dim]).collect(), ty).result(b)
    } else {
        let bounds = b.defined_by::<CreateMask>(source)?.bounds(b);
        let bounds: Vec<Value> = order.map(|dim| bounds[dim]).collect();
        CreateMask::build(b, &bounds, ty).result(b)
    };
    b.replace_op(op, &[new]);
    Some(())
}

/// The bounds of a mask of either kind, as numbers where they are constant.
fn bounds_of(ir: &IsolatedOp, mask: Value) -> Option<Vec<Extent>> {
    if let Some(constant) = ir.defined_by::<ConstantMask>(mask) {
        // The bound of a scalable dimension counts in other units.
        let bounds = constant.mask_dim_sizes(ir).into_iter().map(Extent::Static);
        return (!is_scalable(ir.type_of(mask))).then(|| bounds.collect());
    }
    let bounds = ir.defined_by::<CreateMask>(mask)?.bounds(ir).into_iter();
    Some(bounds.map(|bound| Extent::Dynamic(bound).resolved(ir, 0)).collect())
}

/// Whether an index is below its bound, if that is known.
fn is_below(index: i64, bound: Extent) -> Option<bool> {
    if let Extent::Static(bound) = bound { Some(index < bound) } else { None }
}

/// Replaces an op with a mask of some bounds, or with one that has no lane on.
fn replace_with_mask(b: &mut Builder, op: Op, bounds: &[Extent], is_on: bool) -> Option<()> {
    let ty = b.type_of(b.result(op, 0));
    let bounds = bounds.iter().map(|&bound| if is_on { bound } else { Extent::Static(0) });
    let bounds: Vec<Value> = bounds.map(|bound| bound.value(b)).collect();
    let new = CreateMask::build(b, &bounds, ty);
    b.replace_with(op, new);
    Some(())
}

/// A row of a mask is a mask with the last bounds, unless it lies past the first ones.
pub(crate) fn row_of_mask(op: Extract, b: &mut Builder) -> Option<()> {
    let bounds = bounds_of(b, op.source(b))?;
    let position = read_position(b, op).filter(|_| rank(b.type_of(op.result(b))) > 0)?;
    let (leading, rest) = bounds.split_at(position.len());
    let is_on = zip(position, leading)
        .try_fold(true, |all, (index, &bound)| Some(all & is_below(index, bound)?))?;
    replace_with_mask(b, op.op(), rest, is_on)
}

/// Dropping the last dimensions of a mask, which have size 1, drops their bounds.
pub(crate) fn shape_cast_of_mask(op: ShapeCast, b: &mut Builder) -> Option<()> {
    let bounds = bounds_of(b, b.operand(op, 0))?;
    let (from, to) = ends(b, op);
    let from = dims(from);
    let kept = dims(to);
    let drops_units = from.strip_prefix(&kept[..])?.iter().all(|&dim| dim == Dim::UNIT);
    (drops_units && !kept.is_empty()).then_some(())?;
    let (leading, rest) = bounds.split_at(kept.len());
    let is_on = rest.iter().try_fold(true, |all, &bound| Some(all & is_below(0, bound)?))?;
    replace_with_mask(b, op.op(), leading, is_on)
}

/// A mask does nothing if all its lanes are on, or it has neither an op nor a passthru.
pub(crate) fn unmask(op: Mask, b: &mut Builder) -> Option<()> {
    let masked = op.masked_op(b);
    let is_idle = masked.is_none() && op.passthru(b).is_none();
    (is_idle || uniform(b, op.mask(b))?).then_some(())?;
    let values = op.end(b)?.values(b);
    if let Some(masked) = masked {
        b.insert(masked, InsertPoint::Before(op.op()));
    }
    b.replace_op(op, &values);
    Some(())
}

/// With no op, a mask only chooses between a value and the passthru.
pub(crate) fn mask_to_select(op: Mask, b: &mut Builder) -> Option<()> {
    let passthru = op.passthru(b).filter(|_| op.masked_op(b).is_none())?;
    let [value] = op.end(b)?.values(b)[..] else { return None };
    let mask = op.mask(b);
    (dims(b.type_of(mask)) == dims(b.type_of(value))).then(|| {
        let new = Select::build(b, mask, value, passthru);
        b.replace_with(op, new);
    })
}
