//! Visiting the ops inside an op. Walks stay in one storage: they visit a nested isolated op, but
//! not what is in it; those in `deep` do.

use std::ops::Deref;

use super::IsolatedOp;
use super::iter::{Children, Descendants};
use super::records::OpData;
use super::table::{NONE, Slot};
use crate::ir::handle::sealed::{Parts, Tag};
use crate::ir::{Op, OpType, Region};
use crate::stack::with_room;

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
        Descendants { ir: self, top: self.slot(op), next: self.first_child(self.op(op), 0) }
    }

    /// The root, and then its [`descendants`](Self::descendants).
    pub fn root_and_descendants(&self) -> impl Iterator<Item = Op> + Clone {
        std::iter::once(self.root()).chain(self.descendants(self.root()))
    }

    /// Every region in the storage that an op has, in an order that depends on the IR's history.
    pub(crate) fn stored_regions(&self) -> impl Iterator<Item = Region> {
        let regions = self.regions.items.iter().enumerate();
        let owned = regions.filter(|(_, region)| region.tag != Tag::VACANT && region.op != NONE);
        owned.map(|(slot, region)| Region::from_parts(slot as Slot, region.tag))
    }

    /// The ops directly in `op`'s regions, in the order of the text.
    pub fn children(&self, op: Op) -> impl Iterator<Item = Op> + Clone {
        Children(self, self.first_child(self.op(op), 0))
    }

    /// The ops of one type in this storage, in the order of the text. On a module it finds none
    /// that is in a function: [`ops_of_type_deep`](Self::ops_of_type_deep) does.
    pub fn ops_of_type<T: OpType>(&self) -> impl Iterator<Item = T> {
        self.descendants(self.root()).filter_map(|op| self.cast(op))
    }

    /// Every op in the storage that is not erased, attached or not, in an order that depends on
    /// the IR's history. For a search that needs no order, this is the fastest way.
    pub(crate) fn stored_ops(&self) -> impl DoubleEndedIterator<Item = Op> {
        let live = self.ops.items.iter().enumerate().filter(|(_, op)| op.tag != Tag::VACANT);
        live.map(|(slot, op)| Op::from_parts(slot as Slot, op.tag))
    }

    /// The ops in this storage that [refer to symbols](Self::refers_to_symbols) or have a storage of
    /// their own, and maybe the root. It is much faster than a walk, but the order depends on the
    /// IR's history, and detached ops are among them.
    pub fn symbol_users(&self) -> impl Iterator<Item = Op> {
        let in_types = self.contents.has_symbol_ref_in_type;
        let may_refer = move |op: &Op| {
            let op = &self.ops[op.slot()];
            in_types || op.extra != NONE || op.attributes.summary().has_symbol_ref
        };
        let refers = |&op: &Op| self.isolated(op).is_some() || self.refers_to_symbols(op);
        self.stored_ops().filter(may_refer).filter(refers)
    }

    /// The first op in `op`'s regions from this one on.
    #[inline]
    pub(super) fn first_child(&self, op: &OpData, region: usize) -> Slot {
        for &region in &self.extra(op).regions[region..] {
            let first = self.first_op_from(self.regions[region].blocks.first);
            if first != NONE {
                return first;
            }
        }
        NONE
    }

    fn first_op_from(&self, mut block: Slot) -> Slot {
        while let Some(data) = self.blocks.items.get(block as usize) {
            if data.ops.first != NONE {
                return data.ops.first;
            }
            block = data.link.next;
        }
        NONE
    }

    /// The next op in the text that has the same parent.
    #[inline]
    pub(super) fn next_child(&self, op: &OpData) -> Slot {
        if op.link.next == NONE { self.first_op_after(op.link.parent) } else { op.link.next }
    }

    fn first_op_after(&self, block: Slot) -> Slot {
        let link = self.blocks[block].link;
        let next = self.first_op_from(link.next);
        if next != NONE {
            return next;
        }
        let region = &self.regions[link.parent];
        self.first_child(&self.ops[region.op], region.position as usize + 1)
    }

    /// The next op in the text that is inside `top`.
    pub(super) fn next_descendant(&self, mut op: Slot, top: Slot) -> Slot {
        let mut next = self.first_child(&self.ops[op], 0);
        while next == NONE && op != top {
            next = self.next_child(&self.ops[op]);
            op = self.parent_slot(&self.ops[op]);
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
    if ir.num_regions(op) > 0 && with_room(|| walk_regions(ir, op, order, visit)) == Walk::Stop {
        return Walk::Stop;
    }
    if order == Order::Post && visit(ir, op) == Walk::Stop { Walk::Stop } else { Walk::Continue }
}

fn walk_regions<R: Deref<Target = IsolatedOp>>(
    ir: &mut R,
    op: Op,
    order: Order,
    visit: &mut impl FnMut(&mut R, Op) -> Walk,
) -> Walk {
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
    Walk::Continue
}
