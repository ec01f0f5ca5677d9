//! MLIR 22's text format.

pub(crate) mod dialect;
#[doc(hidden)]
pub(crate) mod format;
mod parse;
mod print;

pub use parse::{
    Argument, OpParser, Operand, Operands, ParseOptions, ParseResult, Parser, Types, parse,
};
pub use print::{Omit, OpPrinter, PrintOptions, Printer, Subject};
