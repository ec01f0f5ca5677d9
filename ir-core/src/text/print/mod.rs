//! Writing text.

mod printer;

pub use printer::{PrintOptions, Printer};
