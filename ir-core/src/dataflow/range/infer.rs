//! How an op tells the ranges of the values that it defines.

use std::cell::Cell;

use super::interval::IntRange;
use crate::dataflow::lattice::Lattice;
use crate::ir::{IsolatedOp, Type, TypeKind, Value};

/// An op that can bound the integers that it defines, given the ranges of its operands.
///
/// A range holds unless the value is poison, and for a vector or tensor it covers all elements.
///
/// ```
/// use ir_core::dataflow::{InferIntRange, IntRange, OperandRanges};
/// use ir_core::prelude::*;
///
/// ir_core::dialect!("bits");
///
/// ir_core::op! {
///     /// Counts the bits that are set.
///     pub Count = "bits.count" {
///         operand input: INTEGER;
///         result count = input;
///         traits: PURE;
///     }
/// }
///
/// #[ir_core::attach]
/// impl InferIntRange for Count {
///     fn range(&self, _: &IsolatedOp, count: Value, ranges: &OperandRanges) -> Option<IntRange> {
///         let width = ranges.width(count)?;
///         Some(IntRange::wrapping(width, 0, width.into()))
///     }
/// }
/// ```
#[crate::interface]
pub trait InferIntRange {
    /// The range of `value`, or `None` if it may be anything. The value is a result, or an argument
    /// that the op makes up for a region, such as an induction variable.
    fn range(&self, ir: &IsolatedOp, value: Value, ranges: &OperandRanges) -> Option<IntRange>;

    /// An operand that the op's only result is sure to equal, as the dividend of a remainder does
    /// if it is less than the divisor.
    fn equal_operand(&self, _ir: &IsolatedOp, _ranges: &OperandRanges) -> Option<Value> {
        None
    }
}

/// The widths that `index` may have. The target decides, so a conclusion must hold for both.
pub(super) const INDEX_WIDTHS: [u32; 2] = [32, 64];

/// The range of a value for each of [`INDEX_WIDTHS`]; `None` if it may be anything.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ranges(pub(super) [Option<IntRange>; 2]);

impl Ranges {
    pub(super) const ANY: Self = Self([None; 2]);

    /// The range for one target, if values of this type have one.
    pub(super) fn on(&self, target: usize, ty: Type) -> Option<IntRange> {
        let width = width_on(target, ty)?;
        // A call may pass a value to a parameter of another type.
        Some(self.0[target].filter(|it| it.width() == width).unwrap_or(IntRange::full(width)))
    }

    fn zip(&self, other: &Self, merge: fn(&IntRange, &IntRange) -> IntRange) -> Self {
        Self([0, 1].map(|target| {
            let (one, two) = self.0[target].zip(other.0[target])?;
            (one.width() == two.width()).then(|| merge(&one, &two))
        }))
    }
}

impl Lattice for Ranges {
    fn join(&self, other: &Self) -> Self {
        self.zip(other, IntRange::join)
    }

    fn widen(&self, next: &Self) -> Self {
        self.zip(next, IntRange::widen)
    }
}

pub(super) fn width_on(target: usize, ty: Type) -> Option<u32> {
    match *ty.scalar().kind() {
        TypeKind::Index => Some(INDEX_WIDTHS[target]),
        TypeKind::Integer(width @ 1..=IntRange::MAX_WIDTH, _) => Some(width),
        _ => None,
    }
}

/// The ranges of an op's operands, for one width of `index`.
pub struct OperandRanges<'a> {
    ir: &'a IsolatedOp,
    facts: &'a dyn Fn(Value) -> Ranges,
    target: usize,
    /// Whether an answer so far would have been different for the other width.
    depends_on_target: Cell<bool>,
}

impl<'a> OperandRanges<'a> {
    /// Calls `ask` as if some values had these ranges, and `index` had 64 bits. This is for testing
    /// a rule on its own.
    pub fn assume<T>(
        ir: &IsolatedOp,
        ranges: &[(Value, IntRange)],
        ask: impl FnOnce(&OperandRanges) -> T,
    ) -> T {
        let facts = |value| Ranges([ranges.iter().find(|it| it.0 == value).map(|it| it.1); 2]);
        ask(&OperandRanges { ir, facts: &facts, target: 1, depends_on_target: Cell::new(false) })
    }

    /// Asks a rule for each width of `index`, but only once if that cannot matter.
    pub(super) fn ask<T: Copy>(
        ir: &'a IsolatedOp,
        facts: &'a dyn Fn(Value) -> Ranges,
        rule: impl Fn(&Self) -> T,
    ) -> [T; 2] {
        let narrow = Self { ir, facts, target: 0, depends_on_target: Cell::new(false) };
        let first = rule(&narrow);
        if !narrow.depends_on_target.get() {
            return [first; 2];
        }
        [first, rule(&Self { target: 1, ..narrow })]
    }

    /// The range of an operand; `None` unless it has integers or indices of at most 64 bits.
    pub fn of(&self, operand: Value) -> Option<IntRange> {
        let fact = (self.facts)(operand);
        let ty = self.ir.type_of(operand);
        self.choose([0, 1].map(|target| fact.on(target, ty)))
    }

    /// The bits in each element of a value; `None` unless it can have a range.
    pub fn width(&self, value: Value) -> Option<u32> {
        self.choose([0, 1].map(|target| width_on(target, self.ir.type_of(value))))
    }

    fn choose<T: Copy + PartialEq>(&self, answers: [T; 2]) -> T {
        self.depends_on_target.set(self.depends_on_target.get() || answers[0] != answers[1]);
        answers[self.target]
    }
}
