//! A float apart from its format, and the encodings of all formats.

use ir_core::dialects::arith::Rounding;
use ir_core::ir::FloatKind;
use num_bigint::BigUint;

/// A number with a sign, which even a zero and a NaN have.
#[derive(Clone, Copy)]
pub(super) struct Real {
    pub(super) is_negative: bool,
    pub(super) size: Size,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Size {
    /// A significand, and the power of two that multiplies it.
    Finite(u128, i32),
    Infinite,
    Nan,
}

impl Real {
    /// `significand * 2^exponent`. Bits that no format has room for are merged into the lowest one,
    /// which is all that rounding needs of them.
    pub(super) fn from_big(is_negative: bool, significand: &BigUint, exponent: i32) -> Self {
        let excess = significand.bits().saturating_sub(120);
        let is_inexact = significand.trailing_zeros().is_some_and(|zeros| zeros < excess);
        let kept = u128::try_from(significand >> excess).expect("120 bits are left");
        let size = Size::Finite(kept | u128::from(is_inexact), exponent + excess as i32);
        Self { is_negative, size }
    }
}

/// Which encodings are not finite numbers.
#[derive(Clone, Copy, PartialEq)]
enum Reserved {
    TopExponent,
    AllOnes,
    NegativeZero,
    Nothing,
}

/// The fields of a format. A *code* is the exponent and the fraction, with an implied leading bit.
pub(super) struct Encoding {
    kind: FloatKind,
    exponent_bits: u32,
    fraction_bits: u32,
    bias: i32,
    reserved: Reserved,
}

impl Encoding {
    pub(super) fn of(kind: FloatKind) -> Self {
        use FloatKind as Kind;
        let exponent_bits = match kind {
            Kind::F80 => 15,
            Kind::F8E8M0FNU => 8,
            _ => kind.width() - kind.precision(),
        };
        let usual_bias = (1 << (exponent_bits - 1)) - 1;
        let (bias, reserved) = match kind {
            Kind::F8E5M2FNUZ | Kind::F8E4M3FNUZ => (usual_bias + 1, Reserved::NegativeZero),
            Kind::F8E4M3B11FNUZ => (11, Reserved::NegativeZero),
            Kind::F8E4M3FN | Kind::F8E8M0FNU => (usual_bias, Reserved::AllOnes),
            _ if kind.is_ieee() => (usual_bias, Reserved::TopExponent),
            _ => (usual_bias, Reserved::Nothing),
        };
        Self { kind, exponent_bits, fraction_bits: kind.precision() - 1, bias, reserved }
    }

    /// Whether it has only powers of two: no sign, no zero and no subnormal numbers.
    fn is_scale(&self) -> bool {
        self.kind == FloatKind::F8E8M0FNU
    }

    /// The lowest code that is too large.
    fn end(&self) -> u128 {
        let codes = 1 << (self.exponent_bits + self.fraction_bits);
        match self.reserved {
            Reserved::TopExponent => codes - (1 << self.fraction_bits),
            Reserved::AllOnes => codes - 1,
            Reserved::NegativeZero | Reserved::Nothing => codes,
        }
    }

    pub(super) fn unpack(&self, bits: u128) -> Real {
        let sign = if self.is_scale() { 0 } else { 1 << (self.kind.width() - 1) };
        let is_negative = bits & sign != 0;
        let unit = 1 << self.fraction_bits;
        let fraction = bits & (unit - 1);
        let stores_unit = self.kind == FloatKind::F80;
        let field = (bits & !sign) >> (self.fraction_bits + u32::from(stores_unit));
        let code = field << self.fraction_bits | fraction;
        let has_unit = if stores_unit { bits & unit != 0 } else { field > 0 || self.is_scale() };
        let size = match self.reserved {
            _ if field > 0 && !has_unit => Size::Nan,
            Reserved::TopExponent if code == self.end() => Size::Infinite,
            Reserved::NegativeZero if is_negative && code == 0 => Size::Nan,
            _ if code >= self.end() => Size::Nan,
            _ => {
                let field = (field as i32).max(i32::from(!self.is_scale()));
                let significand = if has_unit { fraction + unit } else { fraction };
                Size::Finite(significand, field - self.bias - self.fraction_bits as i32)
            }
        };
        Real { is_negative, size }
    }

    /// Too large a number becomes infinity, or else NaN, or else the largest that there is.
    pub(super) fn pack(&self, Real { is_negative, size }: Real, rounding: Rounding) -> u128 {
        let is_inward = match rounding {
            Rounding::TowardZero => true,
            Rounding::Upward => is_negative,
            Rounding::Downward => !is_negative,
            _ => false,
        };
        let code = match size {
            Size::Finite(significand, exponent) => {
                let code = self.round(significand, exponent, rounding, is_inward);
                code.min(self.end() - u128::from(is_inward))
            }
            Size::Nan if self.reserved == Reserved::Nothing => return 0,
            Size::Nan if self.reserved == Reserved::TopExponent => {
                self.end() | 1 << (self.fraction_bits - 1)
            }
            Size::Infinite | Size::Nan => self.end(),
        };
        let sign = u128::from(is_negative && !self.is_scale()) << (self.kind.width() - 1);
        match self.reserved {
            // The end of the codes is the bit of the sign, and so the NaN.
            Reserved::NegativeZero if code == 0 => 0,
            Reserved::Nothing => sign | code.min(self.end() - 1),
            _ if self.kind == FloatKind::F80 => {
                let field = code >> 63;
                sign | field << 64 | u128::from(field > 0) << 63 | code & ((1 << 63) - 1)
            }
            _ => sign | code,
        }
    }

    /// The code of a neighbour, as if the exponent had no upper limit.
    fn round(&self, significand: u128, exponent: i32, rounding: Rounding, is_inward: bool) -> u128 {
        let Some(top_bit) = significand.checked_ilog2() else { return 0 };
        let lowest = i32::from(!self.is_scale()) - self.bias;
        let binade = (exponent + top_bit as i32).max(lowest);
        let excess = binade - self.fraction_bits as i32 - exponent;
        let steps = if excess <= 0 {
            significand << -excess
        } else {
            // A significand has at most 120 bits, so a longer shift changes nothing.
            let excess = excess.min(126);
            let kept = significand >> excess;
            let rest = significand - (kept << excess);
            let half = 1 << (excess - 1);
            let goes_out = match rounding {
                Rounding::ToNearestEven => rest > half || (rest == half && kept % 2 == 1),
                Rounding::ToNearestAway => rest >= half,
                _ => rest > 0 && !is_inward,
            };
            kept + u128::from(goes_out)
        };
        let binades = (binade - lowest).min(1 << self.exponent_bits) as u128;
        ((binades << self.fraction_bits) + steps).saturating_sub(self.is_scale().into())
    }
}
