//! Locations as a storage keeps them, in four bytes.
//!
//! Nearly all ops of a unit are in one file, so a line and a column say all. Other locations are
//! *spilled* into a table, each with one owner, who releases it.

use super::IsolatedOp;
use super::table::{Record, Slot, Table};
use crate::ir::Location;

/// A line and a column in the storage's file, or else [`SPILLED`] and a slot of its table.
#[derive(Clone, Copy)]
pub(super) struct PackedLocation(u32);

const SPILLED: u32 = 1 << 31;
const COLUMN_BITS: u32 = 8;
const COLUMNS: u32 = 1 << COLUMN_BITS;
const LINES: u32 = SPILLED >> COLUMN_BITS;

impl PackedLocation {
    pub(super) const UNKNOWN: Self = Self(u32::MAX);

    #[inline]
    fn spilled_slot(self) -> Option<Slot> {
        (SPILLED..Self::UNKNOWN.0).contains(&self.0).then_some(self.0 & !SPILLED)
    }
}

impl Record for Location {
    fn next_free(&mut self) -> &mut Slot {
        &mut self.line
    }
}

impl IsolatedOp {
    #[inline]
    pub(super) fn pack_location(&mut self, location: Location) -> PackedLocation {
        let Location { base, line, column } = location;
        if base.is_none() {
            return PackedLocation::UNKNOWN;
        }
        if self.file.is_none() && location.interned().is_none() {
            self.file = base;
        }
        if base == self.file && line < LINES && column < COLUMNS {
            return PackedLocation(line << COLUMN_BITS | column);
        }
        self.spill(location)
    }

    #[inline(never)]
    fn spill(&mut self, location: Location) -> PackedLocation {
        PackedLocation(SPILLED | self.spilled_mut().insert(location))
    }

    fn spilled_mut(&mut self) -> &mut Table<Location> {
        &mut self.rare_mut().spilled
    }

    #[inline]
    pub(super) fn unpack_location(&self, packed: PackedLocation) -> Location {
        let PackedLocation(bits) = packed;
        if bits < SPILLED {
            return Location { base: self.file, line: bits / COLUMNS, column: bits % COLUMNS };
        }
        let place = packed.spilled_slot().zip(self.rare.as_ref());
        place.map_or(Location::UNKNOWN, |(slot, rare)| rare.spilled[slot])
    }

    #[inline]
    pub(super) fn release_location(&mut self, packed: PackedLocation) {
        if let Some(slot) = packed.spilled_slot() {
            self.spilled_mut().free(slot);
        }
    }

    /// Releases `old`, and packs what takes its place.
    pub(super) fn repack_location(&mut self, old: PackedLocation, new: Location) -> PackedLocation {
        self.release_location(old);
        self.pack_location(new)
    }
}
