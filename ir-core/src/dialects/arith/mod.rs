//! Integer and floating-point arithmetic.

mod flags;

pub use flags::{FastMath, Overflow};
