//! Reading text.

mod affine;
mod aliases;
mod attributes;
mod cursor;
mod dialect;
mod elements;
mod from_str;
mod location;
mod metadata;
mod number;
mod op_declared;
mod op_deferred;
mod op_file;
mod op_parser;
mod op_region;
mod op_scope;
mod types;

pub(super) use aliases::MAX_EXPANSION;
pub(super) use cursor::KEYWORD;
pub use cursor::{ParseResult, Parser};
pub use op_file::{ParseOptions, parse};
pub use op_parser::{OpParser, Operands, Types};
pub use op_region::Argument;
pub use op_scope::Operand;
