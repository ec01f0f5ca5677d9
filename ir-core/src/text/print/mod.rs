//! Writing text.

mod affine;
mod aliases;
mod attributes;
mod dialect;
mod elements;
mod location;
mod metadata;
mod number;
mod op_declared;
mod op_file;
mod op_names;
mod op_printer;
mod op_region;
mod op_stream;
mod printer;
mod types;

pub use op_file::Subject;
pub use op_printer::OpPrinter;
pub use op_region::Omit;
pub use printer::{PrintOptions, Printer};
