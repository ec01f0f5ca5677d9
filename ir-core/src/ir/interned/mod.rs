//! Names, types and attributes: immutable, interned, and shared by the whole process.
//!
//! Each is one pointer to data that lives until the process exits. So it is `Copy`, compares and
//! hashes in O(1), is read without a lock or a context, and borrows nothing from the IR that a pass
//! is changing. Addresses vary from run to run, which is why none of them is `Ord`.
//!
//! Only large dense data, long arrays and long text can go: they belong to the units that use them.

mod affine;
mod affine_algebra;
mod affine_expr;
mod affine_simplify;
mod array;
mod attribute;
mod budget;
mod dense_array;
mod dialect_value;
mod dictionary;
mod element;
mod elements;
pub(crate) mod interner;
mod layout;
mod location;
mod name;
mod payload;
mod retained;
mod scope;
mod summary;
mod types;

pub use affine::{AffineConstraint, AffineMap, IntegerSet};
pub use affine_expr::{AffineExpr, AffineKind, AffineOperator};
pub use array::Array;
pub(crate) use array::ArrayItem;
pub use attribute::{Attribute, AttributeKind, DistinctId, SymbolRef};
pub(crate) use budget::Budget;
pub use dense_array::DenseArray;
pub(crate) use dense_array::DenseArrayBuilder;
pub use dialect_value::{DialectValue, Opaque, OpaquePiece, ValueDefinition};
pub use dictionary::Dictionary;
pub use element::Element;
pub(crate) use element::{ElementLayout, append_number};
pub(crate) use elements::string_at;
pub use elements::{DenseElements, SparseElements};
pub use interner::interned_bytes;
pub use location::{Location, LocationKind};
pub use name::Name;
pub use payload::DataRef;
pub use retained::Retained;
pub use scope::DataScope;
pub(crate) use summary::{Part, Summary};
pub use types::may_equal;
pub use types::{DYNAMIC, FunctionType, MemRefType, Shape, Signedness, Type, TypeKind};
