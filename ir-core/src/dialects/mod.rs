//! The core dialects.

pub mod arith;
pub mod builtin;
pub mod cf;
mod condition;
mod extent;
pub mod func;
pub mod memref;
pub mod scf;
pub mod ub;

pub use extent::Extent;
