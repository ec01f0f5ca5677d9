//! Patterns for the tensors that `scf.for` carries and `scf.forall` shares.

use ir_core::dialects::scf::{For, Forall};
use ir_core::ir::{Definition, List};
use ir_core::prelude::*;

use crate::query::{DestinationStyle, same_shape};
use crate::types::shape_of;
use crate::{
    Cast, Dim, InsertSlice, LOOK_BACK, ParallelInsertSlice, before_forgetful_cast, cast_to,
    refine_result,
};

fn terminator(ir: &IsolatedOp, body: Block) -> Op {
    ir.last_op(body).expect("a valid block has a terminator")
}

/// What the result of a loop with this index starts as, without listing all the others.
fn start_of(ir: &IsolatedOp, op: Op, result: usize) -> Value {
    ir.operand(op, ir.num_operands(op) - ir.num_results(op) + result)
}

#[ir_core::attach]
impl DestinationStyle for Forall {
    fn destination(&self, ir: &IsolatedOp, result: usize) -> Option<Value> {
        (result < ir.num_results(*self)).then(|| start_of(ir, self.op(), result))
    }
}

/// Whether each iteration yields a tensor of the shape that it was given.
fn keeps_shape(ir: &IsolatedOp, op: For, index: usize) -> bool {
    let mut steps_left = LOOK_BACK;
    trace_shape(ir, op, index, &mut steps_left).is_some()
}

/// Follows a yielded tensor back to the body's argument, also through inner loops.
fn trace_shape(ir: &IsolatedOp, op: For, index: usize, steps_left: &mut usize) -> Option<()> {
    let body = op.body(ir);
    let mut tensor = ir.operand(terminator(ir, body), index);
    while tensor != ir.argument(body, index + 1) {
        *steps_left = steps_left.checked_sub(1)?;
        let Definition::Result(maker, result) = ir.definition(tensor) else { return None };
        tensor = match ir.cast::<For>(maker) {
            Some(inner) => {
                trace_shape(ir, inner, result, steps_left)?;
                start_of(ir, inner.op(), result)
            }
            None => same_shape(ir, tensor)?,
        };
    }
    Some(())
}

/// Gives an argument of a body a more exact type, and casts it back for its users. It stays the
/// destination of what a thread writes.
fn refine_argument(b: &mut Builder, body: Block, index: usize, ty: Type) {
    let argument = b.argument(body, index);
    let old = b.type_of(argument);
    let first = b.first_op(body).expect("a valid block has a terminator");
    b.set_type(argument, ty);
    let cast = Cast::build(&mut b.at(InsertPoint::Before(first)), argument, old);
    let dest = cast.dest(b);
    b.replace_uses_if(argument, dest, |ir, used| {
        let is_written = ir.is::<ParallelInsertSlice>(used.op) && used.index == 1;
        used.op != cast.op() && !is_written
    });
}

/// Carries a tensor without the cast that forgets its sizes, if the loop cannot change them.
#[ir_core::attach(prefix = "tensor")]
fn carry_static_tensors(op: For, b: &mut Builder) -> Option<()> {
    let body = op.body(b);
    let end = terminator(b, body);
    let old = op.inits(b);
    let mut inits = old.clone();
    for (index, init) in inits.iter_mut().enumerate() {
        let Some(source) = before_forgetful_cast(b, *init) else { continue };
        if !keeps_shape(b, op, index) {
            continue;
        }
        let ty = b.type_of(source);
        *init = source;
        refine_argument(b, body, index + 1, ty);
        let yielded = b.operand(end, index);
        let yielded = cast_to(&mut b.at(InsertPoint::Before(end)), yielded, ty);
        b.set_operand(end, index, yielded);
        refine_result(b, b.result(op, index), ty);
    }
    (inits != old).then(|| op.set_inits(b, &inits))
}

/// How many arguments of the body come before the shared tensors.
fn rank(ir: &IsolatedOp, op: Forall) -> usize {
    ir.num_arguments(op.body(ir)) - ir.num_results(op)
}

/// What a thread writes, each with the index of its output. `None` if another kind of op writes.
fn writes(ir: &IsolatedOp, op: Forall) -> Option<List<(ParallelInsertSlice, usize)>> {
    let with_output = |child| {
        let write = ir.cast::<ParallelInsertSlice>(child)?;
        let Definition::Argument(_, index) = ir.definition(write.dest(ir)) else { return None };
        Some((write, index.checked_sub(rank(ir, op))?))
    };
    ir.children(terminator(ir, op.body(ir))).map(with_output).collect()
}

/// Shares a tensor without the cast that forgets its sizes.
#[ir_core::attach(prefix = "tensor")]
fn share_static_tensors(op: Forall, b: &mut Builder) -> Option<()> {
    let old = op.outputs(b);
    let mut outputs = old.clone();
    outputs.iter_mut().for_each(|it| *it = before_forgetful_cast(b, *it).unwrap_or(*it));
    (outputs != old).then_some(())?;
    for (write, index) in writes(b, op)? {
        write.slice(b).verify_bounds(shape_of(b, outputs[index])).ok()?;
    }
    op.set_outputs(b, &outputs);
    let body = op.body(b);
    let rank = rank(b, op);
    for index in (0..old.len()).filter(|&index| outputs[index] != old[index]) {
        let ty = b.type_of(outputs[index]);
        refine_argument(b, body, rank + index, ty);
        refine_result(b, b.result(op, index), ty);
    }
    Some(())
}

/// No thread can count on seeing what another writes, so only the result shows it.
#[ir_core::attach(prefix = "tensor")]
fn drop_unread_writes(op: Forall, b: &mut Builder) -> Option<()> {
    let mut unread = writes(b, op)?;
    unread.retain(|&mut (_, index)| !b.is_used(b.result(op, index)));
    (!unread.is_empty()).then(|| unread.into_iter().for_each(|(write, _)| b.erase_op(write)))
}

/// A grid of no dimensions has one thread, whose writes are plain insertions.
#[ir_core::attach(prefix = "tensor")]
fn inline_single_thread(op: Forall, b: &mut Builder) -> Option<()> {
    (rank(b, op) == 0).then_some(())?;
    let mut tensors = op.outputs(b);
    tensors.iter().all(|&it| b.defining_op(it) != Some(op.op())).then_some(())?;
    let writes = writes(b, op)?;
    let body = op.body(b);
    let end = terminator(b, body);
    b.inline_block(body, InsertPoint::Before(op.op()), &tensors);
    for (write, index) in writes {
        let source = write.source(b);
        let slice = write.slice(b);
        tensors[index] = InsertSlice::of(b, source, tensors[index], slice).result(b);
    }
    b.erase_op(end);
    b.replace_op(op, &tensors);
    Some(())
}

/// Asks the tensor that a loop starts with, so that the size is the same in each iteration.
#[ir_core::attach(prefix = "tensor")]
fn dim_of_loop_argument(op: Dim, b: &mut Builder) -> Option<()> {
    let Definition::Argument(body, index) = b.definition(op.source(b)) else { return None };
    let owner = b.block_owner(body)?;
    let start = if let Some(grid) = b.cast::<Forall>(owner) {
        start_of(b, owner, index - rank(b, grid))
    } else {
        b.cast::<For>(owner).filter(|&it| keeps_shape(b, it, index - 1))?;
        start_of(b, owner, index - 1)
    };
    (b.defining_op(start) != Some(owner)).then(|| op.set_source(b, start))
}
