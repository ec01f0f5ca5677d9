//! The shapes that `map`, `reduce`, `transpose` and `broadcast` need. A dynamic size matches only
//! a dynamic one.

use ir_core::ensure;
use ir_core::ir::{IsolatedOp, Shape, Value, VerifyResult};

use super::{Broadcast, Map, Reduce, Transpose};
use crate::destination::shape_of;
use crate::dimensions::{describe, others, verify_distinct};
use crate::structured::verify::verify_structured;

fn has_shape(ir: &IsolatedOp, what: &str, value: Value, shape: &[i64]) -> VerifyResult {
    let ty = ir.type_of(value);
    ensure!(
        shape_of(ir, value) == shape,
        "needs {what} of shape {}, but has '{ty}'",
        describe(shape)
    );
    Ok(())
}

fn without(shape: &[i64], dimensions: &[i64]) -> Shape {
    others(shape.len(), dimensions).map(|dimension| shape[dimension]).collect()
}

pub(super) fn map(op: Map, ir: &IsolatedOp) -> VerifyResult {
    let shape = shape_of(ir, op.init(ir));
    op.inputs(ir).into_iter().try_for_each(|input| has_shape(ir, "inputs", input, shape))?;
    verify_structured(op.op(), ir)
}

pub(super) fn reduce(op: Reduce, ir: &IsolatedOp) -> VerifyResult {
    let inputs = op.inputs(ir);
    let inits = op.inits(ir);
    ensure!(
        !inputs.is_empty() && inputs.len() == inits.len(),
        "needs inputs, and one init for each"
    );
    let shape = shape_of(ir, inputs[0]);
    let dimensions = op.dimensions(ir);
    verify_distinct("dimensions", &dimensions, shape.len())?;
    ensure!(dimensions.is_sorted(), "'dimensions' must be in rising order");
    let reduced = without(shape, &dimensions);
    inputs.into_iter().try_for_each(|input| has_shape(ir, "inputs", input, shape))?;
    inits.into_iter().try_for_each(|init| has_shape(ir, "inits", init, &reduced))?;
    verify_structured(op.op(), ir)
}

pub(super) fn transpose(op: Transpose, ir: &IsolatedOp) -> VerifyResult {
    let shape = shape_of(ir, op.input(ir));
    let permutation = op.permutation(ir);
    verify_distinct("permutation", &permutation, shape.len())?;
    ensure!(
        permutation.len() == shape.len(),
        "'permutation' must name every dimension of the input"
    );
    let permuted: Shape = permutation.iter().map(|&dimension| shape[dimension as usize]).collect();
    has_shape(ir, "an init", op.init(ir), &permuted)?;
    verify_structured(op.op(), ir)
}

pub(super) fn broadcast(op: Broadcast, ir: &IsolatedOp) -> VerifyResult {
    let shape = shape_of(ir, op.init(ir));
    let dimensions = op.dimensions(ir);
    verify_distinct("dimensions", &dimensions, shape.len())?;
    has_shape(ir, "an input", op.input(ir), &without(shape, &dimensions))?;
    verify_structured(op.op(), ir)
}
