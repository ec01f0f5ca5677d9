//! The functions of floats, computed in software so that no result depends on the host.

use std::cmp::Ordering;

use ir_core::ir::{Float, FloatKind};

/// `None` where `f64` is too narrow to compute the result, or the format cannot hold it.
pub(super) fn evaluate(function: &str, operands: &[Float]) -> Option<Float> {
    let first = operands[0];
    let kind = first.kind();
    match (function, operands) {
        ("absf", _) => return with_sign(first, false),
        ("copysign", &[_, sign]) => return with_sign(first, sign.is_negative()),
        ("clampf", &[_, min, max]) => return clamp(first, min, max),
        _ => {}
    }
    let x = first.to_f64();
    if let Some(round) = rounding(function) {
        let is_whole_operand = Float::from_f64(kind, x) == first || first.is_nan();
        return nearest(kind, round(x)).filter(|_| is_whole_operand);
    }
    fits_f64(kind).then_some(())?;
    let result = match (function, operands) {
        ("atan2", &[_, other]) => libm::atan2(x, other.to_f64()),
        ("powf", &[_, power]) => libm::pow(x, power.to_f64()),
        ("fma", &[_, b, c]) if kind == FloatKind::F64 => libm::fma(x, b.to_f64(), c.to_f64()),
        ("fma", &[_, b, c]) => add_rounding_to_odd(x * b.to_f64(), c.to_f64()),
        _ => unary(function)?(x),
    };
    nearest(kind, result)
}

pub(super) fn power(base: Float, exponent: i32) -> Option<Float> {
    fits_f64(base.kind()).then_some(())?;
    nearest(base.kind(), libm::pow(base.to_f64(), exponent.into()))
}

pub(super) fn is_in_class(class: &str, x: Float) -> Option<bool> {
    Some(match class {
        "isfinite" => x.is_finite(),
        "isinf" => !x.is_finite() && !x.is_nan(),
        "isnan" => x.is_nan(),
        "isnormal" => {
            let kind = x.kind();
            let exponent_field = with_sign(x, false)?.bits() >> (kind.precision() - 1);
            let has_subnormals = kind.precision() > 1;
            x.is_finite() && (exponent_field != 0 || !has_subnormals)
        }
        _ => return None,
    })
}

fn rounding(function: &str) -> Option<fn(f64) -> f64> {
    Some(match function {
        "ceil" => libm::ceil,
        "floor" => libm::floor,
        "round" => libm::round,
        "roundeven" => libm::roundeven,
        "trunc" => libm::trunc,
        _ => return None,
    })
}

fn unary(function: &str) -> Option<fn(f64) -> f64> {
    Some(match function {
        "sqrt" => libm::sqrt,
        "rsqrt" => |x| 1.0 / libm::sqrt(x),
        "cbrt" => libm::cbrt,
        "exp" => libm::exp,
        "exp2" => libm::exp2,
        "expm1" => libm::expm1,
        "log" => libm::log,
        "log2" => libm::log2,
        "log10" => libm::log10,
        "log1p" => libm::log1p,
        "sin" => libm::sin,
        "cos" => libm::cos,
        "tan" => libm::tan,
        "asin" => libm::asin,
        "acos" => libm::acos,
        "atan" => libm::atan,
        "sinh" => libm::sinh,
        "cosh" => libm::cosh,
        "tanh" => libm::tanh,
        "asinh" => libm::asinh,
        "acosh" => |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) },
        "atanh" => libm::atanh,
        "erf" => libm::erf,
        "erfc" => libm::erfc,
        _ => return None,
    })
}

fn fits_f64(kind: FloatKind) -> bool {
    kind.precision() <= f64::MANTISSA_DIGITS
}

/// Hosts differ in the sign and payload of the NaNs that they make, so one stands for all.
fn nearest(kind: FloatKind, value: f64) -> Option<Float> {
    const QUIET_NAN: u64 = 0x7FF8 << 48;
    let bits = if value.is_nan() { QUIET_NAN } else { value.to_bits() };
    Float::from_bits(FloatKind::F64, bits.into()).checked_convert(kind)
}

fn with_sign(x: Float, negative: bool) -> Option<Float> {
    if x.is_negative() == negative { Some(x) } else { x.checked_neg() }
}

/// Bounds that are NaN or in the wrong order are left for the target.
fn clamp(x: Float, min: Float, max: Float) -> Option<Float> {
    let is_below = |a: Float, b: Float| {
        Some(a.compare(b)?.then(b.is_negative().cmp(&a.is_negative())) == Ordering::Less)
    };
    (!is_below(max, min)?).then_some(())?;
    Some(match (is_below(x, min)?, is_below(max, x)?) {
        (true, _) => min,
        (_, true) => max,
        _ => x,
    })
}

/// The sum, with its last bit set if it is inexact. Rounding that to a narrower format gives the
/// same as rounding the exact sum.
fn add_rounding_to_odd(a: f64, b: f64) -> f64 {
    let sum = a + b;
    let part_of_b = sum - a;
    let error = (a - (sum - part_of_b)) + (b - part_of_b);
    match error.partial_cmp(&0.0) {
        _ if sum.to_bits() & 1 == 1 => sum,
        Some(Ordering::Greater) => sum.next_up(),
        Some(Ordering::Less) => sum.next_down(),
        _ => sum,
    }
}
