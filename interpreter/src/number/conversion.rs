//! Conversions between numbers.

use ir_core::dialects::arith::Rounding;
use ir_core::ir::FloatKind;
use num_traits::Signed;

use super::real::Real;
use super::{FloatFormat, IntFormat, Number};
use crate::Datum;

/// What the arith casts do to a scalar: `extsi`, `trunci`, `sitofp`, `fptoui`, `truncf` and the rest.
#[derive(Clone, Copy, Debug)]
pub struct Conversion {
    from: Number,
    to: Number,
    is_signed: bool,
}

impl Conversion {
    /// The conversion that keeps a number's value where it can, with integers signed or unsigned.
    pub fn new(from: Number, to: Number, is_signed: bool) -> Self {
        Self { from, to, is_signed }
    }

    /// An integer wraps, a float rounds to the nearest, and a float that no integer fits is poison.
    #[inline]
    pub fn apply(&self, value: &Datum) -> Datum {
        let converted = match (self.from, self.to) {
            (Number::Int(from), Number::Int(to)) => match value {
                &Datum::Bits(bits) if from.is_narrow() => {
                    Some(to.datum(from.read(bits, self.is_signed)))
                }
                _ => from.read_big(value, self.is_signed).map(|exact| to.wrap_big(exact)),
            },
            (Number::Int(from), Number::Float(to)) => self.int_to_float(from, to, value),
            (Number::Float(from), Number::Int(to)) => self.float_to_int(from, to, value),
            (Number::Float(from), Number::Float(to)) if from.is_narrow() => {
                from.decode(value).map(|exact| to.encode(exact))
            }
            (Number::Float(from), Number::Float(to)) => {
                Some(from.convert(value, to, Rounding::ToNearestEven))
            }
        };
        converted.unwrap_or(Datum::Poison)
    }

    fn int_to_float(&self, from: IntFormat, to: FloatFormat, value: &Datum) -> Option<Datum> {
        if from.is_narrow() {
            let exact = from.read(value.bits()?, self.is_signed);
            if exact.unsigned_abs() <= 1 << FloatKind::F64.precision() {
                return Some(to.encode(exact as i64 as f64));
            }
        }
        let exact = from.read_big(value, self.is_signed)?;
        let real = Real::from_big(exact.is_negative(), exact.magnitude(), 0);
        Some(to.pack(real, Rounding::ToNearestEven))
    }

    fn float_to_int(&self, from: FloatFormat, to: IntFormat, value: &Datum) -> Option<Datum> {
        if from.is_narrow() && to.is_narrow() {
            let exact = from.decode(value).filter(|number| !number.is_nan())? as i128;
            return to.holds(exact, self.is_signed).then(|| to.datum(exact));
        }
        let exact = from.exact(value)?.scaled_to(0);
        to.holds_big(&exact, self.is_signed).then(|| to.wrap_big(exact))
    }
}
