//! Reading and replacing a box of a vector's elements.

use ir_core::ensure;
use ir_core::ir::{IsolatedOp, Type, TypeConstraint, VerifyResult};

use crate::simplify;
use crate::types::{
    Dim, NOT_0D, dims, ends, gives, is_scalable, rank, same_element, shape, vector_of,
};

const LINE: TypeConstraint = TypeConstraint::new("a vector of rank 1", |ty| rank(ty) == 1);

const SCALABLE_LINE: TypeConstraint =
    TypeConstraint::new("a scalable vector of rank 1", |ty| rank(ty) == 1 && is_scalable(ty));

ir_core::op! {
    /// The box of a vector that has these offsets and sizes in the leading dimensions.
    pub ExtractStridedSlice = "vector.extract_strided_slice" {
        operand source: NOT_0D;
        attribute offsets: Vec<i64>;
        attribute sizes: Vec<i64>;
        /// All are 1.
        attribute strides: Vec<i64>;
        result result: NOT_0D;
        traits: PURE;
        syntax: "$source attr-dict : type($source) to type($result)";
        verify: verify_extract;
        fold: simplify::fold_extract_slice;
        patterns: simplify::slice_from_origin, simplify::slice_of_broadcast,
            simplify::slice_of_mask;
    }

    /// A vector with another in it, which starts at these offsets and spans the last dimensions.
    pub InsertStridedSlice = "vector.insert_strided_slice" {
        operand value: NOT_0D;
        operand dest: NOT_0D;
        attribute offsets: Vec<i64>;
        /// All are 1.
        attribute strides: Vec<i64>;
        result result = dest;
        traits: PURE;
        syntax: "$value, $dest attr-dict : type($value) into type($dest)";
        verify: verify_insert;
        fold: simplify::fold_insert_slice;
        patterns: simplify::of_splats::<2>;
    }

    /// A run of a scalable vector. If the result is scalable, `vscale` multiplies the position too.
    pub ScalableExtract = "vector.scalable.extract" {
        operand source: SCALABLE_LINE;
        attribute pos: i64;
        result result: LINE;
        traits: PURE;
        syntax: "$source[$pos] attr-dict : type($result) from type($source)";
        verify: verify_scalable_extract;
    }

    /// A scalable vector with another in it. If that is scalable, `vscale` multiplies the position
    /// too.
    pub ScalableInsert = "vector.scalable.insert" {
        operand value: LINE;
        operand dest: SCALABLE_LINE;
        attribute pos: i64;
        result result = dest;
        traits: PURE;
        syntax: "$value, $dest[$pos] attr-dict : type($value) into type($dest)";
        verify: verify_scalable_insert;
    }
}

fn verify_strides(strides: &[i64], needed: usize) -> VerifyResult {
    ensure!(strides.len() == needed, "has {} strides, but needs {needed}", strides.len());
    ensure!(strides.iter().all(|&stride| stride == 1), "needs strides of 1, but has {strides:?}");
    Ok(())
}

fn verify_span(offset: i64, size: i64, whole: Dim) -> VerifyResult {
    let limit = whole.size;
    let fits = (0..limit).contains(&offset) && (1..=limit - offset).contains(&size);
    ensure!(fits, "cannot have {size} elements from {offset} on in a dimension of size {limit}");
    Ok(())
}

fn verify_whole_if_scalable(size: i64, whole: Dim) -> VerifyResult {
    ensure!(!whole.is_scalable || size == whole.size, "must take a scalable dimension whole");
    Ok(())
}

fn verify_extract(op: ExtractStridedSlice, ir: &IsolatedOp) -> VerifyResult {
    let (whole, part) = ends(ir, op);
    let offsets = op.offsets(ir);
    let sizes = op.sizes(ir);
    let length = offsets.len();
    ensure!(length <= rank(whole), "has {length} offsets, which are too many for '{whole}'");
    ensure!(sizes.len() == length, "has {} sizes, but needs {length}", sizes.len());
    verify_strides(&op.strides(ir), length)?;
    let mut wanted = dims(whole);
    for ((offset, size), dim) in offsets.into_iter().zip(sizes).zip(&mut wanted) {
        verify_span(offset, size, *dim)?;
        verify_whole_if_scalable(size, *dim)?;
        dim.size = size;
    }
    gives(part, vector_of(&wanted, whole.scalar()))
}

fn verify_insert(op: InsertStridedSlice, ir: &IsolatedOp) -> VerifyResult {
    let (part, whole) = ends(ir, op);
    same_element(part, whole)?;
    ensure!(rank(part) <= rank(whole), "cannot insert '{part}' into '{whole}', of a lower rank");
    let offsets = op.offsets(ir);
    ensure!(offsets.len() == rank(whole), "needs an offset for each dimension of '{whole}'");
    verify_strides(&op.strides(ir), rank(part))?;
    let mut inserted = dims(part);
    for (offset, outer) in offsets.into_iter().zip(dims(whole)).rev() {
        let inner = inserted.pop();
        verify_span(offset, inner.map_or(1, |dim| dim.size), outer)?;
        if let Some(inner) = inner {
            let agree = inner.is_scalable == outer.is_scalable;
            ensure!(agree, "needs the same scalable dimensions in '{part}' and '{whole}'");
            verify_whole_if_scalable(inner.size, outer)?;
        }
    }
    Ok(())
}

fn verify_run(position: i64, part: Type, whole: Type) -> VerifyResult {
    same_element(part, whole)?;
    let is_aligned = (position as u64).is_multiple_of(shape(part)[0] as u64);
    ensure!(is_aligned, "needs a position that is a multiple of the length of '{part}'");
    Ok(())
}

fn verify_scalable_extract(op: ScalableExtract, ir: &IsolatedOp) -> VerifyResult {
    let (whole, part) = ends(ir, op);
    verify_run(op.pos(ir), part, whole)
}

fn verify_scalable_insert(op: ScalableInsert, ir: &IsolatedOp) -> VerifyResult {
    let (part, whole) = ends(ir, op);
    verify_run(op.pos(ir), part, whole)
}
