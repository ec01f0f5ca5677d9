//! What `pack` and `unpack` both say: how a plain shape relates to a tiled one.

use ir_core::dialects::Extent;
use ir_core::ir::{AttributeValue, DYNAMIC, List, Shape, Values};
use ir_core::prelude::*;

use super::{Pack, UnPack};
use crate::destination::shape_of;

pub(crate) struct Tiling {
    pub(crate) is_pack: bool,
    /// The operand with the plain shape, and the one with the tiled shape.
    pub(crate) plain: Value,
    pub(crate) tiled: Value,
    pub(crate) padding: Option<Value>,
    /// For each outer dimension of the tiled shape, the plain one that it stands for.
    pub(crate) outer: Shape,
    /// The same for each inner dimension.
    pub(crate) inner: Shape,
    pub(crate) static_tiles: Shape,
    pub(crate) dynamic_tiles: Values,
}

impl Tiling {
    pub(crate) fn of(ir: &IsolatedOp, op: Op) -> Self {
        let list =
            |name| ir.attribute(op, name).and_then(Shape::from_attribute).unwrap_or_default();
        let pack = ir.cast::<Pack>(op);
        let plain = ir.operand(op, usize::from(pack.is_none()));
        let padding = pack.and_then(|pack| pack.padding_value(ir));
        let mut outer = list("outer_dims_perm");
        if outer.is_empty() {
            outer.extend(0..shape_of(ir, plain).len() as i64);
        }
        Self {
            is_pack: pack.is_some(),
            plain,
            tiled: ir.operand(op, usize::from(pack.is_some())),
            padding,
            outer,
            inner: list("inner_dims_pos"),
            static_tiles: list("static_inner_tiles"),
            dynamic_tiles: ir.operands(op).skip(2 + usize::from(padding.is_some())).collect(),
        }
    }

    pub(crate) fn tiles(&self) -> List<Extent> {
        let mut values = self.dynamic_tiles.iter().copied();
        let tile = |&size: &i64| match size {
            DYNAMIC => values.next().map(Extent::Dynamic),
            _ => Some(Extent::Static(size)),
        };
        self.static_tiles.iter().filter_map(tile).collect()
    }

    /// Gives the op these tile sizes.
    pub(crate) fn store_tiles(&self, ir: &mut IsolatedOp, op: Op) {
        if let Some(pack) = ir.cast::<Pack>(op) {
            pack.set_inner_tiles(ir, &self.dynamic_tiles);
        } else if let Some(unpack) = ir.cast::<UnPack>(op) {
            unpack.set_inner_tiles(ir, &self.dynamic_tiles);
        }
        ir.set_attribute(op, "static_inner_tiles", self.static_tiles.clone().to_attribute());
    }

    /// The tiled shape for a plain one. Any size of either list may be dynamic.
    pub(crate) fn tiled_shape(&self, plain: &[i64], tiles: &[i64]) -> Shape {
        let mut counts = Shape::from_slice(plain);
        for (&dimension, &tile) in self.inner.iter().zip(tiles) {
            let count = &mut counts[dimension as usize];
            let is_known = *count != DYNAMIC && tile > 0;
            *count = if is_known { (*count as u64).div_ceil(tile as u64) as i64 } else { DYNAMIC };
        }
        let outer = self.outer.iter().map(|&dimension| counts[dimension as usize]);
        outer.chain(tiles.iter().copied()).collect()
    }

    /// Whether the verifier has seen that the shapes fit each other.
    pub(crate) fn is_static(&self, ir: &IsolatedOp) -> bool {
        [self.plain, self.tiled].iter().all(|&it| !shape_of(ir, it).contains(&DYNAMIC))
    }
}
