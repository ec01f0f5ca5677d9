//! MLIR 22's text format.
//!
//! [`parse()`] reads a file and `to_string` prints it; [`ParseOptions`] and [`PrintOptions`] do the
//! same with choices. The rest is for dialects: [`OpParser`] and [`OpPrinter`] for an op whose
//! syntax is written by hand, and [`Parser`] and [`Printer`] for a type or an attribute.
//!
//! ```
//! use ir_core::text::{PrintOptions, parse};
//!
//! let module = parse("%0 = arith.constant 1 : i8")?;
//! let mut options = PrintOptions::default();
//! options.generic = true;
//! assert!(options.print(&module).contains(r#""arith.constant"() <{value = 1 : i8}>"#));
//! # Ok::<(), ir_core::diagnostic::Diagnostic>(())
//! ```

pub(crate) mod dialect;
pub mod directives;
#[doc(hidden)]
pub(crate) mod format;
mod memo;
mod parse;
mod pool;
mod print;

pub use parse::{
    AffineOperands, Argument, OpParser, Operand, ParseOptions, ParseResult, Parser, parse,
};
#[doc(hidden)]
pub use print::Subject;
pub use print::{Omit, OpPrinter, PrintOptions, Printer};
pub(crate) use {parse::reading, print::fitting};
