//! What starts with `#` or `!`: aliases, and the attributes and types of dialects.

use std::ops::Range;

use super::cursor::{KEYWORD, SUFFIX};
use super::{ParseResult, Parser};
use crate::ir::definition::values::{find, names};
use crate::ir::interned::Part;
use crate::ir::{
    Attribute, AttributeKind, Dialect, Name, Opaque, OpaquePiece, Type, TypeKind, ValueDefinition,
};
use crate::text::dialect::{fits_after_dot, is_linked, syntax};

enum Found {
    Alias(Part),
    Linked(&'static ValueDefinition, Vec<Attribute>),
    Opaque(Opaque),
}

/// A place in opaque text that refers to something outside it.
type Reference = (Range<usize>, OpaquePiece);

impl Parser<'_> {
    pub(super) fn dialect_type(&mut self) -> ParseResult<Type> {
        Ok(match self.prefixed_value()? {
            Found::Alias(Part::Type(ty)) => ty,
            Found::Alias(Part::Attribute(_)) => unreachable!("'!' names a type"),
            Found::Linked(definition, parameters) => definition.ty(parameters),
            Found::Opaque(opaque) => Type::new(TypeKind::Opaque(opaque)),
        })
    }

    pub(super) fn dialect_attribute(&mut self, known: Option<Type>) -> ParseResult<Attribute> {
        Ok(match self.prefixed_value()? {
            Found::Alias(Part::Attribute(attribute)) => attribute,
            Found::Alias(Part::Type(_)) => unreachable!("'#' names an attribute"),
            Found::Linked(definition, parameters) => {
                // As in MLIR, a type may follow even where it means nothing.
                self.type_suffix(known)?;
                definition.attribute(parameters)
            }
            Found::Opaque(opaque) => {
                // A type may follow even where one is known, unless that is `none`.
                let written = self.type_suffix(known.filter(|&ty| ty == Type::NONE))?;
                let ty = written.or(known).filter(|&ty| ty != Type::NONE);
                Attribute::new(AttributeKind::Opaque(opaque, ty))
            }
        })
    }

    /// Takes an attribute of a known definition without its name, as in `overflow<nsw>`.
    ///
    /// The whole attribute, or an alias of it, is accepted too.
    pub fn attribute_body(
        &mut self,
        definition: &'static ValueDefinition,
    ) -> ParseResult<Attribute> {
        if self.peek() != b'#' {
            return (syntax(definition).parse)(self).map(|found| definition.attribute(found));
        }
        let offset = self.offset;
        let attribute = self.attribute_of_type(Type::NONE)?;
        if attribute.parameters(definition).is_none() {
            let message = format!("expected #{}, found {attribute}", definition.name);
            return Err(self.error_at(offset, message));
        }
        Ok(attribute)
    }

    fn prefixed_value(&mut self) -> ParseResult<Found> {
        let start = self.offset;
        let word = self.prefixed_name()?;
        let has_body = self.byte_at(self.previous_end) == b'<';
        let sigil = char::from(word[0]);
        let name = str::from_utf8(&word[1..]).unwrap_or_default();
        let (dialect, mnemonic) = match name.split_once('.') {
            Some((dialect, mnemonic)) => (dialect, Some(mnemonic)),
            None if has_body => (name, None),
            None => {
                let value = self.alias(word, start).map(Found::Alias);
                return value.ok_or_else(|| self.undefined_alias(word, start));
            }
        };
        if self.is_opaque(sigil, name, self.previous_end) {
            self.allow_unknown_dialect(dialect, start)?;
            return self.opaque(start, dialect, mnemonic.is_some()).map(Found::Opaque);
        }
        let is_wrapped = mnemonic.is_none();
        let mnemonic = match mnemonic {
            Some(mnemonic) => mnemonic,
            None => {
                self.advance(1);
                self.eat_keyword().ok_or_else(|| self.expected("a name"))?
            }
        };
        let Some(definition) = find(sigil, dialect, mnemonic) else {
            let what = if sigil == '#' { "attribute" } else { "type" };
            let message = format!("dialect '{dialect}' has no {what} '{mnemonic}'");
            let wrong = format!("{dialect}.{mnemonic}");
            return Err(self.error_at(start, message).suggest(&wrong, names(sigil)));
        };
        let parameters = (syntax(definition).parse)(self)?;
        if is_wrapped {
            self.expect(">")?;
        }
        Ok(Found::Linked(definition, parameters))
    }

    /// Whether the type or attribute whose name ends at `end` is kept as text.
    fn is_opaque(&self, sigil: char, name: &str, end: usize) -> bool {
        let (dialect, mnemonic) = name.split_once('.').unwrap_or_else(|| {
            let mut inside = self.clone();
            inside.offset = end;
            inside.advance(usize::from(end < self.text.len()));
            (name, inside.eat_keyword().unwrap_or_default())
        });
        let is_open = || Dialect::find(dialect).is_some_and(|it| it.accepts_undeclared(true));
        find(sigil, dialect, mnemonic).is_none()
            && (!is_linked(dialect) || (self.allow_unregistered && is_open()))
    }

    pub(super) fn allow_unknown_dialect(&self, dialect: &str, offset: usize) -> ParseResult {
        if self.allow_unregistered {
            return Ok(());
        }
        let message =
            format!("unknown dialect '{dialect}'; --allow-unregistered-dialect accepts it");
        Err(self.error_at(offset, message))
    }

    /// Takes the body, if any, that follows the name at `start`.
    fn opaque(&mut self, start: usize, dialect: &str, is_dotted: bool) -> ParseResult<Opaque> {
        if !dialect.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            || dialect.contains('-')
        {
            return Err(self.error_at(start, format!("invalid dialect name '{dialect}'")));
        }
        let mut references = Vec::new();
        if self.byte_at(self.previous_end) == b'<' {
            self.opaque_body(&mut references)?;
        }
        let content = start + dialect.len() + 2..self.previous_end - usize::from(!is_dotted);
        if let Err(error) = str::from_utf8(&self.text[content.clone()]) {
            let offset = content.start + error.valid_up_to();
            return Err(self.error_at(offset, "this byte is not UTF-8; in a string, escape it"));
        }
        // MLIR prints the dotted spelling wherever it can, whichever it read.
        let (open, close) =
            if fits_after_dot(&self.text[content.clone()]) { (".", "") } else { ("<", ">") };
        let mut text = [dialect.as_bytes(), open.as_bytes()].concat();
        let mut pieces = Vec::new();
        let mut done = content.start;
        for (range, piece) in references {
            text.extend(&self.text[done..range.start]);
            pieces.extend([OpaquePiece::Text(Name::freeable(&text)), piece]);
            text.clear();
            done = range.end;
        }
        text.extend(&self.text[done..content.end]);
        text.extend(close.as_bytes());
        pieces.push(OpaquePiece::Text(Name::freeable(&text)));
        Ok(Opaque { pieces })
    }

    /// Steps over `#name` or `!name`, and over an opaque body, in which `//` starts no comment.
    pub(super) fn skip_prefixed_value(&mut self) -> ParseResult {
        let start = self.offset + 1;
        self.offset = self.end_of_run(start, &SUFFIX);
        let name = str::from_utf8(&self.text[start..self.offset]).unwrap_or_default();
        let is_opaque = self.peek() == b'<'
            && self.is_opaque(char::from(self.text[start - 1]), name, self.offset);
        if is_opaque { self.opaque_body(&mut Vec::new()) } else { Ok(()) }
    }

    /// Takes `<...>`, in which only the brackets and strings must be well formed.
    fn opaque_body(&mut self, references: &mut Vec<Reference>) -> ParseResult {
        let mut open = Vec::new();
        loop {
            let start = self.offset;
            let mut length = 1;
            match self.peek() {
                b'<' | b'[' | b'(' | b'{' => open.push(start),
                b'-' if self.is_at("->") => length = 2,
                close @ (b'>' | b']' | b')' | b'}' | 0) => {
                    let opening = open.pop().unwrap_or(start);
                    let pair = [self.byte_at(opening), close];
                    if !matches!(&pair, b"<>" | b"[]" | b"()" | b"{}") {
                        let message = format!("unbalanced '{}'", char::from(pair[0]));
                        return Err(self.error_at(opening, message));
                    }
                }
                b'"' => {
                    self.string()?;
                    self.offset = self.previous_end;
                    continue;
                }
                b'#' | b'!' => {
                    length = self.end_of_run(start + 1, &SUFFIX) - start;
                    // The `-` of an arrow is no part of the name.
                    length -= usize::from(self.text[start + length - 1..].starts_with(b"->"));
                    references.extend(self.alias_reference(start..start + length));
                }
                byte if KEYWORD.contains(byte) => {
                    length = self.end_of_run(start, &KEYWORD) - start;
                    references.extend(self.builtin_reference(&self.text[start..start + length]));
                }
                _ => {}
            }
            if open.is_empty() {
                self.advance(length);
                return Ok(());
            }
            // Not `advance`, because `//` starts no comment here.
            self.offset += length;
        }
    }

    fn alias_reference(&self, range: Range<usize>) -> Option<Reference> {
        let word = &self.text[range.clone()];
        let value = self.alias(word, range.start).filter(|_| self.byte_at(range.end) != b'<')?;
        let name = Name::new(&word[1..]);
        let piece = match value {
            Part::Attribute(attribute) => OpaquePiece::AttributeAlias(name, attribute),
            Part::Type(ty) => OpaquePiece::TypeAlias(name, ty),
        };
        Some((range, piece))
    }

    /// The id in `distinct[0]` or the key in `dense_resource<key>`, if `word` starts one of them.
    fn builtin_reference(&self, word: &[u8]) -> Option<Reference> {
        let (open, close) = match word {
            b"distinct" => ("[", "]"),
            b"dense_resource" => ("<", ">"),
            _ => return None,
        };
        let mut ahead = self.clone();
        ahead.advance(word.len());
        ahead.eat(open).then_some(())?;
        let start = ahead.offset;
        // Making an error costs a count of lines, so look before each step.
        let piece = match ahead.peek() {
            b'0'..=b'9' if open == "[" => {
                let digits = &self.text[start..self.end_of_digits(start)];
                ahead.advance(digits.len());
                let number = str::from_utf8(digits).ok()?.parse().ok()?;
                OpaquePiece::Distinct(self.definitions.distinct_id(number))
            }
            b'"' if open == "<" => OpaquePiece::Resource(Name::new(ahead.string().ok()?)),
            _ if open == "<" => OpaquePiece::Resource(Name::new(ahead.eat_keyword()?)),
            _ => return None,
        };
        ahead.is_at(close).then_some((start..ahead.previous_end, piece))
    }
}

impl Opaque {
    /// `dialect.data` or `dialect<data>`, whichever reading that would give. The data is kept as it
    /// is, so it can use no alias.
    pub fn new(dialect: &str, data: &str) -> Self {
        let text = match fits_after_dot(data.as_bytes()) {
            true => format!("{dialect}.{data}"),
            false => format!("{dialect}<{data}>"),
        };
        Self { pieces: vec![OpaquePiece::Text(Name::new(text))] }
    }
}
