//! Arithmetic on finite floats with no rounding, for formats that the host does not have.

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::Zero;

use super::real::{Real, Size};

/// `significand * 2^exponent`, with a sign that a zero has too.
pub(super) struct Exact {
    is_negative: bool,
    significand: BigUint,
    exponent: i32,
}

impl Exact {
    pub(super) fn new(Real { is_negative, size }: Real) -> Option<Self> {
        let Size::Finite(significand, exponent) = size else { return None };
        Some(Self { is_negative, significand: significand.into(), exponent })
    }

    pub(super) fn real(&self) -> Real {
        Real::from_big(self.is_negative, &self.significand, self.exponent)
    }

    /// How many times `2^exponent` fits in it, rounded toward zero.
    pub(super) fn scaled_to(&self, exponent: i32) -> BigInt {
        let size = match self.exponent - exponent {
            shift @ 0.. => &self.significand << shift,
            shift => &self.significand >> -shift,
        };
        BigInt::from_biguint(if self.is_negative { Sign::Minus } else { Sign::Plus }, size)
    }

    pub(super) fn negated(self) -> Self {
        Self { is_negative: !self.is_negative, ..self }
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        let exponent = self.exponent.min(other.exponent);
        let (sign, significand) =
            (self.scaled_to(exponent) + other.scaled_to(exponent)).into_parts();
        let is_negative = sign == Sign::Minus || (self.is_negative && other.is_negative);
        Self { is_negative, significand, exponent }
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        Self {
            is_negative: self.is_negative != other.is_negative,
            significand: &self.significand * &other.significand,
            exponent: self.exponent + other.exponent,
        }
    }

    /// The quotient to more bits than any format has, the last of which says if more follow.
    pub(super) fn over(&self, other: &Self) -> Option<Self> {
        const EXTRA_BITS: i32 = 256;
        if other.significand.is_zero() {
            return None;
        }
        let dividend = &self.significand << EXTRA_BITS;
        let is_inexact = !(&dividend % &other.significand).is_zero();
        Some(Self {
            is_negative: self.is_negative != other.is_negative,
            significand: (dividend / &other.significand) | BigUint::from(is_inexact),
            exponent: self.exponent - other.exponent - EXTRA_BITS,
        })
    }

    /// The remainder, with the sign of the dividend.
    pub(super) fn modulo(&self, other: &Self) -> Option<Self> {
        if other.significand.is_zero() {
            return None;
        }
        let exponent = self.exponent.min(other.exponent);
        let significand = (self.scaled_to(exponent) % other.scaled_to(exponent)).into_parts().1;
        Some(Self { is_negative: self.is_negative, significand, exponent })
    }
}
