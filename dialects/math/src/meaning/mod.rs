//! What the ops do when they run. None of it is shared with the folds, which it must judge.

mod real;

use std::cmp::Ordering;

use ir_core::dialects::arith::FastMath;
use ir_core::ir::Op;
use ir_interpreter::num_bigint::{BigInt, Sign};
use ir_interpreter::{
    Choice, Compiler, Datum, FloatFormat, IntFormat, Machine, Meaning, Result, Step, Stop,
};

use crate::ops::*;

type Scalar = Box<dyn Fn(&Machine, &[Datum]) -> Result<Datum> + Send + Sync>;

struct OnFloats(Op);

#[ir_core::attach(ops(
    AbsF, Ceil, Floor, Round, RoundEven, Trunc, Sqrt, Rsqrt, Cbrt, Exp, Exp2, ExpM1, Log, Log2,
    Log10, Log1p, Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, Erf,
    Erfc, Atan2, CopySign, PowF, Fma, ClampF, Sincos, FPowI, IsFinite, IsInf, IsNaN, IsNormal
))]
impl Meaning for OnFloats {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ir = cx.ir();
        let format = cx.float_format(cx.operand_type(0))?;
        let flags = cx.fast_math();
        let functions = match crate::mnemonic(self.0, ir) {
            "sincos" => vec![through_f64("sin", format)?, through_f64("cos", format)?],
            "fpowi" => vec![integer_power(format, cx.int_format(cx.operand_type(1))?)?],
            name => vec![exact(name, format).map_or_else(|| through_f64(name, format), Ok)?],
        };
        let floats = ir.operand_types(self.0).filter(|ty| ty.scalar().is_float()).count();
        let result_flags =
            if cx.result_type(0).scalar().is_float() { flags } else { FastMath::NONE };
        Ok(cx.lanewise(move |m, operands, results| {
            m.allow(flags);
            let is_excluded = |operand| format.is_excluded(operand, flags);
            if operands.iter().any(Datum::is_poison) || operands[..floats].iter().any(is_excluded) {
                return Ok(());
            }
            for (function, result) in functions.iter().zip(results) {
                let value = function(m, operands)?;
                if !format.is_excluded(&value, result_flags) {
                    *result = value;
                }
            }
            Ok(())
        }))
    }
}

/// The functions that work on the bits of any format.
fn exact(name: &str, format: FloatFormat) -> Option<Scalar> {
    let signed = move |x: &Datum, negative| {
        if format.is_negative(x) == negative { x.clone() } else { format.negate(x) }
    };
    let is_finite = move |x: &Datum| !format.is_nan(x) && !format.is_infinite(x);
    Some(match name {
        "absf" => Box::new(move |_, x| Ok(signed(&x[0], false))),
        "copysign" => Box::new(move |m, x| {
            if format.is_nan(&x[1]) {
                m.choose(Choice::NanBits);
            }
            Ok(signed(&x[0], format.is_negative(&x[1])))
        }),
        "fma" => Box::new(move |_, x| Ok(format.fused_multiply_add(&x[0], &x[1], &x[2]))),
        "clampf" => Box::new(move |_, x| {
            let capped = extreme(format, &x[0], &x[2], Ordering::Less);
            Ok(extreme(format, capped, &x[1], Ordering::Greater).clone())
        }),
        "isnan" => Box::new(move |_, x| Ok(format.is_nan(&x[0]).into())),
        "isinf" => Box::new(move |_, x| Ok(format.is_infinite(&x[0]).into())),
        "isfinite" => Box::new(move |_, x| Ok(is_finite(&x[0]).into())),
        "isnormal" => Box::new(move |_, x| {
            // The least normal number has just the bit above the fraction, if there is a fraction.
            let fraction = u64::from(format.kind().precision() - 1);
            let size = signed(&x[0], false).wide_bits().unwrap_or_default();
            Ok((is_finite(&x[0]) && (fraction == 0 || size.bits() > fraction)).into())
        }),
        _ => return None,
    })
}

/// The lesser or the greater of two, with -0 below +0; a NaN if either is.
fn extreme<'d>(format: FloatFormat, a: &'d Datum, b: &'d Datum, wanted: Ordering) -> &'d Datum {
    let takes_first = match format.compare(a, b) {
        Some(Ordering::Equal) => format.is_negative(a) == wanted.is_lt(),
        Some(order) => order == wanted,
        None => format.is_nan(a),
    };
    if takes_first { a } else { b }
}

fn too_precise() -> Stop {
    Stop::cannot_run("it is computed in 'f64', which is less precise than its type")
}

fn through_f64(name: &str, format: FloatFormat) -> Result<Scalar> {
    if let Some(round) = real::rounding(name) {
        return Ok(Box::new(move |_, operands| {
            let x = format.decode(&operands[0]).unwrap_or(f64::NAN);
            let is_exact = format.is_narrow() || x.is_nan() || format.encode(x) == operands[0];
            is_exact.then(|| format.encode(round(x))).ok_or_else(too_precise)
        }));
    }
    let function = real::function(name).filter(|_| format.is_narrow()).ok_or_else(too_precise)?;
    let is_approximate = name != "sqrt";
    Ok(Box::new(move |m, operands| {
        if is_approximate {
            m.choose(Choice::Approximation);
        }
        let [x, y] =
            [0, operands.len() - 1].map(|at| format.decode(&operands[at]).unwrap_or(f64::NAN));
        Ok(format.encode(function(x, y)))
    }))
}

fn integer_power(format: FloatFormat, exponents: IntFormat) -> Result<Scalar> {
    if !format.is_narrow() {
        return Err(too_precise());
    }
    Ok(Box::new(move |m, operands| {
        m.choose(Choice::Approximation);
        let base = format.decode(&operands[0]).unwrap_or(f64::NAN);
        let exponent = exponents.read_big(&operands[1], true).unwrap_or_default();
        let bound = if exponent.sign() == Sign::Minus { i128::MIN } else { i128::MAX };
        // A large exponent loses its last bit as a float, so the sign is worked out apart.
        let size = base.abs().powf(i128::try_from(&exponent).unwrap_or(bound) as f64);
        Ok(format.encode(if exponent.bit(0) { size.copysign(base) } else { size }))
    }))
}

struct OnIntegers(Op);

#[ir_core::attach(ops(AbsI, CountLeadingZeros, CountTrailingZeros, CtPop, IPowI))]
impl Meaning for OnIntegers {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let format = cx.int_format(cx.result_type(0))?;
        let name = crate::mnemonic(self.0, cx.ir());
        let width = u64::from(format.width());
        Ok(cx.elementwise(move |m, operands| {
            m.pay(width / 64)?;
            let bits = operands[0].wide_bits().unwrap_or_default();
            let signed = |at: usize| format.read_big(&operands[at], true).unwrap_or_default();
            Ok(format.wrap_big(match name {
                "absi" => signed(0).into_parts().1.into(),
                "ctlz" => (width - bits.bits()).into(),
                "cttz" => bits.trailing_zeros().unwrap_or(width).into(),
                "ctpop" => bits.count_ones().into(),
                _ => power(m, &signed(0), &signed(1), width)?,
            }))
        }))
    }
}

fn power(m: &Machine, base: &BigInt, exponent: &BigInt, width: u64) -> Result<BigInt> {
    if exponent.sign() != Sign::Minus {
        m.pay(exponent.bits().saturating_mul(width.div_ceil(64).pow(2)))?;
        return Ok(base.modpow(exponent, &(BigInt::from(1) << width)));
    }
    match base.sign() {
        Sign::NoSign => Err(Stop::undefined("a negative power of zero is a division by zero")),
        _ if base.bits() > 1 => Ok(BigInt::ZERO),
        _ => Ok(base.pow(exponent.bit(0).into())),
    }
}
