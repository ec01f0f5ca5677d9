//! Floating-point arithmetic.

use super::{FastMath, rules};

crate::op! {
    template Binary {
        operand lhs: FLOAT_LIKE;
        operand rhs = lhs;
        result result = lhs;
        attribute fastmath: FastMath = FastMath::NONE;
        traits: PURE, ELEMENTWISE;
        syntax: "$lhs, $rhs (fastmath$fastmath)? attr-dict : type($lhs)";
        fold: rules::fold;
    }

    /// The sum.
    pub AddF = "arith.addf": Binary {
        traits: COMMUTATIVE;
    }

    /// The difference.
    pub SubF = "arith.subf": Binary {}

    /// The product.
    pub MulF = "arith.mulf": Binary {
        traits: COMMUTATIVE;
    }

    /// The quotient.
    pub DivF = "arith.divf": Binary {}

    /// The remainder with the sign of the dividend.
    pub RemF = "arith.remf": Binary {}

    /// The larger operand, with -0 below +0; NaN if either is.
    pub MaximumF = "arith.maximumf": Binary {
        traits: COMMUTATIVE;
    }

    /// The smaller operand, with -0 below +0; NaN if either is.
    pub MinimumF = "arith.minimumf": Binary {
        traits: COMMUTATIVE;
    }

    /// The larger operand; the other if one is NaN.
    pub MaxNumF = "arith.maxnumf": Binary {
        traits: COMMUTATIVE;
    }

    /// The smaller operand; the other if one is NaN.
    pub MinNumF = "arith.minnumf": Binary {
        traits: COMMUTATIVE;
    }

    /// The operand with its sign flipped.
    pub NegF = "arith.negf" {
        operand operand: FLOAT_LIKE;
        result result = operand;
        attribute fastmath: FastMath = FastMath::NONE;
        traits: PURE, ELEMENTWISE;
        syntax: "$operand (fastmath$fastmath)? attr-dict : type($operand)";
        fold: rules::fold;
    }
}
