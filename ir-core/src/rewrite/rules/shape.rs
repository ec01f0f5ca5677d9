//! What a rule may apply to, as data. Tables are indexed by it, and a test can grow programs from it.

use super::Term;
use crate::ir::{OpName, OpType};

/// What can stand first in a shape's parentheses: an op's type, or a tuple of such sets.
pub trait OpSet {
    /// Whether the term is of one of the ops.
    fn accepts(term: &Term) -> bool;

    /// Adds the ops' names. If one is a constant op, any constant is offered to `accepts`.
    fn add_names(names: &mut Vec<OpName>);
}

impl<T: OpType> OpSet for T {
    #[inline]
    fn accepts(term: &Term) -> bool {
        term.is_of::<T>()
    }

    fn add_names(names: &mut Vec<OpName>) {
        names.push(T::op_name());
    }
}

macro_rules! tuples {
    ($last:ident) => {};
    ($first:ident $($rest:ident)+) => {
        impl<$first: OpSet, $($rest: OpSet),+> OpSet for ($first, $($rest),+) {
            #[inline]
            fn accepts(term: &Term) -> bool {
                $first::accepts(term) $(|| $rest::accepts(term))+
            }

            fn add_names(names: &mut Vec<OpName>) {
                $first::add_names(names);
                $($rest::add_names(names);)+
            }
        }

        tuples!($($rest)+);
    };
}

tuples!(A B C D E F G H I J K L);

/// An [`OpSet`] as a value.
#[derive(Clone, Copy, Debug)]
pub struct Ops(fn(&mut Vec<OpName>));

impl Ops {
    /// The ops of a set.
    pub const fn of<S: OpSet>() -> Self {
        Self(S::add_names)
    }

    /// Their names.
    pub fn names(self) -> Vec<OpName> {
        let mut names = Vec::new();
        self.0(&mut names);
        names
    }
}

/// A tree of ops.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// Any value; the same one wherever its name recurs.
    Any(&'static str),
    /// A constant.
    Constant,
    /// A result of one of these ops, whatever its operands, and its name in the rule.
    Open(&'static str, Ops),
    /// A result of one of these ops. The two operands of a commutative one match in either order.
    Op(Ops, &'static [Shape]),
}

impl Shape {
    pub(super) fn add_ops(self, names: &mut Vec<OpName>) {
        if let Self::Open(_, ops) | Self::Op(ops, _) = self {
            ops.0(names);
        }
    }

    pub(super) fn operand(self, index: usize) -> Self {
        let operands = if let Self::Op(_, operands) = self { operands } else { &[] };
        operands.get(index).copied().unwrap_or(Self::Any("_"))
    }
}
