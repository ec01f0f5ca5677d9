//! Keeping an op valid when a constant reaches an operand that its verifier looks through.

use crate::ir::{Attribute, Builder, IsolatedOp, Use, Value};

/// An op whose verifier refuses some constants as operands, as a loop refuses a step of zero.
///
/// Any pass may find such an operand to be constant, in code that never runs. So
/// [`replace_uses`](IsolatedOp::replace_uses), and all that builds on it, asks the op first and
/// gives it a stand-in for a constant that it refuses. No pass has to know of the rule.
///
/// ```
/// use ir_core::ir::{ConstantOperands, VerifyResult};
/// use ir_core::prelude::*;
///
/// ir_core::dialect!("clock");
///
/// ir_core::op! {
///     pub Wait = "clock.wait" {
///         operand ticks: INDEX;
///         implements: ConstantOperands;
///         syntax: "$ticks attr-dict";
///         verify: verify_wait;
///     }
/// }
///
/// impl ConstantOperands for Wait {
///     fn accepts(&self, _: &IsolatedOp, _operand: usize, constant: Attribute) -> bool {
///         constant.as_i64().is_none_or(|ticks| ticks >= 0)
///     }
///
///     fn stand_in(&self, b: &mut Builder, _operand: usize) -> Value {
///         ub::Poison::build(b, Type::INDEX).result(b)
///     }
/// }
///
/// fn verify_wait(op: Wait, ir: &IsolatedOp) -> VerifyResult {
///     let ticks = ir.constant_of(op.ticks(ir));
///     ir_core::ensure!(ticks.is_none_or(|it| op.accepts(ir, 0, it)), "cannot go back in time");
///     Ok(())
/// }
/// ```
#[crate::interface]
pub trait ConstantOperands {
    /// Whether the verifier accepts the constant as the operand with this index.
    fn accepts(&self, ir: &IsolatedOp, operand: usize, constant: Attribute) -> bool;

    /// Makes, before the op, a value that it accepts in the place of a refused constant. Where
    /// running the op with that constant is undefined behaviour, poison will do.
    fn stand_in(&self, b: &mut Builder, operand: usize) -> Value;
}

impl IsolatedOp {
    /// Makes one use a use of `new`, or of a stand-in if the op refuses that constant; see
    /// [`ConstantOperands`].
    #[track_caller]
    pub fn replace_use(&mut self, usage: Use, new: Value) {
        let refusal = self.constant_of(new).and_then(|constant| self.refusal(usage, constant));
        let value = match refusal {
            Some(op) => op.stand_in(&mut Builder::before(self, usage.op), usage.index),
            None => new,
        };
        self.set_operand(usage.op, usage.index, value);
    }

    /// Gives a stand-in to each use of `old` that would refuse `new`.
    #[inline]
    pub(in crate::ir) fn divert_refusing_uses(&mut self, old: Value, new: Value) {
        let Some(constant) = self.constant_of(new) else { return };
        let refuses = |&usage: &Use| self.refusal(usage, constant).is_some();
        let refusing: Vec<Use> = self.uses(old).filter(refuses).collect();
        for usage in refusing {
            self.replace_use(usage, new);
        }
    }

    /// The op that has the use, if it refuses the constant there and is in a block.
    #[inline]
    fn refusal(&self, usage: Use, constant: Attribute) -> Option<Box<dyn ConstantOperands>> {
        let op = self.interface::<dyn ConstantOperands>(usage.op)?;
        self.block_of(usage.op)?;
        (!op.accepts(self, usage.index, constant)).then_some(op)
    }
}
