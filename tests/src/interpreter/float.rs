//! The meaning of the float ops, in the host's floats.

use super::Format;
use super::arith::{Operation, Scalar};

impl Format {
    /// The float that bits stand for, if this is a float format.
    pub fn float(self, bits: u64) -> Option<f64> {
        match self {
            Self::Int(_) => None,
            Self::BF16 => Some(f32::from_bits((bits as u32) << 16).into()),
            Self::F32 => Some(f32::from_bits(bits as u32).into()),
            Self::F64 => Some(f64::from_bits(bits)),
        }
    }

    /// The bits of the nearest float of this format.
    pub fn nearest(self, value: f64) -> u64 {
        match self {
            Self::F32 => (value as f32).to_bits().into(),
            Self::BF16 => {
                let exponent = (value.abs().to_bits() >> 52) as i32 - 1023;
                let step = 2_f64.powi(exponent.clamp(-126, 128) - 7);
                Self::F32.nearest((value / step).round_ties_even() * step) >> 16
            }
            _ => value.to_bits(),
        }
    }

    /// The bits of the neighbour that a rounding mode picks.
    fn round(self, value: f64, mode: usize) -> u64 {
        let nearest = self.nearest(value);
        let size = |bits| self.float(bits).map_or(0.0, f64::abs);
        let inner = nearest - u64::from(size(nearest) > value.abs());
        let outer = nearest + u64::from(size(nearest) < value.abs());
        match mode {
            1 | 2 if (mode == 1) == (value < 0.0) => outer,
            1..=3 => inner,
            4 if size(outer) - value.abs() == value.abs() - size(inner) => outer,
            _ => nearest,
        }
    }
}

macro_rules! native {
    ($name:expr, $a:expr, $b:expr) => {
        match $name {
            "addf" => $a + $b,
            "subf" => $a - $b,
            "mulf" => $a * $b,
            "divf" => $a / $b,
            "remf" => $a % $b,
            other => panic!("the interpreter lacks 'arith.{other}'"),
        }
    };
}

pub(super) fn apply(op: &Operation, a_bits: u64, b_bits: u64) -> Scalar {
    let (Some(a), Some(b)) = (op.input.float(a_bits), op.input.float(b_bits)) else {
        let int = op.input.read(a_bits, op.name == "sitofp");
        let value = if op.output == Format::F32 { f64::from(int as f32) } else { int as f64 };
        return Some(op.output.nearest(value));
    };
    let is_excluded = |x: f64| (op.flags.nnan && x.is_nan()) || (op.flags.ninf && x.is_infinite());
    let unordered = a.is_nan() || b.is_nan();
    // Only the exponent of a scale counts.
    let scale = f64::from_bits(b.to_bits() & f64::INFINITY.to_bits());
    let value = match op.name {
        _ if is_excluded(a) || is_excluded(b) => return None,
        "cmpf" => {
            let ordered =
                [false, a == b, a > b, a >= b, a < b, a <= b, a != b && !unordered, !unordered];
            let truth = match op.mode {
                ..8 => ordered[op.mode],
                8..14 => unordered || ordered[op.mode - 7],
                _ => unordered || op.mode == 15,
            };
            return Some(truth.into());
        }
        "fptosi" | "fptoui" => {
            let fits = !a.is_nan() && op.output.holds(a as i128, op.name == "fptosi");
            return fits.then(|| op.output.wrap(a as i128));
        }
        "negf" => -a,
        "extf" | "truncf" => a,
        "scaling_extf" => a * scale,
        "scaling_truncf" => a / scale,
        "maximumf" | "minimumf" if unordered => f64::NAN,
        "maxnumf" | "minnumf" if unordered => a.max(b),
        "maximumf" | "maxnumf" => std::cmp::max_by(a, b, f64::total_cmp),
        "minimumf" | "minnumf" => std::cmp::min_by(a, b, f64::total_cmp),
        name if op.input == Format::F32 => native!(name, a as f32, b as f32).into(),
        name => native!(name, a, b),
    };
    let bits = op.output.round(value, op.mode);
    (!is_excluded(op.output.float(bits)?)).then_some(bits)
}
