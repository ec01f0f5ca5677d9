//! Bounding an affine expression, given the bounds of its inputs.

use ir_core::ir::{AffineExpr, AffineKind, AffineMap, AffineOperator, Definition};
use ir_core::prelude::*;
use ir_core::stack::with_room;

use crate::maps::slots;
use crate::{For, Parallel, ValueMap};

/// The least and the greatest value that an index may have.
pub(crate) type Interval = (i64, i64);

pub(crate) const ANY: Interval = (i64::MIN, i64::MAX);

/// A loop's bound with more results or operands than this says nothing of its count, since each user
/// of the count would read it.
const MAX_BOUND_SIZE: usize = 128;

/// The bounds of the dimensions and then the symbols of a map.
pub(crate) struct Bounds {
    pub(crate) inputs: Vec<Interval>,
    pub(crate) dimensions: usize,
    /// What an index can hold. A sum or product that may leave it may be anything.
    pub(crate) limits: Interval,
}

impl Bounds {
    /// What the loops around an op say of its operands.
    pub(crate) fn of_operands(ir: &IsolatedOp, map: &ValueMap) -> Self {
        let inputs = map.operands.iter().map(|&value| count_bounds(ir, value).unwrap_or(ANY));
        Self { inputs: inputs.collect(), dimensions: map.map.dimensions as usize, limits: ANY }
    }

    pub(crate) fn of(&self, expression: AffineExpr) -> Interval {
        let (low, high) = match expression.kind() {
            AffineKind::Dimension(position) => return self.inputs[position as usize],
            AffineKind::Symbol(position) => {
                return self.inputs[self.dimensions + position as usize];
            }
            AffineKind::Constant(value) => (value.into(), value.into()),
            AffineKind::Binary(operator, lhs, rhs) => {
                with_room(|| combine(operator, self.of(lhs), self.of(rhs)))
            }
        };
        let fits = low >= self.limits.0.into() && high <= self.limits.1.into();
        if fits { (low as i64, high as i64) } else { self.limits }
    }
}

fn combine(operator: AffineOperator, left: Interval, right: Interval) -> (i128, i128) {
    // Any other divisor is undefined behaviour.
    let divisor = (right.0.max(1), right.1.max(1));
    let corners = |right: Interval, exact: fn(i128, i128) -> i128| {
        let pairs = [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)];
        let [a, b, c, d] = pairs.map(|(x, y)| exact(x.into(), y.into()));
        (a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    };
    match operator {
        AffineOperator::Add => corners(right, |x, y| x + y),
        AffineOperator::Mul => corners(right, |x, y| x * y),
        AffineOperator::FloorDiv => corners(divisor, i128::div_euclid),
        AffineOperator::CeilDiv => corners(divisor, |x, y| -(-x).div_euclid(y)),
        AffineOperator::Mod if left.0 >= 0 && left.1 < divisor.0 => (left.0.into(), left.1.into()),
        AffineOperator::Mod => (0, i128::from(divisor.1) - 1),
    }
}

/// The bounds and the step of the affine loop that counts with this value.
pub(crate) fn loop_of(ir: &IsolatedOp, value: Value) -> Option<([ValueMap; 2], i64)> {
    let Definition::Argument(block, position) = ir.definition(value) else { return None };
    let owner = ir.block_owner(block)?;
    if let Some(op) = ir.cast::<For>(owner) {
        let is_narrow = |map: &AffineMap| map.results.len().max(map.num_inputs()) <= MAX_BOUND_SIZE;
        let is_known = position == 0 && is_narrow(op.lower_map(ir)) && is_narrow(op.upper_map(ir));
        return is_known.then(|| (op.bounds(ir), op.step(ir).0));
    }
    let op = ir.cast::<Parallel>(owner)?;
    // The accessor would read the steps of all loops.
    let step = ir.attribute(op, "steps")?.as_array()?.get(position)?.as_i64()?;
    let slots = slots(ir, op);
    let lower = slots[0].part(ir, owner, op.lower_groups(ir).range(position)?);
    let upper = slots[1].part(ir, owner, op.upper_groups(ir).range(position)?);
    Some(([lower, upper], step))
}

/// What the constants in a loop's bounds say of its count.
fn count_bounds(ir: &IsolatedOp, value: Value) -> Option<Interval> {
    let ([lower, upper], step) = loop_of(ir, value).filter(|&(_, step)| step > 0)?;
    let low = lower.map.results.iter().filter_map(|it| it.as_constant()).max();
    let end = upper.map.results.iter().filter_map(|it| it.as_constant()).min();
    let mut high = end.map_or(Some(i64::MAX), |end| end.checked_sub(1))?;
    if let Some((first, _)) = lower.map.as_constant().zip(end) {
        high = high.checked_sub(high.checked_sub(first)?.rem_euclid(step))?;
    }
    Some((low.unwrap_or(i64::MIN), high)).filter(|(low, high)| low <= high)
}
