//! Writing text.

mod affine;
mod aliases;
mod attributes;
mod dialect;
mod elements;
mod location;
mod metadata;
mod number;
mod printer;
mod types;

pub use printer::{PrintOptions, Printer};
