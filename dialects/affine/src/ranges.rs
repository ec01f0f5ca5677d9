//! The ranges of the integers that the ops define.

use ir_core::dataflow::{InferIntRange, IntRange, OperandRanges};
use ir_core::ir::Sign;
use ir_core::prelude::*;

use crate::interval::{Bounds, Interval, loop_of};
use crate::maps::value_map;
use crate::{Apply, For, Max, Min, Parallel, ValueMap};

/// The bounds of the least or the greatest result of a map.
fn extreme(
    map: &ValueMap,
    choose: fn(i64, i64) -> i64,
    width: u32,
    ranges: &OperandRanges,
) -> Option<Interval> {
    let signed = |range: IntRange| range.bounds(Sign::Signed).map(|it| (it.0 as i64, it.1 as i64));
    let inputs = map.operands.iter().map(|&value| signed(ranges.of(value)?));
    let bounds = Bounds {
        inputs: inputs.collect::<Option<_>>()?,
        dimensions: map.map.dimensions as usize,
        limits: signed(IntRange::full(width))?,
    };
    let results = map.map.results.iter().map(|&result| bounds.of(result));
    results.reduce(|one, two| (choose(one.0, two.0), choose(one.1, two.1)))
}

struct Bounded(Op);

#[ir_core::attach(ops(Apply, Min, Max, For, Parallel))]
impl InferIntRange for Bounded {
    fn range(&self, ir: &IsolatedOp, value: Value, ranges: &OperandRanges) -> Option<IntRange> {
        let width = ranges.width(value)?;
        let (low, high) = if ir.num_regions(self.0) > 0 {
            let ([lower, upper], _) = loop_of(ir, value).filter(|&(_, step)| step > 0)?;
            let end = extreme(&upper, i64::min, width, ranges)?.1;
            (extreme(&lower, i64::max, width, ranges)?.0, end.checked_sub(1)?)
        } else {
            let choose = if ir.is::<Min>(self.0) { i64::min } else { i64::max };
            extreme(&value_map(ir, self.0, 0), choose, width, ranges)?
        };
        (low <= high).then(|| IntRange::clamped(width, Sign::Signed, low.into(), high.into()))
    }
}
