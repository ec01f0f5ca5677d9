//! Where control and values go in each op, and which ops may run where they would not have.

use ir_core::ir::{AffineConstraint, Carry, Flow, Loop, RegionFlow, Speculate, Target};
use ir_core::prelude::*;

use crate::maps::{divides_safely, set_as_map};
use crate::{Apply, DelinearizeIndex, For, If, Max, Min, Parallel, Yield};

/// One of two targets if the condition is known, or else both.
fn either(condition: Option<bool>, if_true: Target, if_false: Target) -> Flow {
    let taken = [(true, if_true), (false, if_false)].into_iter();
    Flow::to(taken.filter(|&(case, _)| condition != Some(!case)).map(|(_, target)| target))
}

pub(crate) fn numbers(constants: &[Option<Attribute>]) -> Option<Vec<i64>> {
    constants.iter().map(|constant| (*constant)?.as_i64()).collect()
}

impl For {
    /// How often the body runs, if that is known.
    pub fn trip_count(self, ir: &IsolatedOp) -> Option<u64> {
        let constants: Vec<_> = ir.operands(self.op()).map(|it| ir.constant_of(it)).collect();
        self.trips_with(ir, &constants)
    }

    fn trips_with(self, ir: &IsolatedOp, operands: &[Option<Attribute>]) -> Option<u64> {
        let lower = self.lower_map(ir);
        let upper = self.upper_map(ir);
        let (first, rest) = operands.split_at(lower.num_inputs());
        let from = lower.evaluate(&numbers(first)?)?.into_iter().max()?;
        let to = upper.evaluate(&numbers(&rest[..upper.num_inputs()])?)?.into_iter().min()?;
        let step = self.step(ir).0.unsigned_abs();
        if to <= from { Some(0) } else { (step > 0).then(|| to.abs_diff(from).div_ceil(step)) }
    }
}

impl RegionFlow for For {
    fn enter(&self, ir: &IsolatedOp, operands: &[Option<Attribute>]) -> Flow {
        let runs = self.trips_with(ir, operands).map(|trips| trips > 0);
        let inits = self.lower_map(ir).num_inputs() + self.upper_map(ir).num_inputs();
        either(runs, Target::Region(self.region(ir)), Target::Results)
            .passing(inits..operands.len())
    }

    fn leave(&self, ir: &IsolatedOp, _: Op, operands: &[Option<Attribute>]) -> Flow {
        Flow::to([Target::Region(self.region(ir)), Target::Results]).passing(0..operands.len())
    }
}

impl Carry for For {
    fn pass(&self, ir: &mut IsolatedOp, from: Op, values: &[Value]) {
        if from != self.op() {
            return ir.add_operands(from, values);
        }
        let inits = [&self.inits(ir), values].concat();
        self.set_inits(ir, &inits);
    }
}

impl Loop for For {}

impl RegionFlow for If {
    fn enter(&self, ir: &IsolatedOp, operands: &[Option<Attribute>]) -> Flow {
        let set = self.condition(ir);
        let values = numbers(operands).and_then(|inputs| set_as_map(set).evaluate(&inputs));
        let holds = |(constraint, value): (&AffineConstraint, i64)| match constraint {
            AffineConstraint::Zero(_) => value == 0,
            AffineConstraint::NotNegative(_) => value >= 0,
        };
        let condition = values.map(|values| set.constraints.iter().zip(values).all(holds));
        let otherwise = self.else_region(ir);
        let otherwise =
            ir.entry_block(otherwise).map_or(Target::Results, |_| Target::Region(otherwise));
        either(condition, Target::Region(self.then_region(ir)), otherwise)
    }
}

impl Carry for If {
    fn pass(&self, ir: &mut IsolatedOp, from: Op, values: &[Value]) {
        if from != self.op() {
            return ir.add_operands(from, values);
        }
        // Only an op with no `else` goes straight to its results.
        let block = ir.append_block(self.else_region(ir), &[]);
        Yield::build(&mut Builder::new(ir, InsertPoint::End(block)), values);
    }
}

/// The iterations pass nothing to each other, and the op combines the results.
impl RegionFlow for Parallel {
    fn enter(&self, ir: &IsolatedOp, _: &[Option<Attribute>]) -> Flow {
        Flow::to([Target::Region(self.region(ir)), Target::Results])
    }

    fn leave(&self, ir: &IsolatedOp, _: Op, _: &[Option<Attribute>]) -> Flow {
        self.enter(ir, &[])
    }
}

impl Loop for Parallel {}

/// An op that is harmless unless it divides by zero or never ends.
struct Partial(Op);

#[ir_core::attach(ops(Apply, Min, Max, DelinearizeIndex, For, If, Parallel))]
impl Speculate for Partial {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        let op = self.0;
        let is_positive =
            |&size: &Value| ir.constant_of(size).and_then(Attribute::as_i64) > Some(0);
        divides_safely(ir, op)
            && ir.cast::<For>(op).is_none_or(|op| op.step(ir).0 == 1)
            && ir.cast::<Parallel>(op).is_none_or(|op| op.steps(ir).iter().all(|&it| it > 0))
            && ir
                .cast::<DelinearizeIndex>(op)
                .is_none_or(|op| op.dynamic_basis(ir).iter().all(is_positive))
    }
}
