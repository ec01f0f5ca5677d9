//! `linalg.softmax`.

use ir_core::ensure;
use ir_core::ir::{IsolatedOp, Value, VerifyResult, may_equal};

use crate::destination::{RANKED_TENSOR, SHAPED, verify_outputs};

ir_core::op! {
    /// Turns each line along one dimension into its exponentials, scaled so that they add up to 1.
    pub Softmax = "linalg.softmax" {
        operand input: SHAPED;
        operand output: SHAPED;
        result results: [RANKED_TENSOR];
        attribute dimension: i64;
        traits: BUFFER_EFFECTS;
        effects: read(input), read(output), write(output);
        syntax: "attr-dict dimension($dimension) ins($input : type($input)) \
            outs($output : type($output)) (-> type($results)^)?";
        verify: verify;
    }
}

#[ir_core::attach]
impl ir_tensor::DestinationStyle for Softmax {
    fn destination(&self, ir: &IsolatedOp, _: usize) -> Option<Value> {
        Some(self.output(ir))
    }
}

fn verify(op: Softmax, ir: &IsolatedOp) -> VerifyResult {
    let input = ir.type_of(op.input(ir));
    let output = ir.type_of(op.output(ir));
    let (shape, other) = input.shape().zip(output.shape()).ok_or("needs operands of known rank")?;
    ensure!(
        may_equal(shape, other) && input.element() == output.element(),
        "needs one shape and one type of element, but has '{input}' and '{output}'"
    );
    let dimension = op.dimension(ir);
    ensure!(
        (0..shape.len() as i64).contains(&dimension),
        "'{input}' has no dimension #{dimension}"
    );
    verify_outputs(ir, op.op(), &[op.output(ir)])
}
