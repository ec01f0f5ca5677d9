//! The kinds of memref that ops take, and questions about their types.

use crate::ensure;
pub(super) use crate::ir::may_equal;
use crate::ir::{
    Attribute, AttributeKind, AttributeValue, DYNAMIC, IsolatedOp, MemRefType, Op, Shape, Type,
    TypeConstraint, TypeKind, Value, VerifyResult,
};

pub(super) const ANY_RANK: TypeConstraint =
    TypeConstraint::new("a memref", |ty| ty.as_memref().is_some());

pub(super) const LINE: TypeConstraint =
    TypeConstraint::new("a memref of rank 1", |ty| has_rank(ty, 1));

pub(super) const STRIDED: TypeConstraint =
    TypeConstraint::new("a ranked memref with strides", |ty| Layout::of(ty).is_some());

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

/// A memref type that has strides, taken apart. Any number may be [`DYNAMIC`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) sizes: Shape,
    pub(super) strides: Shape,
    pub(super) offset: i64,
}

impl Layout {
    pub(super) fn of(ty: Type) -> Option<Self> {
        let memref = ty.as_memref()?;
        let (strides, offset) = memref.strides_and_offset()?;
        Some(Self { sizes: memref.shape.clone()?, strides, offset })
    }

    /// The offset, the sizes and then the strides.
    pub(super) fn numbers(&self) -> impl Iterator<Item = i64> {
        [self.offset].into_iter().chain(self.sizes.iter().chain(&self.strides).copied())
    }

    /// Whether all that is static in this layout is the same in another of its rank.
    pub(super) fn follows_from(&self, other: &Self) -> bool {
        self.numbers().zip(other.numbers()).all(|(own, other)| own == other || own == DYNAMIC)
    }

    /// The type with this layout, and the element type and memory space of `model`.
    pub(super) fn into_type(self, model: &MemRefType) -> Type {
        let Self { sizes, strides, offset } = self;
        let layout = Some(Attribute::new(AttributeKind::Strided { strides, offset }));
        Type::new(TypeKind::MemRef(MemRefType { shape: Some(sizes), layout, ..model.clone() }))
    }
}

pub(super) fn with_shape(model: &MemRefType, shape: &[i64]) -> Type {
    Type::new(TypeKind::MemRef(MemRefType { shape: Some(shape.into()), ..model.clone() }))
}

/// Whether a type alone says where each element is, given the start of the buffer.
pub(super) fn is_static(ty: Type) -> bool {
    Layout::of(ty).is_some_and(|layout| layout.numbers().all(|number| number != DYNAMIC))
}

/// Whether two memrefs may have one shape at run time.
pub(super) fn shapes_agree(one: Type, other: Type) -> bool {
    one.shape().zip(other.shape()).is_none_or(|(one, other)| may_equal(one, other))
}

/// A product, which is dynamic if it is unknown or too large.
pub(super) fn times(a: i64, b: i64) -> i64 {
    match (a, b) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => a.checked_mul(b).unwrap_or(DYNAMIC),
    }
}

/// A sum, which is dynamic if it is unknown or too large.
pub(super) fn plus(a: i64, b: i64) -> i64 {
    a.checked_add(b).filter(|_| a != DYNAMIC && b != DYNAMIC).unwrap_or(DYNAMIC)
}

/// The types of an op's first operand and first result.
pub(super) fn ends(ir: &IsolatedOp, op: impl Into<Op>) -> (Type, Type) {
    let op = op.into();
    (ir.type_of(ir.operand(op, 0)), ir.type_of(ir.result(op, 0)))
}

pub(super) fn keeps_element(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    ensure!(element(from) == element(to), "cannot change the element type of '{from}' to '{to}'");
    Ok(())
}

pub(super) fn keeps_space(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    let space = |ty: Type| ty.as_memref()?.memory_space;
    ensure!(space(from) == space(to), "cannot change the memory space of '{from}' to '{to}'");
    Ok(())
}

pub(super) fn has_identity_layouts(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    for ty in [from, to] {
        ensure!(is_identity(ty), "needs the identity layout, but has '{ty}'");
    }
    Ok(())
}

/// Whether the layout maps each index to itself, as `strided<[1]>` does too.
pub(super) fn is_identity(ty: Type) -> bool {
    ty.as_memref().and_then(|memref| memref.layout).is_none_or(|layout| {
        matches!(layout.kind(), AttributeKind::Strided { strides, offset: 0 } if strides[..] == [1])
    })
}
