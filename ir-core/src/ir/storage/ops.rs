//! An op's name, attributes, location and place.

use super::iter::Ancestors;
use super::records::{OpData, OpExtra};
use super::table::{NONE, Slot, present};
use super::{Change, IsolatedOp, ROOT};
use crate::diagnostic::Diagnostic;
use crate::ir::{
    Attribute, Block, Dictionary, Interface, Location, Op, OpName, OpType, Region, Traits,
};

/// A place between ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertPoint {
    /// Just before an op.
    Before(Op),
    /// Just after an op.
    After(Op),
    /// Before the first op of a block.
    Start(Block),
    /// After the last op of a block.
    End(Block),
}

/// Reading ops. Wherever an op is asked for, a typed one such as `arith::AddI` will do.
impl IsolatedOp {
    #[inline]
    #[track_caller]
    pub(super) fn op(&self, op: impl Into<Op>) -> &OpData {
        &self.ops[self.slot(op.into())]
    }

    #[inline]
    pub(super) fn extra(&self, op: &OpData) -> &OpExtra {
        static EMPTY: OpExtra = OpExtra::EMPTY;
        self.extras.items.get(op.extra as usize).unwrap_or(&EMPTY)
    }

    pub(super) fn extra_mut(&mut self, op: Slot) -> &mut OpExtra {
        if self.ops[op].extra == NONE {
            self.ops[op].extra = self.extras.insert(OpExtra::EMPTY);
        }
        &mut self.extras[self.ops[op].extra]
    }

    /// The slot that has the op's attributes: an isolated op's own root.
    #[inline]
    #[track_caller]
    fn described(&self, op: impl Into<Op>) -> &OpData {
        self.description(self.op(op))
    }

    #[inline]
    pub(super) fn description<'a>(&'a self, op: &'a OpData) -> &'a OpData {
        self.nested_of(op).map_or(op, |unit| &unit.ops[ROOT])
    }

    /// The op's name, which leads to its definition.
    #[inline]
    #[track_caller]
    pub fn name(&self, op: impl Into<Op>) -> OpName {
        self.op(op).name
    }

    /// Whether the op is known to have all of these traits.
    #[inline]
    #[track_caller]
    pub fn has(&self, op: impl Into<Op>, traits: Traits) -> bool {
        self.name(op).has(traits)
    }

    /// Whether the op is of this type.
    #[inline]
    pub fn is<T: OpType>(&self, op: impl Into<Op>) -> bool {
        self.name(op) == T::op_name()
    }

    /// The op with its typed accessors, if it is of this type.
    #[inline]
    pub fn cast<T: OpType>(&self, op: Op) -> Option<T> {
        self.is::<T>(op).then(|| T::from_op_unchecked(op))
    }

    /// The op as an interface such as `dyn Branch`, if it implements that.
    #[inline]
    pub fn interface<I: ?Sized + Interface>(&self, op: Op) -> Option<Box<I>> {
        self.name(op).interface(op)
    }

    /// Where the op came from.
    #[inline]
    #[track_caller]
    pub fn location(&self, op: impl Into<Op>) -> Location {
        let data = self.op(op);
        match self.nested_of(data) {
            Some(unit) => unit.unpack_location(unit.ops[ROOT].location),
            None => self.unpack_location(data.location),
        }
    }

    /// The op's attributes, inherent and discardable, less those that equal their default.
    #[inline]
    pub fn attributes(&self, op: impl Into<Op>) -> Dictionary {
        self.described(op).attributes
    }

    /// One attribute: as it is set, as an unregistered op's property, or as its declared default.
    #[inline]
    pub fn attribute(&self, op: impl Into<Op>, name: &str) -> Option<Attribute> {
        let op = self.described(op);
        (op.attributes.get(name))
            .or_else(|| self.extra(op).properties?.as_dictionary()?.get(name))
            .or_else(|| op.name.default_attribute(name))
    }

    /// The `<…>` of an unregistered op. A registered op's properties are among its attributes.
    #[inline]
    pub fn properties(&self, op: impl Into<Op>) -> Option<Attribute> {
        self.extra(self.op(op)).properties
    }

    /// The block that the op is in; none for the root and for a detached op.
    #[inline]
    pub fn block_of(&self, op: impl Into<Op>) -> Option<Block> {
        self.optional(self.op(op).link.parent)
    }

    /// The region that the op is in.
    #[inline]
    pub fn region_of(&self, op: impl Into<Op>) -> Option<Region> {
        self.optional(self.blocks.items.get(self.op(op).link.parent as usize)?.link.parent)
    }

    /// The op that this one is directly in.
    #[inline]
    pub fn parent(&self, op: impl Into<Op>) -> Option<Op> {
        self.optional(self.parent_slot(self.op(op)))
    }

    #[inline]
    pub(super) fn parent_slot(&self, op: &OpData) -> Slot {
        let block = self.blocks.items.get(op.link.parent as usize);
        let region = block.and_then(|block| self.regions.items.get(block.link.parent as usize));
        region.map_or(NONE, |region| region.op)
    }

    /// The ops around this one, from its parent outwards to the root.
    pub fn ancestors(&self, op: Op) -> impl Iterator<Item = Op> {
        Ancestors(self, self.parent_slot(self.op(op)))
    }

    /// The op after this one in its block.
    #[inline]
    pub fn next_op(&self, op: impl Into<Op>) -> Option<Op> {
        self.optional(self.op(op).link.next)
    }

    /// The op before this one in its block.
    #[inline]
    pub fn previous_op(&self, op: impl Into<Op>) -> Option<Op> {
        self.optional(self.op(op).link.previous)
    }

    /// A remark at the op's location, for [`PassContext::remark`](crate::pass::PassContext::remark).
    pub fn remark(&self, op: impl Into<Op>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::remark(message).at(self.location(op.into()).position())
    }

    /// An error about the op, at its location.
    pub fn error(&self, op: impl Into<Op>, message: impl Into<Diagnostic>) -> Diagnostic {
        let op = op.into();
        let prefix = format!("'{}' op ", self.name(op));
        let position = self.location(op).position();
        let error = message.into().prefixed(&prefix).at(position);
        match self.settings.and_then(|settings| settings.quote_op) {
            Some(quote) => error.note(format!("see current operation: {}", quote(self, op))),
            None => error,
        }
    }
}

/// Changing ops.
impl IsolatedOp {
    /// Replaces all of the op's attributes.
    pub fn set_attributes(&mut self, op: impl Into<Op>, attributes: Dictionary) {
        let op = op.into();
        let attributes = self.name(op).without_defaults(attributes);
        if self.attributes(op) != attributes {
            self.describe(op, &|ir, slot| ir.ops[slot].attributes = attributes);
        }
    }

    /// Adds or replaces one attribute, or with `None` removes it.
    pub fn set_attribute(
        &mut self,
        op: impl Into<Op>,
        name: &str,
        value: impl Into<Option<Attribute>>,
    ) {
        let op = op.into();
        let value = value.into().filter(|&value| !self.name(op).is_default(name, value));
        let update = |entries: Dictionary| match value {
            Some(value) => entries.with(name, value),
            None => entries.without(name),
        };
        match self.properties(op).and_then(Attribute::as_dictionary) {
            Some(properties) if properties.get(name).is_some() => {
                let slot = self.slot(op);
                let kind = crate::ir::AttributeKind::Dictionary(update(properties));
                self.extra_mut(slot).properties = Some(Attribute::new(kind));
                self.retain_op(slot);
                self.record(Change::Modified, slot);
            }
            _ => self.set_attributes(op, update(self.attributes(op))),
        }
    }

    /// Sets where the op came from.
    pub fn set_location(&mut self, op: impl Into<Op>, location: Location) {
        let op = op.into();
        if self.location(op) != location {
            self.describe(op, &|ir, slot| {
                ir.ops[slot].location = ir.repack_location(ir.ops[slot].location, location);
            });
        }
    }

    fn describe(&mut self, op: Op, change: &dyn Fn(&mut Self, Slot)) {
        let slot = self.slot(op);
        self.record(Change::Modified, slot);
        if let Some(unit) = self.isolated_mut(op) {
            return unit.describe(unit.root(), change);
        }
        change(self, slot);
        self.retain_op(slot);
    }

    /// Puts a detached op at a point, or moves an op there.
    #[track_caller]
    pub fn insert(&mut self, op: impl Into<Op>, point: InsertPoint) {
        let op = op.into();
        let slot = self.slot(op);
        assert!(slot != ROOT, "an isolated op cannot be inserted into itself");
        let (block, next) = self.resolve(point);
        if next == slot {
            return;
        }
        let has_blocks = || self.regions(op).any(|region| self.entry_block(region).is_some());
        if self.ops[slot].extra != NONE && has_blocks() {
            let around = self.block_owner(self.handle(block));
            let cycle = around.is_some_and(|at| at == op || self.ancestors(at).any(|a| a == op));
            assert!(!cycle, "an op cannot be inserted into itself");
        }
        self.detach_slot(slot);
        self.link_op(slot, block, next);
    }

    /// Puts an op that has just been made last in a block that is not inside it.
    #[inline]
    pub(crate) fn append_new(&mut self, op: Op, block: Block) {
        self.link_op(self.slot(op), self.slot(block), NONE);
    }

    #[inline(always)]
    fn link_op(&mut self, op: Slot, block: Slot, next: Slot) {
        self.ops.attach(op, block, &mut self.blocks[block].ops, next);
        self.placed_ops += 1;
        self.record(Change::Inserted, op);
    }

    /// The block of a point, and the op after it.
    #[inline]
    #[track_caller]
    pub(super) fn resolve(&self, point: InsertPoint) -> (Slot, Slot) {
        let (block, next) = match point {
            InsertPoint::Before(op) => (self.op(op).link.parent, self.slot(op)),
            InsertPoint::After(op) => (self.op(op).link.parent, self.op(op).link.next),
            InsertPoint::Start(block) => (self.slot(block), self.block(block).ops.first),
            InsertPoint::End(block) => (self.slot(block), NONE),
        };
        assert!(block != NONE, "{point:?} is not in a block");
        (block, next)
    }

    /// Takes the op out of its block, if it is in one. It keeps its operands and its uses.
    #[inline]
    pub fn detach(&mut self, op: impl Into<Op>) {
        self.detach_slot(self.slot(op.into()));
    }

    #[inline]
    pub(super) fn detach_slot(&mut self, op: Slot) {
        if self.ops[op].link.parent != NONE {
            self.unlink_op(op);
        }
    }

    fn unlink_op(&mut self, op: Slot) {
        if self.rare.as_ref().is_some_and(|rare| rare.journal.is_some())
            && let Some(parent) = present(self.parent_slot(&self.ops[op]))
        {
            self.record(Change::Shrunk, parent);
        }
        let block = self.ops[op].link.parent;
        self.ops.detach(op, &mut self.blocks[block].ops);
        self.placed_ops -= 1;
        self.revision += 1;
    }
}
