//! Patterns for the loop nests `parallel` and `forall`.

use super::{Doomed, drop_results, forward, inline, is_outside, replace, spare};
use crate::dialects::extent::{Extent, Extents};
use crate::dialects::scf::trips::{count, trip_count};
use crate::dialects::scf::{Forall, Parallel, block, terminator};
use crate::dialects::ub;
use crate::ir::{Builder, InsertPoint, IsolatedOp, Values};

/// Drops the dimensions that run once, and the whole nest if one never runs.
pub(crate) fn drop_short_dimensions(op: Parallel, b: &mut Builder) -> Option<()> {
    let (body, [lower, upper, steps]) = (op.body(b), op.bounds(b));
    let trips = (0..steps.len()).map(|i| trip_count(b, [lower[i], upper[i], steps[i]], false));
    let mut results = op.inits(b);
    // Poison stands in for a step that is not positive, with which a run is undefined.
    let is_stuck = |&step| b.constant_of(step) == Some(ub::poison());
    if trips.clone().any(|trips| trips == Some(0)) || steps.iter().any(is_stuck) {
        replace(b, op, &results);
        return Some(());
    }
    let doomed: Doomed = trips.map(|trips| trips == Some(1)).collect();
    doomed.iter().find(|&&doomed| doomed)?;
    if doomed.contains(&false) {
        for index in (0..doomed.len()).filter(|&index| doomed[index]) {
            let count = b.argument(body, index);
            b.replace_uses(count, lower[index]);
        }
        b.erase_arguments(body, |index| doomed[index]);
        set_bounds(b, op, [lower, upper, steps].map(|list| spare(list.into_iter(), 0, &doomed)));
        return Some(());
    }
    let reduce = terminator(b, op.region(b));
    let point = b.point();
    b.inline_block(body, point, &lower);
    for (index, result) in results.iter_mut().enumerate() {
        let reduction = block(b, b.region(reduce, index));
        let value = b.operand(reduce, index);
        *result = inline(b, reduction, &[*result, value])[0];
    }
    b.erase_op(reduce);
    replace(b, op, &results);
    Some(())
}

fn set_bounds(ir: &mut IsolatedOp, op: Parallel, [lower, upper, steps]: [Values; 3]) {
    op.set_lower_bounds(ir, &lower);
    op.set_upper_bounds(ir, &upper);
    op.set_steps(ir, &steps);
}

/// Makes one nest of two, if the outer holds only the inner and neither reduces.
pub(crate) fn merge_nests(outer: Parallel, b: &mut Builder) -> Option<()> {
    let body = outer.body(b);
    let inner = b.cast::<Parallel>(b.first_op(body)?)?;
    let independent = b.operands(inner.op()).all(|bound| is_outside(b, bound, outer));
    let reduces = b.num_results(outer) + b.num_results(inner) > 0;
    if b.next_op(inner) != b.last_op(body) || !independent || reduces {
        return None;
    }
    let mut bounds = outer.bounds(b);
    let inner_body = inner.body(b);
    bounds.iter_mut().zip(inner.bounds(b)).for_each(|(list, more)| list.extend(more));
    set_bounds(b, outer, bounds);
    let mut counts: Values = b.arguments(inner_body).collect();
    for count in &mut counts {
        let ty = b.type_of(*count);
        let location = b.value_location(*count);
        *count = b.add_argument(body, ty, location);
    }
    b.move_to(InsertPoint::Before(inner.op()));
    inline(b, inner_body, &counts);
    b.erase_op(inner);
    Some(())
}

pub(crate) fn make_bounds_static(op: Forall, b: &mut Builder) -> Option<()> {
    let lists = op.bound_lists(b);
    let resolved = lists.each_ref().map(|list| list.resolved(b, i64::MIN));
    (resolved != lists).then(|| set_bound_lists(b, op, resolved))
}

fn set_bound_lists(ir: &mut IsolatedOp, op: Forall, [lower, upper, steps]: [Extents; 3]) {
    op.set_static_lower_bounds(ir, lower.numbers);
    op.set_static_upper_bounds(ir, upper.numbers);
    op.set_static_steps(ir, steps.numbers);
    op.set_dynamic_lower_bounds(ir, &lower.values);
    op.set_dynamic_upper_bounds(ir, &upper.values);
    op.set_dynamic_steps(ir, &steps.values);
}

/// The same as for `parallel`, but dimensions that are mapped to processing units stay.
pub(crate) fn drop_short_grid_dimensions(op: Forall, b: &mut Builder) -> Option<()> {
    let body = op.body(b);
    let mut dimensions = op.dimensions(b);
    let outputs = op.outputs(b);
    let trips = |dimension: &[Extent; 3]| match *dimension {
        [Extent::Static(lower), Extent::Static(upper), Extent::Static(step)] => {
            count(i128::from(upper) - i128::from(lower), Some(step.into()))
        }
        [lower, upper, _] => (lower == upper).then_some(0),
    };
    let is_mapped = op.mapping(b).and_then(|units| units.as_array()?.first()).is_some();
    if !is_mapped && dimensions.iter().any(|dimension| trips(dimension) == Some(0)) {
        replace(b, op, &outputs);
        return Some(());
    }
    let doomed: Doomed = dimensions.iter().map(|dimension| trips(dimension) == Some(1)).collect();
    let mut changed = None;
    for (index, dimension) in dimensions.iter().enumerate() {
        let count = b.argument(body, index);
        if doomed[index] && b.is_used(count) {
            let lower = dimension[0].value(b);
            changed = forward(b, count, lower);
        }
    }
    if !is_mapped && doomed.contains(&true) {
        b.erase_arguments(body, |index| doomed.get(index) == Some(&true));
        dimensions.retain(|dimension| trips(dimension) != Some(1));
        set_bound_lists(
            b,
            op,
            [0, 1, 2].map(|list| dimensions.iter().map(|all| all[list]).collect()),
        );
        return Some(());
    }
    let writes = block(b, b.region(terminator(b, op.region(b)), 0));
    if dimensions.is_empty() && b.first_op(writes).is_none() {
        inline(b, body, &outputs);
        replace(b, op, &outputs);
        return Some(());
    }
    changed
}

/// A shared tensor that no thread writes to stays as it came.
pub(crate) fn drop_unwritten_outputs(op: Forall, b: &mut Builder) -> Option<()> {
    let body = op.body(b);
    let end = terminator(b, op.region(b));
    let outputs = op.outputs(b);
    let rank = b.num_arguments(body) - outputs.len();
    let is_written = |shared| b.users(shared).any(|user| b.ancestors(user).any(|op| op == end));
    let doomed: Doomed = b.arguments(body).skip(rank).map(|shared| !is_written(shared)).collect();
    doomed.iter().find(|&&doomed| doomed)?;
    for index in (0..outputs.len()).filter(|&index| doomed[index]) {
        for old in [b.argument(body, rank + index), b.result(op, index)] {
            b.replace_uses(old, outputs[index]);
        }
    }
    b.erase_arguments(body, |index| index >= rank && doomed[index - rank]);
    op.set_outputs(b, &spare(outputs.into_iter(), 0, &doomed));
    drop_results(b, op.op(), &doomed);
    Some(())
}
