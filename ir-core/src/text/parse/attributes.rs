//! Builtin attributes, but for those with a grammar of their own.

use super::{ParseResult, Parser};
use crate::ir::interned::{ArrayItem, Part};
use crate::ir::{
    Array, Attribute, AttributeKind, DYNAMIC, Dictionary, List, Name, Shape, SymbolRef, Type,
};

type ReadAttribute<P> = fn(&mut P, Option<Type>) -> ParseResult<Attribute>;

impl<'a> Parser<'a> {
    /// Takes an attribute.
    pub fn attribute(&mut self) -> ParseResult<Attribute> {
        self.nested(Part::Attribute, |parser| parser.any_attribute(None))
    }

    /// Takes an attribute whose `: type` is left out because it is known.
    pub fn attribute_of_type(&mut self, ty: Type) -> ParseResult<Attribute> {
        self.nested(Part::Attribute, |parser| parser.any_attribute(Some(ty)))
    }

    fn any_attribute(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        match self.peek() {
            b'0'..=b'9' | b'-' => self.typed_number(ty).map(Attribute::new),
            b'"' => self.string().and_then(|content| self.string_attribute(&content, ty)),
            b'@' => self.symbol_ref(),
            b'#' => self.dialect_attribute(ty),
            b'[' => self.array(),
            b'{' => self.dictionary().map(|all| Attribute::new(AttributeKind::Dictionary(all))),
            _ => self.keyword_attribute(ty),
        }
    }

    pub(super) fn is_at_attribute(&self) -> bool {
        matches!(self.peek(), b'0'..=b'9' | b'-' | b'"' | b'@' | b'#' | b'[' | b'{')
            || Self::after_keyword(self.peek_keyword()).is_some()
            || self.is_at_type()
    }

    fn keyword_attribute(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        let word = self.peek_keyword();
        if let Some(rest) = Self::after_keyword(word) {
            self.advance(word.len());
            rest(self, ty)
        } else if self.is_at_type() {
            self.ty().map(|ty| Attribute::new(AttributeKind::Type(ty)))
        } else {
            Err(self.expected("an attribute value"))
        }
    }

    /// What reads the rest of an attribute that starts with this keyword.
    fn after_keyword(word: &[u8]) -> Option<ReadAttribute<Self>> {
        Some(match word {
            b"true" => |_, _| Ok(Attribute::bool(true)),
            b"false" => |_, _| Ok(Attribute::bool(false)),
            b"unit" => |_, _| Ok(Attribute::unit()),
            b"array" => |parser, _| parser.dense_array(),
            b"dense" => Self::dense_elements,
            b"sparse" => Self::sparse_elements,
            b"dense_resource" => Self::dense_resource,
            b"affine_map" => |parser, _| parser.affine_map_attribute(),
            b"affine_set" => |parser, _| parser.integer_set_attribute(),
            b"strided" => |parser, _| parser.strided(),
            b"distinct" => Self::distinct,
            b"loc" => |parser, _| parser.location_attribute(),
            _ => return None,
        })
    }

    /// The type that is known, or else the one in `: type` if that is next.
    pub(super) fn type_suffix(&mut self, known: Option<Type>) -> ParseResult<Option<Type>> {
        if known.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(known) }
    }

    #[inline]
    fn typed_number(&mut self, ty: Option<Type>) -> ParseResult<AttributeKind> {
        let literal = self.literal("a number")?;
        let ty = self.type_suffix(ty)?.unwrap_or(literal.default_type());
        self.number(literal, ty)
    }

    fn string_attribute(&mut self, content: &[u8], ty: Option<Type>) -> ParseResult<Attribute> {
        let content = Name::freeable(content);
        let ty = self.type_suffix(ty)?.filter(|&ty| ty != Type::NONE);
        Ok(Attribute::new(AttributeKind::String(content, ty)))
    }

    fn symbol_ref(&mut self) -> ParseResult<Attribute> {
        let mut path = SymbolRef { root: self.symbol_name()?, nested: Vec::new() };
        while self.eat("::") {
            path.nested.push(self.symbol_name()?);
        }
        Ok(Attribute::new(AttributeKind::SymbolRef(path)))
    }

    fn array(&mut self) -> ParseResult<Attribute> {
        let mut items = List::new();
        self.delimited("[", "]", |parser| parser.array_item().map(|item| items.push(item)))?;
        Ok(Attribute::new(AttributeKind::Array(Array::new(items))))
    }

    /// Numbers and strings are not interned yet, since a long array stores them densely.
    fn array_item(&mut self) -> ParseResult<ArrayItem<'a>> {
        match self.peek() {
            b'0'..=b'9' | b'-' => self.typed_number(None).map(ArrayItem::Number),
            b'"' => match self.string()? {
                content if self.peek() != b':' => Ok(ArrayItem::String(content)),
                content => self.string_attribute(&content, None).map(ArrayItem::Interned),
            },
            _ => self.attribute().map(ArrayItem::Interned),
        }
    }

    /// Takes a keyword or a string, which `what` describes.
    pub(super) fn key(&mut self, what: &str) -> ParseResult<Name> {
        if self.peek() == b'"' {
            return self.string().map(Name::new);
        }
        self.eat_keyword().map(Name::new).ok_or_else(|| self.expected(what))
    }

    /// Takes `{a = 1, b}`.
    pub fn dictionary(&mut self) -> ParseResult<Dictionary> {
        self.entries().map(Dictionary::from_iter)
    }

    /// The same, sorted but not interned.
    pub(super) fn entries(&mut self) -> ParseResult<List<(Name, Attribute)>> {
        let mut entries: List<(Name, Attribute, usize)> = List::new();
        self.delimited("{", "}", |parser| {
            let offset = parser.offset;
            let key = parser.key("an attribute name")?;
            if key.as_bytes().is_empty() {
                return Err(parser.error_at(offset, "an attribute name cannot be empty"));
            }
            let value = if parser.eat("=") { parser.attribute()? } else { Attribute::unit() };
            entries.push((key, value, offset));
            Ok(())
        })?;
        entries.sort_by_key(|(key, ..)| key.as_bytes());
        let repeats = entries.array_windows().filter(|[one, next]| one.0 == next.0);
        if let Some(&[_, (key, _, offset)]) = repeats.min_by_key(|[_, next]| next.2) {
            let message = format!("duplicate key '{key}' in dictionary attribute");
            return Err(self.error_at(offset, message));
        }
        Ok(entries.iter().map(|&(key, value, _)| (key, value)).collect())
    }

    fn strided(&mut self) -> ParseResult<Attribute> {
        let value = |parser: &mut Self| {
            let offset = parser.offset;
            match if parser.eat("?") { None } else { Some(parser.integer_in("an integer or '?'")?) }
            {
                Some(DYNAMIC) => Err(parser.error_at(offset, "this number is too far below zero")),
                value => Ok(value.unwrap_or(DYNAMIC)),
            }
        };
        let mut strides = Shape::new();
        let mut offset = 0;
        self.expect("<")?;
        self.delimited("[", "]", |parser| value(parser).map(|stride| strides.push(stride)))?;
        if self.eat(",") {
            self.expect("offset")?;
            self.expect(":")?;
            offset = value(self)?;
        }
        self.expect(">")?;
        Ok(Attribute::new(AttributeKind::Strided { strides, offset }))
    }

    fn distinct(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        self.expect("[")?;
        let offset = self.offset;
        let number = self.integer_in("an unsigned 64-bit id")?;
        self.expect("]")?;
        self.expect("<")?;
        let inner = match self.peek() {
            b'>' => Attribute::unit(),
            _ => self.nested(Part::Attribute, |parser| parser.any_attribute(ty))?,
        };
        self.expect(">")?;
        self.define_distinct(number, inner, offset)
    }
}
