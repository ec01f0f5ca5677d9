//! Sets of integers, as one interval of negative values and one of the others.

use std::fmt;

use crate::dataflow::lattice::Lattice;
use crate::ir::Sign;

/// The values that an integer of 1 to 64 bits may have, unless it is poison.
///
/// It bounds the signed and the unsigned reading of the bits at once. Bounds are exact numbers in
/// an `i128`, so a rule can compute with them and leave the wrapping to [`wrapping`](Self::wrapping).
///
/// ```
/// use ir_core::dataflow::IntRange;
/// use ir_core::ir::Sign;
///
/// let range = IntRange::wrapping(8, 120, 130);
/// assert_eq!(range.bounds(Sign::Unsigned), Some((120, 130)));
/// assert_eq!(range.bounds(Sign::Signed), Some((-128, 127)));
/// assert!(range.contains(-127) && !range.contains(0));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct IntRange {
    width: u32,
    negative: Half,
    natural: Half,
}

/// Signed bounds, both included.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Half {
    low: i64,
    high: i64,
}

impl Half {
    /// The only empty one, chosen so that a union needs no test.
    const EMPTY: Self = Self { low: i64::MAX, high: i64::MIN };

    /// The part of this half that lies between two numbers.
    fn within(self, low: i128, high: i128) -> Self {
        let low = low.max(self.low.into());
        let high = high.min(self.high.into());
        if low <= high { Self { low: low as i64, high: high as i64 } } else { Self::EMPTY }
    }

    fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Moves each bound that has moved in `next` all the way, to that of `whole`.
    fn widen(self, next: Self, whole: Self) -> Self {
        if self == Self::EMPTY {
            return next;
        }
        Self {
            low: if next.low < self.low { whole.low } else { self.low },
            high: if next.high > self.high { whole.high } else { self.high },
        }
    }
}

impl IntRange {
    /// The most bits that a range can have.
    pub const MAX_WIDTH: u32 = 64;

    /// All values of a width.
    ///
    /// # Panics
    ///
    /// Unless the width is from 1 to [`MAX_WIDTH`](Self::MAX_WIDTH), as do all constructors.
    pub fn full(width: u32) -> Self {
        assert!((1..=Self::MAX_WIDTH).contains(&width), "there are no ranges of {width} bits");
        let lowest = -1 << (width - 1);
        let negative = Half { low: lowest, high: -1 };
        Self { width, negative, natural: Half { low: 0, high: !lowest } }
    }

    /// No value, which is the range of poison and of what is undefined.
    pub fn empty(width: u32) -> Self {
        Self { negative: Half::EMPTY, natural: Half::EMPTY, ..Self::full(width) }
    }

    /// The numbers from `low` to `high` that fit the width when it is read with this sign.
    pub fn clamped(width: u32, sign: Sign, low: i128, high: i128) -> Self {
        let full = Self::full(width);
        let shift = full.shift(sign);
        let negative = full.negative.within(low.saturating_sub(shift), high.saturating_sub(shift));
        Self { width, negative, natural: full.natural.within(low, high) }
    }

    /// The low bits of the numbers from `low` to `high`. The limits of `i128` stand for no bound, so
    /// saturating arithmetic is safe.
    pub fn wrapping(width: u32, low: i128, high: i128) -> Self {
        let full = Self::full(width);
        let modulus = 1 << width;
        if low > high {
            return Self::empty(width);
        }
        if low == i128::MIN || high == i128::MAX || high.saturating_sub(low) >= modulus {
            return full;
        }
        let start = low & (modulus - 1);
        let end = start + (high - low);
        let wrapped = Self::clamped(width, Sign::Unsigned, 0, end - modulus);
        Self::clamped(width, Sign::Unsigned, start, end).union(wrapped)
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        self.width
    }

    /// What a reading adds to a negative value.
    fn shift(self, sign: Sign) -> i128 {
        if sign == Sign::Signed { 0 } else { 1 << self.width }
    }

    /// The values as at most two intervals, in each of which the top bit is the same.
    pub fn intervals(self, sign: Sign) -> impl Iterator<Item = (i128, i128)> + Clone {
        let halves = [(self.natural, 0), (self.negative, self.shift(sign))].into_iter();
        halves
            .filter(|&(half, _)| half != Half::EMPTY)
            .map(|(half, shift)| (i128::from(half.low) + shift, i128::from(half.high) + shift))
    }

    /// The lowest and the highest value, unless the range is empty.
    pub fn bounds(self, sign: Sign) -> Option<(i128, i128)> {
        self.intervals(sign).reduce(|one, two| (one.0.min(two.0), one.1.max(two.1)))
    }

    /// The value read as signed, if there is exactly one.
    pub fn single(self) -> Option<i64> {
        let (low, high) = self.bounds(Sign::Signed)?;
        (low == high).then_some(low as i64)
    }

    /// Whether the low bits of a number are among the values.
    pub fn contains(self, value: i64) -> bool {
        self.intersect(Self::wrapping(self.width, value.into(), value.into())).single().is_some()
    }

    /// The smallest range with the values of both, which have one width.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let negative = self.negative.union(other.negative);
        Self { negative, natural: self.natural.union(other.natural), ..self }
    }

    /// The values that are in both, which have one width.
    #[must_use]
    pub fn intersect(self, other: Self) -> Self {
        let common = |one: Half, two: Half| one.within(two.low.into(), two.high.into());
        let negative = common(self.negative, other.negative);
        Self { negative, natural: common(self.natural, other.natural), ..self }
    }

    /// The union of what `rule` gives, at `width` bits, for each of the [intervals](Self::intervals).
    #[must_use]
    pub fn map(self, sign: Sign, width: u32, rule: impl Fn((i128, i128)) -> Self) -> Self {
        self.intervals(sign).map(rule).fold(Self::empty(width), Self::union)
    }
}

impl Lattice for IntRange {
    fn join(&self, other: &Self) -> Self {
        self.union(*other)
    }

    fn widen(&self, next: &Self) -> Self {
        let full = Self::full(self.width);
        let negative = self.negative.widen(next.negative, full.negative);
        Self { negative, natural: self.natural.widen(next.natural, full.natural), ..*self }
    }
}

/// As in `i8 {-3..=-1, 0..=7}`.
impl fmt::Debug for IntRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let halves = [self.negative, self.natural].into_iter().filter(|&half| half != Half::EMPTY);
        write!(f, "i{} ", self.width)?;
        f.debug_set().entries(halves.map(|half| half.low..=half.high)).finish()
    }
}
