//! What the patterns of branches and of structured control flow both ask about conditions.

use super::arith;
use crate::ir::{Attribute, Block, Builder, IsolatedOp, List, Op, Type, Use, Value};

/// The `x` of a condition that is `not x`.
pub(super) fn negated(ir: &IsolatedOp, condition: Value) -> Option<Value> {
    let xor = ir.defined_by::<arith::XOrI>(condition)?;
    let inner = ir.constant_of(xor.rhs(ir))?.as_bool()?.then(|| xor.lhs(ir))?;
    // Negations in a row are for `arith` to fold; in unreachable code they may form a cycle.
    let twice = ir.defined_by::<arith::XOrI>(inner).and_then(|xor| ir.constant_of(xor.rhs(ir)));
    twice.is_none().then_some(inner)
}

/// Replaces a condition with a constant inside a block. Gives `None` if nothing changed.
pub(super) fn assume(b: &mut Builder, condition: Value, truth: bool, block: Block) -> Option<()> {
    if b.has_one_use(condition) || b.constant_of(condition).is_some() {
        return None;
    }
    let uses = Some(uses_within(b, condition, block)).filter(|uses| !uses.is_empty())?;
    let constant = b.constant(Attribute::bool(truth), Type::I1)?;
    uses.into_iter().for_each(|usage| b.replace_use(usage, constant));
    Some(())
}

/// If the value has many uses, each of which may ask in its turn, only those near the block's start.
fn uses_within(ir: &IsolatedOp, value: Value, block: Block) -> List<Use> {
    const MANY: usize = 64;
    if ir.uses(value).nth(MANY).is_none() {
        return ir.uses(value).filter(|usage| holder(ir, block, usage.op).is_some()).collect();
    }
    let ops = ir.ops(block).flat_map(|op| std::iter::once(op).chain(ir.descendants(op)));
    let uses =
        ops.take(MANY).flat_map(|op| (0..ir.num_operands(op)).map(move |index| Use { op, index }));
    uses.filter(|usage| ir.operand(usage.op, usage.index) == value).collect()
}

/// The op directly in the block that is, or holds, this op.
pub(super) fn holder(ir: &IsolatedOp, block: Block, op: Op) -> Option<Op> {
    std::iter::once(op).chain(ir.ancestors(op)).find(|&op| ir.block_of(op) == Some(block))
}
