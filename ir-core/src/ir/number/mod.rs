//! Integers and floats of every width that the IR can name.

mod float;
mod int;

pub use float::{Float, FloatKind};
pub use int::Int;
