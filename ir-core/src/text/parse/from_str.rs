//! Reading a lone type or attribute.

use std::str::FromStr;

use super::{ParseOptions, ParseResult, Parser};
use crate::diagnostic::Diagnostic;
use crate::ir::{Attribute, DataScope, Name, Type};

impl ParseOptions {
    /// Reads a text that is one type.
    pub fn parse_type(&self, text: &str) -> ParseResult<Type> {
        self.whole(text, Parser::ty)
    }

    /// Reads a text that is one attribute.
    pub fn parse_attribute(&self, text: &str) -> ParseResult<Attribute> {
        self.whole(text, Parser::attribute)
    }

    fn lenient() -> Self {
        Self { file: "<text>".to_owned(), allow_unregistered: true, ..Self::default() }
    }

    fn whole<'a, T>(
        &self,
        text: &'a str,
        parse: fn(&mut Parser<'a>) -> ParseResult<T>,
    ) -> ParseResult<T> {
        let scope = DataScope::open();
        let mut parser = Parser::new(text.as_bytes(), Name::new(&self.file), self.first_line);
        parser.allow_unregistered = self.allow_unregistered;
        let result = match parse(&mut parser) {
            Ok(_) if !parser.at_end() => Err(parser.expected("the end of the input")),
            result => result,
        };
        result.inspect(|_| scope.commit()).map_err(|error| error.with_source(text))
    }
}

/// Reads a type such as `tensor<4xf32>`. Unknown dialects are accepted.
impl FromStr for Type {
    type Err = Diagnostic;

    fn from_str(text: &str) -> ParseResult<Self> {
        ParseOptions::lenient().parse_type(text)
    }
}

/// Reads an attribute such as `[1, "two"]`. Unknown dialects are accepted.
impl FromStr for Attribute {
    type Err = Diagnostic;

    fn from_str(text: &str) -> ParseResult<Self> {
        ParseOptions::lenient().parse_attribute(text)
    }
}
