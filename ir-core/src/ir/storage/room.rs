//! Filling many small storages with one allocation for each table, and none to spare.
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

impl IsolatedOp {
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
