//! The MLIR-compatible IR.

pub(crate) mod interned;
mod metadata;
mod number;

pub use interned::{AffineConstraint, AffineKind, AffineOperator, DistinctId, SparseElements};
pub use interned::{
    AffineExpr, AffineMap, Attribute, AttributeKind, DYNAMIC, DenseArray, DenseElements,
    DialectValue, Dictionary, FunctionType, IntegerSet, Location, LocationKind, MemRefType, Name,
    Opaque, OpaquePiece, Shape, Signedness, SymbolRef, Type, TypeKind, ValueDefinition,
};
pub use metadata::{FileMetadata, Resource, Resources};
pub(crate) use number::Magnitude;
pub use number::{Float, FloatKind, Int};
