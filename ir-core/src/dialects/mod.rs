//! The core dialects.

pub mod arith;
pub mod ub;
