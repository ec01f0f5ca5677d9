//! Visiting the ops inside an op. Walks stay in one storage: they visit a nested isolated op, but
//! not what is in it.

use std::ops::Deref;

use super::IsolatedOp;
use super::iter::{Blocks, Children, Descendants};
use super::table::ERASED;
use crate::ir::{Block, Op, OpType, Region};

/// Whether a walk visits an op before or after the ops in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The op first.
    Pre,
    /// The ops in it first.
    Post,
}

/// How a walk goes on after a visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    /// With the next op.
    Continue,
    /// With the next op that is not in this one. It makes a difference only in pre-order.
    Skip,
    /// Not at all.
    Stop,
}

impl IsolatedOp {
    /// The ops inside `op` at any depth, in the order of the text.
    pub fn descendants(&self, op: Op) -> impl Iterator<Item = Op> + Clone {
        Descendants(self, self.first_child(op, 0).zip(Some(op)))
    }

    /// Every region in the storage that an op has, in the order of creation.
    pub(crate) fn stored_regions(&self) -> impl Iterator<Item = Region> {
        let slots = (0..self.regions.next_slot()).filter(|&slot| self.regions[slot].op < ERASED);
        slots.map(|slot| self.handle(slot))
    }

    /// The ops directly in `op`'s regions, in the order of the text.
    pub fn children(&self, op: Op) -> impl Iterator<Item = Op> + Clone {
        Children(self, self.first_child(op, 0))
    }

    /// The ops of one type in this storage, in the order of the text.
    pub fn ops_of_type<T: OpType>(&self) -> impl Iterator<Item = T> {
        self.descendants(self.root()).filter_map(|op| self.cast(op))
    }

    /// Every op in the storage that is not erased, attached or not, in the order of creation. For
    /// a search that needs no order, this is the fastest way.
    pub(crate) fn stored_ops(&self) -> impl DoubleEndedIterator<Item = Op> {
        let slots = (0..self.ops.next_slot()).filter(|&slot| self.ops[slot].link.parent != ERASED);
        slots.map(|slot| self.handle(slot))
    }

    /// Whether any type in the storage, in use or not, passes the test.
    pub(crate) fn any_stored_type(&self, test: impl Fn(crate::ir::Type) -> bool) -> bool {
        self.values.0.iter().any(|value| test(value.ty))
    }

    /// The first op in `op`'s regions from this one on.
    #[inline]
    pub(super) fn first_child(&self, op: Op, region: usize) -> Option<Op> {
        let mut regions = self.extra(self.op(op)).regions[region..].iter();
        regions.find_map(|&slot| self.first_op_from(self.entry_block(self.handle(slot))))
    }

    fn first_op_from(&self, block: Option<Block>) -> Option<Op> {
        Blocks(self, block).find_map(|block| self.first_op(block))
    }

    /// The next op in the text that has the same parent.
    #[inline]
    pub(super) fn next_child(&self, op: Op) -> Option<Op> {
        self.next_op(op).or_else(|| self.first_op_after(self.block_of(op)?))
    }

    fn first_op_after(&self, block: Block) -> Option<Op> {
        self.first_op_from(self.next_block(block)).or_else(|| {
            let region = &self.regions[self.slot(self.parent_region(block)?)];
            self.first_child(self.optional(region.op)?, region.position as usize + 1)
        })
    }

    /// The next op in the text that is inside `top`.
    #[inline]
    pub(super) fn next_descendant(&self, mut op: Op, top: Op) -> Option<Op> {
        let mut next = self.first_child(op, 0);
        while next.is_none() && op != top {
            next = self.next_child(op);
            if next.is_none() {
                op = self.parent(op)?;
            }
        }
        next
    }

    /// Visits `op` and the ops inside it. Gives [`Walk::Stop`] if a visit stopped the walk.
    pub fn walk(&self, op: Op, order: Order, mut visit: impl FnMut(Op) -> Walk) -> Walk {
        walk(&mut &*self, op, order, &mut |_, op| visit(op))
    }

    /// The same, with leave to change the IR. A visit may erase or move the op that it is given,
    /// but not the ops after that one. Ops that it inserts next to it are not visited.
    pub fn walk_mut(
        &mut self,
        op: Op,
        order: Order,
        mut visit: impl FnMut(&mut Self, Op) -> Walk,
    ) -> Walk {
        walk(&mut &mut *self, op, order, &mut |ir, op| visit(ir, op))
    }
}

fn walk<R: Deref<Target = IsolatedOp>>(
    ir: &mut R,
    op: Op,
    order: Order,
    visit: &mut impl FnMut(&mut R, Op) -> Walk,
) -> Walk {
    if order == Order::Pre {
        match visit(ir, op) {
            Walk::Stop => return Walk::Stop,
            Walk::Continue if !ir.is_erased(op) => {}
            _ => return Walk::Continue,
        }
    }
    for index in 0..ir.num_regions(op) {
        let mut blocks = ir.entry_block(ir.region(op, index));
        while let Some(block) = blocks {
            blocks = ir.next_block(block);
            let mut ops = ir.first_op(block);
            while let Some(inner) = ops {
                ops = ir.next_op(inner);
                if walk(ir, inner, order, visit) == Walk::Stop {
                    return Walk::Stop;
                }
            }
        }
    }
    if order == Order::Post && visit(ir, op) == Walk::Stop { Walk::Stop } else { Walk::Continue }
}
