//! Numbers that need more than 64 bits.

use std::ops::Deref;

use num_bigint::BigUint;

use super::Datum;
use super::live::add_live_cells;

/// The bits of a [`Datum::Wide`]. They count against the memory limit while they live.
#[derive(Debug, PartialEq, Eq)]
pub struct WideBits(BigUint);

impl WideBits {
    /// The cells that the allocation takes apart from the digits.
    const OVERHEAD: i64 = 3;

    pub(super) fn new(bits: BigUint) -> Self {
        let wide = Self(bits);
        add_live_cells(wide.cells());
        wide
    }

    fn cells(&self) -> i64 {
        Self::OVERHEAD + self.0.bits().div_ceil(8 * size_of::<Datum>() as u64) as i64
    }
}

impl Deref for WideBits {
    type Target = BigUint;

    fn deref(&self) -> &BigUint {
        &self.0
    }
}

impl Drop for WideBits {
    fn drop(&mut self) {
        add_live_cells(-self.cells());
    }
}
