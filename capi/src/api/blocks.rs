//! Regions and blocks.

use std::ffi::c_uint;

use ir_core::ir::Traits;

use super::handles::{MlirBlock, MlirLocation, MlirOperation, MlirRegion, MlirType, MlirValue};
use super::support::{array, at};
use crate::external::check_may_change;
use crate::graph::{Block, Op, Region};
use crate::guard::{guard, require};

impl MlirRegion {
    fn to_change(self) -> Region {
        check_may_change(self.get().parent());
        self.get()
    }

    /// The block, if it is not null, which must be in this region.
    fn reference(self, block: MlirBlock) -> Option<Block> {
        let is_inside = |block: Block| block.region.get() == self.optional();
        require(block.optional().is_none_or(is_inside), "the reference is not in the region");
        block.optional()
    }

    fn insert(self, block: MlirBlock, next: Option<Block>) {
        require(!block.get().region.is_some(), "the block is already in a region");
        block.get().move_to(self.to_change(), next);
    }
}

impl MlirBlock {
    fn to_change(self) -> Block {
        check_may_change(self.get().parent());
        self.get()
    }

    /// The op, if it is not null, which must be in this block.
    fn reference(self, op: MlirOperation) -> Option<Op> {
        let is_inside = |op: Op| op.block.get() == self.optional();
        require(op.optional().is_none_or(is_inside), "the reference is not in the block");
        op.optional()
    }

    fn insert(self, op: MlirOperation, next: Option<Op>) {
        require(!op.get().block.is_some(), "the operation is already in a block");
        op.get().move_to(self.to_change(), next);
    }
}

/// What will follow an item that is inserted at a position, which may be the end.
fn following<T>(items: impl Iterator<Item = T>, position: isize) -> Option<T> {
    at(position, "position", |index| items.map(Some).chain([None]).nth(index))
}

/// An empty region, which the caller owns.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegionCreate() -> MlirRegion {
    guard(|| Region::allocate().into())
}

/// Frees a region that no operation has, and all that is in it.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegionDestroy(region: MlirRegion) {
    guard(|| {
        let Some(region) = region.optional() else { return };
        require(region.parent().is_none(), "the region belongs to an operation");
        region.clear();
        region.free();
    })
}

/// Whether the two are the same region.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegionEqual(one: MlirRegion, other: MlirRegion) -> bool {
    one == other
}

/// The first block, or null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegionGetFirstBlock(region: MlirRegion) -> MlirBlock {
    guard(|| region.get().blocks.first().into())
}

/// The region after this one in its operation, or null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegionGetNextInOperation(region: MlirRegion) -> MlirRegion {
    guard(|| region.get().owner.get().and_then(|(op, index)| op.regions.nth(index + 1)).into())
}

/// Gives a detached block to the region, as its last.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegionAppendOwnedBlock(region: MlirRegion, block: MlirBlock) {
    guard(|| region.insert(block, None))
}

/// Gives a detached block to the region, in time that grows with the position.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegionInsertOwnedBlock(
    region: MlirRegion,
    position: isize,
    block: MlirBlock,
) {
    guard(|| region.insert(block, following(region.get().blocks.items(), position)))
}

/// Gives a detached block to the region, after `reference`, or first if that is null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegionInsertOwnedBlockAfter(
    region: MlirRegion,
    reference: MlirBlock,
    block: MlirBlock,
) {
    guard(|| {
        let first = region.get().blocks.first();
        region.insert(block, region.reference(reference).map_or(first, Block::next));
    })
}

/// Gives a detached block to the region, before `reference`, or last if that is null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegionInsertOwnedBlockBefore(
    region: MlirRegion,
    reference: MlirBlock,
    block: MlirBlock,
) {
    guard(|| region.insert(block, region.reference(reference)))
}

/// Frees the blocks of `target`, and moves those of `source` there.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegionTakeBody(target: MlirRegion, source: MlirRegion) {
    guard(|| {
        require(target != source, "a region cannot take its own body");
        let (target, source) = (target.to_change(), source.to_change());
        // The source may be inside the target, so its blocks leave first.
        let blocks: Vec<Block> = source.blocks.items().inspect(|block| block.detach()).collect();
        target.clear();
        blocks.into_iter().for_each(|block| block.move_to(target, None));
    })
}

/// A detached block with these arguments, which the caller owns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mlirBlockCreate(
    count: isize,
    types: *const MlirType,
    locations: *const MlirLocation,
) -> MlirBlock {
    guard(|| {
        // SAFETY: the caller gives `count` of each.
        let (types, locations) = unsafe { (array(types, count), array(locations, count)) };
        let block = Block::allocate();
        for (index, (ty, location)) in types.iter().zip(locations).enumerate() {
            block.insert_argument(index, ty.get(), location.get().parts());
        }
        block.into()
    })
}

/// Frees a detached block and all that is in it.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockDestroy(block: MlirBlock) {
    guard(|| {
        let Some(block) = block.optional() else { return };
        require(!block.region.is_some(), "the block is still in a region");
        block.destroy();
    })
}

/// Takes the block out of its region. The caller then owns it.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockDetach(block: MlirBlock) {
    guard(|| block.to_change().detach())
}

/// Whether the two are the same block.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockEqual(one: MlirBlock, other: MlirBlock) -> bool {
    one == other
}

/// The operation that the block is in, or null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockGetParentOperation(block: MlirBlock) -> MlirOperation {
    guard(|| block.get().parent().into())
}

/// The region that the block is in, or null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockGetParentRegion(block: MlirBlock) -> MlirRegion {
    guard(|| block.get().region.get().into())
}

/// The block after this one in its region, or null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockGetNextInRegion(block: MlirBlock) -> MlirBlock {
    guard(|| block.get().next().into())
}

/// The first operation, or null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockGetFirstOperation(block: MlirBlock) -> MlirOperation {
    guard(|| block.get().ops.first().into())
}

/// The last operation if that is known to be a terminator, or null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockGetTerminator(block: MlirBlock) -> MlirOperation {
    guard(|| block.get().ops.last().filter(|op| op.name.get().has(Traits::TERMINATOR)).into())
}

/// Gives a detached operation to the block, as its last.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockAppendOwnedOperation(block: MlirBlock, op: MlirOperation) {
    guard(|| block.insert(op, None))
}

/// Gives a detached operation to the block, in time that grows with the position.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockInsertOwnedOperation(
    block: MlirBlock,
    position: isize,
    op: MlirOperation,
) {
    guard(|| block.insert(op, following(block.get().ops.items(), position)))
}

/// Gives a detached operation to the block, after `reference`, or first if that is null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockInsertOwnedOperationAfter(
    block: MlirBlock,
    reference: MlirOperation,
    op: MlirOperation,
) {
    guard(|| {
        let first = block.get().ops.first();
        block.insert(op, block.reference(reference).map_or(first, Op::next));
    })
}

/// Gives a detached operation to the block, before `reference`, or last if that is null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockInsertOwnedOperationBefore(
    block: MlirBlock,
    reference: MlirOperation,
    op: MlirOperation,
) {
    guard(|| block.insert(op, block.reference(reference)))
}

/// How many arguments the block has.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockGetNumArguments(block: MlirBlock) -> isize {
    guard(|| block.get().arguments.len() as isize)
}

/// One argument.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockGetArgument(block: MlirBlock, position: isize) -> MlirValue {
    guard(|| at(position, "argument", |index| block.get().arguments.nth(index)).into())
}

/// Gives the block one more argument.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockAddArgument(
    block: MlirBlock,
    ty: MlirType,
    location: MlirLocation,
) -> MlirValue {
    guard(|| {
        let block = block.to_change();
        block.insert_argument(block.arguments.len(), ty.get(), location.get().parts()).into()
    })
}

/// Gives the block one more argument, at this position.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockInsertArgument(
    block: MlirBlock,
    position: isize,
    ty: MlirType,
    location: MlirLocation,
) -> MlirValue {
    guard(|| {
        let block = block.to_change();
        let index =
            at(position, "position", |index| (index <= block.arguments.len()).then_some(index));
        block.insert_argument(index, ty.get(), location.get().parts()).into()
    })
}

/// Frees an argument, which must be unused.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockEraseArgument(block: MlirBlock, position: c_uint) {
    guard(|| {
        let block = block.to_change();
        let argument = at(position as isize, "argument", |index| block.arguments.nth(index));
        require(argument.uses.first().is_none(), "the argument is still used");
        block.erase_argument(position as usize);
    })
}
