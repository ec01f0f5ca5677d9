//! MLIR 22's text format.

pub(crate) mod dialect;
mod parse;
mod print;

pub use parse::{ParseResult, Parser};
pub use print::{PrintOptions, Printer};
