//! Asking an op what its results come to, without changing anything.

use std::ops::Deref;

use smallvec::{SmallVec, smallvec};

use super::{Attribute, Dictionary, IsolatedOp, List, Op, OpName, Traits, Type, Value};

/// What a result is known to equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folded {
    /// A value that exists already, and is available at the op.
    Value(Value),
    /// A constant.
    Constant(Attribute),
}

/// One [`Folded`] for each result of an op. A folder returns anything that converts to this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folds(SmallVec<[Folded; 2]>);

impl Deref for Folds {
    type Target = [Folded];

    #[inline]
    fn deref(&self) -> &[Folded] {
        &self.0
    }
}

impl From<Value> for Folded {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Attribute> for Folded {
    fn from(value: Attribute) -> Self {
        Self::Constant(value)
    }
}

impl<T: Into<Folded>> From<T> for Folds {
    #[inline]
    fn from(result: T) -> Self {
        Self(smallvec![result.into()])
    }
}

impl<T: Into<Folded>> FromIterator<T> for Folds {
    fn from_iter<I: IntoIterator<Item = T>>(results: I) -> Self {
        Self(results.into_iter().map(Into::into).collect())
    }
}

/// All that a fold of large constants depends on. Such a fold may read them in full, so a driver
/// remembers its outcome for the other ops that have the same key.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct LargeFold {
    name: OpName,
    attributes: Dictionary,
    operands: List<(Attribute, Type)>,
    result: Type,
}

impl LargeFold {
    /// The key of an op that computes one value from constants alone, if one of those is large.
    #[inline]
    pub(crate) fn of(ir: &IsolatedOp, op: Op, operands: &[Option<Attribute>]) -> Option<Self> {
        let is_large = operands.iter().all(Option::is_some)
            && operands.iter().flatten().any(|constant| constant.has_large_data());
        if is_large { Self::of_constants(ir, op, operands) } else { None }
    }

    #[cold]
    fn of_constants(ir: &IsolatedOp, op: Op, operands: &[Option<Attribute>]) -> Option<Self> {
        let is_plain = ir.has(op, Traits::NO_EFFECTS)
            && !ir.has(op, Traits::PINNED)
            && ir.num_results(op) == 1
            && ir.num_regions(op) == 0;
        is_plain.then(|| Self {
            name: ir.name(op),
            attributes: ir.attributes(op),
            operands: operands.iter().flatten().copied().zip(ir.operand_types(op)).collect(),
            result: ir.type_of(ir.result(op, 0)),
        })
    }
}

impl IsolatedOp {
    /// The constant that a value is, if an op with [`Traits::CONSTANT`] defines it.
    #[inline]
    pub fn constant_of(&self, value: Value) -> Option<Attribute> {
        self.view_value(value).constant
    }

    /// What the op's results would be if its operands were these constants, `None` standing for an
    /// unknown one. The op itself may still be needed for its effects.
    #[inline]
    pub fn fold(&self, op: Op, operands: &[Option<Attribute>]) -> Option<Folds> {
        let name = self.name(op);
        if name.has(Traits::CONSTANT) {
            return self.constant_of(self.result(op, 0)).map(Folds::from);
        }
        name.definition().fold?(op, self, operands)
    }
}
