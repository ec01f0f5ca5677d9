//! Reading an attribute in the way that its Rust type asks for, and the parameters of a type or
//! attribute by following the steps of its declared syntax.

use super::{ParseResult, Parser};
use crate::ir::definition::fields::Arity;
use crate::ir::{Attribute, AttributeSyntax, AttributeValue, List, Type, VerifyResult};
use crate::text::format::{Parameter, ValueFormat, ValueStep};

impl Parser<'_> {
    /// Takes an attribute of this Rust type, written as `$field` is in a declared syntax.
    pub fn attribute_value<T: AttributeValue>(&mut self) -> ParseResult<T> {
        let offset = self.offset;
        let value = T::from_attribute(self.attribute_as(T::SYNTAX)?);
        value.ok_or_else(|| self.error_at(offset, format!("expected {}", T::DESCRIPTION)))
    }

    pub(super) fn attribute_as(&mut self, syntax: AttributeSyntax) -> ParseResult<Attribute> {
        match syntax {
            AttributeSyntax::Full => self.attribute(),
            AttributeSyntax::OfType(ty) => self.attribute_of_type(ty),
            AttributeSyntax::Keyword(ty, keywords) => {
                // MLIR also takes the keyword in quotes.
                let quoted = self.eat("\"");
                let index = self.one_of(keywords)?;
                if quoted {
                    self.expect("\"")?;
                }
                Ok(Attribute::integer(ty, index as i64))
            }
            AttributeSyntax::SymbolName => self.symbol_name().map(Attribute::string),
            AttributeSyntax::IntegerList => {
                let mut values: List<i64> = List::new();
                self.delimited("[", "]", |p| p.integer().map(|value| values.push(value)))?;
                Ok(Attribute::dense_array(Type::I64, values))
            }
            AttributeSyntax::NarrowIntegerList => {
                let mut values: List<i64> = List::new();
                self.delimited("[", "]", |p| {
                    p.attribute_value::<i32>().map(|it| values.push(it.into()))
                })?;
                Ok(Attribute::dense_array(Type::I32, values))
            }
            AttributeSyntax::Body(_) if self.peek() == b'#' => self.attribute(),
            AttributeSyntax::Body(definition) => self.deeper(|p| p.attribute_body(definition)),
            AttributeSyntax::Flag => Ok(Attribute::unit()),
        }
    }

    pub(super) fn is_at_attribute_as(&self, syntax: AttributeSyntax) -> bool {
        match syntax {
            AttributeSyntax::Keyword(_, keywords) => keywords.iter().any(|word| self.is_at(word)),
            AttributeSyntax::SymbolName => self.peek() == b'@',
            AttributeSyntax::IntegerList | AttributeSyntax::NarrowIntegerList => {
                self.peek() == b'['
            }
            AttributeSyntax::Body(_) => matches!(self.peek(), b'<' | b'#'),
            AttributeSyntax::OfType(_) => self.is_at_attribute() && !self.is_at_type(),
            _ => self.is_at_attribute(),
        }
    }

    /// Takes what is stored for a parameter.
    fn parameter(&mut self, parameter: &Parameter, is_qualified: bool) -> ParseResult<Attribute> {
        let field = &parameter.field;
        let syntax = if is_qualified { AttributeSyntax::Full } else { field.syntax };
        let item = |p: &mut Self| {
            let offset = p.offset;
            let value = Some(p.attribute_as(syntax)?).filter(|&it| (field.accepts)(it));
            let message = || format!("'{}' must be {}", field.name, field.description);
            value.ok_or_else(|| p.error_at(offset, message()))
        };
        match parameter.arity {
            Arity::One => item(self),
            Arity::Optional => Ok(Attribute::array([item(self)?])),
            Arity::Many => {
                let mut items = Vec::new();
                let mut has_more = self.is_at_attribute_as(syntax);
                while has_more {
                    items.push(item(self)?);
                    // A comma before anything else belongs to the syntax around the list.
                    let mut ahead = self.clone();
                    has_more = ahead.eat(",") && ahead.is_at_attribute_as(syntax) && self.eat(",");
                }
                Ok(Attribute::array(items))
            }
        }
    }
}

impl ValueFormat {
    /// Takes the parameters, which `verify` must accept.
    pub fn parse(
        &self,
        p: &mut Parser,
        verify: fn(&[Attribute]) -> VerifyResult,
    ) -> ParseResult<Vec<Attribute>> {
        let start = p.offset;
        let mut read = vec![None; self.parameters.len()];
        self.read(self.steps, p, &mut read)?;
        let complete = |(parameter, value): (&Parameter, Option<Attribute>)| {
            let missing = || p.error_at(start, format!("'{}' is missing", parameter.field.name));
            value.or_else(|| parameter.absent()).ok_or_else(missing)
        };
        let values = self.parameters.iter().zip(read).map(complete);
        let values = values.collect::<ParseResult<Vec<_>>>()?;
        verify(&values).map_err(|error| error.at(p.position(start)))?;
        Ok(values)
    }

    fn read(
        &self,
        steps: &[ValueStep],
        p: &mut Parser,
        read: &mut [Option<Attribute>],
    ) -> ParseResult {
        for step in steps {
            match *step {
                ValueStep::Text(_, tokens) => {
                    tokens.iter().try_for_each(|token| p.expect(token))?
                }
                ValueStep::Parameter { index, is_qualified } => {
                    read[index] = Some(p.parameter(&self.parameters[index], is_qualified)?);
                }
                ValueStep::KeyValues(indices) => self.read_pairs(indices, p, read)?,
                ValueStep::Group { then, otherwise, .. } => {
                    self.read(if self.is_at(then, p) { then } else { otherwise }, p, read)?;
                }
                ValueStep::Custom { parse, .. } => parse(p, read)?,
            }
        }
        Ok(())
    }

    fn read_pairs(
        &self,
        indices: &[usize],
        p: &mut Parser,
        read: &mut [Option<Attribute>],
    ) -> ParseResult {
        if p.peek_keyword().is_empty() {
            return Ok(());
        }
        let keys: List<&str> =
            indices.iter().map(|&index| self.parameters[index].field.name).collect();
        p.separated(|p| {
            let offset = p.offset;
            let place = p.one_of(&keys)?;
            p.expect("=")?;
            let index = indices[place];
            match read[index].replace(p.parameter(&self.parameters[index], false)?) {
                Some(_) => Err(p.error_at(offset, format!("'{}' is given twice", keys[place]))),
                None => Ok(()),
            }
        })
    }

    /// Whether a group is there, going by its first step.
    fn is_at(&self, steps: &[ValueStep], p: &Parser) -> bool {
        match steps.iter().find(|step| !matches!(step, ValueStep::Text(_, []))) {
            Some(ValueStep::Text(_, tokens)) => p.is_at(tokens[0]),
            Some(&ValueStep::Parameter { index, is_qualified: false }) => {
                p.is_at_attribute_as(self.parameters[index].field.syntax)
            }
            _ => p.is_at_attribute(),
        }
    }
}
