//! Giving an op other numbers of operands and results, with the attributes that count them.

use std::ops::Range;

use super::bridge::{Bridge, split};
use crate::diagnostic::Diagnostic;
use crate::ir::{
    Attribute, Builder, Dictionary, InsertPoint, IsolatedOp, List, Op, OpName, Type, Values,
};

const OPERAND_SEGMENTS: &str = "operandSegmentSizes";
const RESULT_SEGMENTS: &str = "resultSegmentSizes";

/// Converts the op's operands that `chosen` accepts by index. Gives how many values each became,
/// unless all stay.
pub(super) fn convert_operands(
    ir: &mut IsolatedOp,
    bridge: &mut Bridge,
    op: Op,
    chosen: impl Fn(usize) -> bool,
) -> Result<Option<List<usize>>, Diagnostic> {
    let types = ir.operand_types(op).enumerate().filter(|&(index, _)| chosen(index));
    if bridge.are_legal(types.map(|(_, ty)| ty)) {
        return Ok(None);
    }
    let mut operands = Values::new();
    let mut counts = List::new();
    for index in 0..ir.num_operands(op) {
        let value = ir.operand(op, index);
        let list = match chosen(index) {
            true => bridge.converted(ir, value, InsertPoint::Before(op))?,
            false => Values::from_slice(&[value]),
        };
        counts.push(list.len());
        operands.extend(list);
    }
    ir.set_operands(op, &operands);
    resize_segments(ir, op, OPERAND_SEGMENTS, &counts);
    Ok(Some(counts))
}

/// Converts the op's results in a range, unless all stay. Gives the op that takes its place, and
/// how many values each result became.
pub(super) fn convert_results(
    ir: &mut IsolatedOp,
    bridge: &mut Bridge,
    op: Op,
    range: Range<usize>,
) -> Result<Option<(Op, List<usize>)>, Diagnostic> {
    if bridge.are_legal(ir.result_types(op).take(range.end).skip(range.start)) {
        return Ok(None);
    }
    let mut lists = Vec::new();
    for (index, ty) in ir.result_types(op).enumerate() {
        lists.push(if range.contains(&index) {
            bridge.types(ty)?
        } else {
            List::from_slice(&[ty])
        });
    }
    let name = ir.name(op);
    let types: List<Type> = lists.iter().flatten().copied().collect();
    let new = recreate(&mut Builder::before(ir, op), op, name, &types);
    let counts: List<usize> = lists.iter().map(|list| list.len()).collect();
    resize_segments(ir, new, RESULT_SEGMENTS, &counts);
    bridge.replace_results(ir, op, &split(ir.results(new), counts.iter().copied()));
    ir.erase_op(op);
    Ok(Some((new, counts)))
}

/// Makes an op of this name and these result types, which takes all else from `op`, the body too.
pub(super) fn recreate(b: &mut Builder, op: Op, name: OpName, results: &[Type]) -> Op {
    let mut state = b.state(name);
    state.operands.extend(b.operands(op));
    state.results.extend_from_slice(results);
    state.successors.extend(b.successors(op));
    state.properties = b.properties(op);
    let old = b.name(op);
    // A default or a count of groups means nothing to an op that does not declare it.
    let is_implied = |key| b.attributes(op).get(key).is_none() || key == OPERAND_SEGMENTS;
    for (key, value) in old.with_defaults(b.attributes(op)).iter() {
        if name == old || name.declares_attribute(key.as_str()) || !is_implied(key.as_str()) {
            state.attributes.push((key, value));
        }
    }
    let (home, inside) = b.enter(op);
    for _ in 0..home.num_regions(inside) {
        state.regions.push(b.create_region());
    }
    let new = b.create(state);
    b.move_body(op, new);
    new
}

/// Updates the sizes of groups, whose items have each become `counts` items.
fn resize_segments(ir: &mut IsolatedOp, op: Op, key: &str, counts: &[usize]) {
    let Some(sizes) = ir.attribute(op, key).and_then(|it| it.as_dense_array(Type::I32)) else {
        return;
    };
    let mut counts = counts.iter();
    let resized = |&size: &i64| counts.by_ref().take(size as usize).sum::<usize>() as i64;
    ir.set_attribute(op, key, Attribute::dense_array(Type::I32, sizes.iter().map(resized)));
}

/// Updates `arg_attrs` or `res_attrs`: each part of an argument or result gets its attributes.
pub(super) fn spread_attributes(ir: &mut IsolatedOp, op: Op, key: &str, counts: &[usize]) {
    let Some(items) = ir.attribute(op, key).and_then(Attribute::as_array) else { return };
    let parts =
        items.iter().zip(counts).flat_map(|(&item, &count)| std::iter::repeat_n(item, count));
    let is_needed = parts.clone().any(|item| item.as_dictionary() != Some(Dictionary::EMPTY));
    ir.set_attribute(op, key, is_needed.then(|| Attribute::array(parts)));
}
