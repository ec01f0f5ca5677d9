//! Making, moving, copying and freeing nodes. Use lists change in the order that MLIR's do.
//!
//! Nothing here asks who has custody, so C reaches it only through `change`.

use ir_core::ir::{Attribute, Dictionary, Location, OpName, Type};
use ir_core::stack::with_room;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Block, Edge, Op, Operand, Origin, Region, Value};
use crate::context::Context;
use crate::guard::require;
use crate::pool::Id;

impl Op {
    /// A detached op that has only its results.
    pub(super) fn new(
        context: Context,
        name: OpName,
        location: Location,
        results: impl IntoIterator<Item = Type>,
    ) -> Self {
        let op = Self::allocate();
        op.context.set(Some(context));
        op.name.set(name);
        op.store_location(location);
        op.set_result_types(results);
        op
    }

    pub(super) fn store_location(self, location: Location) {
        self.context().keep(location);
        self.location.set(location);
    }

    pub(super) fn store_attributes(self, attributes: Dictionary, properties: Option<Attribute>) {
        self.context().keep(attributes);
        properties.inspect(|&properties| self.context().keep(properties));
        self.attributes.set(attributes);
        self.properties.set(properties);
    }

    /// Keeps the results that it has, as far as they go.
    pub(super) fn set_result_types(self, types: impl IntoIterator<Item = Type>) {
        let mut old = self.results.take().into_iter();
        let result = |(index, ty)| {
            let value = old.next().unwrap_or_else(Value::allocate);
            value.describe(Origin::Result(self), index, ty);
            value
        };
        self.results.set(types.into_iter().enumerate().map(result).collect());
        old.for_each(Id::free);
    }

    pub(super) fn add_region(self, region: Region) {
        require(
            region.owner.replace(Some(self)).is_none(),
            "the region already belongs to an operation",
        );
        region.index.set(self.regions.len());
        self.regions.lock().push(region);
    }

    pub(super) fn region_or_new(self, index: usize) -> Region {
        self.regions.nth(index).unwrap_or_else(|| {
            let region = Region::allocate();
            self.add_region(region);
            region
        })
    }

    /// Leaves any new operands unfilled.
    pub(super) fn resize_operands(self, count: usize) {
        let operands = &mut *self.operands.lock();
        for operand in operands.drain(count.min(operands.len())..) {
            operand.unlink();
            operand.free();
        }
        for index in operands.len()..count {
            let operand = Operand::allocate();
            operand.owner.set(Some(self));
            operand.index.set(index);
            operands.push(operand);
        }
    }

    pub(super) fn set_operands(self, values: impl ExactSizeIterator<Item = Value>) {
        self.resize_operands(values.len());
        self.operands.iter().zip(values).for_each(|(operand, value)| operand.set(value));
    }

    pub(super) fn set_successors(self, blocks: impl IntoIterator<Item = Block>) {
        for edge in self.edges.take() {
            edge.unlink();
            edge.free();
        }
        let edge_to = |block| {
            let edge = Edge::allocate();
            edge.owner.set(Some(self));
            edge.set(block);
            edge
        };
        self.edges.set(blocks.into_iter().map(edge_to).collect());
    }

    /// Puts or moves the op into a block: before another op, or last.
    pub(super) fn move_to(self, block: Block, next: Option<Self>) {
        if next == Some(self) {
            return;
        }
        require(
            !block.parent().is_some_and(|op| self.contains(op)),
            "the operation would contain itself",
        );
        self.detach();
        self.link(block, next);
    }

    pub(super) fn link(self, block: Block, next: Option<Self>) {
        block.ops.link(self, next);
        self.block.set(Some(block));
        self.take_rank(block);
    }

    pub(super) fn detach(self) {
        if let Some(block) = self.block.take() {
            block.ops.unlink(self);
        }
    }

    /// Whether `other` is this op or inside it.
    pub(super) fn contains(self, other: Self) -> bool {
        let is_hollow = self.children().next().is_none();
        self == other || (!is_hollow && other.and_ancestors().any(|op| op == self))
    }

    /// A detached copy. `outside` sees each value and block that it shares with the original.
    pub(super) fn copy(self, outside: impl Fn(Option<Op>)) -> Self {
        let mut copier = Copier::default();
        let copy = copier.op(self);
        let value = |old: Value| {
            copier.values.get(&old).copied().unwrap_or_else(|| {
                outside(old.parent());
                old
            })
        };
        let block = |old: Block| {
            copier.blocks.get(&old).copied().unwrap_or_else(|| {
                outside(old.parent());
                old
            })
        };
        for &(old, new) in &copier.ops {
            new.set_operands(old.operands.iter().map(|operand| value(operand.target())));
            new.set_successors(old.successors().map(block));
        }
        copy
    }

    /// Frees the op and all that is in it. It must be detached, or its block must go too.
    pub(super) fn destroy(self) {
        self.blocks().for_each(Block::destroy);
        self.free_shell();
    }

    /// Frees the op with its operands, results and regions, but not their blocks.
    pub(super) fn free_shell(self) {
        self.unbind();
        self.resize_operands(0);
        self.set_successors([]);
        self.results.iter().for_each(Id::free);
        self.regions.iter().for_each(Id::free);
        self.free();
    }
}

impl Region {
    pub(super) fn clear(self) {
        self.blocks.items().for_each(Block::destroy);
        self.blocks.set(None);
    }
}

impl Block {
    /// Puts or moves the block into a region: before another block, or last.
    pub(super) fn move_to(self, region: Region, next: Option<Self>) {
        if self.ops.first().is_some() {
            let mut around = region.owner.get().into_iter().flat_map(Op::and_ancestors);
            require(
                around.all(|op| op.block.get() != Some(self)),
                "the block would contain itself",
            );
        }
        self.detach();
        self.link(region, next);
    }

    pub(super) fn link(self, region: Region, next: Option<Self>) {
        region.blocks.link(self, next);
        self.region.set(Some(region));
    }

    pub(super) fn detach(self) {
        if let Some(region) = self.region.take() {
            region.blocks.unlink(self);
        }
    }

    pub(super) fn insert_argument(
        self,
        index: usize,
        ty: Type,
        context: Context,
        location: Location,
    ) -> Value {
        let value = Value::allocate();
        value.describe(Origin::Argument(self, context, location), index, ty);
        self.arguments.lock().insert(index, value);
        self.number_arguments_from(index + 1);
        value
    }

    pub(super) fn remove_argument(self, index: usize) {
        self.arguments.lock().remove(index).free();
        self.number_arguments_from(index);
    }

    fn number_arguments_from(self, first: usize) {
        for (index, argument) in self.arguments.lock().iter().enumerate().skip(first) {
            argument.index.set(index);
        }
    }

    /// Frees the block and all that is in it. It must be detached, or its region must forget it.
    pub(super) fn destroy(self) {
        self.ops.items().for_each(|op| with_room(|| op.destroy()));
        self.arguments.iter().for_each(Id::free);
        self.free();
    }
}

impl Value {
    pub(super) fn describe(self, origin: Origin, index: usize, ty: Type) {
        self.origin.set(Some(origin));
        self.index.set(index);
        self.store_type(ty);
        if let Origin::Argument(_, context, location) = origin {
            context.keep(location);
        }
    }

    pub(super) fn store_type(self, ty: Type) {
        if ty.has_large_data() {
            self.context().keep(ty);
        }
        self.ty.set(ty);
    }

    /// Its uses as they are now, the latest first.
    pub(super) fn users(self) -> SmallVec<[Operand; 4]> {
        let _relinking = self.relinking.lock();
        self.uses.items().collect()
    }
}

macro_rules! uses {
    ($($usage:ty => $target:ty),*) => {$(
        impl $usage {
            pub(crate) fn owner(self) -> Op {
                self.owner.get().expect("a use is made with an owner")
            }

            pub(crate) fn target(self) -> $target {
                self.target.get().expect("a use is filled as soon as it is made")
            }

            /// Makes this the target's first use, even if it was a use of that before.
            pub(super) fn set(self, target: $target) {
                self.unlink();
                self.target.set(Some(target));
                let _relinking = target.relinking.lock();
                target.uses.link(self, target.uses.first());
            }

            fn unlink(self) {
                if let Some(target) = self.target.get().filter(|target| target.is_live()) {
                    let _relinking = target.relinking.lock();
                    target.uses.unlink(self);
                }
            }
        }
    )*};
}

uses!(Operand => Value, Edge => Block);

/// Copies structure alone, since a use may come before its definition.
#[derive(Default)]
struct Copier {
    /// Each op with its copy, in the order of the text.
    ops: Vec<(Op, Op)>,
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl Copier {
    fn op(&mut self, old: Op) -> Op {
        let types = old.results.iter().map(|result| result.ty.get());
        let new = Op::new(old.context(), old.name.get(), old.location.get(), types);
        new.store_attributes(old.attributes.get(), old.properties.get());
        new.metadata.set(old.metadata.get());
        self.ops.push((old, new));
        self.values.extend(old.results.iter().zip(new.results.iter()));
        for (index, from) in old.regions.iter().enumerate() {
            let to = new.region_or_new(index);
            from.blocks.items().for_each(|block| self.block(block).link(to, None));
        }
        new
    }

    fn block(&mut self, old: Block) -> Block {
        let new = Block::allocate();
        self.blocks.insert(old, new);
        for (index, argument) in old.arguments.iter().enumerate() {
            let copy = new.insert_argument(
                index,
                argument.ty.get(),
                argument.context(),
                argument.location(),
            );
            self.values.insert(argument, copy);
        }
        old.ops.items().for_each(|op| with_room(|| self.op(op)).link(new, None));
        new
    }
}
