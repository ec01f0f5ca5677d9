//! Simplifying branches.
//!
//! Patterns also meet code that has just become unreachable, in which blocks may form cycles that
//! nothing enters.

use rustc_hash::FxHashSet;

use super::{Assert, Br, CondBr, Counts, Edge, Switch};
use crate::dialects::condition::{assume, negated};
use crate::dialects::{arith, ub};
use crate::ir::{
    Attribute, Block, Branch, Builder, Definition, InsertPoint, IsolatedOp, List, Op, Use, Value,
    Values,
};

pub(super) fn drop_true_assertion(assert: Assert, b: &mut Builder) -> Option<()> {
    b.constant_of(assert.condition(b))?.as_bool()?.then(|| b.erase_op(assert))
}

/// Joins the whole run of blocks that this branch is a link of. It works from the run's head, so
/// that each op moves once whichever link is seen first.
pub(super) fn merge_blocks(branch: Br, b: &mut Builder) -> Option<()> {
    let start = b.block_of(branch)?;
    sole_successor(b, start)?;
    let mut head = start;
    while let Some(earlier) = only_entrance(b, head).and_then(|edge| b.block_of(edge.op))
        && sole_successor(b, earlier).is_some()
    {
        if earlier == start {
            // Nothing enters this ring, and joining it could make a value depend on itself.
            ub::Unreachable::build(b);
            b.erase_op(branch);
            return Some(());
        }
        head = earlier;
    }
    while let Some((last, Edge { block, values })) = sole_successor(b, head) {
        b.erase_op(last);
        head = join(b, head, block, &values);
    }
    Some(())
}

/// Appends a block to one that has lost its terminator, and gives the result. If the first is the
/// lighter it moves instead, so that a run which grows upwards is not moved again and again.
fn join(ir: &mut IsolatedOp, first: Block, second: Block, values: &[Value]) -> Block {
    let region = ir.parent_region(first).expect("a block with a successor is in a region");
    if ir.entry_block(region) == Some(first) || !is_lighter(ir, first, second) {
        ir.inline_block(second, InsertPoint::End(first), values);
        return first;
    }
    for (index, &value) in values.iter().enumerate() {
        ir.replace_uses(ir.argument(second, index), value);
    }
    ir.erase_arguments(second, |_| true);
    ir.insert_block(second, region, Some(first));
    // Edges are listed latest first, and this keeps their order.
    for Use { op, index } in ir.incoming_edges(first).collect::<List<_>>().into_iter().rev() {
        ir.set_successor(op, index, second);
    }
    let arguments: Values = ir.arguments(first).collect();
    let copy = |old| ir.add_argument(second, ir.type_of(old), ir.value_location(old));
    let copies: Values = arguments.into_iter().map(copy).collect();
    ir.inline_block(first, InsertPoint::Start(second), &copies);
    second
}

/// Whether moving `first` touches fewer things than `second` has ops. It counts no further than that.
fn is_lighter(ir: &IsolatedOp, first: Block, second: Block) -> bool {
    let arguments = ir.arguments(first).flat_map(|it| ir.uses(it).map(drop).chain([()]));
    let things = ir.ops(first).map(drop).chain(ir.incoming_edges(first).map(drop)).chain(arguments);
    things.zip(ir.ops(second)).all(|((), op)| ir.next_op(op).is_some())
}

/// The block's terminator and the edge that it always takes, if no other leads to that place.
fn sole_successor(ir: &IsolatedOp, block: Block) -> Option<(Op, Edge)> {
    let last = ir.last_op(block)?;
    let edge = certain_edge(ir, last)?;
    only_entrance(ir, edge.block)?;
    let feeds_itself = edge.values.iter().any(|&v| ir.defining_block(v) == Some(edge.block));
    (edge.block != block && !feeds_itself).then_some((last, edge))
}

fn only_entrance(ir: &IsolatedOp, block: Block) -> Option<Use> {
    let mut edges = ir.incoming_edges(block);
    edges.next().filter(|_| edges.next().is_none())
}

/// The edge that a branch of this dialect is known to take.
fn certain_edge(ir: &IsolatedOp, op: Op) -> Option<Edge> {
    let flag = || [ir.constant_of(ir.operand(op, 0))];
    let taken = match (ir.cast::<CondBr>(op), ir.cast::<Switch>(op)) {
        (Some(branch), _) => branch.taken_successor(ir, &flag())?,
        (_, Some(switch)) => switch.taken_successor(ir, &flag())?,
        _ => return Some(ir.cast::<Br>(op)?.edge(ir)),
    };
    edge_of(ir, op, taken)
}

fn edge_of(ir: &IsolatedOp, op: Op, index: usize) -> Option<Edge> {
    let passed = ir.interface::<dyn Branch>(op)?.successor_operands(ir, index);
    Some(Edge {
        block: ir.successor(op, index),
        values: passed.map(|i| ir.operand(op, i)).collect(),
    })
}

fn replace_with_jump(b: &mut Builder, op: impl Into<Op>, edge: &Edge) {
    Br::build(b, edge.block, &edge.values);
    b.erase_op(op);
}

pub(super) fn take_known_edge(op: Op, b: &mut Builder) -> Option<()> {
    certain_edge(b, op).map(|edge| replace_with_jump(b, op, &edge))
}

/// Leads each edge past the blocks that only jump on.
pub(super) fn skip_empty_blocks(op: Op, b: &mut Builder) -> Option<()> {
    let before = b.local_revision();
    for index in 0..b.num_successors(op) {
        if forwarder(b, b.successor(op, index)).is_some()
            && let Some(mut edge) = edge_of(b, op, index)
            && lead_past(b, &mut edge)
        {
            set_edge(b, op, index, &edge);
        }
    }
    (b.local_revision() != before).then_some(())
}

/// The same with one new op, since changing one edge of a switch rewrites the operands of all.
pub(super) fn skip_empty_cases(switch: Switch, b: &mut Builder) -> Option<()> {
    b.successors(switch.op()).find_map(|block| forwarder(b, block))?;
    let before = b.local_revision();
    let flag = switch.flag(b);
    let mut default = switch.default(b);
    let mut cases = switch.cases(b).collect::<Vec<_>>();
    let edges = cases.iter_mut().map(|(_, edge)| edge).chain([&mut default]);
    if edges.fold(false, |moved, edge| lead_past(b, edge) | moved) {
        Switch::with_cases(b, flag, &default, &cases);
        b.erase_op(switch);
    }
    (b.local_revision() != before).then_some(())
}

/// Gives whether the edge moved. The jumps on its way are shortened too, so that no other edge has
/// to follow them again, and a cycle of them becomes one block that jumps to itself.
fn lead_past(ir: &mut IsolatedOp, edge: &mut Edge) -> bool {
    let mut jumps = Vec::<Br>::new();
    let mut seen = FxHashSet::default();
    let mut end = edge.block;
    while let Some(jump) = forwarder(ir, end).filter(|_| seen.insert(end)) {
        jumps.push(jump);
        end = jump.destination(ir);
    }
    for jump in jumps.into_iter().rev() {
        let mut edge = jump.edge(ir);
        if edge.block != end && hop(ir, &mut edge) {
            set_edge(ir, jump.op(), 0, &edge);
        }
    }
    edge.block != end && hop(ir, edge)
}

/// Leads an edge past one block, if that only jumps on.
fn hop(ir: &IsolatedOp, edge: &mut Edge) -> bool {
    let Some(mut next) = forwarder(ir, edge.block).map(|jump| jump.edge(ir)) else { return false };
    for value in &mut next.values {
        if let Definition::Argument(home, index) = ir.definition(*value)
            && home == edge.block
        {
            *value = edge.values[index];
        }
    }
    *edge = next;
    true
}

fn set_edge(ir: &mut IsolatedOp, op: Op, index: usize, edge: &Edge) {
    if let Some(branch) = ir.interface::<dyn Branch>(op) {
        branch.set_successor_operands(ir, index, &edge.values);
        ir.set_successor(op, index, edge.block);
    }
}

/// The jump to elsewhere that is all that the block does with its arguments.
fn forwarder(ir: &IsolatedOp, block: Block) -> Option<Br> {
    let jump = ir.cast::<Br>(ir.first_op(block)?).filter(|jump| jump.destination(ir) != block)?;
    // The attributes of a jump, such as a loop's hints, would be lost.
    let mut users = ir.arguments(block).flat_map(|argument| ir.users(argument));
    (ir.attributes(jump).is_empty() && users.all(|user| user == jump.op())).then_some(jump)
}

/// `cond_br %c, ^a(%x), ^a(%y)` is `br ^a(select %c, %x, %y)`.
pub(super) fn merge_equal_destinations(branch: CondBr, b: &mut Builder) -> Option<()> {
    let block = Some(branch.true_destination(b)).filter(|&to| to == branch.false_destination(b))?;
    let condition = branch.condition(b);
    let yes = branch.true_operands(b);
    let no = branch.false_operands(b);
    // Where other edges keep the arguments alive, selects would only add to the code.
    if yes != no && b.incoming_edges(block).nth(2).is_some() {
        return None;
    }
    let choose = |(yes, no)| match yes == no {
        true => yes,
        false => arith::Select::build(b, condition, yes, no).result(b),
    };
    let values: Values = yes.into_iter().zip(no).map(choose).collect();
    replace_with_jump(b, branch, &Edge { block, values });
    Some(())
}

pub(super) fn avoid_unreachable(branch: CondBr, b: &mut Builder) -> Option<()> {
    let is_dead_end = |block| b.first_op(block).is_some_and(|op| b.is::<ub::Unreachable>(op));
    let edge = edge_of(b, branch.op(), 1 - b.successors(branch.op()).position(is_dead_end)?)?;
    replace_with_jump(b, branch, &edge);
    Some(())
}

pub(super) fn swap_negated_edges(branch: CondBr, b: &mut Builder) -> Option<()> {
    let condition = negated(b, branch.condition(b))?;
    let no = edge_of(b, branch.op(), 0)?;
    let yes = edge_of(b, branch.op(), 1)?;
    branch.set_condition(b, condition);
    set_edge(b, branch.op(), 0, &yes);
    set_edge(b, branch.op(), 1, &no);
    if let Some(&[no, yes]) = branch.branch_weights(b).map(Counts::as_slice).as_deref() {
        branch.set_branch_weights(b, Some(Counts::from_iter([yes, no])));
    }
    Some(())
}

/// In a block that only one edge leads to, the condition is a constant.
pub(super) fn propagate_condition(branch: CondBr, b: &mut Builder) -> Option<()> {
    let condition = branch.condition(b);
    let mut changed = None;
    for (index, truth) in [true, false].into_iter().enumerate() {
        let block = b.successor(branch, index);
        if only_entrance(b, block).is_some() && b.block_of(branch) != Some(block) {
            changed = changed.or(assume(b, condition, truth, block));
        }
    }
    changed
}

/// Drops the cases that repeat a value, that do as the default does, or that an earlier switch on
/// the same flag has ruled out.
pub(super) fn drop_needless_cases(switch: Switch, b: &mut Builder) -> Option<()> {
    let flag = switch.flag(b);
    let default = switch.default(b);
    let mut decided = FxHashSet::default();
    if let Some((earlier, 0)) = earlier_switch(b, switch) {
        decided.extend(earlier.values(b));
    }
    let is_needed = |(value, edge): &(Attribute, Edge)| decided.insert(*value) && *edge != default;
    let cases: Vec<_> = switch.cases(b).filter(is_needed).collect();
    if cases.is_empty() {
        replace_with_jump(b, switch, &default);
        return Some(());
    }
    (cases.len() + 1 < b.num_successors(switch)).then(|| {
        Switch::with_cases(b, flag, &default, &cases);
        b.erase_op(switch);
    })
}

/// A switch that only a case of another on the same flag leads to knows that flag.
pub(super) fn follow_earlier_case(switch: Switch, b: &mut Builder) -> Option<()> {
    let (earlier, index) = earlier_switch(b, switch)?;
    let value = earlier.case_values(b)?.as_dense_elements()?.get(index.checked_sub(1)? as u64);
    let edge = edge_of(b, switch.op(), switch.taken_successor(b, &[value])?)?;
    replace_with_jump(b, switch, &edge);
    Some(())
}

fn earlier_switch(ir: &IsolatedOp, switch: Switch) -> Option<(Switch, usize)> {
    let Use { op, index } = only_entrance(ir, ir.block_of(switch)?)?;
    let earlier = ir.cast::<Switch>(op).filter(|&earlier| earlier != switch)?;
    (earlier.flag(ir) == switch.flag(ir)).then_some((earlier, index))
}
