//! Following what an extraction reads back through the ops that only moved it.

use ir_core::ir::{Builder, IsolatedOp, Op, Shape, Type, Value};

use super::known::{place_of, position_of};
use crate::ops::{part_type, rows};
use crate::types::{Dim, dims, ends, is_scalable, rank, shape};
use crate::{
    Broadcast, Extract, ExtractStridedSlice, FromElements, Insert, InsertStridedSlice, ShapeCast,
    Shuffle, Transpose,
};

/// How many ops an extraction looks back through, so that many users of one chain take linear time.
const LOOK_BACK: usize = 256;

/// What a value has at a static position.
type Part = (Value, Shape);

/// The position of an extraction or insertion of exactly the part that is there, if it is static.
fn plain_position(ir: &IsolatedOp, part: Value, whole: Value, position: Shape) -> Option<Shape> {
    let is_exact = ir.type_of(part) == part_type(ir.type_of(whole), position.len());
    (is_exact && position.iter().all(|&index| index >= 0)).then_some(position)
}

pub(super) fn read_position(ir: &IsolatedOp, op: Extract) -> Option<Shape> {
    plain_position(ir, op.result(ir), op.source(ir), op.static_position(ir))
}

pub(super) fn written_position(ir: &IsolatedOp, op: Insert) -> Option<Shape> {
    plain_position(ir, op.value(ir), op.dest(ir), op.static_position(ir))
}

/// Reads from the earliest value that has the same part.
pub(crate) fn extract_from_origin(op: Extract, b: &mut Builder) -> Option<()> {
    let ty = b.type_of(op.result(b));
    let mut part = (op.source(b), read_position(b, op)?);
    for steps in 0..LOOK_BACK {
        if b.type_of(part.0) == ty {
            b.replace_op(op, &[part.0]);
            return Some(());
        }
        match b.defining_op(part.0).and_then(|mover| earlier(b, mover, &part.1)) {
            Some(next) => part = next,
            None if steps == 0 => return None,
            None => {
                op.set_source(b, part.0);
                op.set_static_position(b, part.1);
                return Some(());
            }
        }
    }
    None
}

/// Where an op took what its result has at a position.
fn earlier(ir: &IsolatedOp, op: Op, position: &[i64]) -> Option<Part> {
    if let Some(op) = ir.cast::<Insert>(op) {
        let written = written_position(ir, op)?;
        if written.iter().zip(position).any(|(one, other)| one != other) {
            return Some((op.dest(ir), position.into()));
        }
        Some((op.value(ir), position.get(written.len()..)?.into()))
    } else if let Some(op) = ir.cast::<Extract>(op) {
        Some((op.source(ir), [&read_position(ir, op)?, position].concat().into()))
    } else if let Some(op) = ir.cast::<FromElements>(op) {
        let sizes = shape(ir.type_of(op.dest(ir)));
        let place = (position.len() == sizes.len()).then(|| place_of(position, sizes))?;
        Some((ir.operand(op, place as usize), Shape::new()))
    } else if let Some(op) = ir.cast::<Shuffle>(op) {
        before_shuffle(ir, op, position)
    } else if let Some(op) = ir.cast::<InsertStridedSlice>(op) {
        before_slice_insertion(ir, op, position)
    } else {
        let source = ir.operands(op).next()?;
        let moved = source_position(ir, op, position)?;
        let (from, to) = ends(ir, op);
        let is_same_part = dims(from).get(moved.len()..) == dims(to).get(position.len()..);
        is_same_part.then_some((source, moved))
    }
}

/// For an op that moves the elements of one operand, where a part of the result starts in that.
fn source_position(ir: &IsolatedOp, op: Op, position: &[i64]) -> Option<Shape> {
    let length = position.len();
    if ir.is::<Broadcast>(op) {
        let (from, to) = ends(ir, op);
        let kept = position.get(rank(to) - rank(from)..)?.iter().zip(dims(from));
        Some(kept.map(|(&index, dim)| if dim == Dim::UNIT { 0 } else { index }).collect())
    } else if let Some(op) = ir.cast::<Transpose>(op) {
        let order = op.permutation(ir);
        let keeps_rest = (length..order.len()).all(|dim| order[dim] == dim as i64);
        let mut moved = keeps_rest.then(|| Shape::from_slice(position))?;
        order.iter().zip(position).for_each(|(&dim, &index)| moved[dim as usize] = index);
        Some(moved)
    } else if let Some(op) = ir.cast::<ExtractStridedSlice>(op) {
        let offsets = op.offsets(ir).into_iter().chain(std::iter::repeat(0));
        Some(position.iter().zip(offsets).map(|(index, offset)| index + offset).collect())
    } else if ir.is::<ShapeCast>(op) {
        let (from, to) = ends(ir, op);
        let leading = rank(from).checked_sub(rank(to) - length).filter(|_| !is_scalable(from))?;
        let place = Some(place_of(position, &shape(to)[..length])).filter(|&it| it < u64::MAX)?;
        Some(position_of(place, &shape(from)[..leading]))
    } else {
        None
    }
}

fn before_shuffle(ir: &IsolatedOp, op: Shuffle, position: &[i64]) -> Option<Part> {
    let first = ir.type_of(op.v1(ir));
    // The accessor would copy the whole mask for each element that is traced.
    let mask = ir.attribute(op, "mask")?.as_dense_array(Type::I64)?;
    let row = Some(mask[*position.first()? as usize]).filter(|&row| row >= 0)?;
    let (source, row) =
        if row < rows(first) { (op.v1(ir), row) } else { (op.v2(ir), row - rows(first)) };
    let mut moved = Shape::from_slice(position);
    moved[0] = row;
    moved.truncate(rank(first));
    Some((source, moved))
}

fn before_slice_insertion(ir: &IsolatedOp, op: InsertStridedSlice, at: &[i64]) -> Option<Part> {
    let (part, whole) = ends(ir, op);
    let skipped = rank(whole) - rank(part);
    let sizes = std::iter::repeat_n(&1, skipped).chain(shape(part));
    let inside: Shape = at.iter().zip(op.offsets(ir)).map(|(index, start)| index - start).collect();
    if inside.iter().zip(sizes).any(|(index, &size)| !(0..size).contains(index)) {
        return Some((op.dest(ir), at.into()));
    }
    let inside = inside.get(skipped..)?;
    (shape(part)[inside.len()..] == shape(whole)[at.len()..]).then(|| (op.value(ir), inside.into()))
}
