//! Where control and values go in each structured op.

use super::{Condition, ExecuteRegion, For, Forall, If, IndexSwitch, Parallel, While, Yield};
use crate::dialects::ub::Unreachable;
use crate::ir::{
    Attribute, Builder, Carry, Flow, InsertPoint, IsolatedOp, Loop, Op, RegionFlow, Target, Value,
};

/// One of two targets if the condition is known, or else both.
fn either(condition: Option<bool>, if_true: Target, if_false: Target) -> Flow {
    match condition {
        Some(true) => Flow::to([if_true]),
        Some(false) => Flow::to([if_false]),
        None => Flow::to([if_true, if_false]),
    }
}

impl RegionFlow for If {
    fn enter(&self, ir: &IsolatedOp, operands: &[Option<Attribute>]) -> Flow {
        let otherwise = self.else_region(ir);
        let otherwise =
            ir.entry_block(otherwise).map_or(Target::Results, |_| Target::Region(otherwise));
        either(
            operands[0].and_then(Attribute::as_bool),
            Target::Region(self.then_region(ir)),
            otherwise,
        )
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

impl RegionFlow for IndexSwitch {
    fn enter(&self, ir: &IsolatedOp, operands: &[Option<Attribute>]) -> Flow {
        let Some(index) = operands[0].and_then(Attribute::as_i64) else {
            return Flow::to(ir.regions(self.op()).map(Target::Region));
        };
        let mut cases = self.cases(ir).into_iter().zip(self.case_regions(ir));
        let chosen = cases.find_map(|(case, region)| (case == index).then_some(region));
        Flow::to([Target::Region(chosen.unwrap_or(self.default_region(ir)))])
    }
}

impl Carry for IndexSwitch {}

impl RegionFlow for ExecuteRegion {
    fn enter(&self, ir: &IsolatedOp, _: &[Option<Attribute>]) -> Flow {
        Flow::to([Target::Region(self.region(ir))])
    }

    fn leave(&self, ir: &IsolatedOp, exit: Op, operands: &[Option<Attribute>]) -> Flow {
        if ir.is::<Unreachable>(exit) {
            return Flow::to([]);
        }
        // What another dialect's terminator gives is unknown.
        Flow::to([Target::Results])
            .passing(0..if ir.is::<Yield>(exit) { operands.len() } else { 0 })
    }
}

impl Carry for ExecuteRegion {
    fn can_carry(&self, ir: &IsolatedOp) -> bool {
        let mut ends = ir.blocks(self.region(ir)).filter_map(|block| ir.last_op(block));
        ends.all(|end| {
            ir.is::<Yield>(end) || ir.is::<Unreachable>(end) || ir.num_successors(end) > 0
        })
    }
}

impl RegionFlow for For {
    fn enter(&self, ir: &IsolatedOp, operands: &[Option<Attribute>]) -> Flow {
        let runs = || {
            let lower = operands[0]?.as_int()?;
            let upper = operands[1]?.as_int()?;
            Some(match self.unsigned(ir) {
                true => lower.to_u64()? < upper.to_u64()?,
                false => lower.to_i64()? < upper.to_i64()?,
            })
        };
        either(runs(), Target::Region(self.region(ir)), Target::Results).passing(3..operands.len())
    }

    fn leave(&self, ir: &IsolatedOp, _: Op, operands: &[Option<Attribute>]) -> Flow {
        Flow::to([Target::Region(self.region(ir)), Target::Results]).passing(0..operands.len())
    }
}

impl Carry for For {}
impl Loop for For {}

impl RegionFlow for While {
    fn enter(&self, ir: &IsolatedOp, operands: &[Option<Attribute>]) -> Flow {
        Flow::to([Target::Region(self.before(ir))]).passing(0..operands.len())
    }

    fn leave(&self, ir: &IsolatedOp, exit: Op, operands: &[Option<Attribute>]) -> Flow {
        if !ir.is::<Condition>(exit) {
            return self.enter(ir, operands);
        }
        let goes_on = operands[0].and_then(Attribute::as_bool);
        either(goes_on, Target::Region(self.after(ir)), Target::Results).passing(1..operands.len())
    }
}

impl Carry for While {}
impl Loop for While {}

/// The iterations of a parallel loop pass nothing to each other, and the op combines the results.
macro_rules! parallel_loops {
    ($($op:ty),*) => {$(
        impl RegionFlow for $op {
            fn enter(&self, ir: &IsolatedOp, _: &[Option<Attribute>]) -> Flow {
                Flow::to([Target::Region(self.region(ir)), Target::Results])
            }

            fn leave(&self, ir: &IsolatedOp, _: Op, _: &[Option<Attribute>]) -> Flow {
                self.enter(ir, &[])
            }
        }

        impl Loop for $op {}
    )*};
}

parallel_loops!(Parallel, Forall);
