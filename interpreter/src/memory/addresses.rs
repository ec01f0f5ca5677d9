//! Made-up addresses, and the way back from one to its buffer.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{MemRef, Memory, byte_size};

/// Not a round number, so that other integers are unlikely to look like addresses.
const FIRST_ADDRESS: u64 = 0x5A5A_0000_0000;
/// Each buffer has a range of two to this power.
const RANGE_BITS: u32 = 36;

/// The buffers whose address a program has asked for.
#[derive(Debug, Default)]
pub(super) struct Addressed {
    by_slot: FxHashMap<u32, MemRef>,
    trace: u64,
}

impl MemRef {
    /// A made-up address of position 0, which is aligned, and differs between buffers.
    pub fn address(&self) -> u64 {
        self.address_at(0)
    }

    /// The same for any position.
    pub(crate) fn address_at(&self, position: i64) -> u64 {
        let bytes = self.cell_at(position).wrapping_mul(byte_size(self.cell).unwrap_or(8) as i64);
        (FIRST_ADDRESS + (u64::from(self.buffer.slot) << RANGE_BITS)).wrapping_add_signed(bytes)
    }
}

impl Memory {
    /// The [address](MemRef::address) of a memref, for an op that gives it to the program. The check
    /// of meaning then follows it to the buffer.
    pub fn take_address(&mut self, memref: &MemRef) -> u64 {
        let whole = self.whole(memref);
        let Addressed { by_slot, trace } = &mut self.addressed;
        let slot = memref.buffer.slot;
        if by_slot.insert(slot, whole).is_none_or(|earlier| earlier.buffer != memref.buffer) {
            *trace = FxBuildHasher.hash_one((*trace, memref.address()));
        }
        memref.address()
    }

    /// All of the buffer that a number points into, if the program has taken its address.
    pub(crate) fn pointee(&self, address: u64) -> Option<&MemRef> {
        let slot = address.checked_sub(FIRST_ADDRESS)? >> RANGE_BITS;
        self.addressed.by_slot.get(&u32::try_from(slot).ok()?)
    }

    /// A hash of the addresses that the program has taken, in order; `None` if it has taken none.
    pub(crate) fn address_trace(&self) -> Option<u64> {
        (!self.addressed.by_slot.is_empty()).then_some(self.addressed.trace)
    }
}
