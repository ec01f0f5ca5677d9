//! The bits of an integer, read as a number.

use ir_core::ir::Type;
use num_bigint::BigInt;
use num_traits::Signed;

use crate::Datum;

/// An integer type. The methods on `u64` are for widths up to 64, and those on [`Datum`] for any.
///
/// ```
/// use ir_interpreter::IntFormat;
///
/// let byte = IntFormat::new(8);
/// assert_eq!(byte.wrap(-1), 255);
/// assert_eq!(byte.signed(255), -1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntFormat {
    width: u32,
    mask: u64,
}

impl IntFormat {
    /// The format of this many bits.
    pub fn new(width: u32) -> Self {
        Self { width, mask: u64::MAX.unbounded_shr(64_u32.saturating_sub(width)) }
    }

    /// The format of an integer type, or of `index` as 64 bits.
    pub fn of(ty: Type) -> Option<Self> {
        ty.width().filter(|_| !ty.is_float()).map(Self::new)
    }

    /// The number of bits.
    #[inline]
    pub fn width(self) -> u32 {
        self.width
    }

    /// Whether every value is a [`Datum::Bits`].
    #[inline]
    pub fn is_narrow(self) -> bool {
        self.width <= 64
    }

    /// The low bits of a number.
    #[inline]
    pub fn wrap(self, exact: i128) -> u64 {
        exact as u64 & self.mask
    }

    /// Bits read as signed.
    #[inline]
    pub fn signed(self, bits: u64) -> i64 {
        let sign = self.mask ^ self.mask >> 1;
        (bits ^ sign).wrapping_sub(sign) as i64
    }

    /// Bits read as signed or as unsigned.
    #[inline]
    pub fn read(self, bits: u64, is_signed: bool) -> i128 {
        if is_signed { self.signed(bits).into() } else { bits.into() }
    }

    /// Whether the format has this number.
    #[inline]
    pub fn holds(self, exact: i128, is_signed: bool) -> bool {
        self.read(self.wrap(exact), is_signed) == exact
    }

    /// A value read as signed or as unsigned; `None` for poison.
    pub fn read_big(self, value: &Datum, is_signed: bool) -> Option<BigInt> {
        let bits = BigInt::from(value.wide_bits()?);
        let is_negative = is_signed && self.width > 0 && bits.bit(u64::from(self.width - 1));
        Some(if is_negative { bits - (BigInt::from(1) << self.width) } else { bits })
    }

    /// The low bits of a number.
    pub fn wrap_big(self, mut exact: BigInt) -> Datum {
        if exact.is_negative() || exact.bits() > self.width.into() {
            exact &= (BigInt::from(1) << self.width) - 1;
        }
        exact.into_parts().1.into()
    }

    /// Whether the format has this number.
    pub fn holds_big(self, exact: &BigInt, is_signed: bool) -> bool {
        self.read_big(&self.wrap_big(exact.clone()), is_signed).as_ref() == Some(exact)
    }

    /// A number as a value of this format, wrapped or extended with its sign.
    #[inline]
    pub fn datum(self, value: i128) -> Datum {
        if self.is_narrow() { Datum::Bits(self.wrap(value)) } else { self.wrap_big(value.into()) }
    }

    /// The fuel for one operation on wide numbers, which may take quadratic time.
    pub(crate) fn cost(self) -> u64 {
        let words = u64::from(self.width.div_ceil(64));
        8 + words + words * words / 64
    }
}
