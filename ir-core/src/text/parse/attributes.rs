//! SEAM: the functions that the op parser calls. To be replaced by the real files.
#![allow(unused, missing_docs)]

use super::{ParseResult, Parser};
use crate::ir::{Attribute, Dictionary, Location, Type};

/// Aliases and distinct ids. Cheap to clone: each function body is parsed by a clone of the parser.
#[derive(Clone, Default)]
pub(super) struct Definitions;

impl Parser<'_> {
    pub fn ty(&mut self) -> ParseResult<Type> {
        unimplemented!()
    }
    pub fn attribute(&mut self) -> ParseResult<Attribute> {
        unimplemented!()
    }
    /// An attribute whose `: type` is left out because it is known.
    pub fn attribute_of_type(&mut self, ty: Type) -> ParseResult<Attribute> {
        unimplemented!()
    }
    /// `{a = 1, b}`.
    pub fn dictionary(&mut self) -> ParseResult<Dictionary> {
        unimplemented!()
    }
    /// A decimal or hex integer, possibly negative.
    pub fn integer(&mut self) -> ParseResult<i64> {
        unimplemented!()
    }
    /// `loc(...)` after an op or argument, if it is next. Its alias may be defined later in the file.
    pub(super) fn eat_location(&mut self) -> ParseResult<Option<Location>> {
        unimplemented!()
    }
    /// `#name = attribute`, `!name = type` or `{-# ... #-}` at the top level, if one is next.
    pub(super) fn eat_definition(&mut self) -> ParseResult<bool> {
        unimplemented!()
    }
}
