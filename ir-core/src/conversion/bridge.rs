//! The casts that join converted code to code that is not converted yet.
//!
//! A *source* cast makes a value of the old type from the converted values, for the uses that are
//! left. A *target* cast goes the other way. With them every op sees the types that it was made
//! for, and no table from old values to new ones has to be kept right.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::types::TypeConverter;
use crate::diagnostic::Diagnostic;
use crate::dialects::builtin::UnrealizedConversionCast as Cast;
use crate::ir::{
    Block, Builder, Definition, InsertPoint, IsolatedOp, List, Op, SideTable, Traits, Type, Value,
    Values,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Source,
    Target,
}

/// The types and casts of the conversion of one storage.
pub(super) struct Bridge<'a> {
    pub(super) converter: &'a TypeConverter,
    known_types: FxHashMap<Type, Result<List<Type>, Diagnostic>>,
    /// The casts that this conversion has made.
    pub(super) casts: SideTable<Op, Option<Direction>>,
    /// Whether it has made a source cast.
    pub(super) has_cast: bool,
    /// The target cast that all uses of a value share.
    shared: FxHashMap<Value, Op>,
    /// The target casts that may have been made in vain.
    fresh: Vec<Op>,
    /// How much of the storage's revision is due to making target casts.
    pub(super) own_changes: u64,
}

impl<'a> Bridge<'a> {
    pub(super) fn new(converter: &'a TypeConverter) -> Self {
        Self {
            converter,
            known_types: FxHashMap::default(),
            casts: SideTable::new(),
            has_cast: false,
            shared: FxHashMap::default(),
            fresh: Vec::new(),
            own_changes: 0,
        }
    }

    pub(super) fn types(&mut self, ty: Type) -> Result<List<Type>, Diagnostic> {
        self.known_types.entry(ty).or_insert_with(|| self.converter.convert(ty)).clone()
    }

    pub(super) fn type_lists(
        &mut self,
        types: impl IntoIterator<Item = Type>,
    ) -> Result<Vec<List<Type>>, Diagnostic> {
        types.into_iter().map(|ty| self.types(ty)).collect()
    }

    pub(super) fn are_legal(&mut self, types: impl IntoIterator<Item = Type>) -> bool {
        types.into_iter().all(|ty| self.types(ty).is_ok_and(|new| new[..] == [ty]))
    }

    /// The values that stand for `value` at `point`.
    pub(super) fn converted(
        &mut self,
        ir: &mut IsolatedOp,
        value: Value,
        point: InsertPoint,
    ) -> Result<Values, Diagnostic> {
        let types = self.types(ir.type_of(value))?;
        if types.is_empty() {
            return Ok(Values::new());
        }
        if types[..] == [ir.type_of(value)] {
            return Ok(Values::from_slice(&[value]));
        }
        if let Some(cast) = ir.defined_by::<Cast>(value).map(Op::from)
            && ir.num_results(cast) == 1
            && ir.operand_types(cast).eq(types.iter().copied())
        {
            return Ok(ir.operands(cast).collect());
        }
        let shared = self.shared.get(&value).copied();
        let shared = shared.filter(|&cast| !ir.is_erased(cast) && ir.operand(cast, 0) == value);
        let cast = shared.unwrap_or_else(|| self.cast_to_target(ir, value, &types, point));
        Ok(ir.results(cast).collect())
    }

    fn cast_to_target(
        &mut self,
        ir: &mut IsolatedOp,
        value: Value,
        types: &[Type],
        point: InsertPoint,
    ) -> Op {
        let revision = ir.local_revision();
        let home = after_definition(ir, value);
        let location = ir.value_location(value);
        let b = &mut Builder::new(ir, home.unwrap_or(point));
        b.use_location(location);
        let cast = Cast::build(b, &[value], types).op();
        self.casts[cast] = Some(Direction::Target);
        self.fresh.push(cast);
        if home.is_some() {
            self.shared.insert(value, cast);
        }
        self.own_changes += ir.local_revision() - revision;
        cast
    }

    /// Erases the target casts that were asked for and not used, so that no pattern counts them.
    pub(super) fn drop_unused_casts(&mut self, ir: &mut IsolatedOp) {
        for cast in self.fresh.drain(..) {
            if !ir.is_erased(cast) && !ir.results(cast).any(|result| ir.is_used(result)) {
                ir.erase_op(cast);
            }
        }
    }

    /// Makes the uses of `old` uses of `new`, through a source cast at `point` if the types differ.
    pub(super) fn replace_uses(
        &mut self,
        ir: &mut IsolatedOp,
        old: Value,
        new: &[Value],
        point: InsertPoint,
    ) {
        if !ir.is_used(old) {
            return;
        }
        let ty = ir.type_of(old);
        let new = match *new {
            [new] if ir.type_of(new) == ty => new,
            _ => {
                let location = ir.value_location(old);
                let b = &mut Builder::new(ir, point);
                b.use_location(location);
                let cast = Cast::build(b, new, &[ty]).op();
                self.casts[cast] = Some(Direction::Source);
                self.has_cast = true;
                ir.result(cast, 0)
            }
        };
        ir.replace_uses(old, new);
    }

    /// Replaces the uses of each of the op's results with a list of values.
    pub(super) fn replace_results(&mut self, ir: &mut IsolatedOp, op: Op, lists: &[Values]) {
        for (result, list) in ir.results(op).zip(lists) {
            // In a graph region or unreachable code, an op can be its own operand.
            let is_circular = list.iter().any(|&value| ir.defining_op(value) == Some(op));
            let list = if is_circular { &[] } else { &list[..] };
            self.replace_uses(ir, result, list, InsertPoint::Before(op));
        }
    }

    /// Converts the block's arguments in a range. Gives whether any changed.
    pub(super) fn convert_arguments(
        &mut self,
        ir: &mut IsolatedOp,
        block: Block,
        range: Range<usize>,
    ) -> Result<bool, Diagnostic> {
        if self.are_legal(ir.argument_types(block).take(range.end).skip(range.start)) {
            return Ok(false);
        }
        // Inserting one argument takes time in step with those after it, so all are made anew.
        let old: Values = ir.arguments(block).skip(range.start).collect();
        let mut lists = self.type_lists(ir.types_of(&old[..range.len()]))?;
        lists.extend(old[range.len()..].iter().map(|&it| List::from_slice(&[ir.type_of(it)])));
        let point = ir.first_op(block).map_or(InsertPoint::End(block), InsertPoint::Before);
        for (&argument, types) in old.iter().zip(lists) {
            let location = ir.value_location(argument);
            let new: Values =
                types.iter().map(|&ty| ir.add_argument(block, ty, location)).collect();
            self.replace_uses(ir, argument, &new, point);
        }
        ir.erase_arguments(block, |index| (range.start..range.start + old.len()).contains(&index));
        Ok(true)
    }
}

/// The first place that has the value, unless a terminator or a detached op defines it.
pub(super) fn after_definition(ir: &IsolatedOp, value: Value) -> Option<InsertPoint> {
    match ir.definition(value) {
        Definition::Argument(block, _) => Some(InsertPoint::Start(block)),
        Definition::Result(op, _) => {
            let ends_block = ir.has(op, Traits::TERMINATOR) || ir.num_successors(op) > 0;
            (!ends_block && ir.block_of(op).is_some()).then_some(InsertPoint::After(op))
        }
    }
}

/// Cuts values into lists of these lengths.
pub(super) fn split(
    values: impl IntoIterator<Item = Value>,
    lengths: impl IntoIterator<Item = usize>,
) -> Vec<Values> {
    let mut values = values.into_iter();
    lengths.into_iter().map(|length| values.by_ref().take(length).collect()).collect()
}
