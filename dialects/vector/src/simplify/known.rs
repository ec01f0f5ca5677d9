//! What is known of a vector's elements: that they are constant, or all the same.

use ir_core::dialects::ub::poison;
use ir_core::ir::{Attribute, Builder, DenseElements, IsolatedOp, Op, Shape, Type, Value};

use crate::Broadcast;
use crate::types::{count, is_scalable, is_vector};

/// The most elements of a constant that one insertion copies, so that a chain takes linear time.
const MAX_COPIED: u64 = 1024;

/// For each operand, the constant that it is.
pub(super) type Constants<'a> = &'a [Option<Attribute>];

/// The place in row-major order of the first element at a position.
pub(super) fn place_of(position: &[i64], shape: &[i64]) -> u64 {
    let indices = position.iter().copied().chain(std::iter::repeat(0));
    shape.iter().zip(indices).fold(0, |place: u64, (&size, index)| {
        place.saturating_mul(size as u64).saturating_add(index as u64)
    })
}

/// The position of the element at a place in row-major order.
pub(super) fn position_of(mut place: u64, shape: &[i64]) -> Shape {
    let mut position = Shape::from_slice(shape);
    for index in position.iter_mut().rev() {
        let size = *index as u64;
        *index = (place % size) as i64;
        place /= size;
    }
    position
}

/// The constant that has one value everywhere, if `source` has.
pub(super) fn splat_like(source: Attribute, ty: Type) -> Option<Attribute> {
    if source == poison() {
        return Some(source);
    }
    let value = source.as_dense_elements().map_or(Some(source), DenseElements::splat_value)?;
    if is_vector(ty) { DenseElements::splat(ty, value).map(Attribute::from) } else { Some(value) }
}

/// The constant whose element at each place is that of `source` at another.
pub(super) fn picked(source: Attribute, ty: Type, from: &dyn Fn(u64) -> u64) -> Option<Attribute> {
    let Some(elements) = source.as_dense_elements() else {
        return (source == poison()).then_some(source);
    };
    if elements.is_splat() {
        splat_like(source, ty)
    } else if is_vector(ty) {
        let picks = (0..count(ty)).filter_map(|place| elements.element(from(place)));
        DenseElements::new(ty, picks).map(Attribute::from)
    } else {
        elements.get(from(0))
    }
}

/// The constant `whole` with some elements from `part`: those for which `from` gives a place.
pub(super) fn overlaid(
    part: Attribute,
    whole: Attribute,
    from: &dyn Fn(u64) -> Option<u64>,
) -> Option<Attribute> {
    let Some(old) = whole.as_dense_elements() else {
        return (whole == poison() && part == whole).then_some(whole);
    };
    if part == poison() || splat_like(part, old.ty()) == Some(whole) {
        return Some(whole);
    }
    if is_scalable(old.ty()) || old.len() > MAX_COPIED {
        return None;
    }
    let element = |place| match (from(place), part.as_dense_elements()) {
        (None, _) => old.element(place),
        (Some(place), Some(new)) => new.element(place),
        (Some(_), None) => part.try_into().ok(),
    };
    let elements: Vec<_> = (0..old.len()).map(element).collect::<Option<_>>()?;
    DenseElements::new(old.ty(), elements).map(Attribute::from)
}

/// Whether all lanes of a mask are on, or all are off.
pub(super) fn uniform(ir: &IsolatedOp, mask: Value) -> Option<bool> {
    ir.constant_of(mask)?.as_dense_elements()?.splat_value()?.as_bool()
}

/// A value of one element that all elements of this one are.
fn repeated(ir: &IsolatedOp, value: Value) -> Option<Value> {
    let Some(broadcast) = ir.defined_by::<Broadcast>(value) else {
        return (!is_vector(ir.type_of(value))).then_some(value);
    };
    Some(broadcast.source(ir))
        .filter(|&source| ir.type_of(source).shape().is_none_or(<[_]>::is_empty))
}

/// Moving the elements of the first `N` operands changes nothing if they are all one value.
pub(crate) fn of_splats<const N: usize>(op: Op, b: &mut Builder) -> Option<()> {
    let source = repeated(b, b.operand(op, 0))?;
    let ty = b.type_of(b.result(op, 0));
    let is_uniform = (1..N).all(|index| repeated(b, b.operand(op, index)) == Some(source));
    (is_uniform && Broadcast::accepts(b.type_of(source), ty)).then(|| {
        let new = Broadcast::build(b, source, ty);
        b.replace_with(op, new);
    })
}
