//! The kinds of memref that ops take, and questions about their types.

use crate::ir::{
    Attribute, AttributeValue, DYNAMIC, IsolatedOp, MemRefType, Type, TypeConstraint, Value,
};

pub(super) const ANY_RANK: TypeConstraint =
    TypeConstraint::new("a memref", |ty| ty.as_memref().is_some());

pub(super) const LINE: TypeConstraint =
    TypeConstraint::new("a memref of rank 1", |ty| has_rank(ty, 1));

pub(super) fn has_rank(ty: Type, rank: usize) -> bool {
    ty.as_memref().is_some() && ty.shape().is_some_and(|shape| shape.len() == rank)
}

pub(super) fn element(ty: Type) -> Option<Type> {
    Some(ty.as_memref()?.element)
}

/// The type of a value that the op's declaration says is a memref.
pub(super) fn memref_of(ir: &IsolatedOp, value: Value) -> &'static MemRefType {
    ir.type_of(value).as_memref().expect("the op was verified")
}

/// The shape of a value that the op's declaration says is a ranked memref.
pub(super) fn shape_of(ir: &IsolatedOp, value: Value) -> &'static [i64] {
    ir.type_of(value).shape().expect("the op was verified")
}

pub(super) fn count_dynamic(list: &[i64]) -> usize {
    list.iter().filter(|&&entry| entry == DYNAMIC).count()
}

/// A number of bytes, a power of two, of which an address is a multiple.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Alignment(pub i64);

impl AttributeValue for Alignment {
    const DESCRIPTION: &'static str = "an i64 that is a power of two";

    fn from_attribute(attribute: Attribute) -> Option<Self> {
        i64::from_attribute(attribute)
            .filter(|&bytes| bytes > 0 && bytes.count_ones() == 1)
            .map(Self)
    }

    fn to_attribute(self) -> Attribute {
        self.0.to_attribute()
    }
}
