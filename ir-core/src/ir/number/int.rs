//! Fixed-width integers in two's complement.

use std::fmt;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

/// An integer of a fixed width, which each operation reads as signed or unsigned.
///
/// It costs what its signed value needs, not what its width allows: `-3` is one word at any width.
///
/// ```
/// use ir_core::ir::Int;
///
/// let byte = Int::from_i64(8, 255);
/// assert_eq!((byte.to_i64(), byte.to_u64()), (Some(-1), Some(255)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    width: u32,
    value: Value,
}

/// The value read as signed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Value {
    Small(i64),
    /// Never fits in `Small`, so that equal values have one form.
    Big(Box<BigInt>),
}

impl Int {
    /// The most bits that an integer type can have.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// `value`, wrapped or sign-extended to `width` bits.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Self {
        let value = match width {
            0 => 0,
            1..64 => value << (64 - width) >> (64 - width),
            _ => value,
        };
        Self { width, value: Value::Small(value) }
    }

    /// `value`, wrapped or zero-extended to `width` bits.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        if width <= 64 || i64::try_from(value).is_ok() {
            Self::from_i64(width, value as i64)
        } else {
            Self::from_big(width, value.into())
        }
    }

    /// `value`, wrapped to `width` bits.
    pub(crate) fn from_big(width: u32, mut value: BigInt) -> Self {
        if value.bits() >= u64::from(width) {
            let modulus = BigInt::from(1) << width;
            value &= &modulus - 1;
            if width > 0 && value.bit(u64::from(width - 1)) {
                value -= modulus;
            }
        }
        let value = value.to_i64().map_or_else(|| Value::Big(Box::new(value)), Value::Small);
        Self { width, value }
    }

    /// The low `width` bits of little-endian bytes.
    pub(crate) fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if bytes.len() > 8 {
            return Self::from_big(width, BigInt::from_signed_bytes_le(bytes));
        }
        Self::from_u64(width, bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)))
    }

    /// Appends as many little-endian bytes as hold the width, with the spare bits clear.
    pub(crate) fn append_le_bytes(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.width.div_ceil(8) as usize;
        match &self.value {
            Value::Small(value) => out.extend(value.to_le_bytes()),
            Value::Big(value) => out.extend(value.to_signed_bytes_le()),
        }
        out.resize(end, if self.is_negative() { 0xFF } else { 0 });
        if !self.width.is_multiple_of(8) {
            out[end - 1] &= (1 << (self.width % 8)) - 1;
        }
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The value read as signed, if that fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        if let Value::Small(value) = self.value { Some(value) } else { None }
    }

    /// The value read as unsigned, if that fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.value {
            Value::Small(value @ 0..) => Some(*value as u64),
            Value::Small(value) if self.width <= 64 => {
                Some(*value as u64 & u64::MAX >> (64 - self.width))
            }
            Value::Small(_) => None,
            Value::Big(value) => value.to_u64(),
        }
    }

    /// The value read as signed.
    pub(crate) fn to_signed_big(&self) -> BigInt {
        match &self.value {
            Value::Small(value) => BigInt::from(*value),
            Value::Big(value) => (**value).clone(),
        }
    }

    /// The value read as unsigned.
    pub(crate) fn to_unsigned_big(&self) -> BigInt {
        let value = self.to_signed_big();
        if self.is_negative() { value + (BigInt::from(1) << self.width) } else { value }
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.value, Value::Small(0))
    }

    /// Whether the top bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.value {
            Value::Small(value) => *value < 0,
            Value::Big(value) => value.is_negative(),
        }
    }
}

/// The value read as signed, in decimal.
impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Small(value) => value.fmt(f),
            Value::Big(value) => value.fmt(f),
        }
    }
}
