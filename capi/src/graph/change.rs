//! The changes that C can make to the structure. Each checks its arguments, and claims all that it
//! writes to: the place that changes, and whatever gains or loses a use.

use ir_core::ir::Type;

use super::custody::{claim, is_any_run_on};
use super::{Block, Edge, Op, Operand, Origin, Region, Value};
use crate::context::Place;
use crate::guard::{at, misuse, require};

impl Op {
    /// Claims what the op uses, before it stops doing so.
    fn claim_targets(self) {
        self.operands.iter().for_each(Operand::claim_target);
        self.edges.iter().for_each(Edge::claim_target);
    }

    /// Claims what the op and those in it use, before they are freed.
    fn claim_for_freeing(self) {
        if is_any_run_on() {
            self.for_each_op(&mut |op| {
                op.claim_place();
                op.claim_targets();
            });
        }
    }

    pub(crate) fn erase(self) {
        self.claim_for_freeing();
        let mut uses = self.results.iter().flat_map(Value::users);
        let is_unused = uses.all(|usage| self.contains(usage.owner()));
        require(is_unused, "a result of the operation is still used");
        self.detach();
        self.destroy();
    }

    /// A detached copy, which uses the same values and blocks from outside.
    pub(crate) fn duplicate(self) -> Self {
        self.copy(claim)
    }

    pub(crate) fn remove(self) {
        self.claim_place();
        self.detach();
    }

    /// Moves the op to the block that `other` is in: before `next`, or last.
    pub(crate) fn move_beside(self, other: Self, next: Option<Self>) {
        let block = other.block.get();
        let block = block.unwrap_or_else(|| misuse("the other operation is not in a block"));
        self.claim_place();
        claim(block.parent());
        self.move_to(block, next);
    }

    pub(crate) fn change_location(self, place: Place) {
        claim(Some(self));
        self.store_location(place.location());
    }

    pub(crate) fn change_operands(self, values: Vec<Value>) {
        self.claim_place();
        self.operands.iter().for_each(Operand::claim_target);
        values.iter().for_each(|value| value.claim());
        self.set_operands(values.into_iter());
    }

    pub(crate) fn replace_operand(self, old: Value, new: Value) {
        let uses = self.operands.iter().filter(|operand| old != new && operand.target() == old);
        uses.for_each(|operand| operand.change(new));
    }
}

macro_rules! uses {
    ($($usage:ty => $target:ty),*) => {$(
        impl $target {
            pub(super) fn claim(self) {
                if is_any_run_on() {
                    claim(self.parent());
                }
            }
        }

        impl $usage {
            fn claim_target(self) {
                Some(self.target()).filter(|target| target.is_live()).map(<$target>::claim);
            }

            pub(crate) fn change(self, target: $target) {
                self.owner().claim_place();
                self.claim_target();
                target.claim();
                self.set(target);
            }
        }
    )*};
}

uses!(Operand => Value, Edge => Block);

/// What will follow an item that is inserted at a position, which may be the end.
fn following<T>(items: impl Iterator<Item = T>, position: isize) -> Option<T> {
    at(position, "position", |index| items.map(Some).chain([None]).nth(index))
}

impl Region {
    pub(crate) fn erase(self) {
        require(self.owner.get().is_none(), "the region belongs to an operation");
        self.erase_blocks();
        self.free();
    }

    fn erase_blocks(self) {
        self.blocks.items().flat_map(|block| block.ops.items()).for_each(Op::claim_for_freeing);
        self.clear();
    }

    /// Inserts a detached block before `next`, or last.
    pub(crate) fn insert_before(self, next: Option<Block>, block: Block) {
        self.check_reference(next);
        require(block.region.get().is_none(), "the block is already in a region");
        claim(self.owner.get());
        block.move_to(self, next);
    }

    /// Inserts a detached block after `previous`, or first.
    pub(crate) fn insert_after(self, previous: Option<Block>, block: Block) {
        self.check_reference(previous);
        self.insert_before(previous.map_or(self.blocks.first(), Block::next), block);
    }

    pub(crate) fn insert_at(self, position: isize, block: Block) {
        self.insert_before(following(self.blocks.items(), position), block);
    }

    fn check_reference(self, block: Option<Block>) {
        let is_inside = block.is_none_or(|block| block.region.get() == Some(self));
        require(is_inside, "the reference is not in the region");
    }

    pub(crate) fn take_body(self, source: Self) {
        require(self != source, "a region cannot take its own body");
        claim(self.owner.get());
        claim(source.owner.get());
        // The source may be inside the target, so its blocks leave first.
        let blocks: Vec<Block> = source.blocks.items().inspect(|block| block.detach()).collect();
        self.erase_blocks();
        blocks.into_iter().for_each(|block| block.move_to(self, None));
    }
}

impl Block {
    pub(crate) fn new(types: Vec<Type>, places: Vec<Place>) -> Self {
        let block = Self::allocate();
        types.into_iter().zip(places).for_each(|(ty, place)| _ = block.add_argument(ty, place));
        block
    }

    pub(crate) fn erase(self) {
        require(self.region.get().is_none(), "the block is still in a region");
        self.ops.items().for_each(Op::claim_for_freeing);
        self.destroy();
    }

    pub(crate) fn remove(self) {
        self.claim();
        self.detach();
    }

    /// Inserts a detached op before `next`, or last.
    pub(crate) fn insert_before(self, next: Option<Op>, op: Op) {
        self.check_reference(next);
        require(op.block.get().is_none(), "the operation is already in a block");
        op.claim_place();
        self.claim();
        op.move_to(self, next);
    }

    /// Inserts a detached op after `previous`, or first.
    pub(crate) fn insert_after(self, previous: Option<Op>, op: Op) {
        self.check_reference(previous);
        self.insert_before(previous.map_or(self.ops.first(), Op::next), op);
    }

    pub(crate) fn insert_at(self, position: isize, op: Op) {
        self.insert_before(following(self.ops.items(), position), op);
    }

    fn check_reference(self, op: Option<Op>) {
        let is_inside = op.is_none_or(|op| op.block.get() == Some(self));
        require(is_inside, "the reference is not in the block");
    }

    pub(crate) fn add_argument(self, ty: Type, place: Place) -> Value {
        self.add_argument_at(self.arguments.len() as isize, ty, place)
    }

    pub(crate) fn add_argument_at(self, position: isize, ty: Type, place: Place) -> Value {
        let index = at(position, "position", |it| (it <= self.arguments.len()).then_some(it));
        self.claim();
        self.insert_argument(index, ty, place.context(), place.location())
    }

    pub(crate) fn erase_argument(self, position: isize) {
        let argument = at(position, "argument", |index| self.arguments.nth(index));
        require(argument.uses.first().is_none(), "the argument is still used");
        self.claim();
        self.remove_argument(position as usize);
    }
}

impl Value {
    pub(crate) fn change_type(self, ty: Type) {
        self.claim();
        self.store_type(ty);
    }

    /// Does nothing to a result.
    pub(crate) fn change_argument_location(self, place: Place) {
        if let Origin::Argument(block, ..) = self.origin() {
            self.claim();
            let origin = Origin::Argument(block, place.context(), place.location());
            self.describe(origin, self.index.get(), self.ty.get());
        }
    }

    /// Makes each use a use of `new`, unless it is in one of the ops `except`.
    pub(crate) fn replace_uses(self, new: Self, except: &[Op]) {
        let except: rustc_hash::FxHashSet<Op> = except.iter().copied().collect();
        let uses =
            self.users().into_iter().filter(|it| self != new && !except.contains(&it.owner()));
        uses.for_each(|operand| operand.change(new));
    }
}
