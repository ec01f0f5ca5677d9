//! Reading and replacing slices at a tensor of coordinates.

use ir_core::ensure;
use ir_core::ir::{Attribute, IsolatedOp, Shape, Type, TypeConstraint, Value, VerifyResult};

use crate::types::{
    RANKED_TENSOR, encoding, holds_integers, resized_splat, same_element, shape_of,
};
use crate::{Constants, DestinationStyle, result_name};

const COORDINATES: TypeConstraint =
    TypeConstraint::new("a ranked tensor of signless integers or indices", holds_integers);

ir_core::op! {
    /// For each innermost row of `indices`, the slice of `source` that has those coordinates in
    /// the dimensions `gather_dims`. The result has these dimensions with size 1, or not at all.
    pub Gather = "tensor.gather" {
        operand source: RANKED_TENSOR;
        operand indices: COORDINATES;
        attribute gather_dims: Shape;
        /// Promises that no two rows are equal.
        flag unique;
        result result: RANKED_TENSOR;
        traits: NO_EFFECTS;
        syntax: "$source[$indices] gather_dims($gather_dims) (unique$unique)? attr-dict \
            : signature(operands, results)";
        result_name: result_name;
        verify: verify_gather;
        fold: fold_gather;
    }

    /// The tensor `dest` with the slices of `source` where a [`Gather`] would take them from.
    pub Scatter = "tensor.scatter" {
        operand source: RANKED_TENSOR;
        operand dest: RANKED_TENSOR;
        operand indices: COORDINATES;
        attribute scatter_dims: Shape;
        /// Promises that no two rows of `indices` are equal. It is required.
        flag unique;
        result result = dest;
        traits: NO_EFFECTS;
        implements: DestinationStyle;
        syntax: "$source into $dest[$indices] scatter_dims($scatter_dims) (unique$unique)? \
            attr-dict : signature(operands, results)";
        result_name: result_name;
        verify: verify_scatter;
    }
}

impl DestinationStyle for Scatter {
    fn destination(&self, ir: &IsolatedOp, _: usize) -> Option<Value> {
        Some(self.dest(ir))
    }
}

fn verify_gather(op: Gather, ir: &IsolatedOp) -> VerifyResult {
    let slices = ir.type_of(op.result(ir));
    verify_slices(ir, op.source(ir), op.indices(ir), &op.gather_dims(ir), slices)
}

fn fold_gather(op: Gather, ir: &IsolatedOp, constants: Constants) -> Option<Attribute> {
    resized_splat(constants[0], ir.type_of(op.result(ir)))
}

fn verify_scatter(op: Scatter, ir: &IsolatedOp) -> VerifyResult {
    ensure!(op.unique(ir), "needs the promise 'unique'");
    let slices = ir.type_of(op.source(ir));
    verify_slices(ir, op.dest(ir), op.indices(ir), &op.scatter_dims(ir), slices)
}

/// Checks that `slices` is the type of what the indices pick from `whole`.
fn verify_slices(
    ir: &IsolatedOp,
    whole: Value,
    indices: Value,
    dimensions: &[i64],
    slices: Type,
) -> VerifyResult {
    let ty = ir.type_of(whole);
    let shape = shape_of(ir, whole);
    let exist = dimensions.iter().all(|dimension| (0..shape.len() as i64).contains(dimension));
    ensure!(
        !dimensions.is_empty() && exist && dimensions.is_sorted_by(|a, b| a < b),
        "needs one or more dimensions of '{ty}' in rising order, but has {dimensions:?}"
    );
    let count = dimensions.len() as i64;
    let rows = shape_of(ir, indices).strip_suffix(&[count]);
    let rows = rows.ok_or_else(|| format!("needs indices whose last size is {count}"))?;
    let expected = |picked: Option<i64>| -> Shape {
        let size = |(dimension, &size)| match dimensions.binary_search(&dimension) {
            Ok(_) => picked,
            Err(_) => Some(size),
        };
        rows.iter().copied().chain((0..).zip(shape).filter_map(size)).collect()
    };
    same_element(ty, slices)?;
    let fits = [Some(1), None].into_iter().any(|it| slices.shape() == Some(&expected(it)));
    ensure!(
        fits && encoding(slices) == encoding(ty),
        "has '{slices}', which is not the type of such slices of '{ty}'"
    );
    Ok(())
}
