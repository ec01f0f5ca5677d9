//! Destination-passing style: an op writes its buffer outputs, and gives a new tensor for each
//! tensor output.

use ir_core::ensure;
use ir_core::ir::{IsolatedOp, List, Op, Type, TypeConstraint, Value, VerifyResult};
pub(crate) use ir_tensor::RANKED_TENSOR;

pub(crate) const SHAPED: TypeConstraint =
    TypeConstraint::new("a tensor, memref or vector", |ty| ty.element().is_some());

pub(crate) const RANKED_ARRAY: TypeConstraint =
    TypeConstraint::new("a ranked tensor or memref", |ty| is_array(ty) && ty.shape().is_some());

/// Whether it is a tensor or a memref. Any other operand, a vector too, counts as one element.
pub(crate) fn is_array(ty: Type) -> bool {
    ty.is_tensor() || ty.as_memref().is_some()
}

pub(crate) fn shape_of(ir: &IsolatedOp, operand: Value) -> &'static [i64] {
    let ty = ir.type_of(operand);
    ty.shape().filter(|_| is_array(ty)).unwrap_or_default()
}

pub(crate) fn element_of(ir: &IsolatedOp, operand: Value) -> Type {
    let ty = ir.type_of(operand);
    ty.element().filter(|_| is_array(ty)).unwrap_or(ty)
}

/// The types of the results of an op with these outputs.
pub(crate) fn result_types(ir: &IsolatedOp, outputs: &[Value]) -> List<Type> {
    outputs.iter().map(|&output| ir.type_of(output)).filter(|ty| ty.is_tensor()).collect()
}

/// The operand that a result starts from, for an op whose last operands are its outputs.
pub(crate) fn output_of(ir: &IsolatedOp, op: Op, result: usize) -> Option<Value> {
    let from_end = ir.num_results(op).checked_sub(result + 1)?;
    Some(ir.operand(op, ir.num_operands(op).checked_sub(from_end + 1)?))
}

pub(crate) fn verify_outputs(ir: &IsolatedOp, op: Op, outputs: &[Value]) -> VerifyResult {
    for ty in ir.types_of(outputs) {
        ensure!(is_array(ty), "needs tensors or memrefs as outputs, but has '{ty}'");
    }
    let tensors = result_types(ir, outputs);
    let results = ir.num_results(op);
    ensure!(results == tensors.len(), "has {results} results for {} tensor outputs", tensors.len());
    for (index, (result, output)) in ir.result_types(op).zip(tensors).enumerate() {
        ensure!(result == output, "result #{index} is '{result}', but its output is '{output}'");
    }
    Ok(())
}
