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
mod types;

pub(super) use aliases::MAX_EXPANSION;
pub(super) use cursor::KEYWORD;
pub use cursor::{ParseResult, Parser};
