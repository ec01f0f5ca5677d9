//! Reading an op by following the steps of its declared syntax.

use smallvec::SmallVec;

use super::reading::{Named, Reading};
use super::{Argument, OpParser, Operand};
use crate::ir::definition::fields::{Arity, FieldRef};
use crate::ir::{
    Attribute, AttributeSyntax, DYNAMIC, List, OpDefinition, OpState, Shape, Traits, Type,
};
use crate::text::ParseResult;
use crate::text::format::{Format, Group, Step};

impl<'a> OpParser<'a> {
    pub(super) fn declared_op(
        &mut self,
        format: &'static Format,
        state: &mut OpState,
    ) -> ParseResult {
        let mut read = Reading::new(state.name.definition(), format, self.offset());
        self.steps(format.steps, &mut read, state)?;
        read.finish(self, state)
    }

    fn steps(
        &mut self,
        steps: &[Step],
        read: &mut Reading<'a>,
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
                Step::Dictionary { keyword: false } => self.attribute_dictionary(state)?,
                Step::Group(ref group) if self.is_at_steps(group.then, read.definition) => {
                    self.steps(group.then, read, state)?;
                }
                Step::Group(ref group) => {
                    self.skip_regions(group.then, state);
                    if !group.otherwise.is_empty() {
                        self.steps(group.otherwise, read, state)?;
                    }
                }
                _ => self.rare_step(step, read, state)?,
            }
        }
        Ok(())
    }

    /// Apart, so that the loop for the commonest ops stays small.
    #[inline(never)]
    fn rare_step(
        &mut self,
        step: &Step,
        read: &mut Reading<'a>,
        state: &mut OpState,
    ) -> ParseResult {
        let offset = self.offset();
        let mut share = |p: &Self, typed, types: List<Type>| {
            read.share_types(typed, &types).map_err(|message| p.error_at(offset, message))
        };
        match *step {
            Step::TypeList(typed) => {
                let types = if self.is_at_type() { self.types()? } else { List::new() };
                share(self, typed, types)?;
            }
            Step::Arrow { types: typed, .. } => {
                let types = self.arrow_types()?;
                share(self, typed, types)?;
            }
            Step::Signature(inputs, results) => {
                let (input_types, result_types) = self.signature()?;
                share(self, inputs, input_types)?;
                share(self, results, result_types)?;
            }
            Step::NamedRegion(index) => {
                let arguments = read.arguments_of(index, self, state)?;
                self.declared_region(read.format, &arguments, state)?;
            }
            Step::Qualified(index) => {
                self.declared_attribute(index, AttributeSyntax::Full, read, state)?
            }
            Step::Mixed { operands, numbers } => {
                let (values, list) = self.mixed_list()?;
                read.store_operands(operands, values);
                let name = read.definition.attributes[numbers].name;
                state.set(name, Attribute::dense_array(Type::I64, list));
            }
            Step::BlockArguments(arguments, like) => self.repeat(Arity::Many, b'%', &mut |p| {
                let argument = p.located_name()?.with_type(Type::INDEX);
                let like = like.map(|field| (field, 0));
                read.arguments.push(Named { region: arguments.region, argument, like });
                Ok(())
            })?,
            Step::Assignments { arguments, operands, .. } => {
                self.assignments(arguments.region, operands, read)?;
            }
            Step::Dictionary { keyword: true } => self.keyword_dictionary(state)?,
            Step::AnyOrder(clauses) => self.clauses(clauses, read, state)?,
            Step::Custom { parse, .. } => parse(self, read, state)?,
            Step::Newline => {}
            _ => unreachable!("`steps` takes the common ones"),
        }
        Ok(())
    }

    fn clauses(
        &mut self,
        clauses: &[Group],
        read: &mut Reading<'a>,
        state: &mut OpState,
    ) -> ParseResult {
        let mut seen: List<usize> = List::new();
        while let Some(index) =
            clauses.iter().position(|it| self.is_at_steps(it.then, read.definition))
        {
            if seen.contains(&index) {
                return Err(self.error("this clause is given twice"));
            }
            seen.push(index);
            self.steps(clauses[index].then, read, state)?;
        }
        Ok(())
    }

    /// Gives the op an empty region for each that a group which is absent would have had.
    #[inline]
    fn skip_regions(&mut self, steps: &[Step], state: &mut OpState) {
        let declared = state.name.definition().regions;
        if declared.is_empty() {
            return;
        }
        for step in steps {
            match *step {
                Step::Field(FieldRef::Region(index)) | Step::NamedRegion(index)
                    if declared[index].arity == Arity::One =>
                {
                    self.empty_region(state);
                }
                Step::Group(ref inner) => self.skip_regions(inner.then, state),
                _ => {}
            }
        }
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

    /// Takes as many items as a field of this arity has, each starting with `first`.
    fn repeat(
        &mut self,
        arity: Arity,
        first: u8,
        item: &mut dyn FnMut(&mut Self) -> ParseResult,
    ) -> ParseResult {
        match arity {
            Arity::Optional | Arity::Many if self.peek() != first => Ok(()),
            Arity::Many => self.separated(item),
            Arity::One | Arity::Optional => item(self),
        }
    }

    #[inline]
    fn field(
        &mut self,
        field: FieldRef,
        read: &mut Reading<'a>,
        state: &mut OpState,
    ) -> ParseResult {
        let definition = read.definition;
        match field {
            FieldRef::Operand(index) => {
                let start = read.operands.len() as u32;
                match definition.operands[index].field.arity {
                    Arity::One => read.operands.push(self.operand()?),
                    arity => self.repeat(arity, b'%', &mut |p| {
                        p.operand().map(|operand| read.operands.push(operand))
                    })?,
                }
                read.fields[index].operands = (start, read.operands.len() as u32);
                Ok(())
            }
            FieldRef::Attribute(index) => {
                self.declared_attribute(index, definition.attributes[index].syntax, read, state)
            }
            FieldRef::Region(index) => {
                self.repeat(definition.regions[index].arity, b'{', &mut |p| {
                    p.declared_region(read.format, &[], state)
                })
            }
            FieldRef::Successor(index) => {
                self.repeat(definition.successors[index].arity, b'^', &mut |p| {
                    p.successor().map(|block| state.successors.push(block))
                })
            }
            FieldRef::Result(_) => unreachable!("the macro allows only the types of results"),
        }
    }

    #[inline]
    fn declared_attribute(
        &mut self,
        index: usize,
        syntax: AttributeSyntax,
        read: &mut Reading,
        state: &mut OpState,
    ) -> ParseResult {
        let start = self.offset;
        state.set(read.definition.attributes[index].name, self.attribute_as(syntax)?);
        if let AttributeSyntax::Full = syntax {
            read.attribute = start..self.offset;
        }
        Ok(())
    }

    fn declared_region(
        &mut self,
        format: &Format,
        arguments: &[Argument<'a>],
        state: &mut OpState,
    ) -> ParseResult {
        let needs_block = state.name.has(Traits::SINGLE_BLOCK) && format.terminator.is_none();
        let needs_block = needs_block && self.is_at_empty_region();
        self.region(state, arguments)?;
        if needs_block {
            self.ensure_block(state);
        }
        if let Some((terminator, &region)) = format.terminator.zip(state.regions.last()) {
            self.ensure_terminator(region, OpState::new(terminator(), state.location));
        }
        Ok(())
    }

    #[inline]
    fn field_types(&mut self, field: FieldRef, read: &mut Reading) -> ParseResult {
        let is_absent = |p: &Self| match field {
            FieldRef::Operand(index) => read.operands_of(index).is_empty(),
            _ => !p.is_at_type(),
        };
        match read.locate(field).1.field.arity {
            Arity::Optional | Arity::Many if is_absent(self) => {}
            Arity::Many => read.store_types(field, self.types()?),
            Arity::One | Arity::Optional => read.store_types(field, [self.ty()?]),
        }
        Ok(())
    }

    fn assignments(&mut self, region: usize, field: usize, read: &mut Reading<'a>) -> ParseResult {
        let mut operands: List<Operand> = List::new();
        self.repeat(Arity::Many, b'%', &mut |p| {
            let like = Some((FieldRef::Operand(field), operands.len()));
            read.arguments.push(Named { region, argument: p.located_name()?, like });
            p.expect("=")?;
            p.operand().map(|operand| operands.push(operand))
        })?;
        read.store_operands(field, operands);
        Ok(())
    }

    /// Takes `%name` as the name of a new argument, and any location after it.
    pub fn located_name(&mut self) -> ParseResult<Argument<'a>> {
        Ok(self.argument_name()?.located(self.optional_location()?))
    }

    /// Takes a list such as `4, %n, 1`, which may be empty. Gives the operands, and the numbers
    /// with [`DYNAMIC`] for each operand.
    pub fn mixed_list(&mut self) -> ParseResult<(List<Operand<'a>>, Shape)> {
        let mut operands = SmallVec::new();
        let mut numbers = Shape::new();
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

    /// Whether a group is there, going by its first step.
    #[inline]
    fn is_at_steps(&self, steps: &[Step], definition: &OpDefinition) -> bool {
        let first = steps.iter().find(|step| !matches!(step, Step::Text(_, []) | Step::Newline));
        match first {
            Some(Step::Text(_, tokens)) => self.is_at(tokens[0]),
            Some(
                Step::Field(FieldRef::Operand(_))
                | Step::BlockArguments(..)
                | Step::Assignments { .. },
            ) => self.peek() == b'%',
            Some(Step::Field(FieldRef::Region(_)) | Step::NamedRegion(_)) => self.peek() == b'{',
            Some(Step::Field(FieldRef::Successor(_))) => self.peek() == b'^',
            // A brace opens the op's other attributes, or a region.
            Some(&Step::Field(FieldRef::Attribute(index))) => {
                self.peek() != b'{' && self.is_at_attribute_as(definition.attributes[index].syntax)
            }
            Some(Step::Qualified(_)) => self.peek() != b'{' && self.is_at_attribute(),
            Some(Step::Mixed { .. }) => matches!(self.peek(), b'%' | b'-' | b'0'..=b'9'),
            Some(Step::Arrow { .. }) => self.is_at("->"),
            _ => self.is_at_type(),
        }
    }
}
