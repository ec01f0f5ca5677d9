//! Folds and canonical patterns. They take it that no index overflows, as MLIR's do.

mod compose;
pub(crate) mod digits;
pub(crate) mod extremes;
pub(crate) mod regions;

use ir_core::dialects::Extent;
use ir_core::ir::{AffineKind, Folded};
use ir_core::prelude::*;

use crate::flow::numbers;
use crate::maps::{slots, value_map};
use crate::{Apply, For, Max, Min, ValueMap};

/// The number or the operand that is a map's only result.
pub(crate) fn as_plain(map: &ValueMap) -> Option<Extent> {
    let [result] = map.map.results[..] else { return None };
    let (dimensions, symbols) = map.inputs();
    match result.kind() {
        AffineKind::Constant(number) => Some(Extent::Static(number)),
        AffineKind::Dimension(position) => Some(Extent::Dynamic(dimensions[position as usize])),
        AffineKind::Symbol(position) => Some(Extent::Dynamic(symbols[position as usize])),
        AffineKind::Binary(..) => None,
    }
}

/// For an op that gives the only, the least or the greatest result of its map.
pub(crate) fn fold_map(op: Op, ir: &IsolatedOp, constants: &[Option<Attribute>]) -> Option<Folded> {
    let map = value_map(ir, op, 0);
    let evaluated = || {
        let results = map.map.evaluate(&numbers(constants)?)?.into_iter();
        if ir.is::<Min>(op) { results.min() } else { results.max() }
    };
    evaluated().map(Extent::Static).or_else(|| as_plain(&map)).map(Folded::from)
}

/// Takes constants and `affine.apply` into the op's maps, simplifies them, and drops the operands
/// and the bounds that do not matter.
pub(crate) fn simplify_maps(op: Op, b: &mut Builder) -> Option<()> {
    let is_extreme = b.is::<Min>(op) || b.is::<Max>(op);
    let is_placed = b.has(op, Traits::PLACED_OPERANDS);
    let (slot, new) = slots(b, op).into_iter().find_map(|slot| {
        let old = slot.get(b, op);
        let mut new = compose::with_producers(b, &old, is_placed).simplified(b);
        if is_extreme || b.is::<For>(op) {
            let keeps_least = b.is::<Min>(op) || slot.name == "upperBoundMap";
            new = extremes::without_redundant(b, &new, keeps_least);
        }
        (new != old).then_some((slot, new))
    })?;
    if b.is::<Apply>(op) {
        // The users of a new op are looked at again, and may now take it in.
        let apply = Apply::build(b, new.map.intern(), &new.operands);
        let attributes = b.attributes(op).with("map", b.attribute(apply, "map")?);
        b.set_attributes(apply, attributes);
        b.replace_with(op, apply);
    } else {
        slot.set(b, op, new);
    }
    Some(())
}

/// An access needs only the rank and the elements of its memref, which a cast keeps.
pub(crate) fn skip_memref_casts(op: Op, b: &mut Builder) -> Option<()> {
    let (index, source) = slots(b, op).into_iter().find_map(|slot| {
        let index = slot.operands.start - 1;
        let memref = b.operand(op, index);
        let source = b.defined_by::<memref::Cast>(memref)?.source(b);
        (source != memref && b.type_of(source).shape().is_some()).then_some((index, source))
    })?;
    b.set_operand(op, index, source);
    Some(())
}
