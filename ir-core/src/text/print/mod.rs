//! Writing text.

mod affine;
mod aliases;
mod attributes;
mod collector;
mod declared;
mod dialect;
mod elements;
mod hex;
mod location;
mod metadata;
mod number;
mod numbering;
mod op;
mod printer;
mod types;

pub(crate) use op::fitting;
pub use op::{Omit, OpPrinter, Subject};
pub use printer::{PrintOptions, Printer};
