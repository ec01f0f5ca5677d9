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
    #[must_use]
    pub fn resolved(self, ir: &IsolatedOp, least: i64) -> Self {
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
pub struct Extents {
    /// Each entry, or [`DYNAMIC`] where it is a value.
    pub numbers: Shape,
    /// One for each dynamic entry.
    pub values: Values,
}

impl Extents {
    /// The list that an attribute and its operands stand for.
    pub fn new(numbers: &[i64], values: Values) -> Self {
        Self { numbers: numbers.into(), values }
    }

    /// The entries in order.
    pub fn iter(&self) -> impl Iterator<Item = Extent> {
        let mut values = self.values.iter();
        self.numbers.iter().filter_map(move |&number| match number {
            DYNAMIC => values.next().copied().map(Extent::Dynamic),
            _ => Some(Extent::Static(number)),
        })
    }

    /// The list with its constants as numbers, except for those below `least`.
    pub fn resolved(&self, ir: &IsolatedOp, least: i64) -> Self {
        self.iter().map(|extent| extent.resolved(ir, least)).collect()
    }

    /// Whether each entry is this number.
    pub fn are_all(&self, number: i64) -> bool {
        self.numbers.iter().all(|&entry| entry == number)
    }

    /// Checks the numbers of entries and of values. An error calls each entry a `what`.
    pub fn verify(&self, what: &str, length: usize) -> VerifyResult {
        let given = self.numbers.len();
        ensure!(given == length, "has {given} {what}s, but needs {length}");
        let given = self.values.len();
        let needed = count_dynamic(&self.numbers);
        ensure!(given == needed, "has {given} operands for {needed} dynamic {what}s");
        Ok(())
    }
}

impl FromIterator<Extent> for Extents {
    fn from_iter<I: IntoIterator<Item = Extent>>(extents: I) -> Self {
        let mut numbers = List::new();
        let mut values = List::new();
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

/// A part of a memref or tensor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    /// Where it starts.
    pub offsets: Extents,
    /// How many elements it has in each dimension.
    pub sizes: Extents,
    /// How far apart they are.
    pub strides: Extents,
}

impl Slice {
    /// Checks that it has this many offsets and dimensions, and no negative offset or size.
    pub fn verify(&self, offsets: usize, rank: usize) -> VerifyResult {
        self.offsets.verify("offset", offsets)?;
        self.sizes.verify("size", rank)?;
        self.strides.verify("stride", rank)?;
        for &number in self.offsets.numbers.iter().chain(&self.sizes.numbers) {
            ensure!(number >= 0 || number == DYNAMIC, "has the negative offset or size {number}");
        }
        Ok(())
    }

    /// The slice with its constants as numbers, if it has any that may be numbers.
    pub fn with_constants(&self, ir: &IsolatedOp) -> Option<Self> {
        let resolved = Self {
            offsets: self.offsets.resolved(ir, 0),
            sizes: self.sizes.resolved(ir, 0),
            strides: self.strides.resolved(ir, i64::MIN),
        };
        (resolved != *self).then_some(resolved)
    }

    /// Checks that its numbers do not reach past the end of a shape of its rank.
    pub fn verify_bounds(&self, shape: &[i64]) -> VerifyResult {
        for (index, &bound) in shape.iter().enumerate().filter(|&(_, &bound)| bound != DYNAMIC) {
            let numbers =
                [&self.offsets, &self.sizes, &self.strides].map(|list| list.numbers[index]);
            let [first, size, stride] = numbers.map(i128::from);
            let last = if numbers.contains(&DYNAMIC) { first } else { first + (size - 1) * stride };
            let reached = first.max(last);
            ensure!(
                reached < bound.into(),
                "reaches {reached} in dimension {index}, of size {bound}"
            );
        }
        Ok(())
    }
}
