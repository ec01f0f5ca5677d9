//! Operands, results and use lists.

use super::iter::{OperandTypes, Operands, ResultTypes, Results, Users, Uses};
use super::records::ARGUMENT;
use super::table::{NONE, Slot, Span};
use super::{Change, IsolatedOp};
use crate::ir::handle::sealed::Parts;
use crate::ir::{Block, List, Location, Op, OpType, Type, Value, Values};

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// An op, and which of its results.
    Result(Op, usize),
    /// A block, and which of its arguments.
    Argument(Block, usize),
}

/// One operand of an op, or one of its successor edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The op that has it.
    pub op: Op,
    /// Which of that op's operands or successors it is.
    pub index: usize,
}

/// Reading values.
impl IsolatedOp {
    /// The op's operands.
    #[inline]
    pub fn operands(
        &self,
        op: Op,
    ) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        Operands(self, self.use_data(self.op(op).operands).iter())
    }

    /// The types of the op's operands.
    #[inline]
    pub fn operand_types(&self, op: Op) -> impl ExactSizeIterator<Item = Type> + Clone {
        OperandTypes(self, self.use_data(self.op(op).operands).iter())
    }

    #[inline]
    pub(super) fn use_data(&self, span: Span) -> &[super::UseData] {
        &self.uses.items[span.start as usize..][..span.len as usize]
    }

    /// How many operands the op has.
    #[inline]
    pub fn num_operands(&self, op: impl Into<Op>) -> usize {
        self.op(op).operands.len as usize
    }

    /// One operand.
    #[inline(always)]
    #[track_caller]
    pub fn operand(&self, op: impl Into<Op>, index: usize) -> Value {
        self.handle(self.uses[self.op(op).operands.at(index, "operand")].target)
    }

    /// The op's results. The iterator borrows nothing.
    #[inline]
    pub fn results(
        &self,
        op: Op,
    ) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone + use<> {
        Results(op.tag(), self.op(op).results.slots())
    }

    /// The types of the op's results.
    #[inline]
    pub fn result_types(&self, op: Op) -> impl ExactSizeIterator<Item = Type> + Clone {
        ResultTypes(self, self.op(op).results.slots())
    }

    /// How many results the op has.
    #[inline]
    pub fn num_results(&self, op: impl Into<Op>) -> usize {
        self.op(op).results.len as usize
    }

    /// One result.
    #[inline]
    #[track_caller]
    pub fn result(&self, op: impl Into<Op>, index: usize) -> Value {
        let op = op.into();
        Value::from_parts(self.op(op).results.at(index, "result"), op.tag())
    }

    /// The value's type.
    #[inline]
    #[track_caller]
    pub fn type_of(&self, value: Value) -> Type {
        self.values[self.slot(value)].ty
    }

    /// Where the value comes from.
    #[inline]
    #[track_caller]
    pub fn definition(&self, value: Value) -> Definition {
        let slot = self.slot(value);
        let owner = self.values[slot].owner;
        if owner & ARGUMENT == 0 {
            Definition::Result(
                Op::from_parts(owner, value.tag()),
                (slot - self.ops[owner].results.start) as usize,
            )
        } else {
            let argument = &self.arguments[owner & !ARGUMENT];
            Definition::Argument(self.handle(argument.block), argument.position as usize)
        }
    }

    /// The op whose result the value is.
    #[inline]
    #[track_caller]
    pub fn defining_op(&self, value: Value) -> Option<Op> {
        let owner = self.values[self.slot(value)].owner;
        (owner & ARGUMENT == 0).then(|| Op::from_parts(owner, value.tag()))
    }

    /// The op whose result the value is, if it is of this type.
    #[inline]
    pub fn defined_by<T: OpType>(&self, value: Value) -> Option<T> {
        self.cast(self.defining_op(value)?)
    }

    /// The block in which the value is defined.
    #[inline]
    pub fn defining_block(&self, value: Value) -> Option<Block> {
        match self.definition(value) {
            Definition::Result(op, _) => self.block_of(op),
            Definition::Argument(block, _) => Some(block),
        }
    }

    /// The location of a block argument, or of a result's op.
    pub fn value_location(&self, value: Value) -> Location {
        let owner = self.values[self.slot(value)].owner;
        match self.defining_op(value) {
            Some(op) => self.location(op),
            None => self.unpack_location(self.arguments[owner & !ARGUMENT].location),
        }
    }

    /// The value's uses, the latest first.
    #[inline]
    pub fn uses(&self, value: Value) -> impl Iterator<Item = Use> + Clone {
        Uses(self, self.values[self.slot(value)].first_use)
    }

    #[inline]
    pub(super) fn operand_at(&self, slot: Slot) -> Use {
        let op = self.uses[slot].op;
        Use { op: self.handle(op), index: (slot - self.ops[op].operands.start) as usize }
    }

    /// The op of each use, so an op that uses the value twice comes twice.
    #[inline]
    pub fn users(&self, value: Value) -> impl Iterator<Item = Op> + Clone {
        Users(self, self.values[self.slot(value)].first_use)
    }

    /// Whether anything uses the value.
    #[inline]
    pub fn is_used(&self, value: Value) -> bool {
        self.values[self.slot(value)].first_use != NONE
    }

    /// Whether the value has exactly one use.
    #[inline]
    pub fn has_one_use(&self, value: Value) -> bool {
        let first = self.values[self.slot(value)].first_use;
        first != NONE && self.uses[first].next == NONE
    }
}

/// Changing values and their uses.
impl IsolatedOp {
    #[inline]
    pub(super) fn link_operand(&mut self, operand: Slot, value: Slot) {
        self.uses.link(operand, value, &mut self.values[value].first_use);
    }

    #[inline]
    pub(super) fn unlink_operand(&mut self, operand: Slot) {
        let value = self.uses[operand].target;
        if value != NONE {
            self.uses.unlink(operand, &mut self.values[value].first_use);
            self.record(Change::Released, value);
        }
    }

    #[inline]
    fn redirect(&mut self, operand: Slot, value: Slot) {
        if self.uses[operand].target != value {
            self.unlink_operand(operand);
            self.link_operand(operand, value);
            self.record(Change::Modified, self.uses[operand].op);
        }
    }

    /// Replaces one operand.
    #[inline]
    #[track_caller]
    pub fn set_operand(&mut self, op: impl Into<Op>, index: usize, value: Value) {
        self.redirect(self.op(op).operands.at(index, "operand"), self.slot(value));
    }

    /// Replaces all operands, with any number. Sizes of operand groups are the caller's to update;
    /// the typed setters do both.
    #[track_caller]
    pub fn set_operands(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = self.slot(op.into());
        let values: List<Slot> = values.iter().map(|&value| self.slot(value)).collect();
        let old = self.ops[op].operands;
        old.slots().skip(values.len()).for_each(|slot| self.unlink_operand(slot));
        let new = old.resized(values.len()).unwrap_or_else(|| self.move_operands(op, values.len()));
        self.ops[op].operands = new;
        for (operand, value) in new.slots().zip(values) {
            self.redirect(operand, value);
        }
        if new.len != old.len {
            self.record(Change::Modified, op);
        }
    }

    /// A run of this length with as many of the op's operands as fit. The old run is freed.
    fn move_operands(&mut self, op: Slot, len: usize) -> Span {
        let old = self.ops[op].operands;
        let new = self.allocate_uses(op, len);
        for (from, to) in old.slots().zip(new.slots()) {
            let value = self.uses[from].target;
            self.uses.relocate(from, to, &mut self.values[value].first_use);
        }
        self.uses.free_run(&mut self.free_runs, old);
        new
    }

    /// Gives the op more operands, after those that it has.
    pub fn add_operands(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        let operands: Values = self.operands(op).chain(values.iter().copied()).collect();
        self.set_operands(op, &operands);
    }

    /// Gives the op more results, after those that it has. Those keep their uses but get new
    /// handles, so add all results at once.
    pub fn add_results(&mut self, op: impl Into<Op>, types: &[Type]) {
        let op = op.into();
        let types: List<Type> = self.result_types(op).chain(types.iter().copied()).collect();
        let op = self.slot(op);
        let new = self.allocate_results(op, self.ops[op].tag, &types);
        let old = std::mem::replace(&mut self.ops[op].results, new);
        for (from, to) in old.slots().zip(new.slots()) {
            self.move_uses(self.handle(from), self.handle(to));
        }
        self.free_results(old);
        types.into_iter().for_each(|ty| self.retain_type(ty));
        self.record(Change::Modified, op);
    }

    /// Makes every use of `old` a use of `new`. An op whose verifier refuses that constant gets a
    /// stand-in; see [`ConstantOperands`](crate::ir::ConstantOperands).
    #[track_caller]
    pub fn replace_uses(&mut self, old: Value, new: Value) {
        if self.kept_names().is_some() {
            self.hand_on_name(old, new);
        }
        self.divert_refusing_uses(old, new);
        self.move_uses(old, new);
    }

    /// The same with no stand-ins, for the parser, which must not mend its input.
    #[track_caller]
    pub(crate) fn move_uses(&mut self, old: Value, new: Value) {
        let old = self.slot(old);
        let new = self.slot(new);
        while old != new && self.values[old].first_use != NONE {
            self.redirect(self.values[old].first_use, new);
        }
    }

    /// Makes each use of `old` that `filter` accepts a use of `new`.
    pub fn replace_uses_if(
        &mut self,
        old: Value,
        new: Value,
        mut filter: impl FnMut(&Self, Use) -> bool,
    ) {
        let chosen: Vec<Use> = self.uses(old).filter(|&usage| filter(self, usage)).collect();
        for usage in chosen {
            self.replace_use(usage, new);
        }
    }

    /// Changes the value's type, and nothing else.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        let slot = self.slot(value);
        if self.type_of(value) != ty {
            self.values[slot].ty = ty;
            self.retain_type(ty);
            self.revision += 1;
            let affected: Vec<Op> = self.users(value).chain(self.defining_op(value)).collect();
            affected.into_iter().for_each(|op| self.record(Change::Modified, self.slot(op)));
        }
    }

    /// Sets where a block argument came from.
    pub fn set_argument_location(&mut self, argument: Value, location: Location) {
        let owner = self.values[self.slot(argument)].owner;
        assert!(owner & ARGUMENT != 0, "{argument:?} is not a block argument");
        let old = self.arguments[owner & !ARGUMENT].location;
        self.revision += u64::from(self.unpack_location(old) != location);
        self.arguments[owner & !ARGUMENT].location = self.repack_location(old, location);
        self.retain_location(location);
    }
}
