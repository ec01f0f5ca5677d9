//! How often a counted loop runs.

use crate::dialects::arith::{AddI, Overflow};
use crate::ir::{IsolatedOp, Value};

/// The count for a lower bound, an upper bound and a step, if it is known.
pub(super) fn trip_count(
    ir: &IsolatedOp,
    [lower, upper, step]: [Value; 3],
    unsigned: bool,
) -> Option<u64> {
    if lower == upper {
        return Some(0);
    }
    let number = |value| {
        let int = ir.constant_of(value)?.as_int()?;
        if unsigned { int.to_u64().map(i128::from) } else { int.to_i64().map(i128::from) }
    };
    if let Some(upper) = number(upper) {
        return count(upper - number(lower)?, number(step));
    }
    // A sum that may wrap says nothing about the distance.
    let exact = if unsigned { Overflow::NUW } else { Overflow::NSW };
    let sum = ir.defined_by::<AddI>(upper).filter(|sum| sum.overflow(ir).contains(exact))?;
    let lhs = sum.lhs(ir);
    let rhs = sum.rhs(ir);
    let distance = if lhs == lower { rhs } else { (rhs == lower).then_some(lhs)? };
    count(number(distance)?, number(step))
}

/// The count for a distance between the bounds. A step that is not positive has no count.
pub(super) fn count(distance: i128, step: Option<i128>) -> Option<u64> {
    match distance {
        ..=0 => Some(0),
        1 if step.is_none() => Some(1),
        _ => u64::try_from((distance - 1) / step.filter(|&step| step > 0)? + 1).ok(),
    }
}
