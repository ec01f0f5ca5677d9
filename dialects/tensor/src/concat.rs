//! Joining tensors.

use ir_core::ensure;
use ir_core::ir::{
    Builder, DYNAMIC, IsolatedOp, Shape, Speculate, Value, Values, VerifyResult, may_equal,
};

use crate::types::{
    RANKED_TENSOR, is_all_static, same_element, shape_of, shapes_agree, with_shape,
};
use crate::{before_forgetful_cast, cast_to, refine_result, replace, result_name};

ir_core::op! {
    /// Puts tensors end to end along one dimension. In the others they have equal sizes.
    pub Concat = "tensor.concat" {
        attribute dim: i64;
        operand inputs: [RANKED_TENSOR];
        result result: RANKED_TENSOR;
        traits: NO_EFFECTS;
        implements: Speculate;
        syntax: "dim($dim) $inputs attr-dict : signature($inputs, $result)";
        result_name: result_name;
        verify: verify_concat;
        patterns: concat_of_one, concat_of_casts;
    }
}

impl Speculate for Concat {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        is_all_static(ir, self.op())
    }
}

/// What the types of inputs of the result's rank say of its shape, if they agree with it.
fn joined_shape(op: Concat, ir: &IsolatedOp, inputs: &[Value]) -> Option<Shape> {
    let given = shape_of(ir, op.result(ir));
    let axis = op.dim(ir) as usize;
    let mut joined = Shape::from_slice(given);
    let mut total = Some(0i64);
    for &input in inputs {
        for (dimension, &size) in shape_of(ir, input).iter().enumerate() {
            if dimension == axis {
                total = total.filter(|_| size != DYNAMIC).and_then(|sum| sum.checked_add(size));
            } else if size != DYNAMIC {
                may_equal(&[joined[dimension]], &[size]).then_some(())?;
                joined[dimension] = size;
            }
        }
    }
    joined[axis] = total.unwrap_or(given[axis]);
    may_equal(&joined, given).then_some(joined)
}

fn verify_concat(op: Concat, ir: &IsolatedOp) -> VerifyResult {
    let inputs = op.inputs(ir);
    let ty = ir.type_of(op.result(ir));
    let rank = shape_of(ir, op.result(ir)).len();
    ensure!(!inputs.is_empty(), "needs at least one input");
    for &input in &inputs {
        let given = ir.type_of(input);
        ensure!(shape_of(ir, input).len() == rank, "needs one rank, but has '{given}' and '{ty}'");
        same_element(given, ty)?;
    }
    let axis = op.dim(ir);
    ensure!((0..rank as i64).contains(&axis), "joins dimension {axis}, which '{ty}' does not have");
    ensure!(joined_shape(op, ir, &inputs).is_some(), "has inputs whose sizes do not make '{ty}'");
    Ok(())
}

fn concat_of_one(op: Concat, b: &mut Builder) -> Option<()> {
    let input = (b.num_operands(op) == 1).then(|| b.operand(op, 0))?;
    let ty = b.type_of(op.result(b));
    let value = shapes_agree(b.type_of(input), ty).then(|| cast_to(b, input, ty))?;
    replace(b, op, value)
}

fn concat_of_casts(op: Concat, b: &mut Builder) -> Option<()> {
    let old = op.inputs(b);
    let new: Values = old.iter().map(|&it| before_forgetful_cast(b, it).unwrap_or(it)).collect();
    (new != old).then_some(())?;
    let result = op.result(b);
    let ty = with_shape(b.type_of(result), &joined_shape(op, b, &new)?)?;
    op.set_inputs(b, &new);
    refine_result(b, result, ty);
    Some(())
}
