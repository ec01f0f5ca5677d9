//! The ops, by family.

use ir_core::dialects::arith::FastMath;
use ir_core::ensure;
use ir_core::ir::{IsolatedOp, Op, Speculate, Type, VerifyResult};

use crate::fold;

ir_core::op! {
    template Unary {
        operand operand: FLOAT_LIKE;
        result result = operand;
        attribute fastmath: FastMath = FastMath::NONE;
        traits: PURE, ELEMENTWISE;
        syntax: "$operand (fastmath$fastmath)? attr-dict : type($operand)";
        fold: fold::floats;
    }

    /// The operand with its sign cleared.
    pub AbsF = "math.absf": Unary {}
    /// The least whole number that is not below the operand.
    pub Ceil = "math.ceil": Unary {}
    /// The greatest whole number that is not above the operand.
    pub Floor = "math.floor": Unary {}
    /// The nearest whole number, and on a tie the one further from zero.
    pub Round = "math.round": Unary {}
    /// The nearest whole number, and on a tie the even one.
    pub RoundEven = "math.roundeven": Unary {}
    /// The operand without its fraction.
    pub Trunc = "math.trunc": Unary {}
    /// The square root.
    pub Sqrt = "math.sqrt": Unary {}
    /// One over the square root.
    pub Rsqrt = "math.rsqrt": Unary {}
    /// The cube root.
    pub Cbrt = "math.cbrt": Unary {}
    /// `e` to the power of the operand.
    pub Exp = "math.exp": Unary {}
    /// Two to the power of the operand.
    pub Exp2 = "math.exp2": Unary {}
    /// `exp(x) - 1`, which stays accurate near zero.
    pub ExpM1 = "math.expm1": Unary {}
    /// The natural logarithm.
    pub Log = "math.log": Unary {}
    /// The logarithm to base 2.
    pub Log2 = "math.log2": Unary {}
    /// The logarithm to base 10.
    pub Log10 = "math.log10": Unary {}
    /// `log(1 + x)`, which stays accurate near zero.
    pub Log1p = "math.log1p": Unary {}
    /// The sine of an angle in radians.
    pub Sin = "math.sin": Unary {}
    /// The cosine of an angle in radians.
    pub Cos = "math.cos": Unary {}
    /// The tangent of an angle in radians.
    pub Tan = "math.tan": Unary {}
    /// The inverse sine.
    pub Asin = "math.asin": Unary {}
    /// The inverse cosine.
    pub Acos = "math.acos": Unary {}
    /// The inverse tangent.
    pub Atan = "math.atan": Unary {}
    /// The hyperbolic sine.
    pub Sinh = "math.sinh": Unary {}
    /// The hyperbolic cosine.
    pub Cosh = "math.cosh": Unary {}
    /// The hyperbolic tangent.
    pub Tanh = "math.tanh": Unary {}
    /// The inverse hyperbolic sine.
    pub Asinh = "math.asinh": Unary {}
    /// The inverse hyperbolic cosine.
    pub Acosh = "math.acosh": Unary {}
    /// The inverse hyperbolic tangent.
    pub Atanh = "math.atanh": Unary {}
    /// The error function.
    pub Erf = "math.erf": Unary {}
    /// `1 - erf(x)`, which stays accurate for large operands.
    pub Erfc = "math.erfc": Unary {}

    template Binary {
        operand lhs: FLOAT_LIKE;
        operand rhs = lhs;
        result result = lhs;
        attribute fastmath: FastMath = FastMath::NONE;
        traits: PURE, ELEMENTWISE;
        syntax: "$lhs, $rhs (fastmath$fastmath)? attr-dict : type($lhs)";
        fold: fold::floats;
    }

    /// The angle of the point whose `y` is `lhs` and whose `x` is `rhs`.
    pub Atan2 = "math.atan2": Binary {}
    /// `lhs` with the sign of `rhs`.
    pub CopySign = "math.copysign": Binary {}
    /// `lhs` to the power of `rhs`.
    pub PowF = "math.powf": Binary {}

    template Classify {
        operand operand: FLOAT_LIKE;
        result result = bool_like(operand);
        attribute fastmath: FastMath = FastMath::NONE;
        traits: PURE, ELEMENTWISE;
        syntax: "$operand attr-dict : type($operand)";
        fold: fold::class;
    }

    /// Whether the operand is neither infinite nor NaN.
    pub IsFinite = "math.isfinite": Classify {}
    /// Whether the operand is an infinity.
    pub IsInf = "math.isinf": Classify {}
    /// Whether the operand is a NaN.
    pub IsNaN = "math.isnan": Classify {}
    /// Whether the operand is finite, and neither zero nor subnormal.
    pub IsNormal = "math.isnormal": Classify {}

    template OnBits {
        operand operand: INTEGER_LIKE;
        result result = operand;
        traits: PURE, ELEMENTWISE;
        syntax: "$operand attr-dict : type($operand)";
        fold: fold::integers;
    }

    /// The magnitude of a signed integer. That of the lowest one is itself.
    pub AbsI = "math.absi": OnBits {}
    /// The number of zeros above the highest set bit, or the width if there is none.
    pub CountLeadingZeros = "math.ctlz": OnBits {}
    /// The number of zeros below the lowest set bit, or the width if there is none.
    pub CountTrailingZeros = "math.cttz": OnBits {}
    /// The number of set bits.
    pub CtPop = "math.ctpop": OnBits {}

    /// `a * b + c`, rounded once.
    pub Fma = "math.fma" {
        operand a: FLOAT_LIKE;
        operand b = a;
        operand c = a;
        result result = a;
        attribute fastmath: FastMath = FastMath::NONE;
        traits: PURE, ELEMENTWISE;
        syntax: "$a, $b, $c (fastmath$fastmath)? attr-dict : type($a)";
        fold: fold::floats;
    }

    /// The number between `min` and `max` that is nearest to `value`; NaN if any of them is.
    pub ClampF = "math.clampf" {
        operand value: FLOAT_LIKE;
        operand min = value;
        operand max = value;
        result result = value;
        attribute fastmath: FastMath = FastMath::NONE;
        traits: PURE, ELEMENTWISE;
        syntax: "$value to [$min, $max] (fastmath$fastmath)? attr-dict : type($value)";
        fold: fold::floats;
    }

    /// The sine and the cosine of an angle in radians.
    pub Sincos = "math.sincos" {
        operand operand: FLOAT_LIKE;
        result sin = operand;
        result cos = operand;
        attribute fastmath: FastMath = FastMath::NONE;
        traits: PURE, ELEMENTWISE;
        syntax: "$operand (fastmath$fastmath)? attr-dict : type($operand)";
        result_name: |_: Op, _, index: usize, name: &mut String| name.push_str(["sin", "cos"][index]);
        fold: fold::sincos;
    }

    /// A float to the power of a signed integer.
    pub FPowI = "math.fpowi" {
        operand lhs: FLOAT_LIKE;
        operand rhs: INTEGER_LIKE;
        result result = lhs;
        attribute fastmath: FastMath = FastMath::NONE;
        traits: PURE, ELEMENTWISE;
        syntax: "$lhs, $rhs (fastmath$fastmath)? attr-dict : type($lhs), type($rhs)";
        verify: verify_fpowi;
        fold: fold::fpowi;
    }

    /// A signed integer to the power of another, wrapped. A negative power is a division that
    /// rounds towards zero, so it is undefined for a base of zero.
    pub IPowI = "math.ipowi" {
        operand lhs: INTEGER_LIKE;
        operand rhs = lhs;
        result result = lhs;
        traits: NO_EFFECTS, ELEMENTWISE;
        implements: Speculate;
        syntax: "$lhs, $rhs attr-dict : type($lhs)";
        fold: fold::integers;
    }
}

fn bool_like(ty: Type) -> Type {
    ty.with_scalar(Type::I1)
}

fn verify_fpowi(op: FPowI, ir: &IsolatedOp) -> VerifyResult {
    let [base, power] = [op.lhs(ir), op.rhs(ir)].map(|value| ir.type_of(value));
    let alike = base.element().is_some() == power.element().is_some();
    ensure!(alike, "needs one shape throughout, but has '{base}' and '{power}'");
    Ok(())
}

impl Speculate for IPowI {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        let power = ir.constant_of(self.rhs(ir)).and_then(fold::uniform);
        power.and_then(|power| i32::try_from(power.as_i64()?).ok()).is_some_and(|power| power >= 0)
    }
}
