//! The `modular` dialect: integers modulo a number that is part of their type.
//!
//! The standard passes optimize it through its traits, folders and patterns alone.

mod lower;
mod ops;
mod values;

pub use lower::LowerModular;
pub use ops::{Add, Constant, Lift, Mul, Reduce};
pub use values::{Int, Residue, modulus};
