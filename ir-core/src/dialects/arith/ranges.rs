//! The ranges of integer results.
//!
//! A rule sees each operand as intervals in which the top bit is fixed. Most ops are monotonic
//! there, so the bounds of a result are among the results for the bounds of the operands.

use std::cmp::Ordering;

use super::{
    AddI, AddUIExtended, AndI, Bitcast, CeilDivSI, CeilDivUI, CmpI, DivSI, DivUI, ExtSI, ExtUI,
    FloorDivSI, IndexCast, IndexCastUI, IntPredicate, MaxSI, MaxUI, MinSI, MinUI, MulI,
    MulSIExtended, MulUIExtended, OrI, Overflow, RemSI, RemUI, Select, ShLI, ShRSI, ShRUI, SubI,
    TruncI, XOrI,
};
use crate::dataflow::{InferIntRange, IntRange, OperandRanges};
use crate::ir::Sign::{self, Signed, Unsigned};
use crate::ir::{IsolatedOp, Op, OpType, Value};

/// The lowest and the highest of some numbers.
type Interval = (i128, i128);

/// The ranges of the first and the last operand of an op, and the width of the result in question.
#[derive(Clone, Copy)]
struct Operands {
    lhs: IntRange,
    rhs: IntRange,
    width: u32,
    is_first_result: bool,
    overflow: Overflow,
}

impl Operands {
    fn of(op: Op, ir: &IsolatedOp, result: Value, ranges: &OperandRanges) -> Option<Self> {
        let overflow = ir.attributes(op).get("overflowFlags").and_then(Overflow::from_attribute);
        Some(Self {
            lhs: ranges.of(ir.operands(op).next()?)?,
            rhs: ranges.of(ir.operands(op).next_back()?)?,
            width: ranges.width(result)?,
            is_first_result: result == ir.result(op, 0),
            overflow: overflow.unwrap_or_default(),
        })
    }

    /// The union of a rule's results for all pairs of intervals.
    fn each(self, sign: Sign, rule: impl Fn(Interval, Interval) -> IntRange) -> IntRange {
        self.lhs.map(sign, self.width, |x| self.rhs.map(sign, self.width, |y| rule(x, y)))
    }

    /// For an op whose exact result always fits, unless it is undefined.
    fn fitting(self, sign: Sign, rule: impl Fn(Interval, Interval) -> Interval) -> IntRange {
        self.each(sign, |x, y| {
            let (low, high) = rule(x, y);
            IntRange::clamped(self.width, sign, low, high)
        })
    }

    /// For an op that gives the low bits of its exact result, whichever way it reads its operands.
    fn wrapping(self, exact: impl Fn(i128, i128) -> i128) -> IntRange {
        let reading = |sign| {
            if self.overflow.contains(Overflow::of(sign)) {
                return self.fitting(sign, |x, y| corners(x, y, &exact));
            }
            self.each(sign, |x, y| {
                let (low, high) = corners(x, y, &exact);
                IntRange::wrapping(self.width, low, high)
            })
        };
        reading(Signed).intersect(reading(Unsigned))
    }

    fn monotonic(self, sign: Sign, exact: impl Fn(i128, i128) -> i128) -> IntRange {
        self.fitting(sign, |x, y| corners(x, y, &exact))
    }

    /// Leaves out the amounts that give poison. The others read the same with either sign.
    fn shift(self) -> Self {
        let allowed = IntRange::clamped(self.width, Unsigned, 0, (self.width - 1).into());
        Self { rhs: self.rhs.intersect(allowed), ..self }
    }

    /// Leaves out the divisor zero.
    fn division(self) -> Self {
        let allowed = IntRange::clamped(self.width, Unsigned, 1, i128::MAX);
        Self { rhs: self.rhs.intersect(allowed), ..self }
    }

    fn resize(self, sign: Sign) -> IntRange {
        self.lhs.map(sign, self.width, |(low, high)| IntRange::wrapping(self.width, low, high))
    }

    /// Whether a relation holds for all pairs of intervals.
    fn always(self, sign: Sign, holds: impl Fn(Interval, Interval) -> bool) -> bool {
        self.lhs.intervals(sign).all(|x| self.rhs.intervals(sign).all(|y| holds(x, y)))
    }

    fn swapped(self) -> Self {
        Self { lhs: self.rhs, rhs: self.lhs, ..self }
    }
}

fn corners(x: Interval, y: Interval, exact: impl Fn(i128, i128) -> i128) -> Interval {
    let [a, b, c, d] = [exact(x.0, y.0), exact(x.0, y.1), exact(x.1, y.0), exact(x.1, y.1)];
    (a.min(b).min(c).min(d), a.max(b).max(c).max(d))
}

fn floor_div(x: i128, y: i128) -> i128 {
    (x * y.signum()).div_euclid(y.abs())
}

fn ceil_div(x: i128, y: i128) -> i128 {
    -floor_div(-x, y)
}

fn magnitude((low, high): Interval) -> Interval {
    if low < 0 { (-high, -low) } else { (low, high) }
}

fn remainder(dividend: Interval, divisor: Interval) -> Interval {
    let x = magnitude(dividend);
    let y = magnitude(divisor);
    let (low, high) = match x {
        _ if x.1 < y.0 => x,
        _ if y.0 == y.1 && x.0 / y.0 == x.1 / y.0 => (x.0 % y.0, x.1 % y.0),
        _ => (0, x.1.min(y.1 - 1)),
    };
    if dividend.0 < 0 { (-high, -low) } else { (low, high) }
}

/// The bits that all natural numbers of an interval have, and those that any may have.
fn bits((low, high): Interval) -> Interval {
    let varying = u128::MAX.unbounded_shr((low ^ high).leading_zeros()) as i128;
    (low & !varying, high | varying)
}

fn and(x: Interval, y: Interval) -> Interval {
    (bits(x).0 & bits(y).0, (bits(x).1 & bits(y).1).min(x.1).min(y.1))
}

fn or(x: Interval, y: Interval) -> Interval {
    ((bits(x).0 | bits(y).0).max(x.0).max(y.0), bits(x).1 | bits(y).1)
}

fn xor(x: Interval, y: Interval) -> Interval {
    let varying = (bits(x).0 ^ bits(x).1) | (bits(y).0 ^ bits(y).1);
    ((x.0 ^ y.0) & !varying, (x.0 ^ y.0) | varying)
}

fn add_extended(it: Operands) -> IntRange {
    if it.is_first_result {
        return it.wrapping(|x, y| x + y);
    }
    it.monotonic(Unsigned, |x, y| (x + y) >> it.lhs.width())
}

fn multiply_extended(it: Operands, sign: Sign) -> IntRange {
    match sign {
        _ if it.is_first_result => it.wrapping(i128::saturating_mul),
        Signed => it.monotonic(sign, |x, y| (x * y) >> it.width),
        Unsigned => it.monotonic(sign, |x, y| ((x as u128 * y as u128) >> it.width) as i128),
    }
}

fn is_below(it: Operands, sign: Sign) -> bool {
    it.always(sign, |x, y| x.1 <= y.0)
}

fn is_smaller(it: Operands, sign: Sign) -> bool {
    it.division().always(sign, |x, y| magnitude(x).1 < magnitude(y).0)
}

/// Whether the second operand has every bit that the first may have.
fn is_within_mask(it: Operands) -> bool {
    it.always(Unsigned, |x, y| bits(x).1 & !bits(y).0 == 0)
}

/// Gives each op the range that follows its `=>`, and makes it equal the first operand or the second
/// where the condition after `lhs if` or `rhs if` holds.
macro_rules! rules {
    ($it:ident; $($op:ident => $range:expr $(, lhs if $lhs:expr $(, rhs if $rhs:expr)?)?;)*) => {$(
        #[crate::attach]
        impl InferIntRange for $op {
            fn range(&self, ir: &IsolatedOp, value: Value, ranges: &OperandRanges) -> Option<IntRange> {
                let $it = Operands::of((*self).into(), ir, value, ranges)?;
                Some($range)
            }

            $(fn equal_operand(&self, ir: &IsolatedOp, ranges: &OperandRanges) -> Option<Value> {
                let $it = Operands::of((*self).into(), ir, self.result(ir), ranges)?;
                $lhs.then(|| self.lhs(ir))$(.or_else(|| $rhs.then(|| self.rhs(ir))))?
            })?
        }
    )*};
}

rules! { it;
    AddI => it.wrapping(|x, y| x + y);
    SubI => it.wrapping(|x, y| x - y);
    MulI => it.wrapping(i128::saturating_mul);
    ShLI => it.shift().wrapping(|x, y| x << y);
    ShRUI => it.shift().monotonic(Unsigned, |x, y| x >> y);
    ShRSI => it.shift().monotonic(Signed, |x, y| x >> y);

    DivUI => it.division().monotonic(Unsigned, |x, y| x / y);
    DivSI => it.division().monotonic(Signed, |x, y| x / y);
    CeilDivUI => it.division().monotonic(Unsigned, ceil_div);
    CeilDivSI => it.division().monotonic(Signed, ceil_div);
    FloorDivSI => it.division().monotonic(Signed, floor_div);
    RemUI => it.division().fitting(Unsigned, remainder), lhs if is_smaller(it, Unsigned);
    RemSI => it.division().fitting(Signed, remainder), lhs if is_smaller(it, Signed);

    AndI => it.fitting(Unsigned, and), lhs if is_within_mask(it), rhs if is_within_mask(it.swapped());
    OrI => it.fitting(Unsigned, or), lhs if is_within_mask(it.swapped()), rhs if is_within_mask(it);
    XOrI => it.fitting(Unsigned, xor);

    MinUI => it.monotonic(Unsigned, i128::min),
        lhs if is_below(it, Unsigned), rhs if is_below(it.swapped(), Unsigned);
    MinSI => it.monotonic(Signed, i128::min),
        lhs if is_below(it, Signed), rhs if is_below(it.swapped(), Signed);
    MaxUI => it.monotonic(Unsigned, i128::max),
        lhs if is_below(it.swapped(), Unsigned), rhs if is_below(it, Unsigned);
    MaxSI => it.monotonic(Signed, i128::max),
        lhs if is_below(it.swapped(), Signed), rhs if is_below(it, Signed);

    AddUIExtended => add_extended(it);
    MulUIExtended => multiply_extended(it, Unsigned);
    MulSIExtended => multiply_extended(it, Signed);

    ExtUI => it.resize(Unsigned);
    ExtSI => it.resize(Signed);
    IndexCastUI => it.resize(Unsigned);
    IndexCast => it.resize(Signed);
    TruncI => it.wrapping(|x, _| x);
    Bitcast => it.lhs;
}

#[crate::attach]
impl InferIntRange for CmpI {
    fn range(&self, ir: &IsolatedOp, _: Value, ranges: &OperandRanges) -> Option<IntRange> {
        self.predicate(ir).range((*self).into(), ir, ranges)
    }
}

/// The rule of the binary op or cast `T`, for another dialect's op that computes the same from the
/// same operands.
pub fn ranges_like<T: OpType + InferIntRange>(op: Op) -> Box<dyn InferIntRange> {
    Box::new(T::from_op_unchecked(op))
}

impl IntPredicate {
    /// The range of the result of an op that compares its two operands in this way.
    pub fn range(self, op: Op, ir: &IsolatedOp, ranges: &OperandRanges) -> Option<IntRange> {
        let it = Operands::of(op, ir, ir.result(op, 0), ranges)?;
        Some(it.each(self.sign().unwrap_or(Signed), |x, y| {
            let orders = [
                (Ordering::Less, x.0 < y.1),
                (Ordering::Equal, x.0 <= y.1 && y.0 <= x.1),
                (Ordering::Greater, x.1 > y.0),
            ];
            let may_be = |truth| orders.iter().any(|it| it.1 && self.accepts(it.0) == truth);
            IntRange::wrapping(1, (!may_be(false)).into(), may_be(true).into())
        }))
    }
}

#[crate::attach]
impl InferIntRange for Select {
    fn range(&self, ir: &IsolatedOp, _: Value, ranges: &OperandRanges) -> Option<IntRange> {
        if let Some(chosen) = self.equal_operand(ir, ranges) {
            return ranges.of(chosen);
        }
        Some(ranges.of(self.true_value(ir))?.union(ranges.of(self.false_value(ir))?))
    }

    fn equal_operand(&self, ir: &IsolatedOp, ranges: &OperandRanges) -> Option<Value> {
        let condition = ranges.of(self.condition(ir))?.single()?;
        Some(if condition == 0 { self.false_value(ir) } else { self.true_value(ir) })
    }
}
