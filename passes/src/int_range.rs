//! Simplification by the ranges of integers.

use ir_core::dataflow::IntRanges;
use ir_core::prelude::*;
use ir_core::rewrite::ops_in_flow_order;

use crate::replace;

/// Replaces integers with constants or operands wherever their ranges leave no other outcome.
///
/// It decides comparisons, and drops remainders, masks, minima and maxima that change nothing. It
/// follows branches and regions, and on a symbol table also calls.
#[derive(Pass)]
#[non_exhaustive]
pub struct IntRangeOptimizations {
    /// Values replaced with constants.
    #[statistic]
    replaced: Counter,
    /// Ops replaced with one of their operands.
    #[statistic]
    bypassed: Counter,
}

impl Run for IntRangeOptimizations {
    fn run(&mut self, ir: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        let ranges = cx.analysis(ir)?;
        self.apply(ir, &ranges);
        Ok(())
    }
}

impl IntRangeOptimizations {
    fn apply(&self, ir: &mut IsolatedOp, ranges: &IntRanges) {
        ir.for_each_nested(|unit| self.apply(unit, ranges));
        let mut constants = Vec::new();
        let mut idle = Vec::new();
        for op in std::iter::once(ir.root()).chain(ops_in_flow_order(ir)) {
            if ir.has(op, Traits::CONSTANT) {
                continue;
            }
            let with_constant = |value| Some((value, ranges.constant(ir, value)?));
            let before = constants.len();
            constants.extend(ir.results(op).filter_map(with_constant));
            if constants.len() == before {
                idle.extend(equal_operand(ir, op, ranges).map(|operand| (op, operand)));
            }
            let blocks = ir.regions(op).flat_map(|region| ir.blocks(region));
            constants.extend(blocks.flat_map(|it| ir.arguments(it)).filter_map(with_constant));
        }
        for &(op, index) in &idle {
            // An earlier replacement may have changed the operand, in a graph even to the result.
            let operand = ir.operand(op, index);
            let result = ir.result(op, 0);
            if operand != result && ir.is_used(result) {
                ir.replace_uses(result, operand);
                self.bypassed.add(1);
            }
        }
        self.replaced.add(replace::with_constants(ir, &constants));
        replace::erase_unused(ir, idle.into_iter().map(|(op, _)| op).collect());
    }
}

/// The index of the operand that can take the place of the op's result.
fn equal_operand(ir: &IsolatedOp, op: Op, ranges: &IntRanges) -> Option<usize> {
    let equal = ranges.equal_operand(ir, op)?;
    ir.operands(op).position(|operand| operand == equal)
}
