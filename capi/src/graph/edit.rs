//! Making, moving, copying and freeing nodes. Use lists change in the order that MLIR's do.

use ir_core::ir::{Location, OpName, Type};
use rustc_hash::FxHashMap;

use super::{Block, Op, Operand, Origin, Region, Value};
use crate::context::Context;
use crate::guard::require;
use crate::pool::Id;

/// The gap between the ranks of appended ops, which later insertions halve.
const RANK_STEP: u64 = 1 << 30;

impl Op {
    /// A detached op that has only its results.
    pub(crate) fn new(
        context: Context,
        name: OpName,
        location: Location,
        results: impl IntoIterator<Item = Type>,
    ) -> Self {
        let op = Self::allocate();
        op.context.set(Some(context));
        op.name.set(name);
        op.location.set(location);
        op.set_result_types(results);
        op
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

    pub(crate) fn add_region(self, region: Region) {
        let earlier = region.owner.replace(Some((self, self.regions.len())));
        require(earlier.is_none(), "the region already belongs to an operation");
        self.regions.update(|regions| regions.push(region));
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
        self.operands.update(|operands| {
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
        });
    }

    pub(crate) fn set_operands(self, values: impl ExactSizeIterator<Item = Value>) {
        self.resize_operands(values.len());
        self.operands.iter().zip(values).for_each(|(operand, value)| operand.set(value));
    }

    /// Puts or moves the op into a block: before another op, or last.
    pub(crate) fn move_to(self, block: Block, next: Option<Self>) {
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
        let low = self.previous().map_or(0, |op| op.rank.get());
        let high = next.map_or(low.saturating_add(2 * RANK_STEP), |op| op.rank.get());
        self.rank.set(low.midpoint(high));
        if high.saturating_sub(low) < 2 {
            block.is_ranked.set(false);
        }
    }

    pub(crate) fn detach(self) {
        if let Some(block) = self.block.take() {
            block.ops.unlink(self);
        }
    }

    /// Whether `other` is this op or inside it.
    pub(crate) fn contains(self, other: Self) -> bool {
        let is_hollow = self.blocks().all(|block| block.ops.first().is_none());
        self == other || (!is_hollow && other.and_ancestors().any(|op| op == self))
    }

    pub(crate) fn is_before(self, other: Self) -> bool {
        let shared = self.block.get().filter(|&block| other.block.get() == Some(block));
        require(shared.is_some(), "the operations are not in one block");
        if let Some(block) = shared.filter(|block| !block.is_ranked.get()) {
            block.ops.items().zip(1..).for_each(|(op, place)| op.rank.set(place * RANK_STEP));
            block.is_ranked.set(true);
        }
        self.rank.get() < other.rank.get()
    }

    /// A detached copy, which uses the same values and blocks from outside.
    pub(crate) fn copy(self) -> Self {
        let mut copier = Copier::default();
        let copy = copier.op(self);
        let value = |old: Value| copier.values.get(&old).copied().unwrap_or(old);
        let block = |old: Block| copier.blocks.get(&old).copied().unwrap_or(old);
        for &(old, new) in &copier.ops {
            new.set_operands(old.operands.get().into_iter().map(|operand| value(operand.value())));
            new.successors.set(old.successors.iter().map(block).collect());
        }
        copy
    }

    /// Frees the op and all that is in it. It must be detached, or its block must go too.
    pub(crate) fn destroy(self) {
        self.blocks().for_each(Block::destroy);
        self.free_shell();
    }

    /// Frees the op with its operands, results and regions, but not their blocks.
    pub(super) fn free_shell(self) {
        self.resize_operands(0);
        self.results.iter().for_each(Id::free);
        self.regions.iter().for_each(Id::free);
        self.free();
    }
}

impl Region {
    pub(crate) fn clear(self) {
        self.blocks.items().for_each(Block::destroy);
        self.blocks.take();
    }
}

impl Block {
    /// Puts or moves the block into a region: before another block, or last.
    pub(crate) fn move_to(self, region: Region, next: Option<Self>) {
        if self.ops.first().is_some() {
            let mut around = region.parent().into_iter().flat_map(Op::and_ancestors);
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

    pub(crate) fn detach(self) {
        if let Some(region) = self.region.take() {
            region.blocks.unlink(self);
        }
    }

    pub(crate) fn insert_argument(
        self,
        index: usize,
        ty: Type,
        (context, location): (Context, Location),
    ) -> Value {
        let value = Value::allocate();
        value.describe(Origin::Argument(self, context, location), index, ty);
        self.arguments.update(|arguments| {
            arguments.insert(index, value);
            arguments[index + 1..].iter().for_each(|later| later.index.update(|index| *index += 1));
        });
        value
    }

    pub(crate) fn erase_argument(self, index: usize) {
        self.arguments.update(|arguments| {
            arguments.remove(index).free();
            arguments[index..].iter().for_each(|later| later.index.update(|index| *index -= 1));
        });
    }

    /// Frees the block and all that is in it. It must be detached, or its region must forget it.
    pub(crate) fn destroy(self) {
        self.ops.items().for_each(Op::destroy);
        self.arguments.iter().for_each(Id::free);
        self.free();
    }
}

impl Value {
    pub(super) fn describe(self, origin: Origin, index: usize, ty: Type) {
        self.origin.set(Some(origin));
        self.index.set(index);
        self.ty.set(ty);
    }
}

impl Operand {
    /// Makes this the value's first use, even if it was a use of that value before.
    pub(crate) fn set(self, value: Value) {
        self.unlink();
        self.value.set(Some(value));
        value.uses.link(self, value.uses.first());
    }

    fn unlink(self) {
        if let Some(value) = self.value.take().filter(|value| value.is_live()) {
            value.uses.unlink(self);
        }
    }
}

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
        new.attributes.set(old.attributes.get());
        new.properties.set(old.properties.get());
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
            let copy = new.insert_argument(index, argument.ty.get(), argument.location());
            self.values.insert(argument, copy);
        }
        old.ops.items().for_each(|op| self.op(op).link(new, None));
        new
    }
}
