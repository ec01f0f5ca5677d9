//! The bits of a float, read as a number.

use std::cmp::Ordering;

use ir_core::dialects::arith::{FastMath, Rounding};
use ir_core::ir::{FloatKind, Type, TypeKind};
use num_bigint::BigUint;

use super::exact::Exact;
use super::real::{Encoding, Real, Size};
use crate::Datum;

/// A float type of any format.
///
/// ```
/// use ir_core::ir::FloatKind;
/// use ir_interpreter::FloatFormat;
///
/// let half = FloatFormat::new(FloatKind::F16);
/// assert_eq!(half.decode(&half.encode(0.1)), Some(0.0999755859375));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatFormat(FloatKind);

impl FloatFormat {
    const F64: Self = Self(FloatKind::F64);

    /// The format of this kind.
    pub const fn new(kind: FloatKind) -> Self {
        Self(kind)
    }

    /// The format of a float type.
    pub fn of(ty: Type) -> Option<Self> {
        if let TypeKind::Float(kind) = ty.kind() { Some(Self(*kind)) } else { None }
    }

    /// Which format it is.
    #[inline]
    pub fn kind(self) -> FloatKind {
        self.0
    }

    /// Whether `f64` has all its values, as it has for all but `f80` and `f128`.
    #[inline]
    pub fn is_narrow(self) -> bool {
        !matches!(self.0, FloatKind::F80 | FloatKind::F128)
    }

    /// The nearest `f64`; `None` for poison.
    #[inline]
    pub fn decode(self, value: &Datum) -> Option<f64> {
        match self.0 {
            FloatKind::F32 => Some(f32::from_bits(value.bits()? as u32).into()),
            FloatKind::F64 => Some(f64::from_bits(value.bits()?)),
            _ => self.convert(value, Self::F64, Rounding::ToNearestEven).bits().map(f64::from_bits),
        }
    }

    /// The nearest value of this format, and at a tie the even one.
    #[inline]
    pub fn encode(self, value: f64) -> Datum {
        match self.0 {
            FloatKind::F32 => (value as f32).into(),
            FloatKind::F64 => value.into(),
            _ => self.round(value, Rounding::ToNearestEven),
        }
    }

    /// The neighbour in this format that a rounding mode picks.
    pub fn round(self, value: f64, rounding: Rounding) -> Datum {
        Self::F64.convert(&value.into(), self, rounding)
    }

    /// A value of this format in another, rounded once.
    pub fn convert(self, value: &Datum, to: Self, rounding: Rounding) -> Datum {
        self.unpack(value).map_or(Datum::Poison, |real| to.pack(real, rounding))
    }

    /// Whether a value is a NaN.
    pub fn is_nan(self, value: &Datum) -> bool {
        self.unpack(value).is_some_and(|real| real.size == Size::Nan)
    }

    /// Whether a value is an infinity.
    pub fn is_infinite(self, value: &Datum) -> bool {
        self.unpack(value).is_some_and(|real| real.size == Size::Infinite)
    }

    /// Whether a value has its sign set, as `-0.0` has.
    pub fn is_negative(self, value: &Datum) -> bool {
        self.unpack(value).is_some_and(|real| real.is_negative)
    }

    /// Whether `nnan` or `ninf` rules out this operand or result, so that the op gives poison.
    pub fn is_excluded(self, value: &Datum, flags: FastMath) -> bool {
        (flags.contains(FastMath::NNAN) && self.is_nan(value))
            || (flags.contains(FastMath::NINF) && self.is_infinite(value))
    }

    /// The value with the other sign, if the format has it. A NaN keeps its payload.
    pub fn negate(self, value: &Datum) -> Datum {
        match (bits_of(value), self.unpack(value)) {
            (Some(bits), _) if self.0.is_ieee() => datum_of(bits ^ 1 << (self.0.width() - 1)),
            (_, Some(real)) => {
                self.pack(Real { is_negative: !real.is_negative, ..real }, Rounding::ToNearestEven)
            }
            _ => Datum::Poison,
        }
    }

    /// How two values compare; `None` if either is a NaN or poison.
    #[inline]
    pub fn compare(self, a: &Datum, b: &Datum) -> Option<Ordering> {
        if self.is_narrow() {
            return self.decode(a)?.partial_cmp(&self.decode(b)?);
        }
        let rank = |value| {
            let size = (bits_of(value)? & ((1 << (self.0.width() - 1)) - 1)) as i128;
            (!self.is_nan(value)).then(|| if self.is_negative(value) { -size } else { size })
        };
        Some(rank(a)?.cmp(&rank(b)?))
    }

    /// `a * b + c`, rounded once.
    pub fn fused_multiply_add(self, a: &Datum, b: &Datum, c: &Datum) -> Datum {
        let (Some(x), Some(y), Some(z)) = (self.decode(a), self.decode(b), self.decode(c)) else {
            return Datum::Poison;
        };
        match self.0 {
            FloatKind::F32 => (x as f32).mul_add(y as f32, z as f32).into(),
            FloatKind::F64 => x.mul_add(y, z).into(),
            _ => match (self.exact(a), self.exact(b), self.exact(c)) {
                (Some(a), Some(b), Some(c)) => self.nearest(&a.times(&b).plus(&c)),
                _ => self.encode(self.stand_in(a) * self.stand_in(b) + self.stand_in(c)),
            },
        }
    }

    /// An `f64` of the same sign and class, which is enough where some operand is not finite.
    pub(super) fn stand_in(self, value: &Datum) -> f64 {
        let size = match self.unpack(value).map_or(Size::Nan, |real| real.size) {
            Size::Finite(significand, _) => f64::from(significand != 0),
            Size::Infinite => f64::INFINITY,
            Size::Nan => f64::NAN,
        };
        if self.is_negative(value) { -size } else { size }
    }

    pub(super) fn exact(self, value: &Datum) -> Option<Exact> {
        Exact::new(self.unpack(value)?)
    }

    pub(super) fn nearest(self, exact: &Exact) -> Datum {
        self.pack(exact.real(), Rounding::ToNearestEven)
    }

    pub(super) fn unpack(self, value: &Datum) -> Option<Real> {
        Some(Encoding::of(self.0).unpack(bits_of(value)?))
    }

    pub(super) fn pack(self, real: Real, rounding: Rounding) -> Datum {
        datum_of(Encoding::of(self.0).pack(real, rounding))
    }
}

fn bits_of(value: &Datum) -> Option<u128> {
    match value {
        Datum::Bits(bits) => Some((*bits).into()),
        Datum::Wide(bits) => u128::try_from(&***bits).ok(),
        _ => None,
    }
}

fn datum_of(bits: u128) -> Datum {
    u64::try_from(bits).map_or_else(|_| BigUint::from(bits).into(), Datum::Bits)
}
