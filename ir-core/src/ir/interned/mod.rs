//! Names, types and attributes: immutable, interned, and shared by the whole process.
//!
//! Each is one pointer to data that lives until the process exits. So it is `Copy`, compares and
//! hashes in O(1), is read without a lock or a context, and borrows nothing from the IR that a pass
//! is changing. Addresses vary from run to run, which is why none of them is `Ord`.

mod affine;
mod affine_expr;
mod attribute;
mod dialect_value;
mod dictionary;
mod elements;
pub(crate) mod interner;
mod layout;
mod location;
mod name;
mod summary;
mod types;

pub use affine::{AffineConstraint, AffineMap, IntegerSet};
pub use affine_expr::{AffineExpr, AffineKind, AffineOperator};
pub use attribute::{Attribute, AttributeKind, DistinctId, SymbolRef};
pub use dialect_value::{DialectValue, Opaque, OpaquePiece, ValueDefinition};
pub use dictionary::Dictionary;
pub use elements::{DenseArray, DenseElements, SparseElements};
pub(crate) use elements::{ElementData, ElementLayout, append_number};
pub use location::{Location, LocationKind};
pub use name::Name;
pub(crate) use summary::{Part, Summary};
pub(crate) use types::may_equal;
pub use types::{DYNAMIC, FunctionType, MemRefType, Shape, Signedness, Type, TypeKind};
