//! Reading a lone type or attribute.

use std::str::FromStr;

use super::{ParseResult, Parser};
use crate::diagnostic::Diagnostic;
use crate::ir::{Attribute, Name, Type};

fn whole<'a, T>(text: &'a str, parse: fn(&mut Parser<'a>) -> ParseResult<T>) -> ParseResult<T> {
    let mut parser = Parser::new(text.as_bytes(), Name::new("<text>"), 1);
    parser.allow_unregistered = true;
    let result = match parse(&mut parser) {
        Ok(_) if !parser.at_end() => Err(parser.expected("the end of the input")),
        result => result,
    };
    result.map_err(|error| error.with_source(text))
}

/// Reads a type such as `tensor<4xf32>`. Unknown dialects are accepted.
impl FromStr for Type {
    type Err = Diagnostic;

    fn from_str(text: &str) -> ParseResult<Self> {
        whole(text, Parser::ty)
    }
}

/// Reads an attribute such as `[1, "two"]`. Unknown dialects are accepted.
impl FromStr for Attribute {
    type Err = Diagnostic;

    fn from_str(text: &str) -> ParseResult<Self> {
        whole(text, Parser::attribute)
    }
}
