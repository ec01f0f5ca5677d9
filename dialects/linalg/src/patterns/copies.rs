//! Ops that only move elements.

use ir_core::ir::{Definition, Shape, Values};
use ir_core::prelude::*;
use ir_tensor as tensor;

use super::shapes::is_plain;
use super::{passed_on, replace};
use crate::destination::shape_of;
use crate::dimensions::others;
use crate::{Broadcast, LoopNest, Transpose};

/// Drops an op that gives each element of an operand at its own index.
pub(crate) fn erase_identity(op: Op, b: &mut Builder) -> Option<()> {
    let body = b.entry_block(b.region(op, 0)).filter(|&it| b.first_op(it) == b.last_op(it))?;
    let nest = LoopNest::of(b, op)?;
    let map = *nest.maps.last().filter(|map| map.as_permutation().is_some())?;
    let origin = |(&value, (&output, &output_map))| match b.definition(value) {
        Definition::Argument(block, index)
            if block == body && nest.maps[index] == map && output_map == map =>
        {
            Some(nest.operands[index]).filter(|&source| can_stand_for(b, source, output))
        }
        _ => None,
    };
    let outputs = nest.outputs().iter().zip(&nest.maps[nest.num_inputs..]);
    let sources: Values = nest.yielded(b).iter().zip(outputs).map(origin).collect::<Option<_>>()?;
    if sources.iter().any(|&source| b.defining_op(source) == Some(op)) {
        return None;
    }
    let values: Values = b
        .results(op)
        .zip(sources)
        .map(|(result, source)| tensor::cast_to(b, source, b.type_of(result)))
        .collect();
    replace(b, op, &values)
}

/// A buffer is unchanged only if it is copied to itself.
fn can_stand_for(ir: &IsolatedOp, source: Value, output: Value) -> bool {
    let from = ir.type_of(source);
    let to = ir.type_of(output);
    let is_castable = || is_plain(from) && is_plain(to) && tensor::shapes_agree(from, to);
    source == output || (from.is_tensor() && (from == to || is_castable()))
}

/// Any other copy of a tensor stays, since it asks for a buffer of its own.
pub(crate) fn erase_self_copy(op: Op, b: &mut Builder) -> Option<()> {
    (b.operand(op, 0) == b.operand(op, 1)).then(|| erase_identity(op, b))?
}

pub(crate) fn transpose_once(op: Transpose, b: &mut Builder) -> Option<()> {
    let inner = b.defined_by::<Transpose>(passed_on(b, op)?).filter(|&inner| inner != op)?;
    let input = passed_on(b, inner)?;
    let first = inner.permutation(b);
    let both: Shape =
        op.permutation(b).iter().map(|&dimension| first[dimension as usize]).collect();
    op.set_input(b, input);
    op.set_permutation(b, both);
    Some(())
}

pub(crate) fn broadcast_once(op: Broadcast, b: &mut Builder) -> Option<()> {
    let inner = b.defined_by::<Broadcast>(passed_on(b, op)?).filter(|&inner| inner != op)?;
    let input = passed_on(b, inner)?;
    let mut added = op.dimensions(b);
    let kept: Vec<usize> = others(shape_of(b, op.init(b)).len(), &added).collect();
    added.extend(inner.dimensions(b).iter().map(|&dimension| kept[dimension as usize] as i64));
    added.sort_unstable();
    op.set_input(b, input);
    op.set_dimensions(b, added);
    Some(())
}

/// Moving only the dimensions that a broadcast adds is another broadcast.
pub(crate) fn transpose_of_broadcast(op: Transpose, b: &mut Builder) -> Option<()> {
    let inner = b.defined_by::<Broadcast>(passed_on(b, op)?)?;
    let input = passed_on(b, inner)?;
    let added = inner.dimensions(b);
    let order = op.permutation(b);
    order.iter().filter(|dimension| !added.contains(dimension)).is_sorted().then_some(())?;
    let moved: Shape =
        (0..).zip(&order).filter(|(_, old)| added.contains(old)).map(|(new, _)| new).collect();
    let init = op.init(b);
    let new = Broadcast::build(b, input, init, &moved);
    b.replace_with(op, new);
    Some(())
}
