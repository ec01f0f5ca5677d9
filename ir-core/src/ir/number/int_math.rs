//! Arithmetic on integers.
//!
//! Each operation works out the exact result and wraps it. Up to 64 bits that happens in an `i128`
//! and allocates nothing. Beyond, the cost follows the size of the exact numbers: a negative one
//! read as unsigned is as large as its width.

use std::cmp::Ordering;
use std::num::Wrapping;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::Int;

/// How an operation reads the bits of an [`Int`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    /// In two's complement.
    Signed,
    /// As a natural number.
    Unsigned,
}

/// Which neighbouring integer a quotient becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Round {
    /// The one nearer to zero.
    TowardZero,
    /// The lower one.
    Down,
    /// The higher one.
    Up,
}

/// Evaluates a formula on the exact values. Gives the wrapped result, and whether it is exact.
macro_rules! exact {
    ($lhs:expr, $rhs:expr, $sign:expr, |$a:ident, $b:pat_param| $formula:expr) => {{
        let (lhs, rhs, sign): (&Int, &Int, Sign) = ($lhs, $rhs, $sign);
        debug_assert_eq!(lhs.width(), rhs.width(), "the operands must have one width");
        if let (Some($a), Some($b)) = (lhs.narrow(sign), rhs.narrow(sign)) {
            let exact = $formula;
            let wrapped = Int::from_i64(lhs.width(), exact.0 as i64);
            let fits = wrapped.narrow(sign) == Some(exact);
            (wrapped, fits)
        } else {
            let ($a, $b) = (lhs.to_big(sign), rhs.to_big(sign));
            Int::wrap(lhs.width(), $formula, sign)
        }
    }};
}

/// Arithmetic. Both operands must have the same width, which the result has too.
///
/// ```
/// use ir_core::ir::{Int, Sign};
///
/// let hundred = Int::from_i64(8, 100);
/// assert_eq!(hundred.wrapping_add(&hundred).to_i64(), Some(-56));
/// assert_eq!(hundred.checked_add(&hundred, Sign::Signed), None);
/// assert_eq!(hundred.checked_add(&hundred, Sign::Unsigned).unwrap().to_u64(), Some(200));
/// ```
impl Int {
    /// The sum, wrapped.
    #[must_use]
    #[inline]
    pub fn wrapping_add(&self, other: &Self) -> Self {
        exact!(self, other, Sign::Signed, |a, b| a + b).0
    }

    /// The difference, wrapped.
    #[must_use]
    #[inline]
    pub fn wrapping_sub(&self, other: &Self) -> Self {
        exact!(self, other, Sign::Signed, |a, b| a - b).0
    }

    /// The product, wrapped.
    #[must_use]
    #[inline]
    pub fn wrapping_mul(&self, other: &Self) -> Self {
        exact!(self, other, Sign::Signed, |a, b| a * b).0
    }

    /// The sum, if it fits.
    pub fn checked_add(&self, other: &Self, sign: Sign) -> Option<Self> {
        fitting(exact!(self, other, sign, |a, b| a + b))
    }

    /// The difference, if it fits.
    pub fn checked_sub(&self, other: &Self, sign: Sign) -> Option<Self> {
        fitting(exact!(self, other, sign, |a, b| a - b))
    }

    /// The product, if it fits.
    pub fn checked_mul(&self, other: &Self, sign: Sign) -> Option<Self> {
        fitting(exact!(self, other, sign, |a, b| a * b))
    }

    /// The upper half of the product at twice the width.
    #[must_use]
    pub fn mul_high(&self, other: &Self, sign: Sign) -> Self {
        exact!(self, other, sign, |a, b| (a * b) >> self.width() as usize).0
    }

    /// The quotient, unless the divisor is zero or the quotient does not fit.
    pub fn checked_div(&self, divisor: &Self, sign: Sign, round: Round) -> Option<Self> {
        if divisor.is_zero() {
            return None;
        }
        fitting(exact!(self, divisor, sign, |a, b| quotient(a, b, round)))
    }

    /// The remainder with the sign of the dividend, unless the divisor is zero.
    pub fn checked_rem(&self, divisor: &Self, sign: Sign) -> Option<Self> {
        (!divisor.is_zero()).then(|| exact!(self, divisor, sign, |a, b| a % b).0)
    }

    /// Shifts left, dropping what leaves the width.
    #[must_use]
    pub fn shift_left(&self, amount: u32) -> Self {
        exact!(self, self, Sign::Signed, |a, _| a << amount.min(self.width()) as usize).0
    }

    /// Shifts right, filling with the sign or with zeros.
    #[must_use]
    pub fn shift_right(&self, amount: u32, sign: Sign) -> Self {
        exact!(self, self, sign, |a, _| a >> amount.min(self.width()) as usize).0
    }

    /// The order of the two values.
    #[inline]
    pub fn compare(&self, other: &Self, sign: Sign) -> Ordering {
        let signed = match (self.to_i64(), other.to_i64()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.to_signed_big().cmp(&other.to_signed_big()),
        };
        let is_flipped = sign == Sign::Unsigned && self.is_negative() != other.is_negative();
        if is_flipped { signed.reverse() } else { signed }
    }

    /// The value truncated or extended to another width.
    #[must_use]
    pub fn resize(&self, width: u32, sign: Sign) -> Self {
        let sign = if width > self.width() { sign } else { Sign::Signed };
        match (sign, self.to_i64(), self.to_u64()) {
            (Sign::Signed, Some(value), _) => Self::from_i64(width, value),
            (Sign::Unsigned, _, Some(value)) => Self::from_u64(width, value),
            _ => Self::from_big(width, self.to_big(sign)),
        }
    }

    /// The value at another width, if it fits there.
    pub fn checked_resize(&self, width: u32, sign: Sign) -> Option<Self> {
        Some(self.resize(width, sign)).filter(|new| new.resize(self.width(), sign) == *self)
    }

    /// The lowest value of a width.
    pub fn lowest(width: u32, sign: Sign) -> Self {
        Self::from_i64(width, (sign == Sign::Signed).into()).shift_left(width.saturating_sub(1))
    }

    /// The highest value of a width.
    pub fn highest(width: u32, sign: Sign) -> Self {
        !&Self::lowest(width, sign)
    }

    /// The exact value, up to 64 bits. An unsigned product of two such may wrap, but then is
    /// negative, so it is not taken for one that fits.
    #[inline]
    fn narrow(&self, sign: Sign) -> Option<Wrapping<i128>> {
        let value = match sign {
            Sign::Signed => i128::from(self.to_i64()?),
            Sign::Unsigned => i128::from(self.to_u64()?),
        };
        (self.width() <= 64).then_some(Wrapping(value))
    }

    pub(super) fn to_big(&self, sign: Sign) -> BigInt {
        match sign {
            Sign::Signed => self.to_signed_big(),
            Sign::Unsigned => self.to_unsigned_big(),
        }
    }

    /// `exact` wrapped to a width, and whether that kept it.
    pub(super) fn wrap(width: u32, exact: BigInt, sign: Sign) -> (Self, bool) {
        let wrapped = Self::from_big(width, exact.clone());
        let fits = wrapped.to_big(sign) == exact;
        (wrapped, fits)
    }
}

pub(super) fn fitting((value, fits): (Int, bool)) -> Option<Int> {
    fits.then_some(value)
}

fn quotient<T: Signed + Zero + One + Clone>(dividend: T, divisor: T, round: Round) -> T {
    let remainder = dividend.clone() % divisor.clone();
    let is_positive = remainder.is_negative() == divisor.is_negative();
    let truncated = dividend / divisor;
    match round {
        _ if remainder.is_zero() => truncated,
        Round::Up if is_positive => truncated + T::one(),
        Round::Down if !is_positive => truncated - T::one(),
        _ => truncated,
    }
}

macro_rules! bitwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: Self) -> Int {
                exact!(self, other, Sign::Signed, |a, b| a.$method(b)).0
            }
        }
    )*};
}

bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for &Int {
    type Output = Int;

    fn not(self) -> Int {
        self ^ &Int::from_i64(self.width(), -1)
    }
}
