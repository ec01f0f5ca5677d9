//! Taking operands, results and their attributes away from any op.

use ir_core::ir::{List, Values};
use ir_core::prelude::*;

const SEGMENTS: &str = "operandSegmentSizes";

/// The items that are not marked as dead.
pub(crate) fn spare<T>(
    items: impl IntoIterator<Item = T>,
    dead: &[bool],
) -> impl Iterator<Item = T> {
    items.into_iter().zip(dead).filter(|&(_, &is_dead)| !is_dead).map(|(item, _)| item)
}

/// Erases the marked operands, and keeps the sizes of the operand groups right.
pub(crate) fn erase_operands(ir: &mut IsolatedOp, op: Op, dead: &[bool]) {
    let kept: Values = spare(ir.operands(op), dead).collect();
    ir.set_operands(op, &kept);
    if ir.name(op).declares_attribute(SEGMENTS)
        && let Some(sizes) = ir.attribute(op, SEGMENTS).and_then(|it| it.as_dense_array(Type::I32))
    {
        let mut flags = dead.iter();
        let left =
            |&size: &i64| flags.by_ref().take(size as usize).filter(|&&it| !it).count() as i64;
        ir.set_attribute(op, SEGMENTS, Attribute::dense_array(Type::I32, sizes.iter().map(left)));
    }
}

/// Erases the marked items of an array attribute, such as `arg_attrs`, if the op has it.
pub(crate) fn erase_items(ir: &mut IsolatedOp, op: Op, name: &str, dead: &[bool]) {
    let items = ir.attribute(op, name).and_then(Attribute::as_array);
    if let Some(items) = items.filter(|items| items.len() == dead.len() && dead.contains(&true)) {
        let kept: Vec<Attribute> = spare(items.iter().copied(), dead).collect();
        let is_blank = |item: &Attribute| item.as_dictionary().is_some_and(|it| it.is_empty());
        let array = (!kept.iter().all(is_blank)).then(|| Attribute::array(kept));
        ir.set_attribute(op, name, array);
    }
}

/// Replaces an op with one that lacks the marked results, which have no uses.
pub(crate) fn erase_results(ir: &mut IsolatedOp, op: Op, dead: &[bool]) -> Op {
    let mut b = Builder::before(ir, op);
    let kept: List<Value> = spare(b.results(op), dead).collect();
    let mut state = b.state(b.name(op));
    state.operands.extend(b.operands(op));
    state.attributes.extend(b.attributes(op).iter());
    state.results.extend(kept.iter().map(|&result| b.type_of(result)));
    for index in 0..b.num_regions(op) {
        let old = b.region(op, index);
        let new = b.create_region();
        b.move_blocks(old, new, None);
        state.regions.push(new);
    }
    let smaller = b.create(state);
    kept.into_iter().zip(b.results(smaller)).for_each(|(old, new)| b.replace_uses(old, new));
    b.erase_op(op);
    smaller
}
