//! Making one op of two that split or join dimensions.

use std::iter::zip;
use std::ops::Range;

use ir_core::dialects::memref::{Reassociation, Regrouping};
use ir_core::dialects::{Extent, Extents};
use ir_core::ir::{Builder, DYNAMIC, IsolatedOp, Op, Shape, Value};

use crate::query::is_size;
use crate::types::{ends, shape_of, sizes_follow_from_count};
use crate::{CollapseShape, ExpandShape, replace};

fn regrouping(ir: &IsolatedOp, op: Op) -> Option<Regrouping> {
    Some(match ir.cast::<ExpandShape>(op) {
        Some(op) => Regrouping::Expand(op.reassociation(ir), op.sizes(ir)),
        None => Regrouping::Collapse(ir.cast::<CollapseShape>(op)?.reassociation(ir)),
    })
}

/// Whether an expansion is given the very sizes of a tensor.
fn restores(ir: &IsolatedOp, op: Op, tensor: Value) -> bool {
    ir.cast::<ExpandShape>(op).is_some_and(|op| {
        op.sizes(ir).iter().enumerate().all(|(at, size)| is_size(ir, size, tensor, at))
    })
}

/// Does two regroupings in one, or in none.
pub(crate) fn regroup_once(op: Op, b: &mut Builder) -> Option<()> {
    let inner = b.defining_op(b.operand(op, 0)).filter(|&inner| inner != op)?;
    let first = regrouping(b, inner)?;
    let source = b.operand(inner, 0);
    let from = shape_of(b, source);
    let to = shape_of(b, b.result(op, 0));
    let ty = ends(b, op).1;
    if b.type_of(source) == ty && (sizes_follow_from_count(to) || restores(b, op, source)) {
        return replace(b, op, source);
    }
    let next = regrouping(b, op)?;
    let new =
        match with_dynamic_sizes(&first, &next, from, to).or_else(|| first.then(next, from, to))? {
            Regrouping::Collapse(_) if b.type_of(source) == ty => source,
            Regrouping::Collapse(groups) => {
                groups.verify(from, to).ok()?;
                CollapseShape::build(b, source, groups, ty).result(b)
            }
            Regrouping::Expand(groups, Extents { numbers, values }) => {
                groups.verify(to, from).ok()?;
                ExpandShape::build(b, source, groups, &values, numbers, ty).result(b)
            }
        };
    replace(b, op, new)
}

/// The steps in opposite directions that need the sizes of a dynamic shape to become one.
fn with_dynamic_sizes(
    first: &Regrouping,
    next: &Regrouping,
    from: &[i64],
    to: &[i64],
) -> Option<Regrouping> {
    from.contains(&DYNAMIC).then_some(())?;
    match (first, next) {
        (Regrouping::Collapse(joined), Regrouping::Expand(split, sizes)) => {
            let collapse = within_groups(joined, from, split, to).map(Regrouping::Collapse);
            collapse.or_else(|| {
                Some(Regrouping::Expand(within_groups(split, to, joined, from)?, sizes.clone()))
            })
        }
        (Regrouping::Expand(split, sizes), Regrouping::Collapse(joined))
            if from.len() < to.len() =>
        {
            let sizes: Vec<Extent> = sizes.iter().collect();
            let size = |(group, &size): (&Range<usize>, &i64)| match size {
                DYNAMIC => (group.len() == 1).then(|| sizes[group.start]),
                _ => Some(Extent::Static(size)),
            };
            // Each group that is split must be made of whole groups that are joined.
            let end = |group: &Range<usize>| {
                Some(joined.0.binary_search_by_key(&group.end, |it| it.end).ok()? + 1)
            };
            let ends: Vec<usize> = split.0.iter().map(end).collect::<Option<_>>()?;
            let sizes = zip(&joined.0, to).map(size).collect::<Option<_>>()?;
            Some(Regrouping::Expand(Reassociation::ending_at(ends), sizes))
        }
        _ => None,
    }
}

/// The groups that join `wide` into `narrow`, given coarser groups of both that are equally large.
fn within_groups(
    wide_groups: &Reassociation,
    wide: &[i64],
    narrow_groups: &Reassociation,
    narrow: &[i64],
) -> Option<Reassociation> {
    let mut ends = Vec::new();
    for (wide_group, narrow_group) in zip(&wide_groups.0, &narrow_groups.0) {
        let many = &wide[wide_group.clone()];
        let few = &narrow[narrow_group.clone()];
        let groups = Reassociation::between(&example(many, few)?, &example(few, many)?)?;
        ends.extend(groups.0.iter().map(|group| wide_group.start + group.end));
    }
    Some(Reassociation::ending_at(ends)).filter(|groups| groups.verify(wide, narrow).is_ok())
}

/// The shape with a number for its only dynamic size, such that it has as many elements as the
/// example of the other.
fn example(shape: &[i64], other: &[i64]) -> Option<Shape> {
    /// Any number but 1 would do, with which the dimension could fall into either of two groups.
    const FACTOR: i64 = 2;
    let mut known = other.iter().filter(|&&size| size != DYNAMIC);
    let number = known.try_fold(FACTOR, |product, &size| product.checked_mul(size))?;
    let sizes = shape.iter().map(|&size| if size == DYNAMIC { number } else { size });
    sizes_follow_from_count(shape).then(|| sizes.collect())
}
