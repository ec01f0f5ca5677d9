//! The kinds of vector that ops take, and questions about their types.

use ir_core::ensure;
use ir_core::ir::{IsolatedOp, List, Op, Type, TypeConstraint, TypeKind, VerifyResult};

pub(crate) const VECTOR: TypeConstraint = TypeConstraint::new("a vector", is_vector);

pub(crate) const NOT_0D: TypeConstraint =
    TypeConstraint::new("a vector of rank 1 or more", |ty| rank(ty) > 0);

pub(crate) const FIXED: TypeConstraint =
    TypeConstraint::new("a vector of fixed size", |ty| is_vector(ty) && !is_scalable(ty));

pub(crate) const MASK: TypeConstraint =
    TypeConstraint::new("a vector of i1 of rank 1 or more", |ty| {
        rank(ty) > 0 && ty.scalar() == Type::I1
    });

pub(crate) const RANKED_TENSOR: TypeConstraint =
    TypeConstraint::new("a ranked tensor", |ty| ty.is_tensor() && ty.shape().is_some());

pub(crate) const MEMREF_OR_TENSOR: TypeConstraint =
    TypeConstraint::new("a ranked memref or tensor", |ty| !is_vector(ty) && ty.shape().is_some());

/// One dimension of a vector. A scalable one has `vscale` times its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dim {
    pub(crate) size: i64,
    pub(crate) is_scalable: bool,
}

impl Dim {
    pub(crate) const UNIT: Self = Self::fixed(1);

    pub(crate) const fn fixed(size: i64) -> Self {
        Self { size, is_scalable: false }
    }
}

/// The dimensions of a vector. Any other type has none.
pub(crate) fn dims(ty: Type) -> List<Dim> {
    let TypeKind::Vector { shape, scalable, .. } = ty.kind() else { return List::new() };
    shape.iter().zip(scalable).map(|(&size, &is_scalable)| Dim { size, is_scalable }).collect()
}

pub(crate) fn vector_of(dims: &[Dim], element: Type) -> Type {
    let shape = dims.iter().map(|dim| dim.size).collect();
    let scalable = dims.iter().map(|dim| dim.is_scalable).collect();
    Type::new(TypeKind::Vector { shape, scalable, element })
}

pub(crate) fn vector_or_scalar(dims: &[Dim], element: Type) -> Type {
    if dims.is_empty() { element } else { vector_of(dims, element) }
}

pub(crate) fn is_vector(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Vector { .. })
}

pub(crate) fn is_scalable(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Vector { scalable, .. } if scalable.contains(&true))
}

/// Whether it is `index` or an integer of any signedness.
pub(crate) fn is_integer(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Integer(..) | TypeKind::Index)
}

/// The sizes of a shaped type. A scalar has none.
pub(crate) fn shape(ty: Type) -> &'static [i64] {
    ty.shape().unwrap_or_default()
}

/// The rank of a vector, and 0 for any other type.
pub(crate) fn rank(ty: Type) -> usize {
    if is_vector(ty) { shape(ty).len() } else { 0 }
}

/// How many elements a vector has if `vscale` is 1. A scalar has one.
pub(crate) fn count(ty: Type) -> u64 {
    ty.element_count().unwrap_or(1)
}

/// The element type of a shaped type, or else the type itself.
pub(crate) fn element(ty: Type) -> Type {
    ty.element().unwrap_or(ty)
}

/// The bits in the last dimension of a vector, or in a scalar.
pub(crate) fn row_bits(ty: Type) -> Option<i128> {
    let scalar = ty.scalar();
    let bits = match scalar.kind() {
        TypeKind::Complex(part) => part.width()? * 2,
        _ => scalar.width()?,
    };
    Some(i128::from(bits) * i128::from(shape(ty).last().copied().unwrap_or(1)))
}

/// The types of an op's first operand and first result.
pub(crate) fn ends(ir: &IsolatedOp, op: impl Into<Op>) -> (Type, Type) {
    let op = op.into();
    (ir.type_of(ir.operand(op, 0)), ir.type_of(ir.result(op, 0)))
}

pub(crate) fn same_element(one: Type, other: Type) -> VerifyResult {
    ensure!(element(one) == element(other), "needs one element type in '{one}' and '{other}'");
    Ok(())
}

pub(crate) fn same_shape(one: Type, other: Type) -> VerifyResult {
    ensure!(shape(one) == shape(other), "needs one shape in '{one}' and '{other}'");
    Ok(())
}

pub(crate) fn gives(found: Type, wanted: Type) -> VerifyResult {
    ensure!(found == wanted, "must give '{wanted}', but gives '{found}'");
    Ok(())
}

pub(crate) fn index_count(base: Type, given: usize) -> VerifyResult {
    let rank = shape(base).len();
    ensure!(given == rank, "has {given} indices, but '{base}' needs {rank}");
    Ok(())
}
