//! Making vectors, tensors and memrefs from parts that may not fit.

use ir_core::ir::{
    AffineExpr, AffineMap, Attribute, AttributeKind, DYNAMIC, MemRefType, Type, TypeKind,
};

use crate::guard::{expect, misuse};

/// A type whose sizes are in order, or what is wrong with them.
pub(crate) type Made = Result<Type, String>;

fn ranked(shape: &[i64], kind: TypeKind) -> Made {
    match shape.iter().find(|&&size| size < 0 && size != DYNAMIC) {
        Some(size) => Err(format!("a size cannot be {size}")),
        None => Ok(Type::new(kind)),
    }
}

pub(crate) fn vector(shape: &[i64], scalable: Option<Vec<bool>>, element: Type) -> Made {
    if shape.iter().any(|&size| size <= 0) {
        return Err("vector types must have positive constant sizes".into());
    }
    let scalable = scalable.unwrap_or_else(|| vec![false; shape.len()]);
    Ok(Type::new(TypeKind::Vector { shape: shape.into(), scalable, element }))
}

pub(crate) fn tensor(shape: Option<&[i64]>, element: Type, encoding: Option<Attribute>) -> Made {
    let kind = TypeKind::Tensor { shape: shape.map(Into::into), element, encoding };
    ranked(shape.unwrap_or_default(), kind)
}

pub(crate) fn memref(
    shape: Option<&[i64]>,
    element: Type,
    layout: Option<Attribute>,
    memory_space: Option<Attribute>,
) -> Made {
    let rank = shape.map_or(0, <[_]>::len);
    if let Some(layout) = layout {
        let is_foreign =
            matches!(layout.kind(), AttributeKind::Dialect(_) | AttributeKind::Opaque(..));
        if !is_foreign && layout_rank(layout) != Some(rank) {
            return Err(format!("{layout} is not the layout of a memref of rank {rank}"));
        }
    }
    if let Some(space) = memory_space.filter(|&space| layout_rank(space).is_some()) {
        return Err(format!("unsupported memory space {space}"));
    }
    let memref = MemRefType { shape: shape.map(Into::into), element, layout, memory_space };
    ranked(shape.unwrap_or_default(), TypeKind::MemRef(memref))
}

fn layout_rank(layout: Attribute) -> Option<usize> {
    match layout.kind() {
        AttributeKind::AffineMap(map) => Some(map.dimensions as usize),
        AttributeKind::Strided { strides, .. } => Some(strides.len()),
        _ => None,
    }
}

/// For the functions that take their arguments on trust, as far as that is safe.
pub(crate) fn unchecked(made: Made) -> Type {
    made.unwrap_or_else(|error| misuse(error))
}

/// Also applies the rules on elements and memory spaces. A type is valid if the parser reads it.
pub(crate) fn checked(made: Made) -> Made {
    let ty = made?;
    ty.to_string().parse::<Type>().map(|_| ty).map_err(|error| error.message().to_owned())
}

/// The layout of a ranked memref, even if that is the default.
pub(crate) fn layout(memref: Type) -> Attribute {
    let identity = || {
        let rank = expect(memref, "ranked", memref.shape()).len();
        Attribute::new(AttributeKind::AffineMap(AffineMap::permutation(0..rank)))
    };
    expect(memref, "a memref", memref.as_memref()).layout.unwrap_or_else(identity)
}

/// The layout as a map. A dynamic offset, and then each dynamic stride, is a symbol of that.
pub(crate) fn layout_map(memref: Type) -> AffineMap {
    let layout = layout(memref);
    let AttributeKind::Strided { strides, offset } = layout.kind() else {
        return expect(layout, "an affine layout", layout.as_affine_map()).clone();
    };
    let mut symbols = 0;
    let mut term = |value: i64| {
        symbols += u32::from(value == DYNAMIC);
        if value == DYNAMIC { AffineExpr::symbol(symbols - 1) } else { AffineExpr::constant(value) }
    };
    let mut sum = term(*offset);
    for (position, &stride) in (0..).zip(strides) {
        sum = sum + AffineExpr::dimension(position) * term(stride);
    }
    AffineMap { dimensions: strides.len() as u32, symbols, results: vec![sum] }
}
