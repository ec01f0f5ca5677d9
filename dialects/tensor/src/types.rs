//! The kinds of tensor that ops take, and questions about their types.

use ir_core::ensure;
use ir_core::ir::{
    Attribute, DYNAMIC, DenseElements, IsolatedOp, Op, Type, TypeConstraint, TypeKind, Value,
    VerifyResult, may_equal,
};

/// A tensor of any rank, known or not.
pub const TENSOR: TypeConstraint = TypeConstraint::new("a tensor", Type::is_tensor);

/// A tensor of known rank.
pub const RANKED_TENSOR: TypeConstraint =
    TypeConstraint::new("a ranked tensor", |ty| ty.is_tensor() && ty.shape().is_some());

/// Whether two shaped types may have one shape at run time.
pub fn shapes_agree(one: Type, other: Type) -> bool {
    one.shape().zip(other.shape()).is_none_or(|(one, other)| may_equal(one, other))
}

pub(crate) fn element(ty: Type) -> Option<Type> {
    ty.element()
}

pub(crate) fn holds_integers(ty: Type) -> bool {
    RANKED_TENSOR.accepts(ty) && TypeConstraint::INTEGER_LIKE.accepts(ty)
}

/// The shape of a value that the op's declaration says is a ranked tensor.
pub(crate) fn shape_of(ir: &IsolatedOp, value: Value) -> &'static [i64] {
    ir.type_of(value).shape().expect("the op was verified")
}

pub(crate) fn encoding(ty: Type) -> Option<Attribute> {
    if let TypeKind::Tensor { encoding, .. } = ty.kind() { *encoding } else { None }
}

/// The tensor type with another shape. An encoding may depend on the shape, so it gives `None`.
pub(crate) fn with_shape(ty: Type, shape: &[i64]) -> Option<Type> {
    match ty.shape() == Some(shape) {
        true => Some(ty),
        false => ty.element().filter(|_| encoding(ty).is_none()).map(|it| Type::tensor(shape, it)),
    }
}

/// Whether a tensor of the type `from` always has the type `to` as well.
pub(crate) fn implies(from: Type, to: Type) -> bool {
    let sizes_follow = |to: &[i64]| {
        from.shape().is_some_and(|from| {
            from.len() == to.len() && from.iter().zip(to).all(|(a, &b)| *a == b || b == DYNAMIC)
        })
    };
    encoding(from) == encoding(to) && to.shape().is_none_or(sizes_follow)
}

/// The types of an op's first operand and first result.
pub(crate) fn ends(ir: &IsolatedOp, op: impl Into<Op>) -> (Type, Type) {
    let op = op.into();
    (ir.type_of(ir.operand(op, 0)), ir.type_of(ir.result(op, 0)))
}

pub(crate) fn same_element(one: Type, other: Type) -> VerifyResult {
    let same = one.element() == other.element();
    ensure!(same, "needs one element type, but has '{one}' and '{other}'");
    Ok(())
}

/// Whether all of an op's operands and results are tensors of static shape.
pub(crate) fn is_all_static(ir: &IsolatedOp, op: Op) -> bool {
    ir.operand_types(op).chain(ir.result_types(op)).all(|ty| ty.static_shape().is_some())
}

/// Whether constants of this tensor type have elements that are scalar constants too.
pub(crate) fn holds_numbers(ty: Type) -> bool {
    ty.element().and_then(Type::width).is_some()
}

/// A constant of another type with the one value that is in every element of this constant.
pub(crate) fn resized_splat(constant: Option<Attribute>, ty: Type) -> Option<Attribute> {
    let splat = constant?.as_dense_elements().filter(|elements| elements.is_splat())?;
    DenseElements::splat(ty, splat.element(0)?).map(Attribute::from)
}

/// Whether tensors of this shape with equally many elements have equal sizes.
pub(crate) fn sizes_follow_from_count(shape: &[i64]) -> bool {
    let dynamic = shape.iter().filter(|&&size| size == DYNAMIC).count();
    dynamic == 0 || (dynamic == 1 && !shape.contains(&0))
}
