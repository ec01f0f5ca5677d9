//! The names of values and blocks that are in scope, and those that are used but not yet defined.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::OpParser;
use super::name_table::NameTable;
use crate::diagnostic::Diagnostic;
use crate::ir::{
    Block, Definition, IsolatedOp, KeptName, Location, Op, OpName, OpState, Type, Value,
};
use crate::text::ParseResult;

/// A use of a value, as it was written: `%name` or `%name#1`.
#[derive(Clone, Copy, Debug)]
pub struct Operand<'a> {
    name: &'a [u8],
    index: u32,
    offset: usize,
}

/// The names of one isolated op. It is empty between them, so its memory serves many.
#[derive(Default)]
pub(super) struct Scope<'a> {
    values: NameTable<'a, Group>,
    /// A stand-in for each value that was used early, and where that was.
    early_uses: FxHashMap<(&'a [u8], u32), (Value, usize)>,
    /// The stand-ins whose value is known. They stay until the end, since an op that is still being
    /// read may hold one as an operand.
    filled: Vec<(Op, Value)>,
    regions: Vec<RegionScope<'a>>,
}

/// One name's values: a block argument, or consecutive results.
#[derive(Clone, Copy)]
struct Group {
    first: Value,
    count: u32,
}

#[derive(Default)]
struct RegionScope<'a> {
    names_before: usize,
    labels: FxHashMap<&'a [u8], Label>,
}

struct Label {
    block: Block,
    offset: usize,
    defined: bool,
}

impl Scope<'_> {
    pub(super) fn reserve(&mut self, values: usize) {
        self.values.reserve(values);
    }
}

impl Group {
    #[inline]
    fn get(self, ir: &IsolatedOp, index: u32) -> Option<Value> {
        match index {
            0 => Some(self.first),
            _ if index >= self.count => None,
            _ => match ir.definition(self.first) {
                Definition::Result(op, first) => Some(ir.result(op, first + index as usize)),
                Definition::Argument(..) => None,
            },
        }
    }
}

impl<'a> OpParser<'a> {
    /// Takes a use of a value. Its type is given later, to [`resolve`](Self::resolve).
    #[inline]
    pub fn operand(&mut self) -> ParseResult<Operand<'a>> {
        let offset = self.offset();
        let name = self.value_name()?;
        let index = if self.peek() == b'#' { self.result_number()? } else { 0 };
        Ok(Operand { name, index, offset })
    }

    #[inline]
    pub(super) fn value_name(&mut self) -> ParseResult<&'a [u8]> {
        if self.peek() != b'%' {
            return Err(self.expected("a value such as '%0'"));
        }
        self.prefixed_name()
    }

    fn result_number(&mut self) -> ParseResult<u32> {
        let offset = self.offset();
        let index = result_index(self.prefixed_name()?);
        index.ok_or_else(|| self.error_at(offset, "expected a result number after '#'"))
    }

    /// The value that the `%name` or `%name#1` at an offset stands for, if any yet, and the length
    /// of that text.
    #[inline]
    pub(super) fn value_at(&self, offset: usize) -> Option<(Value, usize)> {
        let name = self.prefixed_name_at(offset);
        let (_, group) = self.scope.values.get(name)?;
        let next = self.token_from(offset + name.len());
        if self.byte_at(next) != b'#' {
            return Some((group.first, name.len()));
        }
        let number = self.prefixed_name_at(next);
        Some((group.get(&self.ir, result_index(number)?)?, next + number.len() - offset))
    }

    /// The value that an operand stands for, which must have this type.
    #[inline]
    pub fn resolve(&mut self, operand: Operand<'a>, ty: Type) -> ParseResult<Value> {
        let Some((definition, group)) = self.scope.values.get(operand.name) else {
            return self.resolve_early(operand, ty);
        };
        let defined_at = || self.offset_of(definition);
        match group.get(&self.ir, operand.index) {
            Some(value) if self.ir.type_of(value) == ty => Ok(value),
            Some(value) => Err(self.mismatch(operand, ty, value, defined_at(), "defined")),
            None => {
                Err(self.error_at(operand.offset, format!("'{operand}' is out of range")).note_at(
                    self.position(defined_at()),
                    format!("only {} are defined here", group.count),
                ))
            }
        }
    }

    /// Resolves operands with one type each, and adds them to the op.
    pub fn resolve_all(
        &mut self,
        operands: &[Operand<'a>],
        types: &[Type],
        state: &mut OpState,
    ) -> ParseResult {
        if operands.len() != types.len() {
            let offset = operands.first().map_or(self.previous_end, |operand| operand.offset);
            let message = format!("{} operands are given {} types", operands.len(), types.len());
            return Err(self.error_at(offset, message));
        }
        for (&operand, &ty) in operands.iter().zip(types) {
            state.operands.push(self.resolve(operand, ty)?);
        }
        Ok(())
    }

    #[cold]
    fn resolve_early(&mut self, operand: Operand<'a>, ty: Type) -> ParseResult<Value> {
        let entry = self.scope.early_uses.entry((operand.name, operand.index));
        let &mut (value, offset) = entry.or_insert_with(|| {
            let mut state = OpState::new(OpName::new("forward reference"), Location::UNKNOWN);
            state.results.push(ty);
            let op = self.ir.create_op(state);
            (self.ir.result(op, 0), operand.offset)
        });
        if self.ir.type_of(value) != ty {
            return Err(self.mismatch(operand, ty, value, offset, "used"));
        }
        Ok(value)
    }

    #[cold]
    fn mismatch(&self, used: Operand, ty: Type, value: Value, at: usize, how: &str) -> Diagnostic {
        let actual = self.ir.type_of(value);
        self.error_at(
            used.offset,
            format!("'{used}' is used as '{ty}', but its type is '{actual}'"),
        )
        .note_at(self.position(at), format!("it is {how} here as '{actual}'"))
    }

    /// Gives a name to `count` consecutive results, or to one block argument.
    #[inline]
    pub(super) fn define(&mut self, name: &'a [u8], first: Value, count: u32) -> ParseResult {
        let group = Group { first, count };
        if let Some(earlier) =
            self.scope.values.add(name, group).err().or_else(|| self.outer_name(name))
        {
            let offset = self.offset_of(name);
            return Err(self.redefinition("value", name, offset, self.offset_of(earlier)));
        }
        if self.keep_names {
            self.keep_name(name, group);
        }
        if self.scope.early_uses.is_empty() { Ok(()) } else { self.fill_early_uses(name, group) }
    }

    #[cold]
    fn keep_name(&mut self, name: &[u8], group: Group) {
        let name = KeptName::new(name);
        for index in 0..group.count {
            if let Some(value) = group.get(&self.ir, index) {
                self.ir.set_value_name(value, name.clone());
            }
        }
    }

    /// A name from around the current isolated op, which may be neither used nor given again.
    #[inline]
    fn outer_name(&self, name: &[u8]) -> Option<&'a [u8]> {
        let mut scopes = self.outer_scopes.iter().rev().filter(|scope| scope.values.len() > 0);
        scopes.find_map(|scope| Some(scope.values.get(name)?.0))
    }

    fn offset_of(&self, name: &[u8]) -> usize {
        self.text.element_offset(&name[0]).expect("a name is a part of the text")
    }

    #[inline]
    pub(super) fn has_value_names(&self) -> bool {
        self.scope.values.len() > 0 || self.outer_scopes.iter().any(|it| it.values.len() > 0)
    }

    fn fill_early_uses(&mut self, name: &'a [u8], group: Group) -> ParseResult {
        for index in 0..group.count {
            if let Some((stand_in, offset)) = self.scope.early_uses.remove(&(name, index))
                && let (Some(value), Some(op)) =
                    (group.get(&self.ir, index), self.ir.defining_op(stand_in))
            {
                let ty = self.ir.type_of(stand_in);
                if self.ir.type_of(value) != ty {
                    let operand = Operand { name, index, offset };
                    return Err(self.mismatch(operand, ty, value, self.offset_of(name), "defined"));
                }
                // Now, for the order of uses; the op being read may still add one.
                self.ir.move_uses(stand_in, value);
                self.scope.filled.push((op, value));
            }
        }
        Ok(())
    }

    #[cold]
    fn redefinition(&self, what: &str, name: &[u8], offset: usize, earlier: usize) -> Diagnostic {
        self.error_at(offset, format!("redefinition of {what} '{}'", name.escape_ascii()))
            .note_at(self.position(earlier), "the first definition is here")
    }

    /// Takes `^name`, a block of the current region that may be defined later.
    pub fn successor(&mut self) -> ParseResult<Block> {
        self.label().map(|(_, label)| label.block)
    }

    fn label(&mut self) -> ParseResult<(&'a [u8], &mut Label)> {
        let offset = self.offset();
        if self.peek() != b'^' {
            return Err(self.expected("a block such as '^bb1'"));
        }
        let name = self.prefixed_name()?;
        let region = self.scope.regions.last_mut().expect("ops are read inside a region");
        Ok((
            name,
            match region.labels.entry(name) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    entry.insert(Label { block: self.ir.create_block(), offset, defined: false })
                }
            },
        ))
    }

    /// Takes the `^name` that starts a block.
    pub(super) fn define_block(&mut self) -> ParseResult<Block> {
        let offset = self.offset();
        let (name, label) = self.label()?;
        let block = label.block;
        let earlier = std::mem::replace(&mut label.offset, offset);
        if std::mem::replace(&mut label.defined, true) {
            return Err(self.redefinition("block", name, offset, earlier));
        }
        if self.keep_names {
            self.ir.set_block_name(block, KeptName::new(name));
        }
        Ok(block)
    }

    pub(super) fn open_scope(&mut self) {
        let names_before = self.scope.values.len();
        self.scope.regions.push(RegionScope { names_before, ..RegionScope::default() });
    }

    pub(super) fn close_scope(&mut self) -> ParseResult {
        let region = self.scope.regions.pop().unwrap_or_default();
        let missing = region.labels.iter().filter(|(_, label)| !label.defined);
        if let Some((name, label)) = missing.min_by_key(|(_, label)| label.offset) {
            let message = format!("block '{}' is not defined in this region", name.escape_ascii());
            return Err(self.error_at(label.offset, message));
        }
        self.scope.values.truncate(region.names_before);
        if self.scope.regions.is_empty() {
            self.check_early_uses()?;
            for (stand_in, value) in self.scope.filled.drain(..) {
                self.ir.move_uses(self.ir.result(stand_in, 0), value);
                self.ir.erase_op(stand_in);
            }
        }
        Ok(())
    }

    fn check_early_uses(&self) -> ParseResult {
        let first = self.scope.early_uses.iter().min_by_key(|(_, (_, offset))| offset);
        let Some((&(name, index), &(_, offset))) = first else { return Ok(()) };
        let operand = Operand { name, index, offset };
        let error = self.error_at(offset, format!("use of undefined value '{operand}'"));
        Err(match self.outer_name(name) {
            Some(definition) => {
                let unit = self.ir.name(self.ir.root());
                let note = format!("it is defined here, but '{unit}' is isolated from above");
                error.note_at(self.position(self.offset_of(definition)), note)
            }
            None => error,
        })
    }
}

/// The number in `#1`.
fn result_index(text: &[u8]) -> Option<u32> {
    str::from_utf8(&text[1..]).ok()?.parse().ok()
}

impl std::fmt::Display for Operand<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.name.escape_ascii())?;
        if self.index > 0 { write!(f, "#{}", self.index) } else { Ok(()) }
    }
}
