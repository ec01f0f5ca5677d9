//! The MLIR-compatible IR.
//!
//! An [`IsolatedOp`], such as a module or a function, owns all that is in it. [`Op`], [`Value`],
//! [`Block`] and [`Region`] are small handles, which its methods read and change.
//!
//! | To | Use |
//! |---|---|
//! | Make ops | [`Builder`], with the `build` function of an op in [`dialects`](crate::dialects) |
//! | Name types and constant data | [`Type`], [`Attribute`] and [`Name`], which are interned |
//! | Ask what any op may do | [`Traits`], [`Effects`], and interfaces such as [`Branch`] and [`Call`] |
//! | Analyze | [`Dominance`], [`SymbolTable`], [`CallGraph`]; a [`SideTable`] for your own facts |
//! | Declare ops | [`op!`](crate::op) |
//!
//! ```
//! use ir_core::prelude::*;
//!
//! let ir = ir_core::text::parse("%0 = arith.constant 1 : i8  %1 = arith.addi %0, %0 : i8")?;
//! let add = ir.descendants(ir.root()).find_map(|op| ir.cast::<arith::AddI>(op)).unwrap();
//! assert_eq!(ir.users(add.lhs(&ir)).count(), 2);
//! # Ok::<(), Diagnostic>(())
//! ```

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
mod side_table;
mod storage;
mod verify;

pub use analysis::{CallGraph, CallNode};
pub use analysis::{Dominance, SymbolHolder, SymbolScope, SymbolTable, Visibility};
pub use builder::Builder;
pub(crate) use definition::OpDefinition;
pub use definition::{
    AttributeSyntax, AttributeValue, Dialect, DictionaryArray, FlatSymbolRef, Inputs, Interface,
    OpName, OpTable, OpType, SymbolName, Traits, TypeConstraint,
};
pub use effects::Effects;
pub(crate) use fold::LargeFold;
pub use fold::{Folded, Folds};
pub use handle::{Block, Handle, List, Op, Region, Value, Values};
pub use interface::{Access, AccessSlot, AllocateSlot, Carry, Flow, Loop, RegionFlow, Target};
pub use interface::{AccessElement, AllocateAggregate};
pub use interface::{Branch, Call, Callable, Callee, Speculate, UsesSymbols};
pub use interface::{ConstantOperands, Inlinable, Jump, MakeCast};
pub use interned::may_equal;
pub use interned::{AffineConstraint, AffineKind, AffineOperator, DistinctId, SparseElements};
pub use interned::{
    AffineExpr, AffineMap, Attribute, AttributeKind, DYNAMIC, DenseArray, DenseElements,
    DialectValue, Dictionary, FunctionType, IntegerSet, Location, LocationKind, MemRefType, Name,
    Opaque, OpaquePiece, Shape, Signedness, SymbolRef, Type, TypeKind, ValueDefinition,
};
pub use interned::{Array, DataRef, DataScope, Element, Retained, interned_bytes};
pub use metadata::{FileMetadata, Resource, Resources};
pub(crate) use number::Magnitude;
pub use number::{Float, FloatKind, Int, Round, Sign};
pub use side_table::SideTable;
pub(crate) use storage::Change;
pub use storage::{Definition, InsertPoint, IsolatedOp, Mapping, OpState, Order, Use, Walk};
pub(crate) use storage::{Gathered, KeptName, OpView, Room, Settings, Signature, ValueView};
pub use verify::{PlacementRule, VerifyResult};
