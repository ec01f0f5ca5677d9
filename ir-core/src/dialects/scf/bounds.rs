//! What the bounds of a counted loop tell: the range of the count, and that the loop ends.

use super::{For, Forall, Parallel};
use crate::dataflow::{InferIntRange, IntRange, OperandRanges};
use crate::dialects::extent::Extent;
use crate::dialects::{arith, memref};
use crate::ir::{Definition, Int, IsolatedOp, Op, Sign, Speculate, Traits, Type, Value};

/// How many ops before a bound are looked at for a source of poison.
const DEPTH: u32 = 4;
/// The fewest bits that an `index` has on any target.
const NARROW_INDEX: u32 = 32;
/// Only so many dimensions of a nest get a range, since each reads the bounds of all.
const MAX_DIMENSIONS: usize = 32;

/// The counts for a lower bound, an upper bound and a step.
fn counts([lower, upper, step]: [IntRange; 3], sign: Sign) -> IntRange {
    let width = lower.width();
    let Some(((first, last_start), (_, end))) = lower.bounds(sign).zip(upper.bounds(sign)) else {
        return IntRange::empty(width);
    };
    let last = match step.bounds(sign) {
        Some((step, most)) if step == most && step > 0 && first == last_start => {
            end - 1 - (end - 1 - first).rem_euclid(step)
        }
        _ => end - 1,
    };
    IntRange::clamped(width, sign, first, last)
}

fn dimension(ir: &IsolatedOp, argument: Value) -> Option<usize> {
    match ir.definition(argument) {
        Definition::Argument(_, position) => (position < MAX_DIMENSIONS).then_some(position),
        Definition::Result(..) => None,
    }
}

impl For {
    fn sign(self, ir: &IsolatedOp) -> Sign {
        if self.unsigned(ir) { Sign::Unsigned } else { Sign::Signed }
    }
}

#[crate::attach]
impl InferIntRange for For {
    fn range(&self, ir: &IsolatedOp, value: Value, ranges: &OperandRanges) -> Option<IntRange> {
        (value == self.induction_variable(ir)).then_some(())?;
        let [lower, upper, step] =
            [self.lower_bound(ir), self.upper_bound(ir), self.step(ir)].map(|it| ranges.of(it));
        Some(counts([lower?, upper?, step?], self.sign(ir)))
    }
}

#[crate::attach]
impl InferIntRange for Parallel {
    fn range(&self, ir: &IsolatedOp, value: Value, ranges: &OperandRanges) -> Option<IntRange> {
        let dimension = dimension(ir, value)?;
        let [lower, upper, step] = self.bounds(ir).map(|list| ranges.of(*list.get(dimension)?));
        Some(counts([lower?, upper?, step?], Sign::Signed))
    }
}

#[crate::attach]
impl InferIntRange for Forall {
    fn range(&self, ir: &IsolatedOp, value: Value, ranges: &OperandRanges) -> Option<IntRange> {
        let width = ranges.width(value)?;
        let range = |extent| match extent {
            Extent::Static(number) => Some(IntRange::wrapping(width, number.into(), number.into())),
            Extent::Dynamic(bound) => ranges.of(bound),
        };
        let dimension = dimension(ir, value)?;
        let [lower, upper, step] = self.dimensions(ir).get(dimension)?.map(range);
        Some(counts([lower?, upper?, step?], Sign::Signed))
    }
}

/// A loop is defined, and ends, if its step is positive and an `index` count cannot overflow.
#[crate::attach]
impl Speculate for For {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        let sign = self.sign(ir);
        let ty = ir.type_of(self.step(ir));
        let width = if ty == Type::INDEX { NARROW_INDEX } else { ty.width().unwrap_or(0) };
        let number = |value| ir.constant_of(value)?.as_int()?.checked_resize(width, sign);
        let is_positive =
            |step: &Int| !step.is_zero() && (sign == Sign::Unsigned || !step.is_negative());
        let Some(step) = number(self.step(ir)).filter(is_positive) else { return false };
        let upper = self.upper_bound(ir);
        let stays_in_range = ty != Type::INDEX
            || step.to_u64() == Some(1)
            || number(upper).is_some_and(|upper| upper.checked_add(&step, sign).is_some());
        stays_in_range && [self.lower_bound(ir), upper].iter().all(|&it| is_defined(ir, it, DEPTH))
    }
}

/// Whether a value is no poison, provided that the function's arguments are none. A loop with a
/// poison bound has undefined behaviour.
fn is_defined(ir: &IsolatedOp, value: Value, depth: u32) -> bool {
    match ir.definition(value) {
        Definition::Argument(block, position) => ir.block_owner(block).is_some_and(|owner| {
            let is_parameter = owner == ir.root() && ir.previous_block(block).is_none();
            is_parameter || (position == 0 && ir.is::<For>(owner))
        }),
        Definition::Result(op, _) if ir.has(op, Traits::CONSTANT) => {
            ir.constant_of(value).is_some_and(|constant| constant.as_int().is_some())
        }
        Definition::Result(op, _) => {
            // The size of a buffer is no poison, whatever the buffer holds.
            let is_sound = |it| ir.type_of(it).element().is_some() || is_defined(ir, it, depth - 1);
            depth > 0 && makes_no_poison(ir, op) && ir.operands(op).all(is_sound)
        }
    }
}

fn makes_no_poison(ir: &IsolatedOp, op: Op) -> bool {
    use arith::{AddI, AndI, ExtSI, ExtUI, IndexCast, IndexCastUI, MaxSI, MinSI, MulI, SubI};
    macro_rules! is_one_of {
        ($($kind:ty),*) => { $(ir.is::<$kind>(op))||* };
    }
    // Their only attributes are the flags that make poison.
    ir.attributes(op).is_empty()
        && is_one_of!(
            AddI,
            SubI,
            MulI,
            AndI,
            MinSI,
            MaxSI,
            ExtSI,
            ExtUI,
            IndexCast,
            IndexCastUI,
            memref::Dim
        )
}
