//! What has been read of an op with a declared syntax, and making the op's parts from it.
//!
//! The code that `op!` generates for a directive names these items, so they are public, but hidden.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::{Argument, OpParser, Operand};
use crate::diagnostic::Diagnostic;
use crate::ir::definition::fields::{self, Arity, FieldRef, ValueField};
use crate::ir::{Attribute, AttributeValue, Dictionary, List, OpDefinition, OpState, Type};
use crate::text::format::{Format, Typed};
use crate::text::{ParseResult, Parser};

/// What has been read for the operand and result fields, which can come in any order.
pub struct Reading<'a> {
    pub(super) definition: &'static OpDefinition,
    pub(super) format: &'static Format,
    /// Where the op's syntax starts.
    start: usize,
    pub(super) operands: List<Operand<'a>>,
    types: List<Type>,
    /// For each operand field and then each result field.
    pub(super) fields: SmallVec<[Read; 6]>,
    /// The types of all results, if they were written as one list.
    all_results: Option<(u32, u32)>,
    /// The arguments that have been named for regions still to come.
    pub(super) arguments: SmallVec<[Named<'a>; 0]>,
    /// Where the last attribute that may have a type was written.
    pub(super) attribute: Range<usize>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Read {
    pub(super) operands: (u32, u32),
    types: (u32, u32),
}

pub(super) struct Named<'a> {
    pub(super) region: usize,
    pub(super) argument: Argument<'a>,
    /// The field, and the place in it, of the value whose type the argument is still to get.
    pub(super) like: Option<(FieldRef, usize)>,
}

impl<'a> Reading<'a> {
    #[inline]
    pub(super) fn new(
        definition: &'static OpDefinition,
        format: &'static Format,
        start: usize,
    ) -> Self {
        Self {
            definition,
            format,
            start,
            operands: smallvec![],
            types: smallvec![],
            fields: smallvec![Read::default(); definition.operands.len() + definition.results.len()],
            all_results: None,
            arguments: smallvec![],
            attribute: 0..0,
        }
    }

    #[inline(always)]
    pub(super) fn locate(&self, field: FieldRef) -> (usize, &'static ValueField) {
        let OpDefinition { operands, results, .. } = self.definition;
        match field {
            FieldRef::Operand(index) => (index, &operands[index]),
            FieldRef::Result(index) => (operands.len() + index, &results[index]),
            _ => unreachable!("the macro allows types only for operands and results"),
        }
    }

    #[inline]
    pub fn store_operands(
        &mut self,
        index: usize,
        operands: impl IntoIterator<Item = Operand<'a>>,
    ) {
        let start = self.operands.len() as u32;
        operands.into_iter().for_each(|operand| self.operands.push(operand));
        self.fields[index].operands = (start, self.operands.len() as u32);
    }

    #[inline]
    pub fn store_types(&mut self, field: FieldRef, types: impl IntoIterator<Item = Type>) {
        let index = self.locate(field).0;
        let start = self.types.len() as u32;
        types.into_iter().for_each(|ty| self.types.push(ty));
        self.fields[index].types = (start, self.types.len() as u32);
    }

    pub fn store_arguments(&mut self, region: usize, all: impl IntoIterator<Item = Argument<'a>>) {
        self.arguments.extend(all.into_iter().map(|argument| Named {
            region,
            argument,
            like: None,
        }));
    }

    /// Shares a list of types out among fields, or says why it does not fit them.
    pub(super) fn share_types(&mut self, typed: Typed, types: &[Type]) -> Result<(), String> {
        match typed {
            Typed::One(field) => {
                let declared = self.locate(field).1.field;
                if !declared.arity.allows(types.len()) {
                    return Err(format!("expected one type for '{}'", declared.name));
                }
                self.store_types(field, types.iter().copied());
            }
            Typed::Both(one, other) => {
                self.share_types(Typed::One(one), types)?;
                self.share_types(Typed::One(other), types)?;
            }
            Typed::Operands => {
                let fields = self.definition.operands;
                let size = |index: usize| match fields[index].field.arity {
                    Arity::One => 1,
                    _ => self.operands_of(index).len(),
                };
                let sizes: List<usize> = (0..fields.len()).map(size).collect();
                let count: usize = sizes.iter().sum();
                if count != types.len() {
                    return Err(format!("{count} operands are given {} types", types.len()));
                }
                let mut rest = types.iter().copied();
                for (index, size) in sizes.into_iter().enumerate() {
                    self.store_types(FieldRef::Operand(index), rest.by_ref().take(size));
                }
            }
            Typed::Results => self.share_results(types),
        }
        Ok(())
    }

    /// The verifier explains a wrong number of them.
    fn share_results(&mut self, types: &[Type]) {
        let start = self.types.len() as u32;
        self.types.extend_from_slice(types);
        self.all_results = Some((start, self.types.len() as u32));
        let fields = self.definition.results;
        for index in 0..fields.len() {
            let share = types.get(fields::even_range(fields, types.len(), index));
            self.store_types(FieldRef::Result(index), share.unwrap_or_default().iter().copied());
        }
    }

    #[inline]
    pub(super) fn operands_of(&self, index: usize) -> &[Operand<'a>] {
        let (start, end) = self.fields[index].operands;
        &self.operands[start as usize..end as usize]
    }

    /// The types that were written for a field.
    #[inline(always)]
    pub fn types(&self, field: FieldRef) -> &[Type] {
        let (start, end) = self.fields[self.locate(field).0].types;
        &self.types[start as usize..end as usize]
    }

    /// The one type of a field's values: as it was written, or as the declaration implies.
    #[inline]
    fn type_of(&self, field: FieldRef, state: &OpState) -> Option<Type> {
        if let FieldRef::Attribute(index) = field {
            return fields::attribute_type(state, index);
        }
        let declared = self.locate(field).1;
        match (self.types(field).first(), declared.derived) {
            (Some(&ty), _) => Some(ty),
            (None, Some(rule)) => rule.apply(self.type_of(rule.from, state)?),
            (None, None) => declared.constraint.exact(),
        }
    }

    #[inline]
    fn implied_type(&self, field: FieldRef, p: &Parser, state: &OpState) -> ParseResult<Type> {
        self.type_of(field, state).ok_or_else(|| self.untyped(field, p, state))
    }

    #[cold]
    fn untyped(&self, field: FieldRef, p: &Parser, state: &OpState) -> Diagnostic {
        let declared = self.locate(field).1;
        let op = state.name;
        let source = declared.derived.map(|rule| rule.from);
        let message = match source.map(|from| (from, self.type_of(from, state))) {
            Some((from @ (FieldRef::Operand(_) | FieldRef::Result(_)), Some(ty))) => {
                let source = self.locate(from).1;
                let wanted = source.constraint.description;
                format!("'{op}' op '{}' must be {wanted}, but is '{ty}'", source.field.name)
            }
            Some((FieldRef::Attribute(_), _)) => format!("'{op}' op needs a value that has a type"),
            _ => format!("'{op}' op needs a type for '{}'", declared.field.name),
        };
        p.error_at(self.start, message)
    }

    /// The arguments that were named for a region, with their types.
    pub(super) fn arguments_of(
        &self,
        region: usize,
        p: &Parser,
        state: &OpState,
    ) -> ParseResult<List<Argument<'a>>> {
        let typed = |named: &Named<'a>| {
            let Some((field, place)) = named.like else { return Ok(named.argument) };
            // If a list is short of types, that is reported with its operands.
            let written = self.types(field).get(place).copied();
            let ty = written.map_or_else(|| self.implied_type(field, p, state), Ok)?;
            Ok(named.argument.with_type(ty))
        };
        self.arguments.iter().filter(|named| named.region == region).map(typed).collect()
    }

    /// Gives the op its operands and results.
    #[inline]
    pub(super) fn finish(&self, p: &mut OpParser<'a>, state: &mut OpState) -> ParseResult {
        let fields = 0..self.definition.operands.len();
        for index in fields.clone() {
            let given = self.operands_of(index);
            match self.types(FieldRef::Operand(index)) {
                [] if given.is_empty() => {}
                [] => {
                    let ty = self.implied_type(FieldRef::Operand(index), p, state)?;
                    for &operand in given {
                        state.operands.push(p.resolve(operand, ty)?);
                    }
                }
                types => p.resolve_all(given, types, state)?,
            }
        }
        if self.definition.segmented {
            state.set_operand_segments(fields.map(|index| self.operands_of(index).len()));
        }
        if self.format.infers {
            let inferred = fields::infer_results(&p.ir, state);
            state.results = inferred.map_err(|error| p.error_at(self.start, error.message()))?;
        } else if let Some((start, end)) = self.all_results {
            state.results.extend_from_slice(&self.types[start as usize..end as usize]);
        } else {
            self.add_results(p, state)?;
        }
        self.format.after_parse.map_or(Ok(()), |complete| complete(p, state))
    }

    #[inline]
    fn add_results(&self, p: &Parser, state: &mut OpState) -> ParseResult {
        for (index, result) in self.definition.results.iter().enumerate() {
            let field = FieldRef::Result(index);
            match self.types(field) {
                [] if result.field.arity != Arity::One => {}
                [] if self.format.after_parse.is_some() && result.derived.is_none() => {
                    state.results.extend(result.constraint.exact());
                }
                [] => state.results.push(self.implied_type(field, p, state)?),
                types => types.iter().for_each(|&ty| state.results.push(ty)),
            }
        }
        Ok(())
    }
}

pub fn store_attribute<T: AttributeValue>(
    state: &mut OpState,
    name: &str,
    value: impl IntoIterator<Item = T>,
) {
    value.into_iter().for_each(|value| state.set(name, value.to_attribute()));
}

pub fn store_flag(state: &mut OpState, name: &str, is_set: bool) {
    store_attribute(state, name, is_set.then(Attribute::unit));
}

pub fn store_dictionary(state: &mut OpState, entries: Dictionary) {
    state.attributes.extend(entries.iter());
}

/// An attribute that has been read, if it is a `T`.
pub fn recall<T: AttributeValue>(state: &OpState, name: &str) -> Option<T> {
    T::from_attribute(state.attributes.iter().rfind(|(key, _)| key.as_str() == name)?.1)
}

/// What a directive must be told.
pub fn require<T>(
    found: Option<T>,
    p: &Parser,
    state: &OpState,
    field: FieldRef,
) -> ParseResult<T> {
    found.ok_or_else(|| {
        let op = state.name;
        p.error(match field {
            FieldRef::Attribute(index) => {
                let declared = &op.definition().attributes[index];
                format!("'{op}' op attribute '{}' must be {}", declared.name, declared.description)
            }
            _ => format!("'{op}' op needs a type before this"),
        })
    })
}
