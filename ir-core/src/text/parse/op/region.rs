//! Reading regions, blocks and their arguments.

use std::mem::{replace, swap};

use super::OpParser;
use super::pieces::Pieces;
use crate::ir::definition::fields::Arity;
use crate::ir::{Block, InsertPoint, IsolatedOp, Location, OpState, Region, Traits, Type};
use crate::stack::with_room;
use crate::text::ParseResult;

/// An argument of a region's entry block that the op's syntax names before the region.
#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    name: &'a [u8],
    location: Location,
    ty: Type,
}

impl Argument<'_> {
    /// Sets the type, which is `none` until then.
    #[must_use]
    pub fn with_type(self, ty: Type) -> Self {
        Self { ty, ..self }
    }

    /// Sets the location, if one was written, in place of that of the name.
    #[must_use]
    pub fn located(self, location: Option<Location>) -> Self {
        Self { location: location.unwrap_or(self.location), ..self }
    }
}

impl<'a> OpParser<'a> {
    /// Takes `%name` as the name of a new argument.
    pub fn argument_name(&mut self) -> ParseResult<Argument<'a>> {
        let location = self.location();
        Ok(Argument { name: self.value_name()?, location, ty: Type::NONE })
    }

    /// Takes `loc(…)` if it is next.
    pub fn optional_location(&mut self) -> ParseResult<Option<Location>> {
        self.eat_location()
    }

    /// Takes `%name: type`, and any location after it.
    pub fn argument(&mut self) -> ParseResult<Argument<'a>> {
        let argument = self.argument_name()?;
        self.expect(":")?;
        Ok(argument.with_type(self.ty()?).located(self.eat_location()?))
    }

    /// Takes `{…}` as the op's next region. If there are `arguments`, the entry block has them.
    pub fn region(&mut self, state: &mut OpState, arguments: &[Argument<'a>]) -> ParseResult {
        if !state.name.has(Traits::ISOLATED) {
            return self.detached_region(arguments).map(|region| state.regions.push(region));
        }
        let unit = self.body_of(state);
        let region = unit.add_region(unit.root());
        self.in_unit(unit, |p| p.region_body(region, arguments))
    }

    /// Takes `{…}` as a region that is not yet the op's, for a directive to give. The op must not
    /// be isolated.
    pub fn detached_region(&mut self, arguments: &[Argument<'a>]) -> ParseResult<Region> {
        let region = self.ir.create_region();
        self.region_body(region, arguments).map(|()| region)
    }

    /// Whether `{}` is next.
    pub fn is_at_empty_region(&self) -> bool {
        let mut probe = self.parser.clone();
        probe.eat("{") && probe.peek() == b'}'
    }

    /// Gives the op a region with no blocks, where its syntax leaves one out.
    pub fn empty_region(&mut self, state: &mut OpState) {
        if state.name.has(Traits::ISOLATED) {
            let unit = self.body_of(state);
            unit.add_region(unit.root());
        } else {
            state.regions.push(self.ir.create_region());
        }
    }

    /// Gives the op's last region a block if it has none, as `module {}` needs.
    pub(super) fn ensure_block(&mut self, state: &mut OpState) {
        let (ir, region) = match &mut state.body {
            Some(unit) => {
                let region = unit.regions(unit.root()).next_back();
                (&mut **unit, region)
            }
            None => (&mut self.ir, state.regions.last().copied()),
        };
        if let Some(region) = region.filter(|&region| ir.entry_block(region).is_none()) {
            ir.append_block(region, &[]);
        }
    }

    fn body_of<'s>(&self, state: &'s mut OpState) -> &'s mut IsolatedOp {
        state.body.get_or_insert_with(|| {
            let mut unit = Box::new(IsolatedOp::new(state.name, state.location, 0));
            self.ir.settings().into_iter().for_each(|settings| unit.inherit(settings));
            unit
        })
    }

    /// Ends the region with an op that the syntax may leave out, unless it has a terminator.
    /// Each region that the op declares and lacks is one empty block.
    pub fn ensure_terminator(&mut self, region: Region, mut terminator: OpState) {
        let ir = &mut self.ir;
        let block = ir.last_block(region).unwrap_or_else(|| ir.append_block(region, &[]));
        if !ir.last_op(block).is_some_and(|last| ir.has(last, Traits::TERMINATOR)) {
            let declared = terminator.name.definition().regions.iter();
            for _ in declared.filter(|it| it.arity == Arity::One).skip(terminator.regions.len()) {
                let inner = ir.create_region();
                ir.append_block(inner, &[]);
                terminator.regions.push(inner);
            }
            let op = ir.create_op(terminator);
            ir.insert(op, InsertPoint::End(block));
        }
    }

    /// Runs `read` with another isolated op as the current one, and no names in scope.
    pub(super) fn in_unit(
        &mut self,
        unit: &mut IsolatedOp,
        read: impl FnOnce(&mut Self) -> ParseResult,
    ) -> ParseResult {
        swap(&mut self.ir, unit);
        let scope = self.spare_scopes.pop().unwrap_or_default();
        self.outer_scopes.push(replace(&mut self.scope, scope));
        let mut room = self.scratch.rooms.pop().unwrap_or_default();
        self.ir.move_into(&mut room);
        read(self)?;
        self.ir.move_out_of(&mut room);
        self.scratch.rooms.push(room);
        let scope = self.outer_scopes.pop().unwrap_or_default();
        self.spare_scopes.push(replace(&mut self.scope, scope));
        swap(&mut self.ir, unit);
        Ok(())
    }

    fn region_body(&mut self, region: Region, arguments: &[Argument<'a>]) -> ParseResult {
        self.descend()?;
        with_room(|| self.blocks(region, arguments))?;
        self.depth -= 1;
        Ok(())
    }

    fn blocks(&mut self, region: Region, arguments: &[Argument<'a>]) -> ParseResult {
        let opening = self.offset();
        self.expect("{")?;
        self.open_scope();
        if !arguments.is_empty() && self.peek() == b'^' {
            return Err(self.error("this block has no label, since the op names its arguments"));
        }
        let mut block = None;
        if !arguments.is_empty() {
            let entry = self.ir.append_block(region, &[]);
            arguments.iter().try_for_each(|&argument| self.add_argument(entry, argument))?;
            block = Some(entry);
        }
        let mut pieces = Pieces::of(Some(opening));
        while !self.eat("}") {
            if self.peek() == b'^' {
                block = Some(self.block_header(region)?);
            } else if self.at_end() {
                let note = "the region starts here";
                return Err(self.expected("'}'").note_at(self.position(opening), note));
            } else {
                let block = *block.get_or_insert_with(|| self.ir.append_block(region, &[]));
                self.next_ops(block, &mut pieces)?;
            }
        }
        self.finish_pieces(pieces);
        self.close_scope()
    }

    fn block_header(&mut self, region: Region) -> ParseResult<Block> {
        let block = self.define_block()?;
        self.ir.insert_block(block, region, None);
        if self.peek() == b'(' {
            self.delimited("(", ")", |p| {
                let argument = p.argument()?;
                p.add_argument(block, argument)
            })?;
        }
        self.expect(":")?;
        Ok(block)
    }

    fn add_argument(&mut self, block: Block, argument: Argument<'a>) -> ParseResult {
        let value = self.ir.add_argument(block, argument.ty, argument.location);
        self.define(argument.name, value, 1)
    }
}
