//! Filling storages with few allocations, and little memory to spare.
//!
//! A storage is filled in tables that have room enough, and then moves out into ones that just fit.

use super::IsolatedOp;
use super::records::{ArgumentData, BlockData, OpData, OpExtra, RegionData, UseData, ValueData};

/// Empty tables with capacity, which one storage after another borrows.
#[derive(Default)]
pub(crate) struct Room {
    ops: Vec<OpData>,
    extras: Vec<OpExtra>,
    blocks: Vec<BlockData>,
    regions: Vec<RegionData>,
    values: Vec<ValueData>,
    arguments: Vec<ArgumentData>,
    uses: Vec<UseData>,
}

/// From this many ops on, growing in small steps copies much.
const LARGE: usize = 1 << 10;

impl IsolatedOp {
    #[inline]
    pub(crate) fn is_large_and_full(&self) -> bool {
        self.ops.items.len() == self.ops.items.capacity().max(LARGE)
    }

    /// Makes room for about this many more ops, so that the storage need not move as they come.
    pub fn reserve(&mut self, ops: usize) {
        let ops = (self.local_size() + ops).saturating_sub(self.ops.items.len());
        self.ops.reserve(ops);
        self.values.reserve(ops);
        self.uses.reserve(ops * 4 / 3);
    }

    /// Makes room for this many isolated ops.
    pub(crate) fn reserve_nested(&mut self, ops: usize) {
        self.ops.reserve(ops);
        self.extras.reserve(ops);
    }

    pub(crate) fn move_into(&mut self, room: &mut Room) {
        self.ops.move_into(&mut room.ops);
        self.extras.move_into(&mut room.extras);
        self.blocks.move_into(&mut room.blocks);
        self.regions.move_into(&mut room.regions);
        self.values.move_into(&mut room.values);
        self.arguments.move_into(&mut room.arguments);
        self.uses.move_into(&mut room.uses);
    }

    pub(crate) fn move_out_of(&mut self, room: &mut Room) {
        self.ops.move_out_of(&mut room.ops);
        self.extras.move_out_of(&mut room.extras);
        self.blocks.move_out_of(&mut room.blocks);
        self.regions.move_out_of(&mut room.regions);
        self.values.move_out_of(&mut room.values);
        self.arguments.move_out_of(&mut room.arguments);
        self.uses.move_out_of(&mut room.uses);
    }
}
