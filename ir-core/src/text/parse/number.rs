//! Integer and float literals.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};

use super::{ParseResult, Parser};
use crate::ir::{AttributeKind, Float, FloatKind, Int, Signedness, Type, TypeKind};

/// A number as it is written, before its type is known.
#[derive(Clone, Copy)]
pub(super) struct Literal<'a> {
    offset: usize,
    negative: bool,
    form: Form,
    /// Without the sign or `0x`.
    digits: &'a [u8],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Decimal,
    Hex,
    Float,
}

impl Literal<'_> {
    /// The type that it has when none is given.
    pub(super) fn default_type(self) -> Type {
        if self.form == Form::Float { Type::F64 } else { Type::I64 }
    }

    /// The magnitude of an integer, if it fits.
    #[inline]
    fn small(self) -> Option<u64> {
        let radix = if self.form == Form::Hex { 16 } else { 10 };
        self.digits.iter().try_fold(0u64, |value, &digit| {
            let digit = char::from(digit).to_digit(radix)?;
            value.checked_mul(radix.into())?.checked_add(digit.into())
        })
    }

    /// The magnitude of an integer, if it has at most `width` bits.
    fn big(self, width: u32) -> Option<BigUint> {
        let zeros = self.digits.iter().take_while(|&&digit| digit == b'0').count();
        let digits = &self.digits[zeros.min(self.digits.len() - 1)..];
        if (digits.len() - 1) * 3 > width as usize {
            return None;
        }
        let value =
            if self.form == Form::Hex { BigUint::parse_bytes(digits, 16) } else { decimal(digits) };
        value.filter(|value| value.bits() <= u64::from(width))
    }

    /// The value, if it fits in `width` bits when read as signed or, failing that, as unsigned.
    #[inline]
    fn int(self, width: u32, only_signed: bool) -> Option<Int> {
        let value = match self.small() {
            Some(magnitude) if magnitude.unbounded_shr(width) != 0 => return None,
            Some(magnitude) if !self.negative => Int::from_u64(width, magnitude),
            Some(magnitude @ ..=0x8000_0000_0000_0000) => {
                Int::from_i64(width, magnitude.wrapping_neg() as i64)
            }
            _ => {
                let magnitude = BigInt::from(self.big(width)?);
                Int::from_big(width, if self.negative { -magnitude } else { magnitude })
            }
        };
        let fits = value.is_negative() == self.negative || !(self.negative || only_signed);
        fits.then_some(value)
    }
}

/// Converts by halves, since the library's conversion is quadratic in the number of digits.
fn decimal(digits: &[u8]) -> Option<BigUint> {
    if digits.len() < 4000 {
        return BigUint::parse_bytes(digits, 10);
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    Some(decimal(high)? * BigUint::from(10u8).pow(low.len() as u32) + decimal(low)?)
}

/// The bits of the `f80` or `f128` that is nearest to a decimal such as `1.5e3`.
fn wide_float_bits(text: &str, kind: FloatKind) -> Option<u128> {
    /// No value halfway between two floats has so many digits.
    const DECISIVE_DIGITS: usize = 12_000;
    /// Past this power of ten, all is infinity or zero.
    const MAX_SCALE: f64 = 6000.0;

    // The library takes quadratic time, and is exact only for a bounded exponent.
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.')?;
    let digits = [whole, fraction].concat();
    let digits = digits.trim_start_matches('0');
    let scale = exponent.parse::<f64>().ok()? + digits.len() as f64 - fraction.len() as f64;
    let (kept, rest) = digits.split_at(digits.len().min(DECISIVE_DIGITS));
    let sticky = u8::from(rest.bytes().any(|digit| digit != b'0'));
    let short = format!("0.{kept}{sticky}e{}", scale.clamp(-MAX_SCALE, MAX_SCALE) as i32);
    match kind {
        FloatKind::F80 => short.parse().ok().map(X87DoubleExtended::to_bits),
        _ => short.parse().ok().map(Quad::to_bits),
    }
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn end_of_digits(&self, start: usize) -> usize {
        start + self.text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count()
    }

    #[inline]
    pub(super) fn literal(&mut self, what: &str) -> ParseResult<Literal<'a>> {
        let offset = self.offset;
        let negative = self.eat("-");
        if !self.peek().is_ascii_digit() {
            return Err(self.expected(what));
        }
        let mut start = self.offset;
        let mut end = self.end_of_digits(start);
        let mut form = Form::Decimal;
        if self.rest().starts_with(b"0x") && self.byte_at(start + 2).is_ascii_hexdigit() {
            start += 2;
            let digits = self.text[start..].iter().take_while(|byte| byte.is_ascii_hexdigit());
            (form, end) = (Form::Hex, start + digits.count());
        } else if self.byte_at(end) == b'.' {
            (form, end) = (Form::Float, self.end_of_digits(end + 1));
            let exponent = end + 1 + usize::from(matches!(self.byte_at(end + 1), b'+' | b'-'));
            if matches!(self.byte_at(end), b'e' | b'E') && self.byte_at(exponent).is_ascii_digit() {
                end = self.end_of_digits(exponent);
            }
        }
        self.advance(end - self.offset);
        Ok(Literal { offset, negative, form, digits: &self.text[start..end] })
    }

    /// Takes a decimal or hex integer, possibly negative.
    pub fn integer(&mut self) -> ParseResult<i64> {
        self.integer_in("a 64-bit integer")
    }

    /// Takes an integer in the range of `T`, which `what` describes.
    pub(super) fn integer_in<T: TryFrom<i128>>(&mut self, what: &str) -> ParseResult<T> {
        let literal = self.literal(what)?;
        let magnitude = literal.small().map(i128::from);
        let value = magnitude.map(|value| if literal.negative { -value } else { value });
        value.and_then(|value| T::try_from(value).ok()).ok_or_else(|| {
            self.error_at(literal.offset, format!("expected {what}, but this number is not one"))
        })
    }

    /// The value of a literal in an integer, index or float type.
    #[inline]
    pub(super) fn number(&self, literal: Literal, ty: Type) -> ParseResult<AttributeKind> {
        let error = |message: String| self.error_at(literal.offset, message);
        let (width, signedness) = match *ty.kind() {
            TypeKind::Float(kind) => {
                return Ok(AttributeKind::Float(self.float(literal, kind)?, ty));
            }
            _ if literal.form == Form::Float => {
                return Err(error(format!("floating point value not valid for type '{ty}'")));
            }
            TypeKind::Integer(width, signedness) => (width, signedness),
            TypeKind::Index => (64, Signedness::Signed),
            _ => return Err(error(format!("integer literal not valid for type '{ty}'"))),
        };
        if literal.negative && signedness == Signedness::Unsigned {
            return Err(error(format!("negative integer literal not valid for type '{ty}'")));
        }
        match literal.int(width, signedness == Signedness::Signed) {
            Some(value) => Ok(AttributeKind::Integer(value, ty)),
            None => Err(error(format!("integer constant out of range for type '{ty}'"))),
        }
    }

    fn float(&self, literal: Literal, kind: FloatKind) -> ParseResult<Float> {
        let error = |message: &str| self.error_at(literal.offset, message);
        match literal.form {
            Form::Decimal => {
                Err(error("unexpected decimal integer literal for a floating point value")
                    .note("add a trailing dot to make the literal a float"))
            }
            Form::Hex if literal.negative => {
                Err(error("a hexadecimal float gives the bits, so it cannot have a minus sign"))
            }
            Form::Hex => match literal.big(kind.width()).and_then(|bits| bits.to_u128()) {
                Some(bits) => Ok(Float::from_bits(kind, bits)),
                None => Err(error("hexadecimal float constant out of range for its type")),
            },
            Form::Float => {
                let invalid = || error("invalid floating point literal");
                let text = str::from_utf8(literal.digits).map_err(|_| invalid())?;
                if kind.width() > 64 {
                    let bits = wide_float_bits(text, kind).ok_or_else(invalid)?;
                    let sign = u128::from(literal.negative) << (kind.width() - 1);
                    return Ok(Float::from_bits(kind, sign | bits));
                }
                // Like MLIR, round to `f64` first.
                let value: f64 = text.parse().map_err(|_| invalid())?;
                if kind == FloatKind::F8E8M0FNU && literal.negative && value != 0.0 {
                    return Err(error("f8E8M0FNU has no negative values"));
                }
                Ok(Float::from_f64(kind, if literal.negative { -value } else { value }))
            }
        }
    }
}
