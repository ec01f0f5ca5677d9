//! Fewer ops, and fewer operands and results on each.

use ir_core::pass::Selection;
use ir_core::prelude::*;

use super::stand_in::{Source, erase_op};
use super::{edit_places, for_each_unit, inner_ops, only};
use crate::dead_values::edit::{erase_operands, erase_results};

/// Erases all dead code of a unit in one go.
pub(super) fn erase_dead(ir: &mut IsolatedOp, selection: &mut Selection) {
    for_each_unit(ir, &mut |unit| {
        if selection.takes_next() {
            for op in inner_ops(unit).collect::<Vec<_>>().into_iter().rev() {
                if unit.is_dead(op) {
                    unit.erase_op(op);
                }
            }
        }
    });
}

/// Erases ops, and takes the values that their users need from `source`.
pub(super) fn erase(ir: &mut IsolatedOp, selection: &mut Selection, source: Source) {
    let places = |ir: &IsolatedOp| {
        let ends_block = |op| {
            let needs_end = ir.parent(op).is_some_and(|it| !ir.has(it, Traits::NO_TERMINATOR));
            needs_end && ir.next_op(op).is_none()
        };
        // A constant in place of a constant is no progress.
        let stays =
            |op| ends_block(op) || source == Source::Constant && ir.has(op, Traits::CONSTANT);
        inner_ops(ir).filter(|&op| !stays(op)).collect()
    };
    edit_places(ir, selection, places, |ir, op| erase_op(ir, op, source));
}

/// Only an op with any number of operands stays valid.
pub(super) fn erase_single_operands(ir: &mut IsolatedOp, selection: &mut Selection) {
    let places = |ir: &IsolatedOp| {
        let operands = |op| (0..ir.num_operands(op)).map(move |index| (op, index));
        inner_ops(ir).flat_map(operands).collect()
    };
    edit_places(ir, selection, places, |ir, (op, index)| {
        erase_operands(ir, op, &only(index, ir.num_operands(op)));
    });
}

/// Only an op with any number of results stays valid.
pub(super) fn erase_unused_results(ir: &mut IsolatedOp, selection: &mut Selection) {
    for_each_unit(ir, &mut |unit| {
        let can_rebuild = |&op: &Op| unit.isolated(op).is_none() && unit.num_successors(op) == 0;
        for op in inner_ops(unit).filter(can_rebuild).collect::<Vec<_>>() {
            let is_taken = |result| !unit.is_used(result) && selection.takes_next();
            let dead: Vec<bool> = unit.results(op).map(is_taken).collect();
            if dead.contains(&true) {
                erase_results(unit, op, &dead);
            }
        }
    });
}
