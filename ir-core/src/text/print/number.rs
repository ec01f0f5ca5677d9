//! Integers and floats.
//!
//! A float has MLIR's digits, which are neither the shortest nor always the nearest: six if those
//! read back as the same value, or else as many as its format could ever need.

use std::fmt::Write;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};

use super::Printer;
use crate::ir::{Float, FloatKind, Int, Magnitude, Signedness, Type, TypeKind};

/// The most zeros that stand between a float's digits and its point before it takes an exponent.
const MAX_PADDING: i32 = 3;

/// `digits * 10^exponent`, with no zero at the end of the digits.
struct Decimal {
    digits: u128,
    exponent: i32,
}

/// How many of the last digits in a number of so many bits MLIR cuts off before it rounds.
fn spare_digits(bits: u32, precision: u32) -> u32 {
    bits.saturating_sub((precision * 196).div_ceil(59)) * 59 / 196
}

/// The exact digits of `significand * 2^twos` without the spare ones, and how many those were.
fn leading_digits(significand: u128, twos: i32, precision: u32) -> (u128, u32) {
    let base = if twos < 0 { 5u8 } else { 2 };
    let exact = BigUint::from(base).pow(twos.unsigned_abs()) * significand;
    let cut = spare_digits(exact.bits() as u32, precision);
    let digits = (exact / BigUint::from(10u8).pow(cut)).to_u128();
    (digits.expect("at most 125 bits are left"), cut)
}

/// The same in machine words, which is enough for all but very large and very small numbers.
fn leading_digits_quickly(significand: u128, twos: i32, precision: u32) -> Option<(u128, u32)> {
    let base = if twos < 0 { 5u128 } else { 2 };
    let power = twos.unsigned_abs();
    if let Some(exact) = base.checked_pow(power).and_then(|all| all.checked_mul(significand)) {
        let cut = spare_digits(exact.ilog2() + 1, precision);
        return Some((exact / 10u128.pow(cut), cut));
    }
    // A logarithm gives the count of bits, unless it is so near an integer that its error matters.
    let log = (significand as f64).log2() + f64::from(power) * 5f64.log2();
    if twos >= 0 || (log - log.round()).abs() < 1e-6 {
        return None;
    }
    let cut = spare_digits(log as u32 + 1, precision);
    let fives = 5u128.checked_pow(power.checked_sub(cut)?)?;
    Some((significand.checked_mul(fives)?.checked_shr(cut)?, cut))
}

impl Decimal {
    /// `significand * 2^exponent` to at most `precision` digits.
    fn new(significand: u128, exponent: i32, precision: u32) -> Self {
        if significand == 0 {
            return Self { digits: 0, exponent: 0 };
        }
        let zeros = significand.trailing_zeros();
        let significand = significand >> zeros;
        let twos = exponent + zeros as i32;
        let (mut digits, cut) = leading_digits_quickly(significand, twos, precision)
            .unwrap_or_else(|| leading_digits(significand, twos, precision));
        let mut exponent = twos.min(0) + cut as i32;
        if let excess @ 1.. = (digits.ilog10() + 1).saturating_sub(precision) {
            digits = (digits / 10u128.pow(excess - 1) + 5) / 10;
            exponent += excess as i32;
        }
        while digits % 10 == 0 {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        Self { digits, exponent }
    }

    fn length(&self) -> i32 {
        self.digits.checked_ilog10().map_or(1, |log| log as i32 + 1)
    }

    /// The power of ten of the first digit.
    fn scale(&self) -> i32 {
        self.exponent + self.length() - 1
    }
}

/// Whether six-digit `text` is nearer to `value` than to any other value of its format.
fn reads_back(text: &str, value: Float) -> bool {
    let bits = match value.kind() {
        FloatKind::F32 => text.parse().ok().map(|read: f32| read.to_bits().into()),
        FloatKind::F64 => text.parse().ok().map(|read: f64| read.to_bits().into()),
        FloatKind::F80 => text.parse().ok().map(X87DoubleExtended::to_bits),
        FloatKind::F128 => text.parse().ok().map(Quad::to_bits),
        // The others have at most eleven bits of precision.
        _ => return true,
    };
    bits == Some(value.bits())
}

impl Printer<'_> {
    /// Writes an integer in decimal.
    #[inline]
    pub fn integer(&mut self, value: i64) {
        if value < 0 {
            self.out.push('-');
        }
        self.unsigned(value.unsigned_abs());
    }

    #[inline]
    pub(super) fn unsigned(&mut self, value: u64) {
        self.text(itoa::Buffer::new().format(value));
    }

    /// Writes an integer as signed, unless its type is unsigned.
    pub(super) fn int(&mut self, value: &Int, ty: Type) {
        if matches!(ty.kind(), TypeKind::Integer(_, Signedness::Unsigned)) {
            match value.to_u64() {
                Some(value) => self.unsigned(value),
                None => self.text(&value.to_unsigned_big().to_string()),
            }
        } else {
            match value.to_i64() {
                Some(value) => self.integer(value),
                None => self.text(&value.to_string()),
            }
        }
    }

    /// Writes a float, and gives whether that took its bits in hex.
    pub(super) fn float(&mut self, value: Float) -> bool {
        let start = self.out.len();
        // MLIR reads a decimal as an `f64`, so only hex gives it a wider value whole.
        let fits_f64 =
            value.kind().width() <= 64 || Float::from_f64(value.kind(), value.to_f64()) == value;
        if fits_f64 && let (negative, Magnitude::Finite { significand, exponent }) = value.decode()
        {
            let sign = if negative { "-" } else { "" };
            self.text(sign);
            self.scientific(&Decimal::new(significand, exponent, 6), 6, "e", 2);
            if reads_back(&self.out[start..], value) {
                return false;
            }
            self.out.truncate(start + sign.len());
            let precision = 2 + value.kind().precision() * 59 / 196;
            if self.long_float(&Decimal::new(significand, exponent, precision), precision) {
                return false;
            }
            self.out.truncate(start);
        }
        let _infallible = write!(self.out, "{:#X}", value.bits());
        true
    }

    /// Writes all digits, unless they would look like an integer.
    fn long_float(&mut self, decimal: &Decimal, precision: u32) -> bool {
        let scale = decimal.scale();
        if (0..=MAX_PADDING).contains(&decimal.exponent) && scale < precision as i32 {
            return false;
        }
        if decimal.exponent >= 0 || scale < -MAX_PADDING {
            self.scientific(decimal, 1, "E", 1);
        } else {
            let start = self.out.len();
            self.zeros(-scale);
            self.digits(decimal);
            self.out.insert(start + 1 + scale.max(0) as usize, '.');
        }
        true
    }

    /// Writes `1.50e+01`, with at least so many digits in the fraction and in the exponent.
    fn scientific(&mut self, decimal: &Decimal, fraction: i32, letter: &str, exponent: i32) {
        let start = self.out.len();
        let scale = decimal.scale();
        self.digits(decimal);
        self.zeros(fraction + 1 - decimal.length());
        self.out.insert(start + 1, '.');
        self.text(letter);
        self.text(if scale < 0 { "-" } else { "+" });
        if scale.abs() < 10 {
            self.zeros(exponent - 1);
        }
        self.unsigned(scale.unsigned_abs().into());
    }

    fn digits(&mut self, decimal: &Decimal) {
        match u64::try_from(decimal.digits) {
            Ok(digits) => self.unsigned(digits),
            Err(_) => self.text(&decimal.digits.to_string()),
        }
    }

    fn zeros(&mut self, count: i32) {
        (0..count).for_each(|_| self.out.push('0'));
    }
}
