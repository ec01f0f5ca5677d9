//! The MLIR-compatible IR.

pub(crate) mod interned;
mod number;

pub use interned::{
    AffineExpr, AffineMap, Attribute, AttributeKind, DYNAMIC, DenseArray, DenseElements,
    DialectValue, Dictionary, FunctionType, IntegerSet, Location, LocationKind, MemRefType, Name,
    Opaque, OpaquePiece, Shape, Signedness, SymbolRef, Type, TypeKind, ValueDefinition,
};
pub use number::{Float, FloatKind, Int};
