//! Erasing and replacing ops and blocks.

use super::records::{ARGUMENT, OpData};
use super::table::{NONE, Slot, Span, present};
use super::{IsolatedOp, ROOT};
use crate::ir::handle::sealed::Tag;
use crate::ir::{Block, Op, Region, Value};
use crate::stack::with_room;

impl IsolatedOp {
    /// Erases an op and all that is in it. Its results must have no uses outside it.
    #[inline]
    #[track_caller]
    pub fn erase_op(&mut self, op: impl Into<Op>) {
        self.erase_ops(&[op.into()]);
    }

    /// Erases ops that may use each other's results, but of which none is inside another.
    #[track_caller]
    pub fn erase_ops(&mut self, ops: &[Op]) {
        for &op in ops {
            assert!(self.slot(op) != ROOT, "an isolated op is erased by its parent");
            self.release_op(self.slot(op));
        }
        for &op in ops {
            self.detach(op);
            self.bury_op(self.slot(op));
        }
    }

    /// Makes the uses of the op's results uses of `values`, and erases the op.
    #[track_caller]
    pub fn replace_op(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        assert_eq!(self.num_results(op), values.len(), "each result needs one replacement");
        for (result, &value) in self.results(op).zip(values) {
            self.replace_uses(result, value);
        }
        self.erase_op(op);
    }

    /// Erases blocks and their ops. They may refer to each other, but nothing else may.
    #[track_caller]
    pub fn erase_blocks(&mut self, blocks: &[Block]) {
        for &block in blocks {
            self.for_ops(self.slot(block), Self::release_op);
        }
        for &block in blocks {
            self.detach_block(block);
            self.bury_block(self.slot(block));
        }
        self.revision += u64::from(!blocks.is_empty());
    }

    /// Erases all blocks of a region.
    #[track_caller]
    pub fn clear_region(&mut self, region: Region) {
        self.erase_blocks(&self.blocks(region).collect::<Vec<_>>());
    }

    pub(super) fn erase_detached_region(&mut self, region: Region) {
        assert!(self.region_owner(region).is_none(), "the region already belongs to an op");
        self.clear_region(region);
        self.free_region(self.slot(region));
    }

    /// Takes the op, and all in it, out of the use lists of what it refers to.
    fn release_op(&mut self, op: Slot) {
        self.ops[op].operands.slots().for_each(|operand| self.unlink_operand(operand));
        if self.ops[op].extra != NONE {
            self.extra(&self.ops[op]).successors.slots().for_each(|edge| self.unlink_edge(edge));
            self.for_blocks(op, |ir, block| ir.for_ops(block, Self::release_op));
        }
    }

    /// Frees the slots of the op and of all in it.
    #[track_caller]
    fn bury_op(&mut self, op: Slot) {
        let OpData { name, location, link, operands, results, extra, .. } = self.ops[op];
        let is_unused = results.slots().all(|result| self.values[result].first_use == NONE);
        assert!(is_unused, "a result of '{name}' is erased but still used");
        if extra != NONE {
            self.bury_extra(op, extra);
        }
        self.release_location(location);
        self.free_results(results);
        self.uses.free_run(&mut self.free_runs, operands);
        self.placed_ops -= u32::from(link.parent != NONE);
        self.ops[op].tag = Tag::VACANT;
        self.ops.free(op);
        self.revision += 1;
    }

    /// Apart, so that the way of the commonest ops stays short.
    #[inline(never)]
    fn bury_extra(&mut self, op: Slot, extra: Slot) {
        self.for_blocks(op, Self::bury_block);
        if let Some(unit) = self.unnest(op).map(|unit| *unit) {
            self.inherit_requests(unit);
        }
        for region in std::mem::take(&mut self.extras[extra].regions) {
            self.free_region(region);
        }
        self.uses.free_run(&mut self.free_runs, self.extras[extra].successors);
        self.extras.free(extra);
    }

    #[track_caller]
    fn bury_block(&mut self, block: Slot) {
        assert!(self.blocks[block].first_use == NONE, "a block is erased but still a successor");
        self.for_ops(block, Self::bury_op);
        for argument in std::mem::take(&mut self.blocks[block].arguments) {
            let is_unused = self.values[argument].first_use == NONE;
            assert!(is_unused, "an argument is erased but still used");
            self.free_argument(argument);
        }
        self.blocks[block].tag = Tag::VACANT;
        self.blocks.free(block);
    }

    #[inline]
    pub(super) fn free_results(&mut self, results: Span) {
        results.slots().for_each(|result| self.values[result].tag = Tag::VACANT);
        self.values.free_run(&mut self.free_runs, results);
    }

    pub(super) fn free_argument(&mut self, value: Slot) {
        let argument = self.values[value].owner & !ARGUMENT;
        self.release_location(self.arguments[argument].location);
        self.arguments.free(argument);
        self.values[value].tag = Tag::VACANT;
        self.values.free(value);
    }

    fn free_region(&mut self, region: Slot) {
        self.regions[region].tag = Tag::VACANT;
        self.regions.free(region);
    }

    fn for_blocks(&mut self, op: Slot, visit: fn(&mut Self, Slot)) {
        for index in 0..self.extra(&self.ops[op]).regions.len() {
            let mut cursor = self.regions[self.extra(&self.ops[op]).regions[index]].blocks.first;
            while let Some(block) = present(cursor) {
                cursor = self.blocks[block].link.next;
                with_room(|| visit(self, block));
            }
        }
    }

    fn for_ops(&mut self, block: Slot, visit: fn(&mut Self, Slot)) {
        let mut cursor = self.blocks[block].ops.first;
        while let Some(op) = present(cursor) {
            cursor = self.ops[op].link.next;
            visit(self, op);
        }
    }
}
