//! Offsets, sizes, strides and loop bounds that are each a number or a value.
//!
//! An op stores a list of them as an array attribute, with an operand for each dynamic entry.

use super::arith;
use crate::ensure;
use crate::ir::{
    Attribute, Builder, DYNAMIC, Folded, IsolatedOp, List, Shape, Type, Value, Values, VerifyResult,
};

/// An offset, a size, a stride or a loop bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// One that the op holds.
    Static(i64),
    /// One that is an operand.
    Dynamic(Value),
}

impl Extent {
    /// The extent as a value, for which a static one needs a new constant.
    pub fn value(self, b: &mut Builder) -> Value {
        match self {
            Self::Static(number) => {
                arith::Constant::build(b, Attribute::integer(Type::INDEX, number)).result(b)
            }
            Self::Dynamic(value) => value,
        }
    }

    /// The same, but static if its value is a constant that is not below `least`.
    fn resolved(self, ir: &IsolatedOp, least: i64) -> Self {
        let Self::Dynamic(value) = self else { return self };
        index_constant(ir, value).filter(|&number| number >= least).map_or(self, Self::Static)
    }
}

impl From<Extent> for Folded {
    fn from(extent: Extent) -> Self {
        match extent {
            Extent::Static(number) => Attribute::integer(Type::INDEX, number).into(),
            Extent::Dynamic(value) => value.into(),
        }
    }
}

pub(super) fn index_constant(ir: &IsolatedOp, value: Value) -> Option<i64> {
    ir.constant_of(value)?.as_i64().filter(|&number| number != DYNAMIC)
}

pub(super) fn count_dynamic(list: &[i64]) -> usize {
    list.iter().filter(|&&entry| entry == DYNAMIC).count()
}

/// A list of [`Extent`]s, as an op stores it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Extents {
    pub(super) numbers: Shape,
    pub(super) values: Values,
}

impl Extents {
    pub(super) fn new(numbers: &[i64], values: Values) -> Self {
        Self { numbers: numbers.into(), values }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Extent> {
        let mut values = self.values.iter();
        self.numbers.iter().filter_map(move |&number| match number {
            DYNAMIC => values.next().copied().map(Extent::Dynamic),
            _ => Some(Extent::Static(number)),
        })
    }

    /// The list with its constants as numbers, except for those below `least`.
    pub(super) fn resolved(&self, ir: &IsolatedOp, least: i64) -> Self {
        self.iter().map(|extent| extent.resolved(ir, least)).collect()
    }

    pub(super) fn are_all(&self, number: i64) -> bool {
        self.numbers.iter().all(|&entry| entry == number)
    }

    pub(super) fn verify(&self, what: &str, length: usize) -> VerifyResult {
        let given = self.numbers.len();
        ensure!(given == length, "has {given} {what}s, but needs {length}");
        let (given, needed) = (self.values.len(), count_dynamic(&self.numbers));
        ensure!(given == needed, "has {given} operands for {needed} dynamic {what}s");
        Ok(())
    }
}

impl FromIterator<Extent> for Extents {
    fn from_iter<I: IntoIterator<Item = Extent>>(extents: I) -> Self {
        let (mut numbers, mut values) = (List::new(), List::new());
        for extent in extents {
            numbers.push(match extent {
                Extent::Static(number) => number,
                Extent::Dynamic(value) => {
                    values.push(value);
                    DYNAMIC
                }
            });
        }
        Self { numbers, values }
    }
}
