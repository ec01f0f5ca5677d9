//! Sparse conditional constant propagation. Nothing is changed until all facts are final.

use ir_core::dataflow::Constants;
use ir_core::ir::{Folded, List};
use ir_core::prelude::*;

use crate::replace;

/// A unit with at most this many ops is first searched for a place where propagation could start.
const SMALL: usize = 32;

/// Replaces values with constants wherever every path that can run gives the same one.
///
/// It follows branches and regions. On a symbol table it also follows results out of functions, and
/// arguments into the private ones that are only ever called.
#[derive(Pass)]
#[pass(name = "SCCP")]
#[non_exhaustive]
pub struct Sccp {
    /// Values replaced with constants.
    #[statistic]
    replaced: Counter,
}

impl Run for Sccp {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        // On a small function, setting the solver up costs more than all its work.
        let needs_solver = |(index, op)| index == SMALL || may_spread_constant(ir, op);
        if ir.descendants(ir.root()).enumerate().any(needs_solver) {
            let constants = Constants::new(ir);
            self.apply(ir, &constants);
        }
        Ok(())
    }
}

impl Sccp {
    fn apply(&self, ir: &mut IsolatedOp, constants: &Constants) {
        ir.for_each_nested(|unit| self.apply(unit, constants));
        let found = constants.discovered(ir);
        self.replaced.add(replace::with_constants(ir, &found));
    }
}

/// Whether the op could make a value constant, given only the constants that are written out.
fn may_spread_constant(ir: &IsolatedOp, op: Op) -> bool {
    if ir.has(op, Traits::CONSTANT) {
        return false;
    }
    // In a graph or in unreachable blocks a value may depend on itself, which no folder expects.
    let is_straight = |region| ir.single_block(region).is_some() && !ir.may_be_graph(region);
    if ir.isolated(op).is_some() || !ir.region_of(op).is_some_and(is_straight) {
        return true;
    }
    let ends_region = ir.next_op(op).is_none() && ir.parent(op) != Some(ir.root());
    let passes_operands = ir.num_regions(op) > 0 || ends_region;
    let constants: List<_> = ir.operands(op).map(|operand| ir.constant_of(operand)).collect();
    let is_constant = |folded: &Folded| match *folded {
        Folded::Constant(_) => true,
        Folded::Value(value) => ir.constant_of(value).is_some(),
    };
    (passes_operands && constants.iter().any(Option::is_some))
        // A trial would cost as much time and budget as the fold itself.
        || constants.iter().flatten().any(|constant| constant.has_large_data())
        || ir.fold(op, &constants).is_some_and(|folds| folds.iter().any(is_constant))
}
