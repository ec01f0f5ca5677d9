//! The blocks and branches that stand for each sequential op.

use ir_core::dialects::arith::IntPredicate;
use ir_core::ir::{AttributeKind, OpaquePiece, Values};
use ir_core::prelude::*;

use super::overflow::may_overflow;

pub(super) fn lower_if(ir: &mut IsolatedOp, op: scf::If) {
    let mut join = ir.split_block(InsertPoint::After(op.op()));
    if ir.num_results(op) > 0 {
        let rest = join;
        join = ir.split_block(InsertPoint::After(op.op()));
        cf::Br::build(&mut at_end(ir, join, op), rest, &[]);
        take_results(ir, op.op(), join);
    }
    let arms = [op.then_region(ir), op.else_region(ir)];
    let [yes, no] = arms.map(|arm| lower_arm(ir, op.op(), arm, join));
    let condition = op.condition(ir);
    cf::CondBr::build(&mut Builder::before(ir, op), condition, yes, &[], no, &[]);
    ir.erase_op(op);
}

pub(super) fn lower_index_switch(ir: &mut IsolatedOp, op: scf::IndexSwitch) {
    let join = ir.split_block(InsertPoint::After(op.op()));
    take_results(ir, op.op(), join);
    let arms = op.cases(ir).into_iter().zip(op.case_regions(ir));
    let edge = |ir: &mut IsolatedOp, arm| cf::Edge::from(lower_arm(ir, op.op(), arm, join));
    let cases: Vec<_> =
        arms.map(|(case, arm)| (Attribute::integer(Type::I64, case), edge(ir, arm))).collect();
    let index = op.index(ir);
    let default = op.default_region(ir);
    let default = edge(ir, default);
    let b = &mut Builder::before(ir, op);
    // All 64 bits: with fewer, an index could be taken for a case that it does not equal.
    let flag = arith::IndexCast::build(b, index, Type::I64).output(b);
    cf::Switch::with_cases(b, flag, &default, &cases);
    b.erase_op(op);
}

/// The head takes the loop's arguments and tests the count, and the body steps it.
pub(super) fn lower_for(ir: &mut IsolatedOp, op: scf::For) {
    let rest = ir.split_block(InsertPoint::After(op.op()));
    let count = op.induction_variable(ir);
    let carried = op.carried(ir);
    let end = end_of(ir, op.region(ir));
    let head = hoist(ir, op.region(ir), rest);
    let body = ir.split_block(InsertPoint::Start(head));
    let lower = op.lower_bound(ir);
    let upper = op.upper_bound(ir);
    let mut step = op.step(ir);
    let less = if op.unsigned(ir) { IntPredicate::Ult } else { IntPredicate::Slt };

    let b = &mut at_end(ir, body, op);
    if may_overflow(b, op) {
        // The count is below the bound, so their distance is exact as an unsigned number.
        let distance = arith::SubI::build(b, upper, count).result(b);
        step = arith::MinUI::build(b, step, distance).result(b);
    }
    let next = arith::AddI::build(b, count, step).result(b);
    let values: Values = [next].into_iter().chain(b.operands(end)).collect();
    let back = cf::Br::build(b, head, &values);
    b.erase_op(end);
    keep_hints(b, op.op(), back.op());

    b.move_to(InsertPoint::End(head));
    let more = arith::CmpI::build(b, less, count, upper).result(b);
    cf::CondBr::build(b, more, body, &[], rest, &[]);

    b.move_to(InsertPoint::Before(op.op()));
    let values: Values = [lower].into_iter().chain(op.inits(b)).collect();
    cf::Br::build(b, head, &values);
    b.replace_op(op, &carried);
}

pub(super) fn lower_while(ir: &mut IsolatedOp, op: scf::While) {
    let rest = ir.split_block(InsertPoint::After(op.op()));
    let test = op.condition(ir);
    let end = end_of(ir, op.after(ir));
    let inits = op.inits(ir);
    let condition = test.condition(ir);
    let passed = test.operands(ir);
    let before = hoist(ir, op.before(ir), rest);
    // An `after` region that only hands its arguments back needs no block.
    let only_forwards = ir.previous_op(end).is_none()
        && ir.block_of(end).is_some_and(|after| ir.arguments(after).eq(ir.operands(end)));
    let again = if only_forwards { before } else { hoist(ir, op.after(ir), rest) };
    let branch =
        cf::CondBr::build(&mut Builder::before(ir, test), condition, again, &passed, rest, &[]);
    ir.erase_op(test);
    let back = if only_forwards { branch.op() } else { jump(ir, end, before, end) };
    keep_hints(ir, op.op(), back);
    let b = &mut Builder::before(ir, op);
    cf::Br::build(b, before, &inits);
    b.replace_op(op, &passed);
}

/// Gives the block that an arm starts with, which for an empty one is the join.
fn lower_arm(ir: &mut IsolatedOp, op: Op, arm: Region, join: Block) -> Block {
    if ir.entry_block(arm).is_none() {
        return join;
    }
    jump(ir, end_of(ir, arm), join, op);
    hoist(ir, arm, join)
}

/// Moves a region's one block before another block.
fn hoist(ir: &mut IsolatedOp, region: Region, next: Block) -> Block {
    let block = ir.entry_block(region).expect("a valid op's region has a block");
    ir.insert_block(block, ir.parent_region(next).expect("a block is in a region"), Some(next));
    block
}

pub(super) fn end_of(ir: &IsolatedOp, region: Region) -> Op {
    ir.entry_block(region).and_then(|block| ir.last_op(block)).expect("a valid region has an end")
}

/// Replaces a yield with a branch, which gets the location of `model`.
fn jump(ir: &mut IsolatedOp, end: Op, to: Block, model: Op) -> Op {
    let (values, location): (Values, _) = (ir.operands(end).collect(), ir.location(model));
    let b = &mut Builder::before(ir, end);
    b.use_location(location);
    let branch = cf::Br::build(b, to, &values);
    b.erase_op(end);
    branch.op()
}

/// A builder at the end of a block, with the location of an op.
fn at_end(ir: &mut IsolatedOp, block: Block, model: impl Into<Op>) -> Builder<'_> {
    let mut b = Builder::before(ir, model);
    b.move_to(InsertPoint::End(block));
    b
}

/// Gives the block an argument in place of each of the op's results.
fn take_results(ir: &mut IsolatedOp, op: Op, block: Block) {
    for result in ir.results(op) {
        let argument = ir.add_argument(block, ir.type_of(result), ir.location(op));
        ir.replace_uses(result, argument);
    }
}

/// Copies a loop's attributes of the `llvm` dialect, which LLVM looks for on the back edge.
pub(super) fn keep_hints(ir: &mut IsolatedOp, from: Op, to: Op) {
    for (key, value) in ir.attributes(from).iter() {
        if let AttributeKind::Opaque(opaque, _) = value.kind()
            && let Some(OpaquePiece::Text(text)) = opaque.pieces.first()
            && text.as_str().trim_start_matches('#').starts_with("llvm.")
        {
            ir.set_attribute(to, key.as_str(), value);
        }
    }
}
