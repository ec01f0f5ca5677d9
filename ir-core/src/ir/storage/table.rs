//! Tables of slots, which are used again once they are free, and lists that run through them.
//!
//! Slots refer to each other by bare numbers; handles are made only at the public boundary.

use std::mem;
use std::ops::{Index, IndexMut, Range};

use smallvec::SmallVec;

/// The number of a slot.
pub(super) type Slot = u32;

/// No slot: the end of a list, or the parent of something detached.
pub(super) const NONE: Slot = Slot::MAX;

#[inline]
pub(super) fn present(slot: Slot) -> Option<Slot> {
    (slot != NONE).then_some(slot)
}

/// What a [`Table`] holds.
pub(super) trait Record: Clone {
    /// The field that links free slots to each other.
    fn next_free(&mut self) -> &mut Slot;
}

/// Runs up to this length take just that many slots. Longer ones take a power of two.
const MAX_EXACT: u32 = 16;

#[inline]
fn capacity(len: u32) -> u32 {
    if len <= MAX_EXACT { len } else { len.next_power_of_two() }
}

/// Which free list has the runs of this length, which is at least two.
#[inline]
fn size_class(len: u32) -> usize {
    let class =
        if len <= MAX_EXACT { len } else { MAX_EXACT + (capacity(len) / MAX_EXACT).ilog2() };
    class as usize - 2
}

const MAX_MOVED_BYTES: usize = 1 << 16;
const HUGE_BYTES: usize = 1 << 17;

#[derive(Clone)]
pub(super) struct Table<T> {
    pub(super) items: Vec<T>,
    first_free: Slot,
}

impl<T: Record> Table<T> {
    pub(super) const fn new() -> Self {
        Self { items: Vec::new(), first_free: NONE }
    }

    /// The slot that [`insert`](Self::insert) fills next.
    #[inline]
    pub(super) fn next_slot(&self) -> Slot {
        present(self.first_free).unwrap_or(self.items.len() as Slot)
    }

    #[inline]
    pub(super) fn insert(&mut self, item: T) -> Slot {
        let slot = self.first_free;
        if let Some(free) = self.items.get_mut(slot as usize) {
            self.first_free = *free.next_free();
            *free = item;
            return slot;
        }
        self.push(item);
        self.items.len() as Slot - 1
    }

    #[inline]
    pub(super) fn free(&mut self, slot: Slot) {
        *self[slot].next_free() = self.first_free;
        self.first_free = slot;
    }

    #[inline]
    fn push(&mut self, item: T) {
        if self.items.len() == self.items.capacity() {
            self.reserve(1);
        }
        self.items.push(item);
    }

    #[cold]
    pub(super) fn reserve(&mut self, additional: usize) {
        let wanted = self.items.len() + additional;
        assert!(wanted <= 1 << 30, "an isolated op holds more than 2^30 entities");
        self.items.reserve_exact(Self::capacity_for(wanted) - self.items.len());
    }

    /// The next of four sizes per doubling, which is what allocators hand out anyway. Doubling would
    /// waste much of the IR's memory as soon as a pass added one op to each function. A huge table
    /// doubles, since the pages that it does not use cost nothing.
    fn capacity_for(len: usize) -> usize {
        let bytes = (len * size_of::<T>()).max(4);
        let step = if bytes > HUGE_BYTES { bytes.ilog2() } else { bytes.ilog2() - 2 };
        bytes.next_multiple_of(1 << step) / size_of::<T>()
    }

    /// Goes on in the memory of the empty `room`, if that is larger.
    #[inline]
    pub(super) fn move_into(&mut self, room: &mut Vec<T>) {
        if room.capacity() > self.items.capacity() {
            room.append(&mut self.items);
            mem::swap(room, &mut self.items);
        }
    }

    /// Moves to memory that just fits and leaves its own in `room`, unless it fills most of a large one.
    #[inline]
    pub(super) fn move_out_of(&mut self, room: &mut Vec<T>) {
        let capacity = Self::capacity_for(self.items.len());
        let is_small = capacity * size_of::<T>() <= MAX_MOVED_BYTES;
        if is_small || capacity < self.items.capacity() / 2 {
            if room.capacity() != capacity {
                *room = Vec::with_capacity(capacity);
            }
            room.append(&mut self.items);
            mem::swap(room, &mut self.items);
        }
    }
}

impl<T: Record> Default for Table<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Index<Slot> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self.items[slot as usize]
    }
}

impl<T> IndexMut<Slot> for Table<T> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.items[slot as usize]
    }
}

/// The lists of free runs of several slots: a row for each length, and a column for each table.
#[derive(Clone, Default)]
pub(super) struct FreeRuns(Option<Box<SmallVec<[[Slot; 2]; 4]>>>);

/// A record whose table hands out runs.
pub(super) trait InRuns: Record {
    /// Its table's column in [`FreeRuns`].
    const COLUMN: usize;
}

impl<T: InRuns> Table<T> {
    /// Consecutive slots, each filled with `item`, as are the spare ones after them.
    #[inline]
    pub(super) fn insert_run(&mut self, runs: &mut FreeRuns, len: usize, item: T) -> Span {
        let len = len as u32;
        let start = match len {
            0 => 0,
            1 => self.insert(item),
            _ => self.insert_several(runs, len, item),
        };
        Span { start, len }
    }

    #[inline]
    fn insert_several(&mut self, runs: &mut FreeRuns, len: u32, item: T) -> Slot {
        if let Some(row) = runs.0.as_mut().and_then(|lists| lists.get_mut(size_class(len)))
            && let Some(start) = present(row[T::COLUMN])
        {
            row[T::COLUMN] = *self[start].next_free();
            self.items[start as usize..][..capacity(len) as usize].fill(item);
            return start;
        }
        let start = self.items.len() as Slot;
        let spare = self.items.capacity() - self.items.len();
        if spare < capacity(len) as usize {
            self.reserve(capacity(len) as usize);
        }
        self.items.extend(std::iter::repeat_n(item, capacity(len) as usize));
        start
    }

    #[inline]
    pub(super) fn free_run(&mut self, runs: &mut FreeRuns, run: Span) {
        match run.len {
            0 => {}
            1 => self.free(run.start),
            len => {
                let lists = runs.0.get_or_insert_default();
                if lists.len() <= size_class(len) {
                    lists.resize(size_class(len) + 1, [NONE; 2]);
                }
                let next = mem::replace(&mut lists[size_class(len)][T::COLUMN], run.start);
                *self[run.start].next_free() = next;
            }
        }
    }
}

/// Consecutive slots.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub(super) start: Slot,
    pub(super) len: u32,
}

impl Span {
    /// The same slots with another length, if a run of that length takes just as many.
    #[inline]
    pub(super) fn resized(self, len: usize) -> Option<Self> {
        let len = len as u32;
        (capacity(len) == capacity(self.len)).then_some(Self { len, ..self })
    }

    #[inline]
    pub(super) fn slots(self) -> Range<Slot> {
        self.start..self.start + self.len
    }

    #[inline]
    #[track_caller]
    pub(super) fn at(self, index: usize, what: &str) -> Slot {
        if index >= self.len as usize {
            out_of_range(what, index, self.len);
        }
        self.start + index as Slot
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn out_of_range(what: &str, index: usize, len: u32) -> ! {
    panic!("there is no {what} #{index}: the op has {len}")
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
        let previous = mem::replace(after, item);
        *(if previous == NONE { &mut ends.first } else { &mut self[previous].link().next }) = item;
        *self[item].link() = Link { parent, previous, next };
    }

    #[inline]
    pub(super) fn detach(&mut self, item: Slot, ends: &mut Ends) {
        let Link { previous, next, .. } = mem::replace(self[item].link(), Link::DETACHED);
        *(if previous == NONE { &mut ends.first } else { &mut self[previous].link().next }) = next;
        *(if next == NONE { &mut ends.last } else { &mut self[next].link().previous }) = previous;
    }
}
