//! The iterators that the storage hands out.
//!
//! They are structs and not chains of adapters, because a debug build compiles each layer of a chain
//! anew for every caller, and an author links all of that again after each edit.

use std::ops::Range;
use std::slice;

use super::records::UseData;
use super::table::{NONE, Slot};
use super::{IsolatedOp, Use};
use crate::ir::handle::sealed::{Parts, Tag};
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
    Operands<'a>(&'a IsolatedOp, slice::Iter<'a, UseData>) -> Value = |ir, it| ir.handle(it.target);
    Successors<'a>(&'a IsolatedOp, slice::Iter<'a, UseData>) -> Block = |ir, it| ir.handle(it.target);
    Results<>(Tag, Range<Slot>) -> Value = |tag, slot| Value::from_parts(slot, tag);
    Arguments<'a>(&'a IsolatedOp, slice::Iter<'a, Slot>) -> Value = |ir, &slot| ir.handle(slot);
    Regions<'a>(&'a IsolatedOp, slice::Iter<'a, Slot>) -> Region = |ir, &slot| ir.handle(slot);
    OperandTypes<'a>(&'a IsolatedOp, slice::Iter<'a, UseData>) -> Type = |ir, it| ir.values[it.target].ty;
    ResultTypes<'a>(&'a IsolatedOp, Range<Slot>) -> Type = |ir, slot| ir.values[slot].ty;
    ArgumentTypes<'a>(&'a IsolatedOp, slice::Iter<'a, Slot>) -> Type = |ir, &slot| ir.values[slot].ty;
}

/// Declares an iterator that goes from slot to slot of a table until `NONE`, and gives an item for
/// each. It borrows the storage, so it has no handles to check.
macro_rules! linked {
    ($($name:ident($table:ident) -> $item:ty = |$ir:ident, $slot:ident, $it:ident| $read:expr, $next:expr;)*) => {$(
        #[derive(Clone)]
        pub(super) struct $name<'a>(pub(super) &'a IsolatedOp, pub(super) Slot);

        impl Iterator for $name<'_> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                let Self($ir, $slot) = *self;
                let $it = $ir.$table.items.get($slot as usize)?;
                self.1 = $next;
                Some($read)
            }
        }
    )*};
}

linked! {
    Blocks(blocks) -> Block = |ir, slot, it| Block::from_parts(slot, it.tag), it.link.next;
    Ops(ops) -> Op = |ir, slot, it| Op::from_parts(slot, it.tag), it.link.next;
    Ancestors(ops) -> Op = |ir, slot, it| Op::from_parts(slot, it.tag), ir.parent_slot(it);
    Children(ops) -> Op = |ir, slot, it| Op::from_parts(slot, it.tag), ir.next_child(it);
    Uses(uses) -> Use = |ir, slot, it| ir.operand_at(slot), it.next;
    Users(uses) -> Op = |ir, _slot, it| ir.handle(it.op), it.next;
    Edges(uses) -> Use = |ir, slot, it| ir.edge_at(slot), it.next;
}

/// The ops inside `top`, in the order of the text.
#[derive(Clone)]
pub(super) struct Descendants<'a> {
    pub(super) ir: &'a IsolatedOp,
    pub(super) top: Slot,
    pub(super) next: Slot,
}

impl Iterator for Descendants<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        let slot = self.next;
        let op = self.ir.ops.items.get(slot as usize)?;
        let is_plain = op.extra == NONE && op.link.next != NONE;
        self.next = if is_plain { op.link.next } else { self.ir.next_descendant(slot, self.top) };
        Some(Op::from_parts(slot, op.tag))
    }
}
