//! Regions and blocks.

use crate::api::prelude::*;

export! {
    /// An empty region, which the caller owns.
    fn mlirRegionCreate() -> Region = Region::allocate();
    /// Frees a region that no operation has, and all that is in it.
    fn mlirRegionDestroy(region: Option<Region>) = region.map_or((), Region::erase);
    /// Whether the two are the same region.
    fn mlirRegionEqual(one: MlirRegion, other: MlirRegion) -> bool = one == other;
    /// The first block, or null.
    fn mlirRegionGetFirstBlock(region: Region) -> Option<Block> = region.blocks.first();
    /// The region after this one in its operation, or null.
    fn mlirRegionGetNextInOperation(region: Region) -> Option<Region> =
        region.owner.get().and_then(|op| op.regions.nth(region.index.get() + 1));
    /// Gives a detached block to the region, as its last.
    fn mlirRegionAppendOwnedBlock(region: Region, block: Block) = region.insert_before(None, block);
    /// Gives a detached block to the region, in time that grows with the position.
    fn mlirRegionInsertOwnedBlock(region: Region, position: isize, block: Block) =
        region.insert_at(position, block);
    /// Gives a detached block to the region, after `reference`, or first if that is null.
    fn mlirRegionInsertOwnedBlockAfter(region: Region, reference: Option<Block>, block: Block) =
        region.insert_after(reference, block);
    /// Gives a detached block to the region, before `reference`, or last if that is null.
    fn mlirRegionInsertOwnedBlockBefore(region: Region, reference: Option<Block>, block: Block) =
        region.insert_before(reference, block);
    /// Frees the blocks of `target`, and moves those of `source` there.
    fn mlirRegionTakeBody(target: Region, source: Region) = target.take_body(source);

    /// A detached block with these arguments, which the caller owns.
    fn mlirBlockCreate(
        count: usize, types: Array<Type> [count], locations: Array<Place> [count],
    ) -> Block =
        Block::new(types, locations);
    /// Frees a detached block and all that is in it.
    fn mlirBlockDestroy(block: Option<Block>) = block.map_or((), Block::erase);
    /// Takes the block out of its region. The caller then owns it.
    fn mlirBlockDetach(block: Block) = block.remove();
    /// Whether the two are the same block.
    fn mlirBlockEqual(one: MlirBlock, other: MlirBlock) -> bool = one == other;
    /// The operation that the block is in, or null.
    fn mlirBlockGetParentOperation(block: Block) -> Option<Op> = block.parent();
    /// The region that the block is in, or null.
    fn mlirBlockGetParentRegion(block: Block) -> Option<Region> = block.region.get();
    /// The block after this one in its region, or null.
    fn mlirBlockGetNextInRegion(block: Block) -> Option<Block> = block.next();

    /// The first operation, or null.
    fn mlirBlockGetFirstOperation(block: Block) -> Option<Op> = block.ops.first();
    /// The last operation if that is known to be a terminator, or null.
    fn mlirBlockGetTerminator(block: Block) -> Option<Op> = block.terminator();
    /// Gives a detached operation to the block, as its last.
    fn mlirBlockAppendOwnedOperation(block: Block, op: Op) = block.insert_before(None, op);
    /// Gives a detached operation to the block, in time that grows with the position.
    fn mlirBlockInsertOwnedOperation(block: Block, position: isize, op: Op) =
        block.insert_at(position, op);
    /// Gives a detached operation to the block, after `reference`, or first if that is null.
    fn mlirBlockInsertOwnedOperationAfter(block: Block, reference: Option<Op>, op: Op) =
        block.insert_after(reference, op);
    /// Gives a detached operation to the block, before `reference`, or last if that is null.
    fn mlirBlockInsertOwnedOperationBefore(block: Block, reference: Option<Op>, op: Op) =
        block.insert_before(reference, op);

    /// How many arguments the block has.
    fn mlirBlockGetNumArguments(block: Block) -> usize = block.arguments.len();
    /// One argument.
    fn mlirBlockGetArgument(block: Block, position: isize) -> Value =
        at(position, "argument", |it| block.arguments.nth(it));
    /// Gives the block one more argument.
    fn mlirBlockAddArgument(block: Block, ty: Type, location: Place) -> Value =
        block.add_argument(ty, location);
    /// Gives the block one more argument, at this position.
    fn mlirBlockInsertArgument(block: Block, position: isize, ty: Type, location: Place) -> Value =
        block.add_argument_at(position, ty, location);
    /// Frees an argument, which must be unused.
    fn mlirBlockEraseArgument(block: Block, position: u32) =
        block.erase_argument(position as isize);

    /// How many successors the block's last operation has.
    fn mlirBlockGetNumSuccessors(block: Block) -> usize =
        block.ops.last().map_or(0, |op| op.edges.len());
    /// One of those.
    fn mlirBlockGetSuccessor(block: Block, position: isize) -> Block =
        at(position, "successor", |it| block.ops.last()?.edges.nth(it)).target();
    /// How many edges lead to the block, in time that grows with their number.
    fn mlirBlockGetNumPredecessors(block: Block) -> usize = block.predecessors().count();
    /// Where one of those comes from, the latest first, in time that grows with the position.
    fn mlirBlockGetPredecessor(block: Block, position: isize) -> Option<Block> =
        at(position, "predecessor", |it| block.predecessors().nth(it));
}
