//! The language's types: tensors of `f64`, whose shape may be unknown, and structs of them.

use ir_core::ensure;
use ir_core::ir::{Type, TypeConstraint, VerifyResult};

pub(crate) const TENSOR: TypeConstraint =
    TypeConstraint::new("a tensor of f64 whose shape is static or '*'", is_tensor);
pub(crate) const VALUE: TypeConstraint =
    TypeConstraint::new("a tensor or a struct", |ty| is_tensor(ty) || Struct::of(ty).is_some());

ir_core::define_type! {
    /// `!toy.struct<tensor<2xf64>, tensor<*xf64>>`: several tensors as one value.
    pub(crate) Struct = "toy.struct" {
        parameter fields: [Type];
        verify: verify_struct;
    }
}

fn verify_struct(ty: Struct) -> VerifyResult {
    ensure!(ty.fields().into_iter().all(is_tensor), "can only hold tensors of f64");
    Ok(())
}

/// `tensor<*xf64>`, the type of a tensor whose shape is not known yet.
pub(crate) fn any_tensor() -> Type {
    Type::unranked_tensor(Type::F64)
}

pub(crate) fn is_tensor(ty: Type) -> bool {
    ty == ty.static_shape().map_or_else(any_tensor, |shape| Type::tensor(shape, Type::F64))
}

/// Whether no shape in the type is unknown.
pub(crate) fn is_shaped(ty: Type) -> bool {
    Struct::of(ty).map_or(ty != any_tensor(), |ty| !ty.fields().contains(&any_tensor()))
}

/// The most precise type that covers both.
pub(crate) fn join(one: Type, other: Type) -> Type {
    match (Struct::of(one), Struct::of(other)) {
        _ if one == other => one,
        (Some(one), Some(other)) => {
            let pairs = one.fields().into_iter().zip(other.fields());
            Struct::new(pairs.map(|(one, other)| join(one, other))).ty()
        }
        _ => any_tensor(),
    }
}

/// Whether the two may be the same type, once all shapes are known.
pub(crate) fn fits(one: Type, other: Type) -> bool {
    match (Struct::of(one).map(Struct::fields), Struct::of(other).map(Struct::fields)) {
        (Some(a), Some(b)) => a.len() == b.len() && a.iter().zip(b).all(|(&a, b)| fits(a, b)),
        _ if one == any_tensor() || other == any_tensor() => is_tensor(one) && is_tensor(other),
        _ => one == other,
    }
}
