//! The names that MLIR has for the kinds of types and attributes. Their ids and dialects follow.

use ir_core::ir::{Attribute, AttributeKind, LocationKind, MemRefType, Type, TypeKind};

/// Such as `builtin.integer`.
pub(crate) type KindName = (&'static str, &'static str);

fn of_dialect(name: &'static str) -> KindName {
    name.split_once('.').unwrap_or((name, ""))
}

pub(crate) fn of_type(ty: Type) -> KindName {
    let name = match ty.kind() {
        TypeKind::Integer(..) => "integer",
        TypeKind::Index => "index",
        TypeKind::Float(kind) => kind.name(),
        TypeKind::None => "none",
        TypeKind::Complex(_) => "complex",
        TypeKind::Tuple(_) => "tuple",
        TypeKind::Function(_) => "function",
        TypeKind::Vector { .. } => "vector",
        TypeKind::Tensor { shape: Some(_), .. } => "tensor",
        TypeKind::Tensor { .. } => "unranked_tensor",
        TypeKind::MemRef(MemRefType { shape: Some(_), .. }) => "memref",
        TypeKind::MemRef(_) => "unranked_memref",
        TypeKind::Dialect(value) => return of_dialect(value.definition.name),
        _ => "opaque",
    };
    ("builtin", name)
}

pub(crate) fn of_attribute(attribute: Attribute) -> KindName {
    let name = match attribute.kind() {
        AttributeKind::Unit => "unit",
        AttributeKind::Integer(..) => "integer",
        AttributeKind::Float(..) => "float",
        AttributeKind::String(..) => "string",
        AttributeKind::Type(_) => "type",
        AttributeKind::Array(_) => "array",
        AttributeKind::Dictionary(_) => "dictionary",
        AttributeKind::SymbolRef(_) => "symbol_ref",
        AttributeKind::DenseArray(_) => "dense_array",
        AttributeKind::DenseElements(it) if super::elements::number_type(it.ty()).is_none() => {
            "dense_string_elements"
        }
        AttributeKind::DenseElements(_) => "dense_int_or_fp_elements",
        AttributeKind::SparseElements(_) => "sparse_elements",
        AttributeKind::DenseResource(..) => "dense_resource_elements",
        AttributeKind::Distinct(..) => "distinct",
        AttributeKind::AffineMap(_) => "affine_map",
        AttributeKind::IntegerSet(_) => "integer_set",
        AttributeKind::Strided { .. } => "strided_layout",
        AttributeKind::Location(location) => of_location(location),
        AttributeKind::Dialect(value) => return of_dialect(value.definition.name),
        _ => "opaque",
    };
    ("builtin", name)
}

pub(crate) fn of_location(location: &LocationKind) -> &'static str {
    match location {
        LocationKind::File(..) | LocationKind::Range(..) => "file_line_range",
        LocationKind::Named(..) => "name_loc",
        LocationKind::CallSite { .. } => "call_site_loc",
        LocationKind::Fused(..) => "fused_loc",
        _ => "unknown_loc",
    }
}
