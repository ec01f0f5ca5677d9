//! Locations.

use super::{ParseResult, Parser};
use crate::ir::interned::Part;
use crate::ir::{Attribute, Location, LocationKind, Name};

impl Parser<'_> {
    /// Takes `loc(...)` after an op or argument, if it is next. Its alias may be defined later.
    #[inline]
    pub(super) fn eat_location(&mut self) -> ParseResult<Option<Location>> {
        if !self.eat("loc") {
            return Ok(None);
        }
        self.expect("(")?;
        let offset = self.offset;
        let location = match self.eat_alias_defined_anywhere()? {
            Some(attribute) => self.as_location(attribute, offset)?,
            None => self.location()?,
        };
        self.expect(")")?;
        Ok(Some(location))
    }

    /// Takes the rest of `loc(...)` as an attribute.
    pub(super) fn location_attribute(&mut self) -> ParseResult<Attribute> {
        self.expect("(")?;
        let location = self.location()?;
        self.expect(")")?;
        Ok(location.to_attribute())
    }

    fn as_location(&self, attribute: Attribute, offset: usize) -> ParseResult<Location> {
        Location::from_attribute(attribute)
            .ok_or_else(|| self.error_at(offset, format!("expected a location, found {attribute}")))
    }

    fn location(&mut self) -> ParseResult<Location> {
        let offset = self.offset;
        let location = self.deeper(|parser| match parser.peek() {
            b'#' => parser.attribute().and_then(|found| parser.as_location(found, offset)),
            b'"' => parser.file_or_name(),
            _ if parser.eat("unknown") => Ok(Location::UNKNOWN),
            _ if parser.eat("callsite") => parser.call_site(),
            _ if parser.eat("fused") => parser.fused(),
            _ => Err(parser.expected("a location")),
        })?;
        if let Some(attribute) = location.interned() {
            self.check_limits(Part::Attribute(attribute), offset)?;
        }
        Ok(location)
    }

    fn file_or_name(&mut self) -> ParseResult<Location> {
        let name = Name::new(self.string()?);
        if self.eat(":") {
            return self.lines_and_columns(name).map(Location::new);
        }
        let mut inner = Location::UNKNOWN;
        if self.eat("(") {
            inner = self.location()?;
            self.expect(")")?;
        }
        Ok(Location::new(LocationKind::Named(name, inner)))
    }

    fn lines_and_columns(&mut self, file: Name) -> ParseResult<LocationKind> {
        let line = self.integer_in("a line number")?;
        if !self.eat(":") {
            return Ok(LocationKind::File(file, line, 0));
        }
        let column = self.integer_in("a column number")?;
        if !self.eat("to") {
            return Ok(LocationKind::File(file, line, column));
        }
        let end_line = if self.peek() == b':' { line } else { self.integer_in("a line number")? };
        self.expect(":")?;
        Ok(LocationKind::Range(
            file,
            (line, column),
            (end_line, self.integer_in("a column number")?),
        ))
    }

    fn call_site(&mut self) -> ParseResult<Location> {
        self.expect("(")?;
        let callee = self.location()?;
        self.expect("at")?;
        let caller = self.location()?;
        self.expect(")")?;
        Ok(Location::new(LocationKind::CallSite { callee, caller }))
    }

    fn fused(&mut self) -> ParseResult<Location> {
        let mut metadata = None;
        if self.eat("<") {
            metadata = Some(self.attribute()?);
            self.expect(">")?;
        }
        let mut parts = Vec::new();
        self.delimited("[", "]", |parser| parser.location().map(|part| parts.push(part)))?;
        Ok(Location::fused(parts, metadata))
    }
}
