//! The slots that an isolated op keeps its ops, blocks, regions, values and uses in.
//!
//! Slots refer to each other by bare numbers; handles are made only at the public boundary. A slot
//! is never reused: erasing marks it, so a stale handle is always caught.

use std::ops::{Index, IndexMut, Range};

use crate::ir::{Attribute, Dictionary, List, Location, OpName, Type};

/// The number of a slot.
pub(super) type Slot = u32;

/// No slot: the end of a list, or the parent of something detached.
pub(super) const NONE: Slot = Slot::MAX;
/// The parent or owner of something erased.
pub(super) const ERASED: Slot = Slot::MAX - 1;
/// Set in a value's owner when that is a slot of `arguments`, not of `ops`.
pub(super) const ARGUMENT: Slot = 1 << 31;

#[inline]
pub(super) fn present(slot: Slot) -> Option<Slot> {
    (slot != NONE).then_some(slot)
}

#[derive(Clone)]
pub(super) struct Table<T>(pub(super) Vec<T>);

impl<T> Table<T> {
    pub(super) const fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub(super) fn next_slot(&self) -> Slot {
        self.0.len() as Slot
    }

    #[inline]
    pub(super) fn push(&mut self, item: T) -> Slot {
        if self.0.len() == self.0.capacity() {
            self.grow();
        }
        self.0.push(item);
        self.next_slot() - 1
    }

    #[cold]
    fn grow(&mut self) {
        self.reserve(self.0.len().clamp(1, 16));
    }

    /// Grows to the next of four sizes per doubling, which is what allocators hand out anyway.
    /// Doubling would waste much of the IR's memory as soon as a pass added one op to each function.
    pub(super) fn reserve(&mut self, additional: usize) {
        let wanted = self.0.len() + additional;
        assert!(wanted <= 1 << 30, "an isolated op holds more than 2^30 entities");
        let bytes = (wanted * size_of::<T>()).max(4);
        let capacity = bytes.next_multiple_of(1 << (bytes.ilog2() - 2)) / size_of::<T>();
        self.0.reserve_exact(capacity - self.0.len());
    }
}

impl<T> Index<Slot> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self.0[slot as usize]
    }
}

impl<T> IndexMut<Slot> for Table<T> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[slot as usize]
    }
}

/// Consecutive slots.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub(super) start: Slot,
    pub(super) len: u32,
}

impl Span {
    #[inline]
    pub(super) fn slots(self) -> Range<Slot> {
        self.start..self.start + self.len
    }

    #[inline]
    #[track_caller]
    pub(super) fn at(self, index: usize, what: &str) -> Slot {
        assert!(index < self.len as usize, "there is no {what} #{index}: the op has {}", self.len);
        self.start + index as Slot
    }
}

/// A place in a doubly linked list: an op's in its block, or a block's in its region.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) parent: Slot,
    pub(super) previous: Slot,
    pub(super) next: Slot,
}

impl Link {
    pub(super) const DETACHED: Self = Self { parent: NONE, previous: NONE, next: NONE };
}

/// Both ends of such a list.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub(super) first: Slot,
    pub(super) last: Slot,
}

impl Ends {
    pub(super) const EMPTY: Self = Self { first: NONE, last: NONE };
}

pub(super) trait Linked {
    fn link(&mut self) -> &mut Link;
}

impl<T: Linked> Table<T> {
    /// Puts a detached item before `next`, or last if that is `NONE`.
    #[inline]
    pub(super) fn attach(&mut self, item: Slot, parent: Slot, ends: &mut Ends, next: Slot) {
        let after = if next == NONE { &mut ends.last } else { &mut self[next].link().previous };
        let previous = std::mem::replace(after, item);
        *(if previous == NONE { &mut ends.first } else { &mut self[previous].link().next }) = item;
        *self[item].link() = Link { parent, previous, next };
    }

    #[inline]
    pub(super) fn detach(&mut self, item: Slot, ends: &mut Ends) {
        let Link { previous, next, .. } = std::mem::replace(self[item].link(), Link::DETACHED);
        *(if previous == NONE { &mut ends.first } else { &mut self[previous].link().next }) = next;
        *(if next == NONE { &mut ends.last } else { &mut self[next].link().previous }) = previous;
    }
}

#[derive(Clone)]
pub(super) struct OpData {
    pub(super) name: OpName,
    /// Inherent and discardable alike, less those that equal their declared default.
    pub(super) attributes: Dictionary,
    pub(super) location: Location,
    pub(super) link: Link,
    /// In `uses`.
    pub(super) operands: Span,
    /// In `values`.
    pub(super) results: Span,
    /// In `extras`, or `NONE`.
    pub(super) extra: Slot,
}

const _: () = assert!(size_of::<OpData>() <= 64, "an op should fit one cache line");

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
    pub(super) link: Link,
    pub(super) ops: Ends,
    /// In `values`.
    pub(super) arguments: List<Slot>,
    /// The list of the successor edges that lead here.
    pub(super) first_use: Slot,
}

#[derive(Clone)]
pub(super) struct RegionData {
    pub(super) op: Slot,
    /// Which of the op's regions it is.
    pub(super) position: u32,
    pub(super) blocks: Ends,
}

#[derive(Clone)]
pub(super) struct ValueData {
    pub(super) ty: Type,
    pub(super) owner: Slot,
    pub(super) first_use: Slot,
}

#[derive(Clone)]
pub(super) struct ArgumentData {
    pub(super) block: Slot,
    pub(super) position: u32,
    pub(super) location: Location,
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

impl Table<UseData> {
    /// Unfilled slots for an op's operands or successors.
    #[inline]
    pub(super) fn allocate(&mut self, op: Slot, len: usize) -> Span {
        let start = self.next_slot();
        for _ in 0..len {
            self.push(UseData { target: NONE, op, previous: NONE, next: NONE });
        }
        Span { start, len: len as u32 }
    }

    #[inline]
    pub(super) fn link(&mut self, slot: Slot, target: Slot, first_use: &mut Slot) {
        let next = std::mem::replace(first_use, slot);
        if next != NONE {
            self[next].previous = slot;
        }
        let data = &mut self[slot];
        (data.target, data.previous, data.next) = (target, NONE, next);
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
