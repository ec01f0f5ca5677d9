//! Fixed-width integers in two's complement.

/// An integer of a fixed width, which each operation reads as signed or unsigned.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    width: u32,
    bits: i64,
}

impl Int {
    /// `value`, wrapped or sign-extended to `width` bits.
    pub fn from_i64(width: u32, value: i64) -> Self {
        let spare = 64 - width.clamp(1, 64);
        Self { width, bits: value << spare >> spare }
    }

    /// The number of bits.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The value read as signed, if that fits.
    pub fn to_i64(&self) -> Option<i64> {
        Some(self.bits)
    }

    /// Whether no bit is set.
    pub fn is_zero(&self) -> bool {
        self.bits == 0
    }
}
