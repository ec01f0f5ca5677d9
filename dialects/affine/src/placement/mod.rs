//! The rule that operands are valid dimensions and symbols: checking it, and mending what breaks it.

mod roles;

use ir_core::ir::{PlacementRule, VerifyResult};
use ir_core::prelude::*;

use self::roles::{Role, Roles};
use crate::lower::lower;
use crate::maps::{is_affine, slots};
use crate::value_map::Numbering;
use crate::{Apply, DmaStart, DmaWait, Prefetch};

pub(crate) const RULE: PlacementRule = PlacementRule { verify, mend };

/// The first operand that is not what the op needs, and what that is.
fn fault(ir: &IsolatedOp, op: Op, roles: &mut Roles) -> Option<(usize, &'static str)> {
    let is_apply = ir.is::<Apply>(op);
    (is_apply || ir.has(op, Traits::PLACED_OPERANDS)).then_some(())?;
    // MLIR lets these have a dimension in the place of a symbol.
    let is_lax = || ir.is::<Prefetch>(op) || ir.is::<DmaStart>(op) || ir.is::<DmaWait>(op);
    for slot in slots(ir, op) {
        for index in slot.operands.clone() {
            let is_symbol = index - slot.operands.start >= slot.dimensions;
            if is_apply && !is_symbol {
                continue;
            }
            let known = roles.at(ir, ir.operand(op, index), op);
            let is_valid = match known.role {
                Role::Symbol => true,
                Role::Dimension => !is_symbol || is_lax() || (is_apply && known.is_assumed),
                // An `affine.apply` may compute with any index, but then gives no dimension.
                Role::Other => is_apply,
            };
            if !is_valid {
                return Some((index, if is_symbol { "symbol" } else { "dimension" }));
            }
        }
    }
    None
}

fn verify(ir: &IsolatedOp, top: Op) -> VerifyResult {
    let mut roles = Roles::default();
    for op in [top].into_iter().chain(ir.descendants(top)) {
        if let Some((index, wanted)) = fault(ir, op, &mut roles) {
            let hint = match wanted {
                "symbol" => "a symbol must have one value for the whole function",
                _ => "a dimension must be a symbol, or follow from the counts of affine loops",
            };
            let defined = ir.value_location(ir.operand(op, index)).position();
            let error = ir.error(op, format!("operand #{index} is not a valid {wanted}"));
            return Err(error.note_at(defined, format!("it is defined here, but {hint}")));
        }
    }
    Ok(())
}

/// Outer and earlier ops come first, so that the users of what is lowered are judged afterwards.
/// Only blocks that are out of order can need another sweep.
fn mend(ir: &mut IsolatedOp) {
    while sweep(ir) {}
}

fn sweep(ir: &mut IsolatedOp) -> bool {
    let mut roles = Roles::default();
    let mut changed = false;
    for op in ir.descendants(ir.root()).collect::<Vec<_>>() {
        if !ir.is_erased(op) && fault(ir, op, &mut roles).is_some() {
            make_symbols_dimensions(ir, op, &mut roles);
            if fault(ir, op, &mut roles).is_some() {
                changed |= lower(op, &mut Builder::before(ir, op)).is_ok();
            }
        }
    }
    changed
}

/// Moves the symbols that are only dimensions among the dimensions, where the map stays affine.
fn make_symbols_dimensions(ir: &mut IsolatedOp, op: Op, roles: &mut Roles) {
    for index in 0..slots(ir, op).len() {
        let slot = slots(ir, op).swap_remove(index);
        let old = slot.get(ir, op);
        let mut numbering = Numbering::default();
        let results = old.results_with(|value, is_symbol| {
            numbering.input(value, is_symbol && roles.at(ir, value, op).role != Role::Dimension)
        });
        let new = numbering.finish(results);
        if new != old && is_affine(&new.map) {
            slot.set(ir, op, new);
        }
    }
}
