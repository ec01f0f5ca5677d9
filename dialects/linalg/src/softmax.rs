//! `linalg.softmax`.

use ir_core::ensure;
use ir_core::ir::{Builder, IsolatedOp, Value, VerifyResult, may_equal};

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
        patterns: absorb_casts;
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

/// Takes the operands from before casts that forget sizes.
fn absorb_casts(op: Softmax, b: &mut Builder) -> Option<()> {
    let old = [op.input(b), op.output(b)];
    let [input, output] = old.map(|it| ir_tensor::before_forgetful_cast(b, it).unwrap_or(it));
    let fits = ir_tensor::shapes_agree(b.type_of(input), b.type_of(output));
    (fits && [input, output] != old).then_some(())?;
    b.set_operands(op, &[input, output]);
    for result in op.results(b) {
        ir_tensor::refine_result(b, result, b.type_of(output));
    }
    Some(())
}
