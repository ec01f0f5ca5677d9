//! Whether the count of a loop, which is exact, may leave its type with the last step.

use ir_core::ir::{Int, Sign};
use ir_core::prelude::*;

/// Whether a plain addition could take the count past the highest number, and so back into the loop.
///
/// For an `index` that is undefined behaviour, so there it takes constants to show it.
pub(super) fn may_overflow(ir: &IsolatedOp, op: scf::For) -> bool {
    let sign = if op.unsigned(ir) { Sign::Unsigned } else { Sign::Signed };
    let number = |value| ir.constant_of(value)?.as_int();
    let upper = number(op.upper_bound(ir));
    let step = number(op.step(ir));
    let ty = ir.type_of(op.step(ir));
    let width = match (upper, step, ty.width()) {
        (Some(upper), Some(_), _) => upper.width(),
        (.., Some(width)) if ty != Type::INDEX => width,
        _ => return false,
    };
    let highest = Int::highest(width, sign);
    let upper = upper.unwrap_or(&highest);
    // The last count is at most this. In a loop that never runs, any answer will do.
    let mut last = upper.wrapping_sub(&Int::from_u64(width, 1));
    if let Some(lower) = number(op.lower_bound(ir))
        && let Some(step) = step
    {
        // Counts are a whole number of steps from the lower bound.
        let rest = last.wrapping_sub(lower).checked_rem(step, Sign::Unsigned);
        last = last.wrapping_sub(&rest.unwrap_or(Int::from_u64(width, 0)));
    }
    last.checked_add(step.unwrap_or(&highest), sign).is_none()
}
