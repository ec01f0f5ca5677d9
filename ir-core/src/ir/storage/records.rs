//! What the slots hold: the records of ops, blocks, regions, values and uses.

use super::locations::PackedLocation;
use super::table::{Ends, InRuns, Link, Linked, NONE, Record, Slot, Span, Table};
use super::witness::Witness;
use crate::ir::handle::sealed::Tag;
use crate::ir::{Attribute, Dictionary, List, OpName, Type};

/// Set in a value's owner when that is a slot of `arguments`, not of `ops`.
pub(super) const ARGUMENT: Slot = 1 << 31;

/// Packed, like [`ValueData`], since padding would add a twelfth to the IR's memory.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct OpData {
    pub(super) tag: Tag,
    pub(super) name: OpName,
    /// Inherent and discardable alike, less those that equal their declared default.
    pub(super) attributes: Dictionary,
    pub(super) location: PackedLocation,
    pub(super) link: Link,
    /// In `uses`.
    pub(super) operands: Span,
    /// In `values`.
    pub(super) results: Span,
    /// In `extras`, or `NONE`.
    pub(super) extra: Slot,
}

/// What only few ops have.
#[derive(Clone)]
pub(super) struct OpExtra {
    pub(super) regions: List<Slot>,
    /// In `uses`.
    pub(super) successors: Span,
    /// Only an unregistered op keeps its properties apart from its attributes.
    pub(super) properties: Option<Attribute>,
    /// In `nested`, or `NONE`.
    pub(super) nested: Slot,
}

impl OpExtra {
    pub(super) const EMPTY: Self = Self {
        regions: List::new_const(),
        successors: Span { start: 0, len: 0 },
        properties: None,
        nested: NONE,
    };
}

#[derive(Clone)]
pub(super) struct BlockData {
    pub(super) tag: Tag,
    pub(super) link: Link,
    pub(super) ops: Ends,
    /// In `values`.
    pub(super) arguments: List<Slot>,
    /// The list of the successor edges that lead here.
    pub(super) first_use: Slot,
}

#[derive(Clone)]
pub(super) struct RegionData {
    pub(super) tag: Tag,
    pub(super) op: Slot,
    /// Which of the op's regions it is.
    pub(super) position: u32,
    pub(super) blocks: Ends,
    pub(super) witness: Witness,
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct ValueData {
    /// A result has the tag of its op.
    pub(super) tag: Tag,
    pub(super) ty: Type,
    pub(super) owner: Slot,
    pub(super) first_use: Slot,
}

#[derive(Clone)]
pub(super) struct ArgumentData {
    pub(super) block: Slot,
    pub(super) position: u32,
    pub(super) location: PackedLocation,
}

/// An operand or a successor edge, in the list of its target's uses.
#[derive(Clone)]
pub(super) struct UseData {
    /// A value or a block; `NONE` in a slot that is spare or not filled yet.
    pub(super) target: Slot,
    pub(super) op: Slot,
    pub(super) previous: Slot,
    pub(super) next: Slot,
}

impl UseData {
    #[inline]
    pub(super) fn unfilled(op: Slot) -> Self {
        Self { target: NONE, op, previous: NONE, next: NONE }
    }
}

impl Table<UseData> {
    #[inline]
    pub(super) fn link(&mut self, slot: Slot, target: Slot, first_use: &mut Slot) {
        let next = std::mem::replace(first_use, slot);
        if next != NONE {
            self[next].previous = slot;
        }
        let data = &mut self[slot];
        *data = UseData { target, op: data.op, previous: NONE, next };
    }

    #[inline]
    pub(super) fn unlink(&mut self, slot: Slot, first_use: &mut Slot) {
        let UseData { previous, next, .. } = self[slot];
        *(if previous == NONE { first_use } else { &mut self[previous].next }) = next;
        if next != NONE {
            self[next].previous = previous;
        }
        self[slot].target = NONE;
    }

    #[inline]
    pub(super) fn move_to_front(&mut self, slot: Slot, first_use: &mut Slot) {
        if *first_use != slot {
            let target = self[slot].target;
            self.unlink(slot, first_use);
            self.link(slot, target, first_use);
        }
    }

    /// Moves a use to another slot. It keeps its place in its list.
    pub(super) fn relocate(&mut self, from: Slot, to: Slot, first_use: &mut Slot) {
        self[to] = self[from].clone();
        let UseData { previous, next, .. } = self[to];
        *(if previous == NONE { first_use } else { &mut self[previous].next }) = to;
        if next != NONE {
            self[next].previous = to;
        }
    }
}

impl Linked for OpData {
    fn link(&mut self) -> &mut Link {
        &mut self.link
    }
}

impl Linked for BlockData {
    fn link(&mut self) -> &mut Link {
        &mut self.link
    }
}

impl InRuns for ValueData {
    const COLUMN: usize = 0;
}

impl InRuns for UseData {
    const COLUMN: usize = 1;
}

macro_rules! records {
    ($($record:ty: $($field:ident).+;)*) => {$(
        impl Record for $record {
            #[inline]
            fn next_free(&mut self) -> &mut Slot {
                &mut self$(.$field)+
            }
        }
    )*};
}

records! {
    OpData: link.next;
    OpExtra: nested;
    BlockData: link.next;
    RegionData: op;
    ValueData: first_use;
    ArgumentData: block;
    UseData: next;
}
