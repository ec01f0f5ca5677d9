//! What a comparison asks.

use std::cmp::Ordering;

use crate::ir::{Int, Sign};

crate::keyword_enum! {
    /// How [`CmpI`](super::CmpI) compares.
    pub enum IntPredicate: I64 {
        /// Equal.
        Eq = "eq",
        /// Not equal.
        Ne = "ne",
        /// Signed: less.
        Slt = "slt",
        /// Signed: less or equal.
        Sle = "sle",
        /// Signed: greater.
        Sgt = "sgt",
        /// Signed: greater or equal.
        Sge = "sge",
        /// Unsigned: less.
        Ult = "ult",
        /// Unsigned: less or equal.
        Ule = "ule",
        /// Unsigned: greater.
        Ugt = "ugt",
        /// Unsigned: greater or equal.
        Uge = "uge",
    }
}

crate::keyword_enum! {
    /// How [`CmpF`](super::CmpF) compares. Operands are unordered if either is NaN.
    pub enum FloatPredicate: I64 {
        /// Never.
        False = "false",
        /// Ordered and equal.
        Oeq = "oeq",
        /// Ordered and greater.
        Ogt = "ogt",
        /// Ordered and greater or equal.
        Oge = "oge",
        /// Ordered and less.
        Olt = "olt",
        /// Ordered and less or equal.
        Ole = "ole",
        /// Ordered and not equal.
        One = "one",
        /// Ordered.
        Ord = "ord",
        /// Unordered or equal.
        Ueq = "ueq",
        /// Unordered or greater.
        Ugt = "ugt",
        /// Unordered or greater or equal.
        Uge = "uge",
        /// Unordered or less.
        Ult = "ult",
        /// Unordered or less or equal.
        Ule = "ule",
        /// Unordered or not equal.
        Une = "une",
        /// Unordered.
        Uno = "uno",
        /// Always.
        True = "true",
    }
}

impl IntPredicate {
    /// Whether two integers of one width stand in this relation.
    pub fn holds(self, lhs: &Int, rhs: &Int) -> bool {
        self.accepts(lhs.compare(rhs, self.sign().unwrap_or(Sign::Signed)))
    }

    /// How it reads its operands, unless it asks only whether they are equal.
    pub fn sign(self) -> Option<Sign> {
        match self {
            Self::Eq | Self::Ne => None,
            Self::Slt | Self::Sle | Self::Sgt | Self::Sge => Some(Sign::Signed),
            Self::Ult | Self::Ule | Self::Ugt | Self::Uge => Some(Sign::Unsigned),
        }
    }

    /// The predicate with the opposite result.
    #[must_use]
    pub fn inverted(self) -> Self {
        use IntPredicate::*;
        [Ne, Eq, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult][self as usize]
    }

    /// The predicate with the same result for swapped operands.
    #[must_use]
    pub fn swapped(self) -> Self {
        use IntPredicate::*;
        [Eq, Ne, Sgt, Sge, Slt, Sle, Ugt, Uge, Ult, Ule][self as usize]
    }

    /// The same relation between unsigned operands.
    pub(super) fn unsigned(self) -> Self {
        use IntPredicate::*;
        [Eq, Ne, Ult, Ule, Ugt, Uge, Ult, Ule, Ugt, Uge][self as usize]
    }

    /// Whether it holds for operands in this order.
    pub(super) fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }
}

impl FloatPredicate {
    /// The predicate with the opposite result.
    #[must_use]
    pub fn inverted(self) -> Self {
        use FloatPredicate::*;
        [True, Une, Ule, Ult, Uge, Ugt, Ueq, Uno, One, Ole, Olt, Oge, Ogt, Oeq, Ord, False]
            [self as usize]
    }

    /// Whether it holds for operands in this order, or with `None` for unordered ones.
    pub(super) fn accepts(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else { return self as u8 >= Self::Ueq as u8 };
        match self {
            Self::False | Self::Uno => false,
            Self::Oeq | Self::Ueq => order.is_eq(),
            Self::Ogt | Self::Ugt => order.is_gt(),
            Self::Oge | Self::Uge => order.is_ge(),
            Self::Olt | Self::Ult => order.is_lt(),
            Self::Ole | Self::Ule => order.is_le(),
            Self::One | Self::Une => order.is_ne(),
            Self::Ord | Self::True => true,
        }
    }
}
