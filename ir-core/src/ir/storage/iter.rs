//! The iterators that the storage hands out.
//!
//! They are structs and not chains of adapters, because a debug build compiles each layer of a chain
//! anew for every caller, and an author links all of that again after each edit.

use std::ops::Range;
use std::slice;

use super::table::{Slot, UseData, present};
use super::{IsolatedOp, Use};
use crate::ir::handle::sealed::Parts;
use crate::ir::{Block, Op, Region, Type, Value};

/// Declares an iterator that makes an item of each item of another.
macro_rules! mapped {
    ($($name:ident<$($lifetime:lifetime)?>($context:ty, $source:ty) -> $item:ty = |$cx:ident, $it:pat_param| $read:expr;)*) => {$(
        #[derive(Clone)]
        pub(super) struct $name<$($lifetime)?>(pub(super) $context, pub(super) $source);

        impl<$($lifetime)?> Iterator for $name<$($lifetime)?> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                let ($cx, $it) = (self.0, self.1.next()?);
                Some($read)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.1.size_hint()
            }
        }

        impl<$($lifetime)?> DoubleEndedIterator for $name<$($lifetime)?> {
            #[inline]
            fn next_back(&mut self) -> Option<$item> {
                let ($cx, $it) = (self.0, self.1.next_back()?);
                Some($read)
            }
        }

        impl<$($lifetime)?> ExactSizeIterator for $name<$($lifetime)?> {}
    )*};
}

mapped! {
    Operands<'a>(u64, slice::Iter<'a, UseData>) -> Value = |id, it| Value::from_parts(it.target, id);
    Successors<'a>(u64, slice::Iter<'a, UseData>) -> Block = |id, it| Block::from_parts(it.target, id);
    Results<>(u64, Range<Slot>) -> Value = |id, slot| Value::from_parts(slot, id);
    Arguments<'a>(u64, slice::Iter<'a, Slot>) -> Value = |id, &slot| Value::from_parts(slot, id);
    Regions<'a>(u64, slice::Iter<'a, Slot>) -> Region = |id, &slot| Region::from_parts(slot, id);
    OperandTypes<'a>(&'a IsolatedOp, slice::Iter<'a, UseData>) -> Type = |ir, it| ir.values[it.target].ty;
    ResultTypes<'a>(&'a IsolatedOp, Range<Slot>) -> Type = |ir, slot| ir.values[slot].ty;
    ArgumentTypes<'a>(&'a IsolatedOp, slice::Iter<'a, Slot>) -> Type = |ir, &slot| ir.values[slot].ty;
}

/// Declares an iterator that goes from place to place, and gives an item for each.
macro_rules! linked {
    ($($name:ident($place:ty) -> $item:ty = |$ir:ident, $at:pat_param| $item_and_next:expr;)*) => {$(
        #[derive(Clone)]
        pub(super) struct $name<'a>(pub(super) &'a IsolatedOp, pub(super) Option<$place>);

        impl Iterator for $name<'_> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                let ($ir, $at) = (self.0, self.1?);
                let (item, next) = $item_and_next;
                self.1 = next;
                Some(item)
            }
        }
    )*};
}

linked! {
    Blocks(Block) -> Block = |ir, block| (block, ir.next_block(block));
    Ops(Op) -> Op = |ir, op| (op, ir.next_op(op));
    Ancestors(Op) -> Op = |ir, op| (op, ir.parent(op));
    Children(Op) -> Op = |ir, op| (op, ir.next_child(op));
    Descendants((Op, Op)) -> Op = |ir, (op, top)| (op, ir.next_descendant(op, top).zip(Some(top)));
    Uses(Slot) -> Use = |ir, slot| (ir.operand_at(slot), present(ir.uses[slot].next));
    Users(Slot) -> Op = |ir, slot| (ir.handle(ir.uses[slot].op), present(ir.uses[slot].next));
    Edges(Slot) -> Use = |ir, slot| (ir.edge_at(slot), present(ir.uses[slot].next));
}
