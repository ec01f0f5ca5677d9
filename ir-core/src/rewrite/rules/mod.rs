//! Small rewrites as named rules. [`rules!`](crate::rules) has the notation.
//!
//! A rule is a pure function from the ops that have its [`Shape`] to a [`Replacement`]. It sees only
//! [`Term`]s and gives plain data, so one that declines halfway has changed nothing.

mod replacement;
mod shape;
mod table;
mod term;
mod typing;

pub use replacement::{Constant, Head, Replacement};
pub use shape::{OpSet, Ops, Shape};
#[doc(hidden)]
pub use table::Entry;
pub(super) use table::Selection;
pub use table::{Rule, Rules};
pub use term::{Literal, Site, Term};
