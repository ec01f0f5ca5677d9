//! What the rules need to know about buffers and the ops that touch them.

use std::iter::{once, successors};

use ir_core::dialects::memref;
use ir_core::ir::{Effects, IsolatedOp, Op, TypeConstraint, Value};

pub(crate) const BUFFER: TypeConstraint =
    TypeConstraint::new("a memref", |ty| ty.as_memref().is_some());

/// How many ops or users a rule looks at, so that a long block does not take quadratic time.
const LOOK_AHEAD: usize = 64;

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
pub(crate) fn all_users(ir: &IsolatedOp, buffer: Value, test: impl Fn(Op) -> bool) -> bool {
    ir.users(buffer).enumerate().all(|(count, user)| count < LOOK_AHEAD && test(user))
}

/// Whether an op neither changes a buffer that it takes, nor lets another op reach it.
pub(crate) fn only_reads(ir: &IsolatedOp, op: Op, buffer: Value) -> bool {
    ir.is::<memref::Load>(op)
        || ir.is::<memref::Dim>(op)
        || ir.is::<memref::Rank>(op)
        || ir.is::<crate::ToTensor>(op)
        || ir.cast::<memref::Copy>(op).is_some_and(|copy| copy.target(ir) != buffer)
}

/// Whether a buffer is allocated in an op's block, and nothing can reach it after that op.
pub(crate) fn is_last_use(ir: &IsolatedOp, buffer: Value, last: Op) -> bool {
    let alloc = ir.defined_by::<memref::Alloc>(buffer);
    let earlier: Vec<Op> =
        successors(ir.previous_op(last), |&op| ir.previous_op(op)).take(LOOK_AHEAD).collect();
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
