//! Patterns for `for`.

use super::carried::{Lap, erase_dead_slots};
use super::{drop_operands, drop_results, forward, inline, is_bare, is_outside, repeats, replace};
use crate::dialects::scf::{For, terminator};
use crate::ir::{Builder, List};

pub(crate) fn inline_short_loop(op: For, b: &mut Builder) -> Option<()> {
    let mut values = op.inits(b);
    let body = op.body(b);
    let end = terminator(b, op.region(b));
    match op.trip_count(b)? {
        0 => {}
        1 => {
            values.insert(0, op.lower_bound(b));
            values = inline(b, body, &values);
        }
        _ if is_bare(b, body) && b.operands(end).all(|value| is_outside(b, value, op)) => {
            values = b.operands(end).collect();
        }
        _ => return None,
    }
    replace(b, op, &values);
    Some(())
}

/// Replaces a carried value that never changes, or that always equals another. If the loop is sure
/// to run, a result is also replaced with the value from outside that is yielded for it.
pub(crate) fn forward_carried_values(op: For, b: &mut Builder) -> Option<()> {
    let inits = op.inits(b);
    let carried = op.carried(b);
    let end = terminator(b, op.region(b));
    let mut changed = None;
    let mut pending: List<usize> = (0..inits.len()).rev().collect();
    while let Some(index) = pending.pop() {
        let init = inits[index];
        let next = b.operand(end, index);
        let result = b.result(op, index);
        if next == init || next == carried[index] {
            // Those that take this value over may now turn out not to change either.
            let takers = b.uses(carried[index]).filter(|usage| usage.op == end);
            pending.extend(takers.map(|usage| usage.index).filter(|_| init != carried[index]));
            changed = changed.or(forward(b, carried[index], init)).or(forward(b, result, init));
        } else if is_outside(b, next, op) && op.trip_count(b).is_some_and(|count| count > 0) {
            changed = changed.or(forward(b, result, next));
        }
    }
    for (index, first) in repeats(inits.into_iter().zip(b.operands(end))) {
        let old = b.result(op, index);
        let new = b.result(op, first);
        changed = changed.or(forward(b, carried[index], carried[first])).or(forward(b, old, new));
    }
    changed
}

pub(crate) fn drop_dead_carried_values(op: For, b: &mut Builder) -> Option<()> {
    let lap = Lap { block: op.body(b), skip: (1, 0), exits: true };
    let [doomed] = erase_dead_slots(b, op.op(), [lap])?;
    drop_operands(b, op.op(), 3, &doomed);
    drop_results(b, op.op(), &doomed);
    Some(())
}
