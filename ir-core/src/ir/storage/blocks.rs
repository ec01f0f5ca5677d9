//! Regions, blocks, their arguments and the edges between them.

use super::iter::{ArgumentTypes, Arguments, Blocks, Edges, Ops, Regions, Successors};
use super::records::{ARGUMENT, ArgumentData, BlockData, RegionData, ValueData};
use super::table::{Ends, Link, NONE, Slot};
use super::witness::Witness;
use super::{Change, InsertPoint, IsolatedOp, Use};
use crate::ir::{Block, Location, Op, Region, Traits, Type, Value};

/// Reading regions and blocks.
impl IsolatedOp {
    #[inline]
    #[track_caller]
    pub(super) fn block(&self, block: Block) -> &BlockData {
        &self.blocks[self.slot(block)]
    }

    /// The op's regions. A nested isolated op has none here: see [`isolated`](Self::isolated).
    #[inline]
    pub fn regions(
        &self,
        op: Op,
    ) -> impl DoubleEndedIterator<Item = Region> + ExactSizeIterator + Clone {
        Regions(self, self.extra(self.op(op)).regions.iter())
    }

    /// How many regions the op has in this storage.
    #[inline]
    pub fn num_regions(&self, op: impl Into<Op>) -> usize {
        self.extra(self.op(op)).regions.len()
    }

    /// One region.
    #[inline]
    #[track_caller]
    pub fn region(&self, op: impl Into<Op>, index: usize) -> Region {
        let op = op.into();
        let slot = self.extra(self.op(op)).regions.get(index);
        slot.map(|&slot| self.handle(slot)).unwrap_or_else(|| match self.isolated(op) {
            Some(_) => panic!("the regions of '{}' are in its own storage", self.name(op)),
            None => panic!("'{}' has no region #{index}", self.name(op)),
        })
    }

    /// The op that has the region.
    #[inline]
    pub fn region_owner(&self, region: Region) -> Option<Op> {
        self.optional(self.regions[self.slot(region)].op)
    }

    /// The region's blocks.
    #[inline]
    pub fn blocks(&self, region: Region) -> impl Iterator<Item = Block> + Clone {
        Blocks(self, self.regions[self.slot(region)].blocks.first)
    }

    /// The region's first block.
    #[inline]
    pub fn entry_block(&self, region: Region) -> Option<Block> {
        self.optional(self.regions[self.slot(region)].blocks.first)
    }

    /// The region's last block.
    #[inline]
    pub fn last_block(&self, region: Region) -> Option<Block> {
        self.optional(self.regions[self.slot(region)].blocks.last)
    }

    /// The region's block, if it has exactly one.
    #[inline]
    pub fn single_block(&self, region: Region) -> Option<Block> {
        self.entry_block(region).filter(|&block| self.next_block(block).is_none())
    }

    /// The block after this one in its region.
    #[inline]
    pub fn next_block(&self, block: Block) -> Option<Block> {
        self.optional(self.block(block).link.next)
    }

    /// The block before this one in its region.
    #[inline]
    pub fn previous_block(&self, block: Block) -> Option<Block> {
        self.optional(self.block(block).link.previous)
    }

    /// The region that the block is in.
    #[inline]
    pub fn parent_region(&self, block: Block) -> Option<Region> {
        self.optional(self.block(block).link.parent)
    }

    /// The op that the block is in.
    #[inline]
    pub fn block_owner(&self, block: Block) -> Option<Op> {
        self.region_owner(self.parent_region(block)?)
    }

    /// The block's ops.
    #[inline]
    pub fn ops(&self, block: Block) -> impl Iterator<Item = Op> + Clone {
        Ops(self, self.block(block).ops.first)
    }

    /// The block's first op.
    #[inline]
    pub fn first_op(&self, block: Block) -> Option<Op> {
        self.optional(self.block(block).ops.first)
    }

    /// The block's last op.
    #[inline]
    pub fn last_op(&self, block: Block) -> Option<Op> {
        self.optional(self.block(block).ops.last)
    }

    /// The block's last op, if that is a terminator or may be one.
    #[inline]
    pub fn terminator(&self, block: Block) -> Option<Op> {
        self.last_op(block).filter(|&op| self.name(op).may_have(Traits::TERMINATOR))
    }

    /// The block's arguments.
    #[inline]
    pub fn arguments(
        &self,
        block: Block,
    ) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        Arguments(self, self.block(block).arguments.iter())
    }

    /// The types of the block's arguments.
    pub fn argument_types(&self, block: Block) -> impl ExactSizeIterator<Item = Type> + Clone {
        ArgumentTypes(self, self.block(block).arguments.iter())
    }

    /// How many arguments the block has.
    #[inline]
    pub fn num_arguments(&self, block: Block) -> usize {
        self.block(block).arguments.len()
    }

    /// One argument.
    #[inline]
    #[track_caller]
    pub fn argument(&self, block: Block, index: usize) -> Value {
        self.handle(self.block(block).arguments[index])
    }

    /// The blocks that the op may branch to.
    #[inline]
    pub fn successors(
        &self,
        op: Op,
    ) -> impl DoubleEndedIterator<Item = Block> + ExactSizeIterator + Clone {
        Successors(self, self.use_data(self.extra(self.op(op)).successors).iter())
    }

    /// How many successors the op has.
    #[inline]
    pub fn num_successors(&self, op: impl Into<Op>) -> usize {
        self.extra(self.op(op)).successors.len as usize
    }

    /// One successor.
    #[inline]
    #[track_caller]
    pub fn successor(&self, op: impl Into<Op>, index: usize) -> Block {
        self.handle(self.uses[self.extra(self.op(op)).successors.at(index, "successor")].target)
    }

    /// The edges that lead to the block, the latest first.
    #[inline]
    pub fn incoming_edges(&self, block: Block) -> impl Iterator<Item = Use> + Clone {
        Edges(self, self.block(block).first_use)
    }

    #[inline]
    pub(super) fn edge_at(&self, slot: Slot) -> Use {
        let op = self.uses[slot].op;
        let index = (slot - self.extra(&self.ops[op]).successors.start) as usize;
        Use { op: self.handle(op), index }
    }

    /// The block of each incoming edge, so one with two edges comes twice.
    pub fn predecessors(&self, block: Block) -> impl Iterator<Item = Block> + Clone {
        self.incoming_edges(block).filter_map(|edge| self.block_of(edge.op))
    }
}

/// Changing regions and blocks.
impl IsolatedOp {
    /// An empty region that no op has yet, to give to an [`OpState`](super::OpState).
    pub fn create_region(&mut self) -> Region {
        let tag = self.fresh_tag();
        let slot = self.regions.insert(RegionData {
            tag,
            op: NONE,
            position: 0,
            blocks: Ends::EMPTY,
            witness: Witness::default(),
        });
        self.handle(slot)
    }

    /// Gives the op one more region, which is empty.
    pub(crate) fn add_region(&mut self, op: Op) -> Region {
        let region = self.create_region();
        self.attach_region(self.slot(op), region);
        region
    }

    #[track_caller]
    pub(super) fn attach_region(&mut self, op: Slot, region: Region) {
        let region = self.slot(region);
        let owner = std::mem::replace(&mut self.regions[region].op, op);
        assert!(owner == NONE, "the region already belongs to an op");
        self.regions[region].position = self.extra(&self.ops[op]).regions.len() as u32;
        self.extra_mut(op).regions.push(region);
        self.revision += 1;
    }

    /// An empty block that is in no region yet.
    pub fn create_block(&mut self) -> Block {
        let tag = self.fresh_tag();
        let arguments = Default::default();
        let data =
            BlockData { tag, link: Link::DETACHED, ops: Ends::EMPTY, arguments, first_use: NONE };
        let slot = self.blocks.insert(data);
        self.handle(slot)
    }

    /// A new block at the end of a region, whose arguments have the location of the region's op.
    pub fn append_block(&mut self, region: Region, arguments: &[Type]) -> Block {
        let location = self.region_owner(region).map_or(Location::UNKNOWN, |op| self.location(op));
        let block = self.create_block();
        for &ty in arguments {
            self.add_argument(block, ty, location);
        }
        self.insert_block(block, region, None);
        block
    }

    /// Puts or moves a block into a region: before another, or with `None` at the end.
    #[track_caller]
    pub fn insert_block(&mut self, block: Block, region: Region, before: Option<Block>) {
        if before == Some(block) {
            return;
        }
        let inside = before.is_none_or(|next| self.parent_region(next) == Some(region));
        assert!(inside, "{before:?} is not in {region:?}");
        let region = self.slot(region);
        self.detach_block(block);
        let slot = self.slot(block);
        let next = before.map_or(NONE, |next| self.slot(next));
        self.blocks.attach(slot, region, &mut self.regions[region].blocks, next);
        self.revision += 1;
    }

    /// Moves all blocks of one region into another: before a block, or with `None` to the end.
    #[track_caller]
    pub fn move_blocks(&mut self, from: Region, to: Region, before: Option<Block>) {
        assert!(from != to, "a region cannot be moved into itself");
        while let Some(block) = self.entry_block(from) {
            self.insert_block(block, to, before);
        }
    }

    /// Takes the block out of its region, if it is in one.
    pub fn detach_block(&mut self, block: Block) {
        let slot = self.slot(block);
        let region = self.blocks[slot].link.parent;
        if region != NONE {
            self.blocks.detach(slot, &mut self.regions[region].blocks);
            self.revision += 1;
        }
    }

    /// Moves the ops after a point to a new block, which follows the old one. Takes time in
    /// proportion to the ops moved, so split a long block from its end.
    pub fn split_block(&mut self, point: InsertPoint) -> Block {
        let (old, next) = self.resolve(point);
        let old = self.handle(old);
        let new = self.create_block();
        if let Some(region) = self.parent_region(old) {
            self.insert_block(new, region, self.next_block(old));
        }
        let mut cursor: Option<Op> = self.optional(next);
        while let Some(op) = cursor {
            cursor = self.next_op(op);
            self.insert(op, InsertPoint::End(new));
        }
        new
    }

    /// Moves a block's ops to a point, replaces its arguments with `values`, and erases it.
    #[track_caller]
    pub fn inline_block(&mut self, block: Block, point: InsertPoint, values: &[Value]) {
        assert_eq!(self.num_arguments(block), values.len(), "each argument needs one value");
        let (target, next) = self.resolve(point);
        assert!(target != self.slot(block), "a block cannot be inlined into itself");
        for (index, &value) in values.iter().enumerate() {
            self.replace_uses(self.argument(block, index), value);
        }
        let end = InsertPoint::End(self.handle(target));
        let point = self.optional(next).map_or(end, InsertPoint::Before);
        while let Some(op) = self.first_op(block) {
            self.insert(op, point);
        }
        self.erase_blocks(&[block]);
    }

    /// Gives the block one more argument.
    pub fn add_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        self.insert_argument(block, self.num_arguments(block), ty, location)
    }

    /// Gives the block one more argument, at this index.
    pub fn insert_argument(
        &mut self,
        block: Block,
        index: usize,
        ty: Type,
        location: Location,
    ) -> Value {
        let block = self.slot(block);
        let data = ArgumentData { block, position: 0, location: self.pack_location(location) };
        let owner = ARGUMENT | self.arguments.insert(data);
        let tag = self.fresh_tag();
        let value = self.values.insert(ValueData { tag, ty, owner, first_use: NONE });
        self.blocks[block].arguments.insert(index, value);
        self.renumber_arguments(block, index);
        self.retain_type(ty);
        self.retain_location(location);
        self.handle(value)
    }

    /// Erases the arguments whose index `erase` accepts, which must have no uses.
    #[track_caller]
    pub fn erase_arguments(&mut self, block: Block, mut erase: impl FnMut(usize) -> bool) {
        let block = self.slot(block);
        let old = std::mem::take(&mut self.blocks[block].arguments);
        for (index, &value) in old.iter().enumerate() {
            if erase(index) {
                assert!(self.values[value].first_use == NONE, "argument #{index} still has uses");
                self.free_argument(value);
            } else {
                self.blocks[block].arguments.push(value);
            }
        }
        if self.blocks[block].arguments.len() != old.len() {
            self.renumber_arguments(block, 0);
        }
    }

    fn renumber_arguments(&mut self, block: Slot, from: usize) {
        for (position, &value) in self.blocks[block].arguments.iter().enumerate().skip(from) {
            self.arguments[self.values[value].owner & !ARGUMENT].position = position as u32;
        }
        self.revision += 1;
    }

    /// Points one of the op's edges at another block.
    #[track_caller]
    pub fn set_successor(&mut self, op: impl Into<Op>, index: usize, block: Block) {
        let op = self.slot(op.into());
        let block = self.slot(block);
        let edge = self.extra(&self.ops[op]).successors.at(index, "successor");
        if self.uses[edge].target != block {
            self.unlink_edge(edge);
            self.link_edge(edge, block);
            self.record(Change::Modified, op);
        }
    }

    pub(super) fn link_edge(&mut self, edge: Slot, block: Slot) {
        self.uses.link(edge, block, &mut self.blocks[block].first_use);
    }

    pub(super) fn unlink_edge(&mut self, edge: Slot) {
        let block = self.uses[edge].target;
        if block != NONE {
            self.uses.unlink(edge, &mut self.blocks[block].first_use);
        }
    }
}
