//! Reading text.

mod attributes;
mod cursor;

pub use cursor::{ParseResult, Parser};
