//! Arithmetic on scalars. None of it is shared with the folders, which it must be able to judge.

mod arithmetic;
mod conversion;
mod exact;
mod float;
mod format;
mod int;
mod integer_ops;
mod meter;
mod operator;
mod real;

pub use arithmetic::Arithmetic;
pub use conversion::Conversion;
pub use float::FloatFormat;
pub use format::Number;
pub use int::IntFormat;
pub use meter::{Choice, Meter};
pub use operator::Operator;

pub(crate) use format::general_notation;
pub(crate) use integer_ops::narrow;
pub(crate) use operator::Promises;
