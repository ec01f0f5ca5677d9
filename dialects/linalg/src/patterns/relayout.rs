//! Packing and unpacking that changes nothing.

use ir_core::dialects::{Extent, Extents};
use ir_core::ir::{AttributeKind, DYNAMIC, Definition, DenseElements};
use ir_core::prelude::*;
use ir_tensor::{self as tensor, DestinationStyle};

use super::replace;
use crate::destination::shape_of;
use crate::relayout::{Tiling, verify};
use crate::{Pack, UnPack};

/// The source of the op before, which tiles in the same way and starts from this op's result type.
fn undone(ir: &IsolatedOp, op: Op, inner: Op) -> Option<Value> {
    let one = Tiling::of(ir, op);
    let other = Tiling::of(ir, inner);
    let source = ir.operand(inner, 0);
    let tiles_alike =
        one.outer == other.outer && one.inner == other.inner && one.tiles() == other.tiles();
    (tiles_alike && ir.type_of(source) == ir.type_of(ir.result(op, 0))).then_some(source)
}

/// With padding, the part that was dropped would come back changed.
pub(crate) fn pack_of_unpack(op: Pack, b: &mut Builder) -> Option<()> {
    let inner = b.defined_by::<UnPack>(op.source(b)).filter(|_| op.padding_value(b).is_none())?;
    replace(b, op, &[undone(b, op.op(), inner.op())?])
}

/// With dynamic sizes, the result may be a part of what was packed.
pub(crate) fn unpack_of_pack(op: UnPack, b: &mut Builder) -> Option<()> {
    let source = undone(b, op.op(), b.defined_by::<Pack>(op.source(b))?.op())?;
    let is_whole = source == op.dest(b) || !shape_of(b, source).contains(&DYNAMIC);
    is_whole.then(|| replace(b, op, &[source]))?
}

pub(crate) fn drop_padding(op: Pack, b: &mut Builder) -> Option<()> {
    op.padding_value(b)?;
    let shape = shape_of(b, op.source(b));
    let divides = |(&dimension, &tile): (&i64, &i64)| {
        let size = shape[dimension as usize];
        size != DYNAMIC && tile > 0 && size % tile == 0
    };
    let is_exact = op.inner_dims_pos(b).iter().zip(&op.static_inner_tiles(b)).all(divides);
    is_exact.then(|| op.set_padding_value(b, None))
}

/// Only the shape of `dest` matters, so what was written to it need not be computed.
pub(crate) fn overwrite_dest(op: Op, b: &mut Builder) -> Option<()> {
    let dest = b.operand(op, 1);
    let Definition::Result(writer, index) = b.definition(dest) else { return None };
    let earlier = b.interface::<dyn DestinationStyle>(writer)?.destination(b, index)?;
    let fits = earlier != dest && b.has_one_use(dest) && b.type_of(earlier) == b.type_of(dest);
    fits.then(|| b.set_operand(op, 1, earlier))
}

/// Takes the source and the destination from before casts that forget sizes.
pub(crate) fn absorb_tiled_casts(op: Op, b: &mut Builder) -> Option<()> {
    let old = [0, 1].map(|index| b.operand(op, index));
    let new = old.map(|operand| tensor::before_forgetful_cast(b, operand).unwrap_or(operand));
    let [source, dest] = Some(new).filter(|&new| new != old)?;
    let mut tiling = Tiling::of(b, op);
    [tiling.plain, tiling.tiled] = if tiling.is_pack { [source, dest] } else { [dest, source] };
    // A tile's size is static exactly if the tiled type has it.
    let inner = &shape_of(b, tiling.tiled)[tiling.outer.len()..];
    let as_in_type = |(tile, &size): (Extent, &i64)| match size {
        DYNAMIC => tile,
        _ => tile.resolved(b, 1),
    };
    let tiles: Extents = tiling.tiles().into_iter().zip(inner).map(as_in_type).collect();
    tiling.static_tiles = tiles.numbers;
    tiling.dynamic_tiles = tiles.values;
    verify::shapes(&tiling, b).ok()?;
    tiling.store_tiles(b, op);
    b.set_operand(op, 0, source);
    b.set_operand(op, 1, dest);
    tensor::refine_result(b, b.result(op, 0), b.type_of(dest));
    Some(())
}

pub(crate) fn fold_splat(
    op: Op,
    ir: &IsolatedOp,
    constants: &[Option<Attribute>],
) -> Option<Attribute> {
    let element = constants[0]?.as_dense_elements()?.splat_value()?;
    let ty = ir.type_of(ir.result(op, 0));
    let is_uniform = Tiling::of(ir, op).padding.is_none() || constants[2] == Some(element);
    let fits = is_uniform && ty.static_shape().is_some() && element.ty() == ty.element();
    Some(Attribute::new(AttributeKind::DenseElements(
        fits.then(|| DenseElements::splat(ty, element))??,
    )))
}
