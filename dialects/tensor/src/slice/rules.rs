//! The folds and patterns of slices.

use std::iter::zip;

use ir_core::dialects::Slice;
use ir_core::ir::{Builder, DYNAMIC, Folded, InsertPoint, IsolatedOp, Op, Shape, Type, Value};

use super::{ExtractSlice, InsertSlice, ParallelInsertSlice, kept_dimensions, set_parts, slice_of};
use crate::cast::asserted;
use crate::create::asserted_sizes;
use crate::query::is_size;
use crate::types::{ends, resized_splat, shape_of, with_shape};
use crate::{Cast, Constants, before_forgetful_cast, cast_to, refine_result};

/// Whether a slice is all of a tensor.
fn covers(ir: &IsolatedOp, slice: &Slice, tensor: Value) -> bool {
    slice.offsets.are_all(0)
        && slice.strides.are_all(1)
        && slice.sizes.iter().enumerate().all(|(at, size)| is_size(ir, size, tensor, at))
}

pub(crate) fn fold_extract(
    op: ExtractSlice,
    ir: &IsolatedOp,
    constants: Constants,
) -> Option<Folded> {
    let (from, to) = ends(ir, op);
    let source = op.source(ir);
    let slice = op.slice(ir);
    if from == to && covers(ir, &slice, source) {
        return Some(source.into());
    }
    if let Some(insert) = ir.defined_by::<InsertSlice>(source)
        && ir.type_of(insert.source(ir)) == to
        && insert.slice(ir) == slice
    {
        return Some(insert.source(ir).into());
    }
    resized_splat(constants[0], to).map(Folded::from)
}

pub(crate) fn fold_insert(op: InsertSlice, ir: &IsolatedOp, _: Constants) -> Option<Value> {
    let (from, to) = ends(ir, op);
    let dest = op.dest(ir);
    let slice = op.slice(ir);
    if from == to && covers(ir, &slice, dest) {
        return Some(op.source(ir));
    }
    let was_read_there = ir
        .defined_by::<ExtractSlice>(op.source(ir))
        .is_some_and(|read| read.source(ir) == dest && read.slice(ir) == slice);
    (was_read_there || slice.sizes.numbers.contains(&0)).then_some(dest)
}

pub(crate) fn overwrite_slice(op: InsertSlice, b: &mut Builder) -> Option<()> {
    let earlier = b.defined_by::<InsertSlice>(op.dest(b))?;
    let dest = earlier.dest(b);
    (earlier.slice(b) == op.slice(b) && dest != op.dest(b)).then(|| op.set_dest(b, dest))
}

/// The op's slice with its constants as numbers and with the sizes that `known`, a shape of `part`,
/// has static; and the type of `part` that follows. `None` if that does not fit into `whole`.
fn refined(
    ir: &IsolatedOp,
    op: Op,
    whole: Value,
    part: Value,
    known: &[i64],
) -> Option<(Slice, Type)> {
    let old = slice_of(ir, op);
    let kept = kept_dimensions(&old.sizes.numbers, shape_of(ir, part))?;
    let mut slice = old.with_constants(ir).unwrap_or(old);
    let mut sizes = Shape::from_elem(DYNAMIC, slice.sizes.numbers.len());
    zip(&kept, known).for_each(|(&dimension, &size)| sizes[dimension] = size);
    slice.sizes = asserted_sizes(slice.sizes.iter(), &sizes);
    slice.verify_bounds(shape_of(ir, whole)).ok()?;
    let shape: Shape = kept.iter().map(|&dimension| slice.sizes.numbers[dimension]).collect();
    Some((slice, with_shape(ir.type_of(part), &shape)?))
}

/// Makes static what constants, or the source of a cast, tell.
pub(crate) fn static_extract(op: ExtractSlice, b: &mut Builder) -> Option<()> {
    let source = before_forgetful_cast(b, op.source(b)).unwrap_or(op.source(b));
    let result = op.result(b);
    let (slice, ty) = refined(b, op.op(), source, result, &[])?;
    (source != op.source(b) || slice != op.slice(b)).then_some(())?;
    set_parts(b, op.op(), &[source], slice);
    refine_result(b, result, ty);
    Some(())
}

/// Takes a slice with the sizes that its only user asserts.
pub(crate) fn slice_as_cast(cast: Cast, b: &mut Builder) -> Option<()> {
    let part = cast.source(b);
    let op = asserted::<ExtractSlice>(b, cast).filter(|_| b.has_one_use(part))?;
    let source = op.source(b);
    let (slice, ty) = refined(b, op.op(), source, part, shape_of(b, cast.dest(b)))?;
    (ty == ends(b, cast).1).then_some(())?;
    let new = ExtractSlice::with_type(b, source, slice, ty);
    b.replace_with(cast, new);
    Some(())
}

/// Makes static what constants, or the sources of casts, tell.
pub(crate) fn static_insert(op: Op, b: &mut Builder) -> Option<()> {
    let old = [0, 1].map(|index| b.operand(op, index));
    let [source, dest] = old.map(|tensor| before_forgetful_cast(b, tensor).unwrap_or(tensor));
    let (slice, ty) = refined(b, op, dest, old[0], shape_of(b, source))?;
    ([source, dest] != old || slice != slice_of(b, op)).then_some(())?;
    // No cast may stand among the ops that write to shared outputs.
    let anchor = if b.is::<ParallelInsertSlice>(op) { b.parent(op)? } else { op };
    let definer = b.defining_op(source).and_then(|definer| b.parent(definer));
    (definer != Some(anchor)).then_some(())?;
    let source = cast_to(&mut b.at(InsertPoint::Before(anchor)), source, ty);
    set_parts(b, op, &[source, dest], slice);
    if let Some(insert) = b.cast::<InsertSlice>(op) {
        let result = insert.result(b);
        let ty = b.type_of(dest);
        refine_result(b, result, ty);
    }
    Some(())
}
