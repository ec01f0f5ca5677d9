//! Simplifying structured control flow: a module for each family of ops, and the edits they share.

mod carried;
pub(super) mod choice;
pub(super) mod combine;
pub(super) mod counted;
pub(super) mod nest;
pub(super) mod repeat;

use rustc_hash::FxHashMap;

use crate::dialects::unwrap::{inline, replace};
use crate::ir::{Block, Builder, IsolatedOp, List, Op, Type, Value, Values};

/// For each item of a list, whether it is to go.
type Doomed = List<bool>;

/// Gives `None` if there was no use to replace.
fn forward(ir: &mut IsolatedOp, old: Value, new: Value) -> Option<()> {
    (old != new && ir.is_used(old)).then(|| ir.replace_uses(old, new))
}

/// Whether a value that an op's region can see is defined outside that op.
fn is_outside(ir: &IsolatedOp, value: Value, op: impl Into<Op>) -> bool {
    ir.defining_block(value).and_then(|block| ir.block_owner(block)) != Some(op.into())
}

/// Whether a block has only its terminator.
fn is_bare(ir: &IsolatedOp, block: Block) -> bool {
    ir.first_op(block) == ir.last_op(block)
}

/// Each position whose key an earlier one has, with the first of those.
fn repeats<K: std::hash::Hash + Eq>(keys: impl ExactSizeIterator<Item = K>) -> Vec<(usize, usize)> {
    if keys.len() < 2 {
        return Vec::new();
    }
    let mut firsts = FxHashMap::default();
    let pairs = keys.enumerate().map(|(index, key)| (index, *firsts.entry(key).or_insert(index)));
    pairs.filter(|(index, first)| index != first).collect()
}

/// The items that are not doomed. The list of those starts after `skip` items.
fn spare(items: impl Iterator<Item = Value>, skip: usize, doomed: &[bool]) -> Values {
    items.enumerate().filter(|&(i, _)| i < skip || !doomed[i - skip]).map(|(_, v)| v).collect()
}

fn drop_operands(ir: &mut IsolatedOp, op: Op, skip: usize, doomed: &[bool]) {
    let kept = spare(ir.operands(op), skip, doomed);
    ir.set_operands(op, &kept);
}

/// Replaces the op that the builder stands before with one that lacks some unused results.
fn drop_results(b: &mut Builder, op: Op, doomed: &[bool]) {
    let kept = spare(b.results(op), 0, doomed);
    let types: List<Type> = kept.iter().map(|&result| b.type_of(result)).collect();
    rebuild(b, op, &kept, &types);
}

/// Replaces it with one whose results have these types, and of which the first stand for `kept`.
fn rebuild(b: &mut Builder, op: Op, kept: &[Value], types: &[Type]) {
    let mut state = b.state(b.name(op));
    state.operands.extend(b.operands(op));
    state.attributes.extend(b.attributes(op).iter());
    state.results.extend_from_slice(types);
    for index in 0..b.num_regions(op) {
        let old = b.region(op, index);
        let new = b.create_region();
        b.move_blocks(old, new, None);
        state.regions.push(new);
    }
    let new = b.create(state);
    kept.iter().zip(b.results(new)).for_each(|(&old, new)| b.replace_uses(old, new));
    b.erase_op(op);
}
