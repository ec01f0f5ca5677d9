//! An analysis of signs, and the pass that uses it to drop a `relu` that changes nothing.

use ir_core::dataflow::{Forward, ForwardFacts, Lattice, SparseForward};
use ir_core::prelude::*;

use crate::ops::{Add, Cast, Constant, Field, MakeStruct, MatMul, Relu};

/// What holds for all numbers in a tensor or a struct.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    /// None is below zero, or is `-0.0`.
    NotNegative,
    Any,
}

impl Lattice for Sign {
    fn join(&self, other: &Self) -> Self {
        *self.max(other)
    }
}

#[derive(Default)]
struct Signs;

impl SparseForward for Signs {
    type Fact = Sign;

    fn unknown(&self, _: &IsolatedOp, _: Value) -> Sign {
        Sign::Any
    }

    fn transfer(&self, ir: &IsolatedOp, op: Op, facts: &mut ForwardFacts<Sign>) {
        let is_not_negative = match ir.name(op).as_str() {
            Constant::NAME => ir.cast(op).is_some_and(|op| has_no_negative_element(ir, op)),
            Relu::NAME => true,
            Add::NAME | MatMul::NAME | Cast::NAME | MakeStruct::NAME | Field::NAME => {
                ir.operands(op).all(|operand| facts[operand] == Sign::NotNegative)
            }
            _ => false,
        };
        if is_not_negative {
            facts.set(ir.result(op, 0), Sign::NotNegative);
        }
    }
}

fn has_no_negative_element(ir: &IsolatedOp, op: Constant) -> bool {
    let elements = op.value(ir);
    let stored = if elements.is_splat() { 1 } else { usize::MAX };
    elements.values().take(stored).all(|it| it.as_float().is_some_and(|x| !x.is_negative()))
}

/// Removes each `toy.relu` whose input is never negative.
#[derive(Pass)]
#[pass(anchor = builtin::Module)]
pub(crate) struct DropRelus {
    /// Ops removed.
    #[statistic]
    dropped: Counter,
}

impl Run for DropRelus {
    fn run(&mut self, module: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        let signs = cx.analysis::<Forward<Signs>>(module)?;
        module.ops_of_type_deep_mut(|ir, relu: Relu| {
            let input = relu.input(ir);
            let keeps_type = ir.type_of(input) == ir.type_of(relu.result(ir));
            if keeps_type && signs.get(ir, input) == Some(&Sign::NotNegative) {
                ir.replace_op(relu, &[input]);
                self.dropped.add(1);
            }
        });
        Ok(())
    }
}
