//! Simplifying the ops that move elements: slices, shuffles, transposes and casts.

use ir_core::dialects::ub::poison;
use ir_core::ir::{
    Attribute, Builder, DenseElements, Element, Folded, Folds, Int, IsolatedOp, Op, Shape, Sign,
    Type, Values,
};

use super::known::{Constants, overlaid, picked, place_of, position_of};
use crate::ops::rows;
use crate::types::{Dim, count, dims, ends, is_scalable, rank, shape};
use crate::{
    BitCast, Broadcast, Deinterleave, ExtractStridedSlice, FromElements, InsertStridedSlice,
    Interleave, POISON_INDEX, ShapeCast, Shuffle, Transpose,
};

pub(crate) fn fold_extract_slice(
    op: ExtractStridedSlice,
    ir: &IsolatedOp,
    known: Constants,
) -> Option<Folded> {
    let (whole, part) = ends(ir, op);
    if whole == part {
        return Some(op.source(ir).into());
    }
    let source = known[0]?;
    let start = place_of(&op.offsets(ir), shape(whole));
    let from = |place| start + place_of(&position_of(place, shape(part)), shape(whole));
    picked(source, part, &from).map(Folded::from)
}

/// The offset of a slice in each dimension.
fn all_offsets(ir: &IsolatedOp, op: ExtractStridedSlice) -> Vec<i64> {
    let mut offsets = op.offsets(ir);
    offsets.resize(rank(ir.type_of(op.source(ir))), 0);
    offsets
}

/// A slice of a slice, or one that lies within what was just inserted.
pub(crate) fn slice_from_origin(op: ExtractStridedSlice, b: &mut Builder) -> Option<()> {
    let (whole, part) = ends(b, op);
    let mut offsets = all_offsets(b, op);
    let source = if let Some(outer) = b.defined_by::<ExtractStridedSlice>(op.source(b)) {
        offsets.iter_mut().zip(outer.offsets(b)).for_each(|(offset, start)| *offset += start);
        outer.source(b)
    } else {
        let insertion = b.defined_by::<InsertStridedSlice>(op.source(b))?;
        let sizes = shape(b.type_of(insertion.value(b)));
        offsets.iter_mut().zip(insertion.offsets(b)).for_each(|(offset, start)| *offset -= start);
        let is_within = |dim: usize| (0..=sizes[dim] - shape(part)[dim]).contains(&offsets[dim]);
        (sizes.len() == rank(whole) && (0..sizes.len()).all(is_within))
            .then(|| insertion.value(b))?
    };
    let strides = vec![1; offsets.len()];
    let new = ExtractStridedSlice::build(b, source, offsets, shape(part).to_vec(), strides, part);
    b.replace_with(op, new);
    Some(())
}

/// A slice that cuts only where a broadcast repeats is a smaller broadcast.
pub(crate) fn slice_of_broadcast(op: ExtractStridedSlice, b: &mut Builder) -> Option<()> {
    let source = b.defined_by::<Broadcast>(op.source(b))?.source(b);
    let ty = b.type_of(op.result(b));
    Broadcast::accepts(b.type_of(source), ty).then(|| {
        let new = Broadcast::build(b, source, ty);
        b.replace_with(op, new);
    })
}

pub(crate) fn fold_insert_slice(
    op: InsertStridedSlice,
    ir: &IsolatedOp,
    known: Constants,
) -> Option<Folded> {
    let (part, whole) = ends(ir, op);
    if part == whole {
        return Some(op.value(ir).into());
    }
    let offsets = op.offsets(ir);
    if let Some(slice) = ir.defined_by::<ExtractStridedSlice>(op.value(ir))
        && slice.source(ir) == op.dest(ir)
        && all_offsets(ir, slice) == offsets
    {
        return Some(op.dest(ir).into());
    }
    let mut sizes = Shape::from_elem(1, rank(whole) - rank(part));
    sizes.extend_from_slice(shape(part));
    let from = |place| {
        let mut position = position_of(place, shape(whole));
        position.iter_mut().zip(&offsets).for_each(|(index, offset)| *index -= offset);
        let is_inside = position.iter().zip(&sizes).all(|(index, &size)| (0..size).contains(index));
        is_inside.then(|| place_of(&position, &sizes))
    };
    overlaid(known[0]?, known[1]?, &from).map(Folded::from)
}

pub(crate) fn fold_shuffle(op: Shuffle, ir: &IsolatedOp, known: Constants) -> Option<Folded> {
    let (first, ty) = ends(ir, op);
    let mask = op.mask(ir);
    for (source, start) in [(op.v1(ir), 0), (op.v2(ir), rows(first))] {
        let is_next = |(index, &row): (usize, &i64)| row.checked_sub(start) == Some(index as i64);
        if ir.type_of(source) == ty && mask.iter().enumerate().all(is_next) {
            return Some(source.into());
        }
    }
    let sources = [known[0]?, known[1]?];
    if sources == [poison(); 2] {
        return Some(poison().into());
    }
    let dense = sources.map(Attribute::as_dense_elements);
    if sources.iter().zip(dense).any(|(&source, dense)| dense.is_none() && source != poison()) {
        return None;
    }
    // Any value may stand for poison.
    let filler = dense[0].or(dense[1])?.element(0)?;
    let length = count(ty) / mask.len() as u64;
    let element = |place: u64| {
        let row = Some(mask[(place / length) as usize]).filter(|&row| row != POISON_INDEX)?;
        let is_second = row >= rows(first);
        let row = if is_second { row - rows(first) } else { row };
        let start = (row as u64).saturating_mul(length);
        dense[usize::from(is_second)]?.element(start.saturating_add(place % length))
    };
    let elements = (0..count(ty)).map(|place| element(place).unwrap_or_else(|| filler.clone()));
    Some(Attribute::from(DenseElements::new(ty, elements)?).into())
}

pub(crate) fn fold_deinterleave(op: Deinterleave, ir: &IsolatedOp, _: Constants) -> Option<Folds> {
    let inverse = ir.defined_by::<Interleave>(op.source(ir))?;
    let halves = [inverse.lhs(ir), inverse.rhs(ir)];
    (rank(ir.type_of(halves[0])) > 0).then(|| halves.into_iter().collect())
}

/// The order of a transpose, unless its result has the scalable dimensions elsewhere.
pub(super) fn plain_order(ir: &IsolatedOp, op: Transpose) -> Option<Shape> {
    let (from, to) = ends(ir, op);
    let all = dims(from);
    let order = op.permutation(ir);
    order.iter().map(|&dim| all[dim as usize]).eq(dims(to)).then_some(order)
}

/// Whether a transpose moves only dimensions of size 1, and so no element.
fn keeps_order(ir: &IsolatedOp, op: Transpose) -> bool {
    let all = dims(ir.type_of(op.vector(ir)));
    plain_order(ir, op).is_some_and(|order| {
        order.iter().filter(|&&dim| all[dim as usize] != Dim::UNIT).is_sorted()
    })
}

pub(crate) fn fold_transpose(op: Transpose, ir: &IsolatedOp, known: Constants) -> Option<Folded> {
    let (from, to) = ends(ir, op);
    if from == to && keeps_order(ir, op) {
        return Some(op.vector(ir).into());
    }
    let source = known[0]?;
    let order = op.permutation(ir);
    let origin = |place| {
        let mut position = order.clone();
        for (&dim, index) in order.iter().zip(position_of(place, shape(to))) {
            position[dim as usize] = index;
        }
        place_of(&position, shape(from))
    };
    picked(source, to, &origin).map(Folded::from)
}

pub(crate) fn transpose_twice(op: Transpose, b: &mut Builder) -> Option<()> {
    let inner = b.defined_by::<Transpose>(op.vector(b))?;
    let first = plain_order(b, inner)?;
    let order = plain_order(b, op)?.iter().map(|&dim| first[dim as usize]).collect();
    let source = inner.vector(b);
    op.set_vector(b, source);
    op.set_permutation(b, order);
    Some(())
}

pub(crate) fn transpose_of_shape_cast(op: Transpose, b: &mut Builder) -> Option<()> {
    let source = b.defined_by::<ShapeCast>(op.vector(b))?.source(b);
    let ty = b.type_of(op.result(b));
    keeps_order(b, op).then(|| {
        let new = ShapeCast::build(b, source, ty);
        b.replace_with(op, new);
    })
}

/// A transpose that leaves in place each dimension along which a broadcast does not repeat.
pub(crate) fn transpose_of_broadcast(op: Transpose, b: &mut Builder) -> Option<()> {
    let source = b.defined_by::<Broadcast>(op.vector(b))?.source(b);
    let ty = b.type_of(op.result(b));
    let order = plain_order(b, op)?;
    let mut pairs = dims(b.type_of(source)).into_iter().rev().zip(order.iter().enumerate().rev());
    pairs.all(|(dim, (to, &from))| dim == Dim::UNIT || to as i64 == from).then(|| {
        let new = Broadcast::build(b, source, ty);
        b.replace_with(op, new);
    })
}

pub(crate) fn fold_shape_cast(op: ShapeCast, ir: &IsolatedOp, known: Constants) -> Option<Folded> {
    let (from, to) = ends(ir, op);
    if from == to {
        return Some(op.source(ir).into());
    }
    picked(known[0]?, to, &|place| place).map(Folded::from)
}

/// Skips an op that has kept the elements in their order.
pub(crate) fn shape_cast_of_reshape(op: ShapeCast, b: &mut Builder) -> Option<()> {
    let inner = b.defining_op(op.source(b))?;
    let is_reshape = b.is::<ShapeCast>(inner) || keeps_order(b, b.cast(inner)?);
    let source = b.operand(inner, 0);
    is_reshape.then(|| op.set_source(b, source))
}

/// A broadcast that repeats its source as a whole gives the same in any shape that ends like it.
pub(crate) fn shape_cast_of_broadcast(op: ShapeCast, b: &mut Builder) -> Option<()> {
    let source = b.defined_by::<Broadcast>(op.source(b))?.source(b);
    let from = b.type_of(source);
    let (middle, to) = ends(b, op);
    let tile: Vec<Dim> = dims(from).into_iter().skip_while(|&dim| dim == Dim::UNIT).collect();
    if !dims(middle).ends_with(&tile) {
        return None;
    }
    let new: Op = if dims(to).ends_with(&tile) && Broadcast::accepts(from, to) {
        Broadcast::build(b, source, to).into()
    } else if count(from) == count(to) && !is_scalable(to) && from.shape().is_some() {
        ShapeCast::build(b, source, to).into()
    } else {
        return None;
    };
    b.replace_with(op, new);
    Some(())
}

/// Lists the elements in their new shape at once.
pub(crate) fn shape_cast_of_elements(op: ShapeCast, b: &mut Builder) -> Option<()> {
    let source = Some(op.source(b)).filter(|&source| b.has_one_use(source))?;
    let elements: Values = b.defined_by::<FromElements>(source)?.elements(b);
    let ty = b.type_of(op.result(b));
    let new = FromElements::build(b, &elements, ty);
    b.replace_with(op, new);
    Some(())
}

pub(crate) fn fold_bitcast(op: BitCast, ir: &IsolatedOp, known: Constants) -> Option<Folded> {
    let (from, to) = ends(ir, op);
    if from == to {
        return Some(op.source(ir).into());
    }
    let source = known[0]?;
    if source == poison() {
        return Some(source.into());
    }
    // The target decides how wide an index is.
    if [from, to].iter().any(|ty| ty.scalar() == Type::INDEX) {
        return None;
    }
    let elements = source.as_dense_elements().filter(|elements| elements.is_splat())?;
    let narrow = from.scalar().width().filter(|&width| width > 0)?;
    let wide = to.scalar().width().filter(|&width| width % narrow == 0 && width <= 128)?;
    let bits = elements.element(0)?.bitcast(Type::integer(narrow))?;
    let bits = bits.as_int()?.resize(wide, Sign::Unsigned);
    let copies = (0..wide / narrow).map(|copy| bits.shift_left(copy * narrow));
    let joined = copies.fold(Int::from_u64(wide, 0), |all, copy| &all | &copy);
    let element = Element::from(joined).bitcast(to.scalar())?;
    Some(Attribute::from(DenseElements::splat(to, element)?).into())
}

pub(crate) fn bitcast_twice(op: BitCast, b: &mut Builder) -> Option<()> {
    let source = b.defined_by::<BitCast>(op.source(b))?.source(b);
    op.set_source(b, source);
    Some(())
}
