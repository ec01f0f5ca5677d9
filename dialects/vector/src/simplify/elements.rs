//! Simplifying the ops that make vectors of elements and take them apart.

use ir_core::dialects::ub::poison;
use ir_core::dialects::{Extent, Extents};
use ir_core::ir::{
    Attribute, Builder, DYNAMIC, DenseElements, Folded, Folds, IsolatedOp, Op, Shape, Type, Value,
    Values,
};

use super::known::{Constants, overlaid, picked, place_of, splat_like};
use super::trace::{read_position, written_position};
use crate::ops::part_type;
use crate::types::{Dim, count, dims, ends, is_scalable, is_vector, rank, shape};
use crate::{
    Broadcast, Extract, FromElements, Insert, Mask, POISON_INDEX, Reduction, ShapeCast, ToElements,
};

/// Up to this many elements, a chain of insertions is looked at wherever its value is used.
const SHORT_CHAIN: u64 = 64;

pub(crate) fn fold_broadcast(op: Broadcast, ir: &IsolatedOp, known: Constants) -> Option<Folded> {
    let (from, to) = ends(ir, op);
    if from == to {
        return Some(op.source(ir).into());
    }
    splat_like(known[0]?, to).map(Folded::from)
}

pub(crate) fn broadcast_twice(op: Broadcast, b: &mut Builder) -> Option<()> {
    let source = b.defined_by::<Broadcast>(op.source(b))?.source(b);
    op.set_source(b, source);
    Some(())
}

/// A cast that only adds or drops leading dimensions of size 1 does what the broadcast does anyway.
pub(crate) fn broadcast_of_shape_cast(op: Broadcast, b: &mut Builder) -> Option<()> {
    let cast = b.defined_by::<ShapeCast>(op.source(b))?;
    let (from, to) = ends(b, cast);
    let significant = |ty| dims(ty).into_iter().skip_while(|&dim| dim == Dim::UNIT);
    let is_idle = significant(from).eq(significant(to));
    let source = cast.source(b);
    (is_idle && Broadcast::accepts(from, b.type_of(op.vector(b)))).then(|| op.set_source(b, source))
}

/// Where a position leads, as far as the constants among its operands tell.
enum Target {
    /// To no element, so the op gives poison.
    Nothing,
    /// To the part that starts at this place in row-major order.
    Place(u64),
    Unknown,
}

fn target(mut position: Shape, operands: Constants, vector: Type) -> Target {
    let mut operands = operands.iter();
    let mut is_known = true;
    for (index, dim) in position.iter_mut().zip(dims(vector)) {
        let number = if *index == DYNAMIC {
            operands.next().and_then(|&it| it?.as_i64())
        } else {
            Some(*index)
        };
        match number {
            Some(number) if (0..dim.size).contains(&number) => *index = number,
            Some(number) if number <= POISON_INDEX || !dim.is_scalable => return Target::Nothing,
            _ => is_known = false,
        }
    }
    if is_known { Target::Place(place_of(&position, shape(vector))) } else { Target::Unknown }
}

pub(crate) fn fold_extract(op: Extract, ir: &IsolatedOp, known: Constants) -> Option<Attribute> {
    let (whole, part) = ends(ir, op);
    match target(op.static_position(ir), &known[1..], whole) {
        Target::Nothing => Some(poison()),
        Target::Place(start) => picked(known[0]?, part, &|place| start + place),
        Target::Unknown => splat_like(known[0]?, part),
    }
}

pub(crate) fn fold_insert(op: Insert, ir: &IsolatedOp, known: Constants) -> Option<Folded> {
    let (part, whole) = ends(ir, op);
    let position = op.static_position(ir);
    let is_exact = part == part_type(whole, position.len());
    match target(position, &known[2..], whole) {
        Target::Nothing => Some(poison().into()),
        _ if part == whole => Some(op.value(ir).into()),
        Target::Place(start) if is_exact => {
            let from = |place: u64| place.checked_sub(start).filter(|&it| it < count(part));
            overlaid(known[0]?, known[1]?, &from).map(Folded::from)
        }
        _ => None,
    }
}

/// Makes constant indices static, for an op whose operand at `VECTOR` is followed by them.
pub(crate) fn constant_position<const VECTOR: usize>(op: Op, b: &mut Builder) -> Option<()> {
    const KEY: &str = "static_position";
    let operands: Values = b.operands(op).collect();
    let (data, indices) = operands.split_at(VECTOR + 1);
    indices.first()?;
    let old = Extents::new(&b.attribute(op, KEY)?.as_dense_array(Type::I64)?, indices.into());
    let resolve = |(index, &size): (Extent, &i64)| match index.resolved(b, 0) {
        Extent::Static(number) if number < size => Extent::Static(number),
        _ => index,
    };
    let new: Extents = old.iter().zip(shape(b.type_of(data[VECTOR]))).map(resolve).collect();
    (new != old).then(|| {
        b.set_operands(op, &[data, &new.values].concat());
        b.set_attribute(op, KEY, Attribute::dense_array(Type::I64, new.numbers));
    })
}

/// Indices into the dimensions that a broadcast adds make no difference.
pub(crate) fn extract_of_broadcast(op: Extract, b: &mut Builder) -> Option<()> {
    let broadcast = b.defined_by::<Broadcast>(op.source(b))?;
    let source = broadcast.source(b);
    let (from, whole) = ends(b, broadcast);
    let to = b.type_of(op.result(b));
    (op.static_position(b).len() <= rank(whole) - rank(from)).then_some(())?;
    let new = match from == to {
        true => source,
        false if Broadcast::accepts(from, to) => Broadcast::build(b, source, to).vector(b),
        false => return None,
    };
    b.replace_op(op, &[new]);
    Some(())
}

/// Skips an insertion that this one overwrites.
pub(crate) fn insert_twice(op: Insert, b: &mut Builder) -> Option<()> {
    let earlier = b.defined_by::<Insert>(op.dest(b))?;
    let place = |op: Insert| (op.static_position(b), op.dynamic_position(b));
    let dest = earlier.dest(b);
    (place(op) == place(earlier)).then(|| op.set_dest(b, dest))
}

/// A chain of insertions that leaves nothing of its first destination lists the elements, or
/// repeats one value.
pub(crate) fn insert_everything(op: Insert, b: &mut Builder) -> Option<()> {
    let result = op.result(b);
    let (part, whole) = ends(b, op);
    let leading = &dims(whole)[..op.static_position(b).len()];
    // Only the end of a chain looks at it. A long one does not end where it is read on the way.
    let is_inserted = |user| b.is::<Insert>(user);
    let goes_on =
        (b.has_one_use(result) || count(whole) > SHORT_CHAIN) && b.users(result).any(is_inserted);
    if goes_on && count(part) < count(whole) || leading.iter().any(|dim| dim.is_scalable) {
        return None;
    }
    let previous = |op: &Insert| {
        Some(op.dest(b)).filter(|&dest| b.has_one_use(dest)).and_then(|dest| b.defined_by(dest))
    };
    let write = |op: Insert| {
        let position = written_position(b, op).filter(|it| it.len() == leading.len())?;
        Some((place_of(&position, shape(whole)), op.value(b)))
    };
    // The limit ends a cycle in unreachable code.
    let chain = std::iter::successors(Some(op), previous).take(b.size());
    let mut writes: Vec<(u64, Value)> = chain.map_while(write).collect();
    writes.sort_by_key(|&(place, _)| place);
    writes.dedup_by_key(|&mut (place, _)| place);
    let places = leading.iter().try_fold(1_i64, |places, dim| places.checked_mul(dim.size))?;
    (writes.len() as i64 == places).then_some(())?;
    let values: Values = writes.into_iter().map(|(_, value)| value).collect();
    let origin = |value| b.defined_by::<Broadcast>(value).map_or(value, |it| it.source(b));
    let new = if values.iter().all(|&value| origin(value) == origin(values[0])) {
        Broadcast::build(b, values[0], whole).op()
    } else {
        (!is_vector(part)).then(|| FromElements::build(b, &values, whole).op())?
    };
    b.replace_with(op, new);
    Some(())
}

pub(crate) fn fold_to_elements(op: ToElements, ir: &IsolatedOp, known: Constants) -> Option<Folds> {
    let source = op.source(ir);
    if let Some(elements) = known[0].and_then(Attribute::as_dense_elements) {
        let splat = elements.splat_value();
        return (0..elements.len()).map(|place| splat.or_else(|| elements.get(place))).collect();
    }
    if let Some(made) = ir.defined_by::<FromElements>(source) {
        return Some(made.elements(ir).into_iter().collect());
    }
    let scalar = ir.defined_by::<Broadcast>(source)?.source(ir);
    (!is_vector(ir.type_of(scalar))).then(|| ir.results(op.op()).map(|_| scalar).collect())
}

pub(crate) fn fold_from_elements(
    op: FromElements,
    ir: &IsolatedOp,
    known: Constants,
) -> Option<Attribute> {
    if known.contains(&None) {
        return None;
    }
    if known.iter().all(|&element| element == Some(poison())) {
        return Some(poison());
    }
    DenseElements::new(ir.type_of(op.dest(ir)), known.iter().flatten().copied())
        .map(Attribute::from)
}

pub(crate) fn from_one_element(op: FromElements, b: &mut Builder) -> Option<()> {
    let first = b.operand(op, 0);
    let ty = b.type_of(op.dest(b));
    b.operands(op.op()).all(|element| element == first).then_some(())?;
    let new = Broadcast::build(b, first, ty);
    b.replace_with(op, new);
    Some(())
}

/// All elements of another vector in their order are that vector in another shape.
pub(crate) fn from_all_elements(op: FromElements, b: &mut Builder) -> Option<()> {
    let ty = b.type_of(op.dest(b));
    let source = b.operands(b.defining_op(b.operand(op, 0))?).next()?;
    let from = b.type_of(source);
    let is_at = |element: Value, place: usize| {
        if let Some(all) = b.defined_by::<ToElements>(element) {
            return Some(all.source(b) == source && b.result(all, place) == element);
        }
        let one = b.defined_by::<Extract>(element).filter(|one| one.source(b) == source)?;
        Some(place_of(&read_position(b, one)?, shape(from)) == place as u64)
    };
    let is_whole = count(from) == count(ty)
        && !is_scalable(from)
        && b.operands(op.op()).zip(0..).all(|(element, place)| is_at(element, place) == Some(true));
    is_whole.then(|| {
        let new = ShapeCast::build(b, source, ty);
        b.replace_with(op, new);
    })
}

pub(crate) fn reduce_one_element(op: Reduction, b: &mut Builder) -> Option<()> {
    let (from, to) = ends(b, op);
    let is_single = count(from) == 1 && !is_scalable(from) && op.acc(b).is_none();
    (is_single && Mask::around(b, op).is_none()).then(|| {
        let vector = op.vector(b);
        let new = Extract::build(b, vector, &[], Shape::from_elem(0, rank(from)), to);
        b.replace_with(op, new);
    })
}
