//! Reading text.

mod affine;
mod aliases;
mod attributes;
mod cursor;
mod declared;
mod dialect;
mod elements;
mod from_str;
mod hex;
mod lists;
mod location;
mod metadata;
mod number;
mod op;
mod recent_types;
mod sparse_text;
mod types;

pub(super) use cursor::{KEYWORD, SUFFIX};
pub use cursor::{ParseResult, Parser};
pub(crate) use op::reading;
pub use op::{AffineOperands, Argument, OpParser, Operand, ParseOptions, parse};
