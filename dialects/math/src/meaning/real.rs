//! The functions in `f64`: the host's own, as a compiled program would call them, where Rust has them.

use std::f64::consts::{FRAC_2_SQRT_PI, LN_2};

/// Above this, adding 1 to a square changes nothing.
const LARGE: f64 = 1e9;

pub(super) fn rounding(name: &str) -> Option<fn(f64) -> f64> {
    Some(match name {
        "ceil" => f64::ceil,
        "floor" => f64::floor,
        "round" => f64::round,
        "roundeven" => f64::round_ties_even,
        "trunc" => f64::trunc,
        _ => return None,
    })
}

/// A function of one operand ignores the second.
pub(super) fn function(name: &str) -> Option<fn(f64, f64) -> f64> {
    Some(match name {
        "atan2" => f64::atan2,
        "powf" => f64::powf,
        "sqrt" => |x, _| x.sqrt(),
        "rsqrt" => |x, _| x.sqrt().recip(),
        "cbrt" => |x, _| x.cbrt(),
        "exp" => |x, _| x.exp(),
        "exp2" => |x, _| x.exp2(),
        "expm1" => |x, _| x.exp_m1(),
        "log" => |x, _| x.ln(),
        "log2" => |x, _| x.log2(),
        "log10" => |x, _| x.log10(),
        "log1p" => |x, _| x.ln_1p(),
        "sin" => |x, _| x.sin(),
        "cos" => |x, _| x.cos(),
        "tan" => |x, _| x.tan(),
        "asin" => |x, _| x.asin(),
        "acos" => |x, _| x.acos(),
        "atan" => |x, _| x.atan(),
        "sinh" => |x, _| x.sinh(),
        "cosh" => |x, _| x.cosh(),
        "tanh" => |x, _| x.tanh(),
        "asinh" => |x, _| asinh(x.abs()).copysign(x),
        "acosh" => |x, _| acosh(x),
        "atanh" => |x, _| x.abs().atanh().copysign(x),
        "erf" => |x, _| erf(x),
        "erfc" => |x, _| if x < 1.0 { 1.0 - erf(x) } else { tail(x) },
        _ => return None,
    })
}

/// Rust's own formula overflows for the largest operands.
fn asinh(x: f64) -> f64 {
    if x > LARGE { x.ln() + LN_2 } else { x.asinh() }
}

/// Rust's own formula also loses digits near 1.
fn acosh(x: f64) -> f64 {
    match x - 1.0 {
        ..0.0 => f64::NAN,
        LARGE.. => x.ln() + LN_2,
        excess => (excess + (excess * (excess + 2.0)).sqrt()).ln_1p(),
    }
}

/// Below 1, by a series whose terms all have one sign.
fn erf(x: f64) -> f64 {
    const TERMS: u32 = 24;
    if x.abs() >= 1.0 {
        return (1.0 - tail(x.abs())).copysign(x);
    }
    let sum = (1..=TERMS).rfold(1.0, |rest, n| 1.0 + rest * 2.0 * x * x / f64::from(2 * n + 1));
    x * (FRAC_2_SQRT_PI * gaussian(x) * sum)
}

/// `erfc` from 1 up, by its continued fraction.
fn tail(x: f64) -> f64 {
    const TERMS: u32 = 200;
    const UNDERFLOW: f64 = 28.0;
    if x > UNDERFLOW {
        return 0.0;
    }
    let divisor = (1..=TERMS).rfold(x, |rest, n| x + f64::from(n) / 2.0 / rest);
    gaussian(x) * (FRAC_2_SQRT_PI / 2.0 / divisor)
}

/// `exp(-x * x)`, corrected for the rounding of the square.
fn gaussian(x: f64) -> f64 {
    let square = x * x;
    (-square).exp() * (1.0 - x.mul_add(x, -square))
}
