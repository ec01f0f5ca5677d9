//! Tables indexed by handles.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::Handle;
use super::handle::sealed::Tag;

/// Facts about handles, kept outside the IR. Every handle starts with the default.
///
/// It is a map that is as fast as an array. An entry lasts until it is removed, even if its op is
/// erased, and a new op never sees the entry of an old one. So [`clear`](Self::clear) a table that
/// goes from unit to unit.
///
/// ```
/// # use ir_core::ir::{IsolatedOp, Op, SideTable};
/// # let module = ir_core::text::parse("module {}")?;
/// let mut visits = SideTable::<Op, u32>::new();
/// visits[module.root()] += 1;
/// assert_eq!(visits[module.root()], 1);
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct SideTable<H, T> {
    /// For each slot, the entry of the handle that was written last.
    entries: Vec<(Tag, T)>,
    /// The entries of the other handles that have had those slots.
    displaced: FxHashMap<H, T>,
    default: T,
}

impl<H: Handle, T: Clone + Default> SideTable<H, T> {
    /// A table in which every entry is the default.
    pub fn new() -> Self {
        Self { entries: Vec::new(), displaced: FxHashMap::default(), default: T::default() }
    }

    /// Makes room for the handles whose index is less than this, so that the table need not move
    /// as it grows.
    pub fn reserve(&mut self, handles: usize) {
        self.entries.reserve((handles + spare_after(handles)).saturating_sub(self.entries.len()));
    }

    /// Sets every entry back to the default, and keeps the memory for the next unit.
    #[inline]
    pub fn clear(&mut self) {
        self.entries.clear();
        if !self.displaced.is_empty() {
            self.displaced = FxHashMap::default();
        }
    }

    /// Gives an entry, and sets it back to the default.
    #[inline]
    pub fn remove(&mut self, handle: H) -> T {
        match self.entries.get_mut(handle.index()) {
            Some((tag, entry)) if *tag == handle.tag() => {
                *tag = Tag::VACANT;
                std::mem::take(entry)
            }
            _ => self.displaced.remove(&handle).unwrap_or_default(),
        }
    }

    #[cold]
    fn grow_to(&mut self, index: usize) {
        self.entries.resize(index + 1 + spare_after(index), (Tag::VACANT, T::default()));
    }

    /// Gives a slot to a handle, when either may have had an entry before.
    #[cold]
    fn displace(&mut self, handle: H) {
        let entry = self.displaced.remove(&handle).unwrap_or_default();
        let (tag, old) =
            std::mem::replace(&mut self.entries[handle.index()], (handle.tag(), entry));
        if tag != Tag::VACANT {
            self.displaced.insert(H::from_parts(handle.slot(), tag), old);
        }
    }
}

/// Each spare entry is written again after a `clear`, so tables get few.
fn spare_after(index: usize) -> usize {
    index.min(32).max(index / 4).min(1024)
}

impl<H: Handle, T> SideTable<H, T> {
    #[cold]
    fn find_displaced(&self, handle: H) -> &T {
        self.displaced.get(&handle).unwrap_or(&self.default)
    }
}

impl<H: Handle, T: Clone + Default> Default for SideTable<H, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<H: Handle, T> Index<H> for SideTable<H, T> {
    type Output = T;

    #[inline]
    fn index(&self, handle: H) -> &T {
        match self.entries.get(handle.index()) {
            Some((tag, entry)) if *tag == handle.tag() => entry,
            _ if self.displaced.is_empty() => &self.default,
            _ => self.find_displaced(handle),
        }
    }
}

impl<H: Handle, T: Clone + Default> IndexMut<H> for SideTable<H, T> {
    #[inline]
    fn index_mut(&mut self, handle: H) -> &mut T {
        let index = handle.index();
        if index >= self.entries.len() {
            self.grow_to(index);
        }
        let tag = &mut self.entries[index].0;
        if *tag == Tag::VACANT && self.displaced.is_empty() {
            *tag = handle.tag();
        } else if *tag != handle.tag() {
            self.displace(handle);
        }
        &mut self.entries[index].1
    }
}
