//! Reading an op by following the steps of its declared syntax.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::OpParser;
use super::scope::Operand;
use crate::ir::definition::fields::{self, Arity, FieldRef, ValueField};
use crate::ir::{
    Attribute, AttributeSyntax, DYNAMIC, List, OpDefinition, OpState, Shape, Traits, Type,
};
use crate::text::ParseResult;
use crate::text::format::Step;

/// What has been read for the operand and result fields, which can come in any order.
struct Pending<'a> {
    definition: &'static OpDefinition,
    operands: List<Operand<'a>>,
    types: List<Type>,
    /// For each operand field and then each result field.
    fields: SmallVec<[Read; 6]>,
    /// Where the last attribute that may have a type was written.
    attribute: Range<usize>,
}

#[derive(Clone, Copy, Default)]
struct Read {
    operands: (u32, u32),
    types: (u32, u32),
}

impl Pending<'_> {
    #[inline]
    fn locate(&self, field: FieldRef) -> (usize, &'static ValueField) {
        let OpDefinition { operands, results, .. } = self.definition;
        match field {
            FieldRef::Operand(index) => (index, &operands[index]),
            FieldRef::Result(index) => (operands.len() + index, &results[index]),
            _ => unreachable!("the macro allows types only for operands and results"),
        }
    }

    #[inline]
    fn set_types(&mut self, field: FieldRef, types: &[Type]) {
        let (index, start) = (self.locate(field).0, self.types.len() as u32);
        types.iter().for_each(|&ty| self.types.push(ty));
        self.fields[index].types = (start, self.types.len() as u32);
    }

    #[inline]
    fn written_types(&self, index: usize) -> &[Type] {
        let (start, end) = self.fields[index].types;
        &self.types[start as usize..end as usize]
    }

    /// The one type of a field's values: as it was written, or as the declaration implies.
    #[inline]
    fn type_of(&self, field: FieldRef, state: &OpState) -> Option<Type> {
        if let FieldRef::Attribute(index) = field {
            return fields::attribute_type(state, index);
        }
        let (index, declared) = self.locate(field);
        match (self.written_types(index).first(), declared.derived) {
            (Some(&ty), _) => Some(ty),
            (None, Some(rule)) => rule.apply(self.type_of(rule.from, state)?),
            (None, None) => declared.constraint.exact(),
        }
    }
}

impl<'a> OpParser<'a> {
    pub(super) fn declared_op(&mut self, steps: &[Step], state: &mut OpState) -> ParseResult {
        let definition = state.name.definition();
        let (operands, results) = (definition.operands, definition.results);
        let fields = smallvec![Read::default(); operands.len() + results.len()];
        let mut read = Pending {
            definition,
            operands: smallvec![],
            types: smallvec![],
            fields,
            attribute: 0..0,
        };
        let start = self.offset();
        self.steps(steps, &mut read, state)?;

        let implied = |p: &Self, field, state: &OpState| {
            read.type_of(field, state).ok_or_else(|| p.untyped(&read, field, start, state))
        };
        for index in 0..operands.len() {
            let (first, end) = read.fields[index].operands;
            let given = &read.operands[first as usize..end as usize];
            match read.written_types(index) {
                [] if given.is_empty() => {}
                [] => {
                    let ty = implied(self, FieldRef::Operand(index), state)?;
                    for &operand in given {
                        state.operands.push(self.resolve(operand, ty)?);
                    }
                }
                types => self.resolve_all(given, types, state)?,
            }
        }
        for (index, result) in results.iter().enumerate() {
            match read.written_types(operands.len() + index) {
                [] if result.field.arity == Arity::One => {
                    state.results.push(implied(self, FieldRef::Result(index), state)?);
                }
                types => types.iter().for_each(|&ty| state.results.push(ty)),
            }
        }
        if definition.segmented {
            let ranges = read.fields[..operands.len()].iter().map(|field| field.operands);
            state.set_operand_segments(ranges.map(|(first, end)| (end - first) as usize));
        }
        Ok(())
    }

    #[cold]
    fn untyped(
        &self,
        read: &Pending,
        field: FieldRef,
        at: usize,
        state: &OpState,
    ) -> crate::diagnostic::Diagnostic {
        let declared = read.locate(field).1;
        let (op, name) = (state.name, declared.field.name);
        let source = declared.derived.map(|rule| rule.from);
        self.error_at(
            at,
            match source.map(|from| (from, read.type_of(from, state))) {
                Some((from @ (FieldRef::Operand(_) | FieldRef::Result(_)), Some(ty))) => {
                    let source = read.locate(from).1;
                    let wanted = source.constraint.description;
                    format!("'{op}' op '{}' must be {wanted}, but is '{ty}'", source.field.name)
                }
                Some((FieldRef::Attribute(_), _)) => {
                    format!("'{op}' op needs a value that has a type")
                }
                _ => format!("'{op}' op needs a type for '{name}'"),
            },
        )
    }

    fn steps(
        &mut self,
        steps: &[Step],
        read: &mut Pending<'a>,
        state: &mut OpState,
    ) -> ParseResult {
        for step in steps {
            match *step {
                Step::Text(_, tokens) => {
                    if self.offset == read.attribute.end && tokens.first() == Some(&":") {
                        self.give_back_type(read.attribute.start, state);
                    }
                    tokens.iter().try_for_each(|token| self.expect(token))?;
                }
                Step::Field(field) => self.field(field, read, state)?,
                Step::Types(field) => self.field_types(field, read)?,
                Step::Signature(inputs, results) => {
                    let (offset, types) = (self.offset(), self.signature()?);
                    for (field, types) in [(inputs, types.0), (results, types.1)] {
                        let declared = read.locate(field).1.field;
                        if declared.arity == Arity::One && types.len() != 1 {
                            let message = format!("expected one type for '{}'", declared.name);
                            return Err(self.error_at(offset, message));
                        }
                        read.set_types(field, &types);
                    }
                }
                Step::Mixed { operands, numbers } => {
                    let (start, (values, list)) = (read.operands.len() as u32, self.mixed_list()?);
                    read.operands.extend(values);
                    read.fields[operands].operands = (start, read.operands.len() as u32);
                    let name = read.definition.attributes[numbers].name;
                    state.set(name, Attribute::dense_array(Type::I64, list));
                }
                Step::Dictionary { keyword: false } => self.attribute_dictionary(state)?,
                Step::Dictionary { keyword: true } => self.keyword_dictionary(state)?,
                Step::Optional(anchor, inner) => {
                    if self.is_at_steps(inner, read.definition) {
                        self.steps(inner, read, state)?;
                    } else if let FieldRef::Region(_) = anchor {
                        self.empty_region(state);
                    }
                }
            }
        }
        Ok(())
    }

    /// In `"text" : i32` the attribute takes the colon and the type. If the syntax wants a colon next
    /// and there is no other, they were the op's, so the attribute at `start` is read without them.
    fn give_back_type(&mut self, start: usize, state: &mut OpState) {
        if self.is_at(":") {
            return;
        }
        let mut again = self.parser.clone();
        (again.offset, again.previous_end) = (start, start);
        if let Ok(untyped) = again.attribute_of_type(Type::NONE)
            && again.is_at(":")
            && let Some((_, value)) = state.attributes.last_mut()
        {
            (*value, self.parser) = (untyped, again);
        }
    }

    #[inline]
    fn field(
        &mut self,
        field: FieldRef,
        read: &mut Pending<'a>,
        state: &mut OpState,
    ) -> ParseResult {
        let definition = read.definition;
        let repeat =
            |p: &mut Self, arity, first: u8, item: &mut dyn FnMut(&mut Self) -> ParseResult| {
                match arity {
                    Arity::Optional | Arity::Many if p.peek() != first => Ok(()),
                    Arity::Many => p.separated(item),
                    Arity::One | Arity::Optional => item(p),
                }
            };
        match field {
            FieldRef::Operand(index) => {
                let start = read.operands.len() as u32;
                match definition.operands[index].field.arity {
                    Arity::One => read.operands.push(self.operand()?),
                    arity => repeat(self, arity, b'%', &mut |p| {
                        p.operand().map(|o| read.operands.push(o))
                    })?,
                }
                read.fields[index].operands = (start, read.operands.len() as u32);
                Ok(())
            }
            FieldRef::Attribute(index) => {
                let (declared, start) = (&definition.attributes[index], self.offset);
                state.set(declared.name, self.attribute_as(declared.syntax)?);
                if let AttributeSyntax::Full = declared.syntax {
                    read.attribute = start..self.offset;
                }
                Ok(())
            }
            FieldRef::Region(index) => {
                repeat(self, definition.regions[index].arity, b'{', &mut |p| {
                    let is_empty = p.is_at_empty_region();
                    p.region(state, &[])?;
                    if is_empty && state.name.has(Traits::SINGLE_BLOCK) {
                        p.ensure_block(state);
                    }
                    Ok(())
                })
            }
            FieldRef::Successor(index) => {
                repeat(self, definition.successors[index].arity, b'^', &mut |p| {
                    p.successor().map(|block| state.successors.push(block))
                })
            }
            FieldRef::Result(_) => unreachable!("the macro allows only the types of results"),
        }
    }

    #[inline]
    fn field_types(&mut self, field: FieldRef, read: &mut Pending) -> ParseResult {
        let (index, declared) = read.locate(field);
        let (first, end) = read.fields[index].operands;
        let absent = match field {
            FieldRef::Operand(_) => first == end,
            _ => !self.is_at_type(),
        };
        match declared.field.arity {
            Arity::Optional | Arity::Many if absent => {}
            Arity::Many => read.set_types(field, &self.types()?),
            Arity::One | Arity::Optional => read.set_types(field, &[self.ty()?]),
        }
        Ok(())
    }

    /// Takes a list such as `4, %n, 1`, which may be empty. Gives the operands, and the numbers
    /// with [`DYNAMIC`] for each operand.
    pub fn mixed_list(&mut self) -> ParseResult<(List<Operand<'a>>, Shape)> {
        let (mut operands, mut numbers) = (SmallVec::new(), Shape::new());
        if matches!(self.peek(), b'%' | b'-' | b'0'..=b'9') {
            self.separated(|p| {
                let is_operand = p.peek() == b'%';
                operands.extend(is_operand.then(|| p.operand()).transpose()?);
                numbers.push(if is_operand { DYNAMIC } else { p.integer()? });
                Ok(())
            })?;
        }
        Ok((operands, numbers))
    }

    /// Takes an attribute that is written in this way.
    fn attribute_as(&mut self, syntax: AttributeSyntax) -> ParseResult<Attribute> {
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
            AttributeSyntax::Body(_) if self.peek() == b'#' => self.attribute(),
            AttributeSyntax::Body(definition) => self.attribute_body(definition),
            AttributeSyntax::Flag => Ok(Attribute::unit()),
        }
    }

    /// Whether an optional group is there, going by its first step.
    #[inline]
    fn is_at_steps(&self, steps: &[Step], definition: &OpDefinition) -> bool {
        let first = steps.iter().find(|step| !matches!(step, Step::Text(_, [])));
        match first {
            Some(Step::Text(_, tokens)) => self.is_at(tokens[0]),
            Some(Step::Field(FieldRef::Operand(_))) => self.peek() == b'%',
            Some(Step::Field(FieldRef::Region(_))) => self.peek() == b'{',
            Some(Step::Field(FieldRef::Successor(_))) => self.peek() == b'^',
            Some(&Step::Field(FieldRef::Attribute(index))) => {
                match definition.attributes[index].syntax {
                    AttributeSyntax::Keyword(_, keywords) => keywords.iter().any(|k| self.is_at(k)),
                    AttributeSyntax::SymbolName => self.peek() == b'@',
                    AttributeSyntax::IntegerList => self.peek() == b'[',
                    AttributeSyntax::Body(_) => matches!(self.peek(), b'<' | b'#'),
                    // A brace opens the op's other attributes, or a region.
                    _ => self.peek() != b'{' && self.is_at_attribute(),
                }
            }
            _ => self.is_at_type(),
        }
    }
}
