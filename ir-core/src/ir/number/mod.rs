//! Integers and floats of every width that the IR can name.

mod float;
mod int;

pub(crate) use float::Magnitude;
pub use float::{Float, FloatKind};
pub use int::Int;
