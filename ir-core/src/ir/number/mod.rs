//! Integers and floats of every width that the IR can name.

mod float;
mod float_math;
mod int;
mod int_math;

pub(crate) use float::Magnitude;
pub use float::{Float, FloatKind};
pub use int::Int;
pub use int_math::{Round, Sign};
