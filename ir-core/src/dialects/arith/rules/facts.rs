//! What the last few ops before an integer tell about its bits and its range, and the rules that
//! rest on that. A fact holds unless the value is poison.

use std::cmp::Ordering;

use super::replacement::resized;
use super::sets::*;
use super::{ArithTerm, Kind, Kinds, Term};
use crate::dialects::arith::IntPredicate;
use crate::ir::{Int, IsolatedOp, Sign, Value};

/// How many ops deep a query looks, which keeps its cost constant.
const DEPTH: u32 = 3;

crate::rules! {
    pub(super) static PATTERNS = "arith" {
        known_result: (op @ LOSSY (x @ INFORMATIVE ..) (y @ INFORMATIVE ..)) => [x.facts()?.after(op.kind(), y.facts()?).constant()?];
        known_low_bits: (op @ TruncI (x @ INFORMATIVE ..)) => [x.facts()?.truncated(op.width())?.constant()?];
        known_comparison: (op @ CmpI (x @ INFORMATIVE ..) (y @ INFORMATIVE ..)) => [x.facts()?.decide(op.predicate(), y.facts()?)?];
        known_choice: (op @ MIN_MAX (x @ INFORMATIVE ..) (y @ INFORMATIVE ..)) if {
            let (low, high) = if op.is_in(Kinds::MIN) { (x, y) } else { (y, x) };
            low.facts()?.bounds(op.sign()).1 <= high.facts()?.bounds(op.sign()).0
        } => x;
        needless_and: (AndI (x @ INFORMATIVE ..) (y @ INFORMATIVE ..)) if x.facts()?.zeros | y.facts()?.ones == -1 => x;
        needless_or: (OrI (x @ INFORMATIVE ..) (y @ INFORMATIVE ..)) if x.facts()?.ones | y.facts()?.zeros == -1 => x;
        small_dividend: (op @ REMAINDER (x @ INFORMATIVE ..) (y @ INFORMATIVE ..)) if {
            let (low, high) = x.facts()?.bounds(op.sign());
            low >= 0 && high < y.facts()?.bounds(op.sign()).0
        } => x;
        lossless_truncation: (op @ EXTENSION (narrow @ TruncI (x @ INFORMATIVE ..)))
            if x.facts()?.fits(narrow.width(), op.sign()) => { resized(x, op, op.sign()) };
    }
}

/// What is known about an integer of 1 to 64 bits. Every field is sign-extended.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    width: u32,
    /// The bits that are clear.
    pub zeros: i64,
    /// The bits that are set.
    pub ones: i64,
    /// The lowest signed value.
    pub min: i64,
    /// The highest signed value.
    pub max: i64,
}

trait Tracked {
    fn facts(&self) -> Option<Facts>;

    fn tracked_width(&self) -> Option<u32>;

    fn find_facts(&self, width: u32, depth: u32) -> Facts;
}

impl Tracked for Term<'_> {
    #[inline]
    fn facts(&self) -> Option<Facts> {
        Some(self.find_facts(self.tracked_width()?, DEPTH))
    }

    /// Nothing is tracked about an `index`, whose width is not known.
    #[inline]
    fn tracked_width(&self) -> Option<u32> {
        let ty = self.ty().scalar();
        ty.width().filter(|width| ty.is_signless_integer() && (1..=64).contains(width))
    }

    fn find_facts(&self, width: u32, depth: u32) -> Facts {
        let unknown = Facts::unknown(width);
        let operand = |index, width| match depth {
            0 => Facts::unknown(width),
            _ => self.operand(index).find_facts(width, depth - 1),
        };
        match self.kind() {
            Kind::Constant => match self.number().and_then(|number| number.as_i64()) {
                Some(value) => Facts { width, zeros: !value, ones: value, min: value, max: value },
                None => unknown,
            },
            Kind::ExtSI | Kind::ExtUI | Kind::TruncI => {
                let input = self.operand(0);
                let Some(from) = input.tracked_width() else { return unknown };
                let facts = if depth == 0 {
                    Facts::unknown(from)
                } else {
                    input.find_facts(from, depth - 1)
                };
                facts.truncated(width).unwrap_or_else(|| facts.extended(width, self.sign()))
            }
            _ if depth == 0 => unknown,
            Kind::Select => operand(1, width).union(|| operand(2, width)),
            kind if Kinds::INTEGER.contains(kind) => {
                let rhs = operand(1, width);
                if Kinds::INVERTIBLE.contains(kind) && rhs.is_unknown() {
                    return unknown;
                }
                operand(0, width).after(kind, rhs)
            }
            _ => unknown,
        }
    }
}

impl Facts {
    /// What is known about a value, if it is of a type that facts are kept for.
    pub fn of(ir: &IsolatedOp, value: Value) -> Option<Self> {
        Term::new(ir, value).facts()
    }

    #[inline]
    fn unknown(width: u32) -> Self {
        let min = -1 << (width - 1);
        Self { width, zeros: 0, ones: 0, min, max: !min }
    }

    fn is_unknown(self) -> bool {
        self.zeros | self.ones == 0 && self.min == !self.max && self.min == -1 << (self.width - 1)
    }

    fn constant(self) -> Option<Int> {
        (self.min == self.max).then(|| Int::from_i64(self.width, self.min))
    }

    #[inline]
    fn sign_extend(self, bits: i64) -> i64 {
        bits << (64 - self.width) >> (64 - self.width)
    }

    #[inline]
    fn zero_extend(self, bits: i64) -> u64 {
        bits as u64 & u64::MAX >> (64 - self.width)
    }

    /// Adds what these bits tell.
    #[inline]
    fn with_bits(self, zeros: i64, ones: i64) -> Self {
        let zeros = self.zeros | self.sign_extend(zeros);
        let ones = self.ones | self.sign_extend(ones);
        let open_sign = !(zeros | ones) & -1 << (self.width - 1);
        let min = self.min.max(ones | open_sign);
        let max = self.max.min(!zeros & !open_sign);
        Self { zeros, ones, min, max, ..self }
    }

    /// Adds what exact bounds tell: nothing, if the value may have wrapped.
    #[inline]
    fn with_bounds(self, sign: Sign, (low, high): (i128, i128)) -> Self {
        let (lowest, highest) = Self::unknown(self.width).bounds(sign);
        let min = self.sign_extend(low as i64);
        let max = self.sign_extend(high as i64);
        if low < lowest || high > highest || min > max {
            return self;
        }
        let shared = !u64::MAX.unbounded_shr((min ^ max).leading_zeros()) as i64;
        let bounded = Self { min: self.min.max(min), max: self.max.min(max), ..self };
        bounded.with_bits(!min & shared, min & shared)
    }

    /// The lowest and the highest value.
    #[inline]
    fn bounds(self, sign: Sign) -> (i128, i128) {
        let (low, high) = match sign {
            Sign::Signed => return (self.min.into(), self.max.into()),
            Sign::Unsigned if self.min ^ self.max >= 0 => (self.min, self.max),
            Sign::Unsigned => (self.ones, !self.zeros),
        };
        (self.zero_extend(low).into(), self.zero_extend(high).into())
    }

    fn fits(self, width: u32, sign: Sign) -> bool {
        let (low, high) = self.bounds(sign);
        (1..=64).contains(&width) && {
            let (lowest, highest) = Self::unknown(width).bounds(sign);
            lowest <= low && high <= highest
        }
    }

    fn truncated(self, width: u32) -> Option<Self> {
        (1..self.width).contains(&width).then(|| {
            Self::unknown(width)
                .with_bits(self.zeros, self.ones)
                .with_bounds(Sign::Signed, self.bounds(Sign::Signed))
        })
    }

    fn extended(self, width: u32, sign: Sign) -> Self {
        if sign == Sign::Signed {
            return Self { width, ..self };
        }
        let zeros = !self.zero_extend(!self.zeros);
        let ones = self.zero_extend(self.ones);
        Self::unknown(width)
            .with_bits(zeros as i64, ones as i64)
            .with_bounds(sign, self.bounds(sign))
    }

    /// What holds for this value and for another.
    fn union(self, other: impl FnOnce() -> Self) -> Self {
        if self.is_unknown() {
            return self;
        }
        let other = other();
        let min = self.min.min(other.min);
        let max = self.max.max(other.max);
        Self { zeros: self.zeros & other.zeros, ones: self.ones & other.ones, min, max, ..self }
    }

    /// What is known about the result of an op with this first operand.
    fn after(self, kind: Kind, rhs: Self) -> Self {
        let a = self;
        let b = rhs;
        let sign = kind.sign();
        let unknown = Self::unknown(self.width);
        let ((a_low, a_high), (b_low, b_high)) = (a.bounds(sign), b.bounds(sign));
        let low_zeros = |count: u32| !(-1_i64).unbounded_shl(count);
        let bounds = match kind {
            Kind::AndI => return unknown.with_bits(a.zeros | b.zeros, a.ones & b.ones),
            Kind::OrI => return unknown.with_bits(a.zeros & b.zeros, a.ones | b.ones),
            Kind::XOrI => {
                let known = (a.zeros | a.ones) & (b.zeros | b.ones);
                let bits = a.ones ^ b.ones;
                return unknown.with_bits(known & !bits, known & bits);
            }
            Kind::MulI => {
                let corners = [a_low * b_low, a_low * b_high, a_high * b_low, a_high * b_high];
                let bounds = corners.iter().fold((i128::MAX, i128::MIN), |(low, high), &corner| {
                    (low.min(corner), high.max(corner))
                });
                let zeros = low_zeros(a.zeros.trailing_ones() + b.zeros.trailing_ones());
                return unknown.with_bits(zeros, 0).with_bounds(sign, bounds);
            }
            Kind::ShLI | Kind::ShRUI | Kind::ShRSI => {
                let (least, most) = b.bounds(Sign::Unsigned);
                let [least, most] = [least, most].map(|bits| bits.min((a.width - 1).into()) as u32);
                if kind != Kind::ShLI {
                    ((a_low >> least).min(a_low >> most), (a_high >> least).max(a_high >> most))
                } else if least == most {
                    return unknown.with_bits(a.zeros << least | low_zeros(least), a.ones << least);
                } else {
                    return unknown.with_bits(low_zeros(a.zeros.trailing_ones() + least), 0);
                }
            }
            Kind::AddI => (a_low + b_low, a_high + b_high),
            Kind::SubI => (a_low - b_high, a_high - b_low),
            Kind::MinSI | Kind::MinUI => (a_low.min(b_low), a_high.min(b_high)),
            Kind::MaxSI | Kind::MaxUI => (a_low.max(b_low), a_high.max(b_high)),
            // What is left divides, and by zero it is undefined.
            _ if b_low < 0 || b_high <= 0 => return unknown,
            Kind::RemUI | Kind::RemSI => (a_low.clamp(1 - b_high, 0), a_high.clamp(0, b_high - 1)),
            Kind::DivUI | Kind::DivSI if a_low >= 0 && a_high < b_low => (0, 0),
            _ => (a_low.min(0), a_high.max(0)),
        };
        unknown.with_bounds(sign, bounds)
    }

    /// The result of a comparison, if it is the same for all values that the facts allow.
    fn decide(self, predicate: IntPredicate, rhs: Self) -> Option<bool> {
        let sign = predicate.sign().unwrap_or(Sign::Signed);
        let ((a_low, a_high), (b_low, b_high)) = (self.bounds(sign), rhs.bounds(sign));
        let bits_agree = self.ones & rhs.zeros == 0 && self.zeros & rhs.ones == 0;
        let orders = [
            (Ordering::Less, a_low < b_high),
            (Ordering::Equal, a_low <= b_high && b_low <= a_high && bits_agree),
            (Ordering::Greater, a_high > b_low),
        ];
        let mut truths =
            orders.iter().filter(|(_, may)| *may).map(|&(order, _)| predicate.accepts(order));
        let first = truths.next()?;
        truths.all(|truth| truth == first).then_some(first)
    }
}
