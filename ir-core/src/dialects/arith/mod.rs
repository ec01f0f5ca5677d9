//! Integer and floating-point arithmetic, on scalars and elementwise on vectors and tensors.

mod cast;
mod compare;
mod constant;
mod flags;
mod float;
mod integer;
mod predicate;
mod ranges;
#[doc(hidden)]
pub mod rules;
mod verdicts;

pub use cast::*;
pub use compare::*;
pub use constant::Constant;
pub use flags::{FastMath, Overflow};
pub use float::*;
pub use integer::*;
pub use predicate::{FloatPredicate, IntPredicate};
pub use ranges::ranges_like;

use crate::ir::Type;

crate::dialect!("arith", constants = constant::materialize);

/// `i1` in the shape of a type.
fn bool_like(ty: Type) -> Type {
    ty.with_scalar(Type::I1)
}
