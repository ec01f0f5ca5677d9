//! What the rules need to know about buffers and the ops that touch them.

use std::collections::HashSet;
use std::iter::{once, successors};

use ir_core::dialects::memref;
use ir_core::ir::{Definition, Effects, IsolatedOp, Op, TypeConstraint, Value};

pub(crate) const BUFFER: TypeConstraint =
    TypeConstraint::new("a memref", |ty| ty.as_memref().is_some());

/// How many ops or users a rule looks at, so that a long block does not take quadratic time.
const LOOK_AHEAD: usize = 64;

/// The same for the ops up to a buffer's last reader, among which are whole loop nests.
const MAX_OPS_BETWEEN: usize = 512;

/// The ops after this one in its block, up to and with the first that may write or free memory.
pub(crate) fn until_change(ir: &IsolatedOp, start: Op) -> impl Iterator<Item = Op> {
    let next = |&op: &Op| ir.next_op(op).filter(|_| !may_change(ir, op));
    successors(ir.next_op(start), next).take(LOOK_AHEAD)
}

fn may_change(ir: &IsolatedOp, op: Op) -> bool {
    let mut inside = ir.descendants(op);
    inside.nth(LOOK_AHEAD).is_some() || ir.effects(op).intersects(Effects::WRITE | Effects::FREE)
}

/// Whether every user of a buffer passes a test. It fails if there are too many to ask.
fn all_users(ir: &IsolatedOp, buffer: Value, test: impl Fn(Op) -> bool) -> bool {
    ir.users(buffer).enumerate().all(|(count, user)| count < LOOK_AHEAD && test(user))
}

/// The buffer that an op gives a view of.
fn viewed(ir: &IsolatedOp, op: Op) -> Option<Value> {
    let is_view = ir.is::<memref::Cast>(op)
        || ir.is::<memref::SubView>(op)
        || ir.is::<memref::ExpandShape>(op)
        || ir.is::<memref::CollapseShape>(op)
        || ir.is::<memref::Transpose>(op);
    is_view.then(|| ir.operand(op, 0))
}

/// Whether an op neither changes a buffer that it takes, nor lets another op reach it.
fn only_reads(ir: &IsolatedOp, op: Op, buffer: Value) -> bool {
    let mut effects = Effects::NONE;
    ir.for_each_effect(op, |effect, memory| {
        if memory.is_none_or(|memory| memory == buffer) {
            effects = effects | effect;
        }
    });
    ir.is::<memref::Dim>(op)
        || ir.is::<memref::Rank>(op)
        || (effects == Effects::READ && !ir.result_types(op).any(|ty| BUFFER.accepts(ty)))
}

/// The users of a buffer and of its views, if there are few and none can change it.
pub(crate) fn readers(ir: &IsolatedOp, buffer: Value) -> Option<Vec<Op>> {
    let mut readers = Vec::new();
    let mut pending = vec![buffer];
    while let Some(view) = pending.pop() {
        for user in ir.users(view) {
            if viewed(ir, user) == Some(view) {
                pending.push(ir.result(user, 0));
            } else {
                only_reads(ir, user, view).then_some(())?;
            }
            readers.push(user);
            (readers.len() <= LOOK_AHEAD).then_some(())?;
        }
    }
    Some(readers)
}

/// Whether one of two buffers is a local allocation that the other cannot be a view of.
fn are_apart(ir: &IsolatedOp, one: Value, other: Value) -> bool {
    let [one, other] = [one, other].map(|buffer| {
        let earlier = |&view: &Value| viewed(ir, ir.defining_op(view)?);
        successors(Some(buffer), earlier).take(LOOK_AHEAD).last().unwrap_or(buffer)
    });
    let is_local = |buffer| {
        let allocates = |op| ir.is::<memref::Alloc>(op) || ir.is::<memref::Alloca>(op);
        ir.defining_op(buffer).is_some_and(allocates)
    };
    let is_from_outside = |buffer| match ir.definition(buffer) {
        Definition::Result(op, _) => ir.is::<memref::GetGlobal>(op),
        Definition::Argument(block, _) => ir.entry_block(ir.region(ir.root(), 0)) == Some(block),
    };
    let excludes = |local, rest| is_local(local) && (is_local(rest) || is_from_outside(rest));
    one != other && (excludes(one, other) || excludes(other, one))
}

/// Whether a buffer keeps its elements from `start` until some ops later in its block are done.
pub(crate) fn lasts_for(ir: &IsolatedOp, buffer: Value, start: Op, readers: &[Op]) -> bool {
    let mut waiting: HashSet<Op> = readers.iter().copied().collect();
    let mut ops_left = MAX_OPS_BETWEEN;
    for outer in successors(Some(start), |&op| ir.next_op(op)) {
        for op in once(outer).chain(ir.descendants(outer)) {
            let mut is_changed = false;
            ir.for_each_effect(op, |effect, memory| {
                is_changed |= effect.intersects(Effects::WRITE | Effects::FREE)
                    && memory.is_none_or(|memory| !are_apart(ir, memory, buffer));
            });
            if is_changed || ops_left == 0 {
                return false;
            }
            ops_left -= 1;
            waiting.remove(&op);
        }
        if waiting.is_empty() {
            return true;
        }
    }
    false
}

/// The nearest ops before this one in its block.
pub(crate) fn earlier_ops(ir: &IsolatedOp, op: Op) -> impl Iterator<Item = Op> {
    successors(ir.previous_op(op), |&op| ir.previous_op(op)).take(LOOK_AHEAD)
}

/// Whether a buffer is allocated in an op's block, and nothing can reach it after that op.
pub(crate) fn is_last_use(ir: &IsolatedOp, buffer: Value, last: Op) -> bool {
    let alloc = ir.defined_by::<memref::Alloc>(buffer);
    let earlier: Vec<Op> = earlier_ops(ir, last).collect();
    let is_earlier = |user| once(user).chain(ir.ancestors(user)).any(|op| earlier.contains(&op));
    // An op that says what it does to the buffer, and gives no memref, keeps no alias of it.
    let lets_go = |user| {
        let mut is_declared = ir.is::<memref::Dim>(user);
        ir.for_each_effect(user, |_, memory| is_declared |= memory == Some(buffer));
        is_declared && !ir.result_types(user).any(|ty| BUFFER.accepts(ty))
    };
    alloc.is_some_and(|alloc| ir.block_of(alloc) == ir.block_of(last))
        && all_users(ir, buffer, |user| user == last || (is_earlier(user) && lets_go(user)))
}
