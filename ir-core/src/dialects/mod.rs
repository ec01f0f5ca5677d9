//! The core dialects.

pub mod arith;
pub mod builtin;
pub mod func;
pub mod ub;
