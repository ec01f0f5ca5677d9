//! Simplifying loops and conditionals.

use ir_core::ir::{AffineConstraint, Values};
use ir_core::prelude::*;

use super::as_plain;
use crate::interval::Bounds;
use crate::maps::value_map;
use crate::{For, If};

fn yielded(ir: &IsolatedOp, block: Block) -> (Op, Values) {
    let end = ir.last_op(block).expect("a valid block has a terminator");
    (end, ir.operands(end).collect())
}

/// A loop that never runs gives what it started with.
pub(crate) fn drop_idle_loop(op: For, b: &mut Builder) -> Option<()> {
    let [lower, upper] = op.bounds(b);
    let is_idle = op.trip_count(b) == Some(0) || lower == upper;
    let inits = op.inits(b);
    (is_idle && inits.iter().all(|&it| b.defining_op(it) != Some(op.op())))
        .then(|| b.replace_op(op, &inits))
}

/// A loop that runs once is its body.
pub(crate) fn inline_single_trip(op: For, b: &mut Builder) -> Option<()> {
    (op.trip_count(b)? == 1).then_some(())?;
    let [lower, _] = op.bounds(b);
    let start = as_plain(&lower)?;
    let mut arguments = op.inits(b);
    let body = op.body(b);
    let (end, values) = yielded(b, body);
    // In code that never runs, a loop may use its own results.
    arguments.iter().chain(&values).all(|&it| b.defining_op(it) != Some(op.op())).then_some(())?;
    arguments.insert(0, start.value(b));
    b.inline_block(body, InsertPoint::Before(op.op()), &arguments);
    let results: Values = b.operands(end).collect();
    b.erase_op(end);
    b.replace_op(op, &results);
    Some(())
}

/// A carried value that never changes is its start. One that is set to a value from outside is that
/// value in the end, if the loop runs.
pub(crate) fn forward_carried_values(op: For, b: &mut Builder) -> Option<()> {
    let body = op.body(b);
    let runs = op.trip_count(b).is_some_and(|trips| trips > 0);
    let mut changed = false;
    let carried = op.inits(b).into_iter().zip(op.carried(b)).zip(yielded(b, body).1);
    for (result, ((init, argument), next)) in op.results(b).into_iter().zip(carried) {
        let is_outside = |value| b.defining_block(value) != Some(body);
        let replacements = match next {
            _ if next == argument || next == init => vec![(argument, init), (result, init)],
            _ if runs && is_outside(next) => vec![(result, next)],
            _ => continue,
        };
        for (old, new) in replacements {
            // In code that never runs, a loop may start from its own results.
            if b.is_used(old) && b.defining_op(new) != Some(op.op()) {
                b.replace_uses(old, new);
                changed = true;
            }
        }
    }
    changed.then_some(())
}

/// Puts the arm that is sure to run in the place of the conditional.
pub(crate) fn inline_known_arm(op: If, b: &mut Builder) -> Option<()> {
    let bounds = Bounds::of_operands(b, &value_map(b, op, 0));
    let verdict =
        |&constraint| match (constraint, bounds.of(AffineConstraint::expression(constraint))) {
            (_, (_, ..0)) | (AffineConstraint::Zero(_), (1.., _)) => Some(false),
            (_, (0, 0)) | (AffineConstraint::NotNegative(_), (0.., _)) => Some(true),
            _ => None,
        };
    let verdicts: Vec<_> = op.condition(b).constraints.iter().map(verdict).collect();
    let arm = match verdicts.contains(&Some(false)) {
        true => op.else_region(b),
        false => (!verdicts.contains(&None)).then(|| op.then_region(b))?,
    };
    let mut values = Values::new();
    if let Some(block) = b.entry_block(arm) {
        let end;
        (end, values) = yielded(b, block);
        values.iter().all(|&it| b.defining_op(it) != Some(op.op())).then_some(())?;
        b.erase_op(end);
        b.inline_block(block, InsertPoint::Before(op.op()), &[]);
    }
    b.replace_op(op, &values);
    Some(())
}

pub(crate) fn drop_empty_else(op: If, b: &mut Builder) -> Option<()> {
    let region = op.else_region(b);
    let block = b.entry_block(region)?;
    (b.num_results(op) == 0 && b.first_op(block) == b.last_op(block))
        .then(|| b.clear_region(region))
}
