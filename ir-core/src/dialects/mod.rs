//! The core dialects.

pub mod arith;
pub mod builtin;
pub mod func;
pub mod memref;
pub mod ub;
