//! Rewriting every location in a piece of IR.

use ir_core::ir::Location;
use ir_core::prelude::*;
use ir_core::stack::with_room;

/// Maps the location of each op and block argument in the region, within its storage.
pub(crate) fn relocate_region(
    ir: &mut IsolatedOp,
    region: Region,
    map: &impl Fn(Location) -> Location,
) {
    let mut blocks = ir.entry_block(region);
    while let Some(block) = blocks {
        for index in 0..ir.num_arguments(block) {
            let argument = ir.argument(block, index);
            ir.set_argument_location(argument, map(ir.value_location(argument)));
        }
        let mut ops = ir.first_op(block);
        while let Some(op) = ops {
            relocate(ir, op, map);
            ops = ir.next_op(op);
        }
        blocks = ir.next_block(block);
    }
}

/// The same for an op and what is in it.
pub(crate) fn relocate(ir: &mut IsolatedOp, op: Op, map: &impl Fn(Location) -> Location) {
    ir.set_location(op, map(ir.location(op)));
    for index in 0..ir.num_regions(op) {
        with_room(|| relocate_region(ir, ir.region(op, index), map));
    }
}
