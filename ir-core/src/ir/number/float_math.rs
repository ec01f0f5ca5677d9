//! Arithmetic on floats, rounded to the nearest value and on a tie to the even one.
//!
//! Formats narrower than `f64` compute in `f64` and round again, which gives the same result
//! because `f64` has more than twice their precision. No result depends on the host's NaNs.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};

use super::int_math::fitting;
use super::{Float, FloatKind, Int, Magnitude, Sign};

const NAN: Magnitude = Magnitude::Nan { payload: 0 };

macro_rules! arithmetic {
    ($($(#[$doc:meta])* $name:ident $operator:tt;)*) => {$(
        $(#[$doc])*
        pub fn $name(self, other: Self) -> Option<Self> {
            let a = self.bits();
            let b = other.bits();
            let wide = match self.kind() {
                // Weights are mostly of this format, which needs no decoding.
                FloatKind::F32
                    if let value = f32::from_bits(a as u32) $operator f32::from_bits(b as u32)
                        && !value.is_nan() =>
                {
                    return Some(Self::from_bits(FloatKind::F32, value.to_bits().into()));
                }
                FloatKind::F80 => {
                    let [a, b] = [a, b].map(X87DoubleExtended::from_bits);
                    Self::from_bits(FloatKind::F80, (a $operator b).value.to_bits())
                }
                FloatKind::F128 => {
                    let [a, b] = [a, b].map(Quad::from_bits);
                    Self::from_bits(FloatKind::F128, (a $operator b).value.to_bits())
                }
                _ => Self::from_f64(FloatKind::F64, self.to_f64() $operator other.to_f64()),
            };
            self.result(other, wide)
        }
    )*};
}

/// Arithmetic. Both operands must have the same format. An operation gives `None` where that has
/// nothing to stand for the result, such as an infinity in `f8E4M3FN`.
///
/// ```
/// use ir_core::ir::{Float, FloatKind};
///
/// let [one, three] = [1.0, 3.0].map(|value| Float::from_f64(FloatKind::BF16, value));
/// assert_eq!(one.checked_div(three).unwrap().to_f64(), 0.333984375);
/// ```
impl Float {
    arithmetic! {
        /// The sum.
        checked_add +;
        /// The difference.
        checked_sub -;
        /// The product.
        checked_mul *;
        /// The quotient.
        checked_div /;
        /// The remainder with the sign of the dividend.
        checked_rem %;
    }

    /// The value with its sign flipped.
    pub fn checked_neg(self) -> Option<Self> {
        let (negative, magnitude) = self.decode();
        if self.kind().is_ieee() {
            return Some(Self::from_bits(
                self.kind(),
                self.bits() ^ 1 << (self.kind().width() - 1),
            ));
        }
        Self::represent(self.kind(), !negative, magnitude)
    }

    /// The nearest value of another format.
    pub fn checked_convert(self, kind: FloatKind) -> Option<Self> {
        let (negative, magnitude) = self.decode();
        Self::represent(kind, negative, magnitude)
    }

    /// The value nearest to an integer of up to 128 significant bits.
    pub fn from_int(kind: FloatKind, value: &Int, sign: Sign) -> Option<Self> {
        let value = value.to_big(sign);
        let magnitude =
            Magnitude::Finite { significand: value.magnitude().to_u128()?, exponent: 0 };
        Self::represent(kind, value.is_negative(), magnitude)
    }

    /// The value rounded towards zero, if that fits in an integer of this width.
    pub fn to_int(self, width: u32, sign: Sign) -> Option<Int> {
        let (negative, Magnitude::Finite { significand, exponent }) = self.decode() else {
            return None;
        };
        let whole = BigInt::from(significand) << exponent.max(0) >> (-exponent).max(0);
        fitting(Int::wrap(width, if negative { -whole } else { whole }, sign))
    }

    /// The order of the two values, in which the zeros are equal and a NaN has no place.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        let [a, b] = [self, other].map(|x| Quad::from_bits(x.convert(FloatKind::F128).bits()));
        a.partial_cmp(&b)
    }

    /// Whether it is a NaN.
    pub fn is_nan(self) -> bool {
        matches!(self.decode().1, Magnitude::Nan { .. })
    }

    /// Whether it is neither infinite nor a NaN.
    pub fn is_finite(self) -> bool {
        matches!(self.decode().1, Magnitude::Finite { .. })
    }

    /// Whether it is a zero of either sign.
    pub fn is_zero(self) -> bool {
        matches!(self.decode().1, Magnitude::Finite { significand: 0, .. })
    }

    /// Whether its sign is set.
    pub fn is_negative(self) -> bool {
        self.decode().0
    }

    /// Rounds what an operation on the two gave. A NaN is the first operand's that is one.
    fn result(self, other: Self, wide: Self) -> Option<Self> {
        debug_assert_eq!(self.kind(), other.kind(), "the operands must have one format");
        match [self, other].into_iter().find(|operand| operand.is_nan()) {
            None if wide.is_nan() => Self::represent(self.kind(), false, NAN),
            nan => nan.unwrap_or(wide).checked_convert(self.kind()),
        }
    }

    fn represent(kind: FloatKind, negative: bool, magnitude: Magnitude) -> Option<Self> {
        let value = Self::encode(kind, negative, magnitude);
        let is_faithful = match magnitude {
            Magnitude::Nan { .. } => value.is_nan(),
            Magnitude::Infinite => kind.is_ieee(),
            Magnitude::Finite { significand: 0, .. } => value.is_zero(),
            Magnitude::Finite { .. } => {
                !value.is_nan() && (value.is_negative() == negative || value.is_zero())
            }
        };
        is_faithful.then_some(value)
    }
}
