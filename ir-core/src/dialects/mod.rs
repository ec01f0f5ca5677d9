//! The core dialects.
//!
//! Each op has a type, such as [`arith::AddI`] for `arith.addi`, with a `build` function and a
//! getter for each operand, result, attribute and region. [`IsolatedOp::cast`] gives that type for
//! an op of the right kind, and [`IsolatedOp::defined_by`] for the op that defines a value.
//!
//! [`IsolatedOp::cast`]: crate::ir::IsolatedOp::cast
//! [`IsolatedOp::defined_by`]: crate::ir::IsolatedOp::defined_by

pub mod arith;
mod build;
pub mod builtin;
pub mod cf;
mod condition;
mod extent;
pub mod func;
pub mod function_like;
pub mod memref;
pub mod scf;
pub mod ub;
mod unwrap;

pub use extent::{Extent, Extents, Slice};
