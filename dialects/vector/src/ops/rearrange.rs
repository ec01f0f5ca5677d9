//! The same elements or bits in another order or shape.

use ir_core::ensure;
use ir_core::ir::{Inputs, IsolatedOp, List, Op, Shape, Type, TypeConstraint, VerifyResult};

use super::POISON_INDEX;
use crate::simplify;
use crate::types::{
    Dim, FIXED, NOT_0D, VECTOR, count, dims, element, ends, rank, row_bits, same_element, shape,
    vector_of,
};

const STATIC_MEMREF: TypeConstraint = TypeConstraint::new("a memref of static shape", |ty| {
    ty.as_memref().is_some() && ty.static_shape().is_some()
});

ir_core::op! {
    /// Picks rows by their number among those of `v1` and then `v2`.
    pub Shuffle = "vector.shuffle" {
        operand v1: FIXED;
        operand v2: FIXED;
        /// For each row of the result, the number of a row or [`POISON_INDEX`].
        attribute mask: Shape;
        result vector: NOT_0D;
        traits: PURE;
        infer: shuffled;
        syntax: "$v1, $v2 $mask attr-dict : type($v1), type($v2)";
        verify: verify_shuffle;
        fold: simplify::fold_shuffle;
        patterns: simplify::of_splats::<2>;
    }

    /// Takes elements from two vectors in turn, along the last dimension.
    pub Interleave = "vector.interleave" {
        operand lhs: VECTOR;
        operand rhs = lhs;
        result result: NOT_0D = doubled(lhs);
        traits: PURE;
        syntax: "$lhs, $rhs attr-dict : type($lhs) -> type($result)";
    }

    /// The elements at even places in the last dimension, and those at odd places.
    pub Deinterleave = "vector.deinterleave" {
        operand source: NOT_0D;
        result even: NOT_0D = halved(source);
        result odd = halved(source);
        traits: PURE;
        syntax: "$source attr-dict : type($source) -> type($even)";
        result_name: |_: Op, _, index: usize, name: &mut String| {
            name.push_str(["res1", "res2"][index % 2])
        };
        fold: simplify::fold_deinterleave;
    }

    /// Reorders dimensions: that at `i` in the result is the one at `permutation[i]`.
    pub Transpose = "vector.transpose" {
        operand vector: VECTOR;
        attribute permutation: Shape;
        result result: VECTOR;
        traits: PURE;
        syntax: "$vector, $permutation attr-dict : type($vector) to type($result)";
        verify: verify_transpose;
        fold: simplify::fold_transpose;
        patterns: simplify::transpose_twice, simplify::transpose_of_shape_cast,
            simplify::transpose_of_broadcast, simplify::transpose_of_mask;
    }

    template Cast {
        operand source: VECTOR;
        result result: VECTOR;
        traits: PURE;
        syntax: "$source attr-dict : type($source) to type($result)";
    }

    /// The same elements in row-major order, in another shape.
    pub ShapeCast = "vector.shape_cast": Cast {
        verify: verify_shape_cast;
        fold: simplify::fold_shape_cast;
        patterns: simplify::shape_cast_of_reshape, simplify::shape_cast_of_broadcast,
            simplify::shape_cast_of_elements, simplify::shape_cast_of_mask;
    }

    /// The bits of each row as elements of another type, the lowest bits first.
    pub BitCast = "vector.bitcast": Cast {
        verify: verify_bitcast;
        fold: simplify::fold_bitcast;
        patterns: simplify::bitcast_twice;
    }

    /// A view of a memref in which some last dimensions are those of a vector.
    pub TypeCast = "vector.type_cast" {
        operand memref: STATIC_MEMREF;
        result result: MEMREF;
        traits: PURE;
        syntax: "$memref attr-dict : type($memref) to type($result)";
        verify: verify_type_cast;
    }
}

/// How many rows a shuffle can pick from a vector.
pub(crate) fn rows(ty: Type) -> i64 {
    shape(ty).first().copied().unwrap_or(1)
}

fn shuffled(op: &Inputs) -> Option<[Type; 1]> {
    let first = *op.operands().first().filter(|&&ty| VECTOR.accepts(ty))?;
    let length = op.attribute::<Shape>("mask").filter(|mask| !mask.is_empty())?.len();
    let mut result: List<Dim> = dims(first).into_iter().skip(1).collect();
    result.insert(0, Dim::fixed(length as i64));
    Some([vector_of(&result, first.scalar())])
}

fn verify_shuffle(op: Shuffle, ir: &IsolatedOp) -> VerifyResult {
    let first = ir.type_of(op.v1(ir));
    let second = ir.type_of(op.v2(ir));
    same_element(first, second)?;
    let rows_agree = shape(first).get(1..) == shape(second).get(1..);
    ensure!(rows_agree, "needs rows of one shape in '{first}' and '{second}'");
    let total = rows(first).saturating_add(rows(second));
    for index in op.mask(ir) {
        ensure!((POISON_INDEX..total).contains(&index), "cannot pick row {index} of {total}");
    }
    Ok(())
}

fn doubled(ty: Type) -> Option<Type> {
    let mut result = dims(ty);
    let last = result.pop().unwrap_or(Dim::UNIT);
    result.push(Dim { size: last.size.checked_mul(2)?, ..last });
    VECTOR.accepts(ty).then(|| vector_of(&result, ty.scalar()))
}

fn halved(ty: Type) -> Option<Type> {
    let mut result = dims(ty);
    result.last_mut().filter(|last| last.size % 2 == 0)?.size /= 2;
    Some(vector_of(&result, ty.scalar()))
}

fn verify_transpose(op: Transpose, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    same_element(from, to)?;
    let order = op.permutation(ir);
    let mut sorted = order.clone();
    sorted.sort_unstable();
    let is_permutation = sorted.into_iter().eq(0..rank(from) as i64);
    ensure!(is_permutation, "needs each dimension of '{from}' once, but has {order:?}");
    let fits = order.iter().map(|&dim| &shape(from)[dim as usize]).eq(shape(to));
    ensure!(fits, "cannot make '{to}' of '{from}' in the order {order:?}");
    Ok(())
}

fn verify_shape_cast(op: ShapeCast, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    same_element(from, to)?;
    ensure!(count(from) == count(to), "needs equally many elements in '{from}' and '{to}'");
    let scalable = |ty| dims(ty).iter().filter(|dim| dim.is_scalable).count();
    let agree = scalable(from) == scalable(to);
    ensure!(agree, "needs equally many scalable dimensions in '{from}' and '{to}'");
    Ok(())
}

fn verify_bitcast(op: BitCast, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    let leading = |ty| shape(ty).split_last().map(|(_, leading)| leading);
    let agree = leading(from) == leading(to);
    ensure!(agree, "can change only the last dimension, but has '{from}' and '{to}'");
    let agree = row_bits(from) == row_bits(to);
    ensure!(agree, "needs equally many bits in a row of '{from}' and of '{to}'");
    Ok(())
}

/// Whether a memref has its elements side by side in row-major order, from offset 0.
fn is_contiguous(ty: Type) -> bool {
    let strides = |ty: Type| ty.as_memref()?.strides_and_offset();
    strides(ty) == strides(Type::memref(shape(ty), element(ty)))
}

fn verify_type_cast(op: TypeCast, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    for ty in [from, to] {
        ensure!(is_contiguous(ty), "needs the identity layout, but has '{ty}'");
    }
    let space = |ty: Type| ty.as_memref()?.memory_space;
    ensure!(space(from) == space(to), "cannot change the memory space of '{from}' to '{to}'");
    same_element(element(from), element(to))?;
    let sizes = |ty| shape(ty).iter().chain(shape(element(ty)));
    ensure!(sizes(from).eq(sizes(to)), "needs the same sizes in '{from}' and '{to}'");
    Ok(())
}
