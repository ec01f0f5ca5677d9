//! The ops of MLIR's `complex` dialect that the bodies of named ops hold.
//!
//! That dialect's other ops are read as unregistered ones, where those are allowed.

use ir_core::dialects::arith::FastMath;
use ir_core::ir::{Type, TypeConstraint, TypeKind};

ir_core::dialect!("complex");

const COMPLEX: TypeConstraint = TypeConstraint::new("a complex number of floats", |ty| {
    part_type(ty).is_some_and(Type::is_float)
});

pub(crate) fn part_type(ty: Type) -> Option<Type> {
    if let TypeKind::Complex(part) = *ty.kind() { Some(part) } else { None }
}

ir_core::op! {
    template Binary {
        operand lhs: COMPLEX;
        operand rhs = lhs;
        result result = lhs;
        attribute fastmath: FastMath = FastMath::NONE;
        traits: PURE;
        syntax: "$lhs, $rhs (fastmath$fastmath)? attr-dict : type($lhs)";
    }

    /// The sum.
    pub Add = "complex.add": Binary {}
    /// The difference.
    pub Sub = "complex.sub": Binary {}
    /// The product.
    pub Mul = "complex.mul": Binary {}
    /// The quotient.
    pub Div = "complex.div": Binary {}

    template Part {
        operand complex: COMPLEX;
        result result = part_type(complex);
        attribute fastmath: FastMath = FastMath::NONE;
        traits: PURE;
        syntax: "$complex (fastmath$fastmath)? attr-dict : type($complex)";
    }

    /// The real part.
    pub Re = "complex.re": Part {}
    /// The imaginary part.
    pub Im = "complex.im": Part {}

    /// The number with these parts.
    pub Create = "complex.create" {
        operand real = part_type(complex);
        operand imaginary = part_type(complex);
        result complex: COMPLEX;
        traits: PURE;
        syntax: "$real, $imaginary attr-dict : type($complex)";
    }
}
