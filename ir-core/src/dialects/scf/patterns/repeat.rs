//! Patterns for `while`.

use super::carried::{Lap, erase_dead_slots};
use super::{
    drop_operands, drop_results, forward, inline, is_bare, is_outside, rebuild, repeats, replace,
};
use crate::dialects::arith::CmpI;
use crate::dialects::condition::holder;
use crate::dialects::scf::{If, While, block, terminator};
use crate::ir::{
    Attribute, Builder, Definition, Folded, InsertPoint, IsolatedOp, List, Op, Type, Value, Values,
};

/// A loop whose first test fails is its `before` region.
pub(crate) fn inline_failing_test(op: While, b: &mut Builder) -> Option<()> {
    const DEPTH: u32 = 3;
    if at_first_test(b, op, op.condition(b).condition(b), DEPTH)?.as_bool()? {
        return None;
    }
    let before = block(b, op.before(b));
    let inits = op.inits(b);
    let values = inline(b, before, &inits);
    replace(b, op, &values[1..]);
    Some(())
}

/// The constant that a value is when `before` first runs, looking through at most `depth` ops.
fn at_first_test(ir: &IsolatedOp, op: While, value: Value, depth: u32) -> Option<Attribute> {
    /// The work is this number to the power of the depth.
    const MOST_OPERANDS: usize = 8;
    if is_outside(ir, value, op) {
        return ir.constant_of(value);
    }
    let (source, index) = match ir.definition(value) {
        Definition::Argument(_, index) => return ir.constant_of(ir.operand(op, index)),
        Definition::Result(source, index) => (source, index),
    };
    let depth = depth.checked_sub(1).filter(|_| ir.num_operands(source) <= MOST_OPERANDS)?;
    let known = ir.operands(source).map(|operand| at_first_test(ir, op, operand, depth).map(Some));
    match ir.fold(source, &known.collect::<Option<List<_>>>()?)?[index] {
        Folded::Constant(constant) => Some(constant),
        Folded::Value(_) => None,
    }
}

/// Replaces the values that never change around the loop, or that always equal others.
pub(crate) fn forward_carried_values(op: While, b: &mut Builder) -> Option<()> {
    let before = block(b, op.before(b));
    let after = block(b, op.after(b));
    let test = op.condition(b);
    let end = terminator(b, op.after(b));
    let mut changed = None;
    let mut pending: List<usize> = (0..b.num_operands(op)).rev().collect();
    while let Some(index) = pending.pop() {
        let init = b.operand(op, index);
        let argument = b.argument(before, index);
        let next = match b.definition(b.operand(end, index)) {
            Definition::Argument(home, position) if home == after => b.operand(test, position + 1),
            _ => b.operand(end, index),
        };
        if next == init || next == argument {
            // Those that take this value over may now turn out not to change either.
            let passed = b.uses(argument).filter(|usage| usage.op == test.op() && usage.index > 0);
            let takers = passed.flat_map(|usage| b.uses(b.argument(after, usage.index - 1)));
            pending.extend(takers.filter(|usage| usage.op == end).map(|usage| usage.index));
            changed = changed.or(forward(b, argument, init));
        }
    }
    for (index, first) in repeats(b.operands(op.op()).zip(b.operands(end))) {
        let old = b.argument(before, index);
        let new = b.argument(before, first);
        changed = changed.or(forward(b, old, new));
    }
    let (passed, takers) =
        (test.operands(b), |b: &Builder, i| [b.argument(after, i), b.result(op, i)]);
    for (index, &value) in passed.iter().enumerate() {
        if is_outside(b, value, op) {
            for taker in takers(b, index) {
                changed = changed.or(forward(b, taker, value));
            }
        }
    }
    for (index, first) in repeats(passed.iter()) {
        for (old, new) in takers(b, index).into_iter().zip(takers(b, first)) {
            changed = changed.or(forward(b, old, new));
        }
    }
    changed
}

pub(crate) fn drop_dead_carried_values(op: While, b: &mut Builder) -> Option<()> {
    let before = Lap { block: block(b, op.before(b)), skip: (0, 1), exits: true };
    let after = Lap { block: block(b, op.after(b)), skip: (0, 0), exits: false };
    let [results, inits] = erase_dead_slots(b, op.op(), [before, after])?;
    drop_operands(b, op.op(), 0, &inits);
    drop_results(b, op.op(), &results);
    Some(())
}

/// The condition holds in `after`, and fails past the loop: where it is passed on, and where `after`
/// makes the same comparison again.
pub(crate) fn propagate_condition(op: While, b: &mut Builder) -> Option<()> {
    let test = op.condition(b);
    let after = block(b, op.after(b));
    let condition = test.condition(b);
    let mut known = Vec::<(Value, bool)>::new();
    let passed = test.operands(b);
    let as_tested = |value| match b.definition(value) {
        Definition::Argument(home, index) if home == after => passed[index],
        _ => value,
    };
    let comparison = b.defined_by::<CmpI>(condition);
    for (index, argument) in b.arguments(after).enumerate() {
        if passed[index] == condition {
            known.extend([(argument, true), (b.result(op, index), false)]);
        }
        let Some(first) = comparison else { continue };
        for again in b.users(argument).filter_map(|user| b.cast::<CmpI>(user)) {
            let was = first.predicate(b);
            let is = again.predicate(b);
            if b.operands(again.op()).map(as_tested).eq(b.operands(first.op()))
                && (is == was || is == was.inverted())
            {
                known.push((again.result(b), is == was));
            }
        }
    }
    let mut changed = None;
    for (value, truth) in known {
        if b.is_used(value) {
            let constant = b.constant(Attribute::bool(truth), Type::I1)?;
            changed = forward(b, value, constant);
        }
    }
    changed
}

/// An `if` on the loop's own condition, just before the test, is the start of `after`.
pub(crate) fn sink_guarded_ops(op: While, b: &mut Builder) -> Option<()> {
    let test = op.condition(b);
    let guard =
        b.cast::<If>(b.previous_op(test)?).filter(|g| g.condition(b) == test.condition(b))?;
    let arm = block(b, guard.then_region(b));
    let otherwise = b.entry_block(guard.else_region(b));
    if !otherwise.is_none_or(|otherwise| is_bare(b, otherwise)) {
        return None;
    }
    let before = block(b, op.before(b));
    let after = block(b, op.after(b));
    let mut passed = test.operands(b);
    for (index, value) in passed.iter_mut().enumerate() {
        if let Definition::Result(source, position) = b.definition(*value)
            && source == guard.op()
        {
            let [yes, no] = guard.arms(b).map(|arm| b.operand(terminator(b, arm), position));
            let argument = b.argument(after, index);
            b.replace_uses(argument, yes);
            *value = no;
        }
    }
    let first = b.first_op(after)?;
    b.move_to(InsertPoint::Before(first));
    inline(b, arm, &[]);
    test.set_operands(b, &passed);
    b.erase_op(guard);

    // What `after` now uses of `before` has to be passed to it.
    let defined = b.arguments(before).chain(b.ops(before).flat_map(|op| b.results(op)));
    let is_in_after = |ir: &IsolatedOp, user: Op| holder(ir, after, user).is_some();
    let needed: Values = defined.filter(|&v| b.users(v).any(|user| is_in_after(b, user))).collect();
    for value in needed {
        let ty = b.type_of(value);
        let location = b.value_location(value);
        let argument = b.add_argument(after, ty, location);
        b.replace_uses_if(value, argument, |ir, usage| is_in_after(ir, usage.op));
        passed.push(value);
    }
    test.set_operands(b, &passed);
    let results: Values = b.results(op.op()).collect();
    let types: Vec<Type> = b.argument_types(after).collect();
    b.move_to(InsertPoint::Before(op.op()));
    rebuild(b, op.op(), &results, &types);
    Some(())
}
