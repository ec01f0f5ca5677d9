//! Which values the behaviour of a program depends on.

use super::backward::{Backward, BackwardFacts, SparseBackward};
use crate::ir::{IsolatedOp, Op, Value};

/// Which values are live: needed for an effect, for control flow or by an unknown caller.
///
/// A value with uses may still be dead, as one that a loop carries only to feed itself.
///
/// ```
/// use ir_core::dataflow::{Constants, Liveness, LiveValues};
/// use ir_core::prelude::*;
///
/// let module = ir_core::text::parse(
///     "func.func @f(%x: i8, %y: i8) -> i8 { %z = arith.addi %x, %y : i8  return %x : i8 }",
/// )?;
/// let liveness = Liveness::solve(&LiveValues, &module, &Constants::new(&module));
/// let (_, f) = module.isolated_ops().next().unwrap();
/// let add = f.ops_of_type::<arith::AddI>().next().unwrap();
/// assert!(liveness.is_live(f, add.lhs(f)) && !liveness.is_live(f, add.rhs(f)));
/// # Ok::<(), Diagnostic>(())
/// ```
pub type Liveness = Backward<LiveValues>;

impl Liveness {
    /// Whether a value that `ir` holds is live.
    pub fn is_live(&self, ir: &IsolatedOp, value: Value) -> bool {
        self.get(ir, value).is_some()
    }
}

/// The transfer functions of [`Liveness`]: an op needs its operands if it is needed itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct LiveValues;

impl SparseBackward for LiveValues {
    type Fact = bool;

    fn unknown(&self, _: &IsolatedOp, _: Value) -> bool {
        true
    }

    fn transfer(&self, ir: &IsolatedOp, op: Op, facts: &mut BackwardFacts<bool>) {
        if ir.num_operands(op) > 0 && is_needed(ir, op, facts) {
            ir.operands(op).for_each(|operand| facts.join(operand, true));
        }
    }

    fn control_operand(
        &self,
        ir: &IsolatedOp,
        op: Op,
        _: Value,
        facts: &BackwardFacts<bool>,
    ) -> Option<bool> {
        is_needed(ir, op, facts).then_some(true)
    }
}

fn is_needed(ir: &IsolatedOp, op: Op, facts: &BackwardFacts<bool>) -> bool {
    ir.results(op).any(|result| facts.get(result).is_some()) || !ir.is_removable(op)
}
