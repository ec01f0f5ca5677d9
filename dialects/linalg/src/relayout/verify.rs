//! The rules of `pack` and `unpack`.

use ir_core::dialects::Extent;
use ir_core::ensure;
use ir_core::ir::{DYNAMIC, VerifyResult, may_equal};
use ir_core::prelude::*;

use super::Tiling;
use crate::destination::{element_of, shape_of};
use crate::dimensions::{describe, inverse, verify_distinct};

pub(super) fn relayout(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let tiling = Tiling::of(ir, op);
    let rank = shape_of(ir, tiling.plain).len();
    verify_distinct("inner_dims_pos", &tiling.inner, rank)?;
    verify_distinct("outer_dims_perm", &tiling.outer, rank)?;
    ensure!(tiling.outer.len() == rank, "'outer_dims_perm' must be empty, or name every dimension");
    let tiles = tiling.static_tiles.len();
    ensure!(
        tiles == tiling.inner.len(),
        "has {tiles} tile sizes for {} dimensions",
        tiling.inner.len()
    );
    let given = tiling.dynamic_tiles.len();
    let needed = tiling.static_tiles.iter().filter(|&&size| size == DYNAMIC).count();
    ensure!(given == needed, "has {given} operands for {needed} dynamic tile sizes");
    if let Some(padding) = tiling.padding {
        let element = element_of(ir, tiling.plain);
        let ty = ir.type_of(padding);
        ensure!(ty == element, "pads elements of '{element}' with a value of '{ty}'");
    }
    shapes(&tiling, ir)
}

pub(crate) fn shapes(tiling: &Tiling, ir: &IsolatedOp) -> VerifyResult {
    let plain = shape_of(ir, tiling.plain);
    let tiled = shape_of(ir, tiling.tiled);
    let wanted = tiling.tiled_shape(plain, &tiling.static_tiles);
    ensure!(
        may_equal(tiled, &wanted) && tiled[plain.len()..] == tiling.static_tiles[..],
        "needs a tiled tensor of shape {}, but has '{}'",
        describe(&wanted),
        ir.type_of(tiling.tiled)
    );
    let places = inverse(&tiling.outer);
    for (&dimension, tile) in tiling.inner.iter().zip(tiling.tiles()) {
        let dimension = dimension as usize;
        let size = match tile {
            Extent::Static(size) => Some(size),
            Extent::Dynamic(value) => ir.constant_of(value).and_then(Attribute::as_i64),
        };
        ensure!(size != Some(0), "cannot have tiles of size 0");
        ensure!(
            fills_whole_tiles(tiling, plain[dimension], size.unwrap_or(tiled[places[dimension]])),
            "needs a 'padding_value', since dimension #{dimension} ends in a partial tile"
        );
    }
    Ok(())
}

/// The divisor is the size of a tile, or the number of tiles.
fn fills_whole_tiles(tiling: &Tiling, size: i64, divisor: i64) -> bool {
    let must_fill = tiling.is_pack && tiling.padding.is_none();
    !must_fill
        || size == DYNAMIC
        || divisor == DYNAMIC
        || size.checked_rem(divisor).unwrap_or(size) == 0
}

pub(super) fn accepts_constant(
    op: Op,
    ir: &IsolatedOp,
    operand: usize,
    constant: Attribute,
) -> bool {
    let tiling = Tiling::of(ir, op);
    let first_tile = ir.num_operands(op) - tiling.dynamic_tiles.len();
    let mut dynamic =
        tiling.inner.iter().zip(&tiling.static_tiles).filter(|&(_, &size)| size == DYNAMIC);
    let tile = operand.checked_sub(first_tile).and_then(|index| dynamic.nth(index));
    let size = tile.and_then(|(&dimension, _)| shape_of(ir, tiling.plain).get(dimension as usize));
    let Some((&size, tile)) = size.zip(constant.as_i64()) else { return true };
    tile != 0 && fills_whole_tiles(&tiling, size, tile)
}
