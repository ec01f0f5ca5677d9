//! Turning accesses and transfers into those of `memref` and `vector`.

use ir_core::ensure;
use ir_core::ir::{AffineExpr, AffineMap, VerifyResult};
use ir_core::prelude::*;
use ir_vector as vector;

use super::expand;
use crate::maps::value_map;
use crate::memory::verify_ranks;
use crate::{DmaStart, DmaWait, Load, Prefetch, Store, Transfer, VectorLoad, VectorStore};

/// Refuses the ranks that MLIR's verifier lets pass here, but not in `memref` and `vector`.
pub(super) fn check_ranks(ir: &IsolatedOp, op: Op) -> VerifyResult {
    let read = ir.cast::<VectorLoad>(op).map(|op| [op.result(ir), op.memref(ir)]);
    let written = ir.cast::<VectorStore>(op).map(|op| [op.value(ir), op.memref(ir)]);
    if let Some([vector, memref]) = read.or(written).map(|it| it.map(|value| ir.type_of(value))) {
        ensure!(rank(vector) <= rank(memref), "'{vector}' has more dimensions than '{memref}'");
    }
    if ir.is::<DmaStart>(op) || ir.is::<DmaWait>(op) { verify_ranks(ir, op) } else { Ok(()) }
}

fn rank(ty: Type) -> usize {
    ty.shape().map_or(0, <[i64]>::len)
}

/// The map and the promises of the transfer that an access needs if its last stride may not be 1.
fn strided(memref: Type, vector: Type) -> Option<(&'static AffineMap, Vec<bool>)> {
    let layout = memref.as_memref()?.strides_and_offset();
    layout.is_none_or(|(strides, _)| strides.last() != Some(&1)).then(|| {
        let dimensions = rank(memref) as u32;
        let results = (dimensions - rank(vector) as u32..dimensions).map(AffineExpr::dimension);
        let map = AffineMap { dimensions, symbols: 0, results: results.collect() };
        (map.intern(), vec![true; rank(vector)])
    })
}

fn read_vector(op: VectorLoad, b: &mut Builder, indices: &[Value]) -> Op {
    let memref = op.memref(b);
    let ty = b.type_of(op.result(b));
    let Some((map, in_bounds)) = strided(b.type_of(memref), ty) else {
        return vector::Load::build(b, memref, indices, ty).op();
    };
    let padding = ub::Poison::build(b, ty.scalar()).result(b);
    vector::TransferRead::build(b, memref, indices, map, padding, None, in_bounds, ty).op()
}

fn write_vector(op: VectorStore, b: &mut Builder, indices: &[Value]) -> Op {
    let memref = op.memref(b);
    let value = op.value(b);
    let Some((map, in_bounds)) = strided(b.type_of(memref), b.type_of(value)) else {
        return vector::Store::build(b, value, memref, indices).op();
    };
    vector::TransferWrite::build(b, value, memref, indices, map, None, in_bounds, None).op()
}

pub(super) fn lower_access(op: Op, b: &mut Builder) -> Option<Op> {
    let indices = |b: &mut Builder| expand::results(b, &value_map(b, op, 0));
    Some(if let Some(op) = b.cast::<Load>(op) {
        let indices = indices(b);
        memref::Load::build(b, op.memref(b), &indices).op()
    } else if let Some(op) = b.cast::<Store>(op) {
        let indices = indices(b);
        memref::Store::build(b, op.value(b), op.memref(b), &indices).op()
    } else if let Some(op) = b.cast::<VectorLoad>(op) {
        let indices = indices(b);
        read_vector(op, b, &indices)
    } else if let Some(op) = b.cast::<VectorStore>(op) {
        let indices = indices(b);
        write_vector(op, b, &indices)
    } else {
        let op = b.cast::<Prefetch>(op)?;
        let indices = indices(b);
        memref::Prefetch::build(
            b,
            op.memref(b),
            &indices,
            op.access(b),
            op.locality(b),
            op.cache(b),
        )
        .op()
    })
}

pub(super) fn lower_dma(op: Op, b: &mut Builder) -> Option<Op> {
    if let Some(op) = b.cast::<DmaWait>(op) {
        let (tag, indices) = op.tag(b);
        let indices = expand::results(b, &indices);
        return Some(memref::DmaWait::build(b, tag, &indices, op.num_elements(b)).op());
    }
    let Transfer { source, target, tag, num_elements, stride } =
        b.cast::<DmaStart>(op)?.transfer(b);
    let [source, target, tag] = [source, target, tag]
        .map(|(memref, indices)| [&[memref], &expand::results(b, &indices)[..]].concat());
    let stride = stride.map_or(Vec::new(), |(stride, count)| vec![stride, count]);
    let operands = [source, target, vec![num_elements], tag, stride].concat();
    Some(memref::DmaStart::build(b, &operands).op())
}
