//! The MLIR-compatible IR.

mod analysis;
mod builder;
pub(crate) mod definition;
mod effects;
mod equivalence;
mod fold;
mod handle;
mod interface;
pub(crate) mod interned;
mod metadata;
mod number;
pub(crate) mod parallel;
mod storage;
mod verify;

pub use analysis::{CallGraph, CallNode};
pub use analysis::{Dominance, SymbolScope, SymbolTable, Visibility};
pub use builder::Builder;
pub(crate) use definition::OpDefinition;
pub use definition::{
    AttributeSyntax, AttributeValue, Dialect, DictionaryArray, FlatSymbolRef, OpName, OpType,
    SymbolName, Traits, TypeConstraint,
};
pub use effects::Effects;
pub use fold::{Folded, Folds};
pub use handle::{Block, Handle, Op, Region, SideTable, Value, Values};
pub use interface::{Access, AccessSlot, AllocateSlot, Carry, Flow, Loop, RegionFlow, Target};
pub use interface::{Branch, Call, Callable, Callee, Speculate, UsesSymbols};
pub use interface::{Inlinable, Jump};
pub use interned::{AffineConstraint, AffineKind, AffineOperator, DistinctId, SparseElements};
pub use interned::{
    AffineExpr, AffineMap, Attribute, AttributeKind, DYNAMIC, DenseArray, DenseElements,
    DialectValue, Dictionary, FunctionType, IntegerSet, Location, LocationKind, MemRefType, Name,
    Opaque, OpaquePiece, Shape, Signedness, SymbolRef, Type, TypeKind, ValueDefinition,
};
pub use metadata::{FileMetadata, Resource, Resources};
pub(crate) use number::Magnitude;
pub use number::{Float, FloatKind, Int, Round, Sign};
pub(crate) use storage::Change;
pub use storage::{Definition, InsertPoint, IsolatedOp, Mapping, OpState, Order, Use, Walk};
pub use verify::VerifyResult;
