//! Asking an op what its results come to, without changing anything.

use std::ops::Deref;

use smallvec::{SmallVec, smallvec};

use super::{Attribute, IsolatedOp, Op, Traits, Value};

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
