//! The list of the isolated ops in a storage, and what is known of all of them together.

use std::ops::Deref;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::IsolatedOp;
use super::contents::Contents;
use super::table::Slot;
use crate::stack::with_room;

/// The storage of a nested isolated op, and that op's slot in its parent.
#[derive(Clone)]
pub(super) struct Nested {
    pub(super) op: Slot,
    pub(super) unit: Box<IsolatedOp>,
}

/// In no particular order. Most storages have none, and many modules just one.
#[derive(Default)]
pub(super) struct Units(Option<Box<Filled>>);

#[derive(Default)]
struct Filled {
    list: SmallVec<[Nested; 1]>,
    /// Kept until a unit is lent out mutably, since working it out visits them all.
    totals: OnceLock<Totals>,
}

/// Of the units at any depth.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub(super) revision: u64,
    /// Their ops, less the outermost ones.
    pub(super) size: usize,
    pub(super) has_requests: bool,
    pub(super) contents: Contents,
}

impl Units {
    #[inline]
    pub(super) fn totals(&self) -> Totals {
        self.0.as_ref().map_or_else(Totals::default, |units| {
            *units.totals.get_or_init(|| with_room(|| add_up(&units.list)))
        })
    }

    #[inline]
    pub(super) fn lend(&mut self) -> &mut [Nested] {
        self.0.as_mut().map_or(&mut [], |units| units.list_mut())
    }

    pub(super) fn push(&mut self, nested: Nested) {
        self.0.get_or_insert_default().list_mut().push(nested);
    }

    pub(super) fn swap_remove(&mut self, place: usize) -> Option<Nested> {
        self.0.as_mut().map(|units| units.list_mut().swap_remove(place))
    }
}

impl Filled {
    #[inline]
    fn list_mut(&mut self) -> &mut SmallVec<[Nested; 1]> {
        self.totals.take();
        &mut self.list
    }
}

fn add_up(list: &[Nested]) -> Totals {
    let mut totals = Totals::default();
    for Nested { unit, .. } in list {
        // The ids make a swap of two nested ops count as a change.
        let part = unit.revision() ^ unit.id.rotate_left(32);
        totals.revision =
            (totals.revision.rotate_left(23) ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        totals.size += unit.size() - 1;
        totals.has_requests |= unit.has_requests();
        totals.contents = totals.contents.union(unit.contents());
    }
    totals
}

impl Deref for Units {
    type Target = [Nested];

    #[inline]
    fn deref(&self) -> &[Nested] {
        self.0.as_ref().map_or(&[], |units| &units.list)
    }
}

/// The copies have ids of their own, and so other totals.
impl Clone for Units {
    fn clone(&self) -> Self {
        let copy = |units: &Filled| Filled { list: units.list.clone(), totals: OnceLock::new() };
        Self(self.0.as_deref().map(|units| with_room(|| Box::new(copy(units)))))
    }
}

impl Drop for Units {
    fn drop(&mut self) {
        if self.0.is_some() {
            with_room(|| self.0 = None);
        }
    }
}
