//! The functions of C's math library. They are the host's, as they are for a compiled program.

use ir_core::ir::{FunctionType, Type};

use crate::Datum;

/// Applies a function to floats of either type, or returns `None` if there is none of this name.
macro_rules! apply {
    ($name:expr, $arguments:expr) => {
        match ($name, $arguments) {
            ("acos", &[x]) => x.acos(),
            ("asin", &[x]) => x.asin(),
            ("atan", &[x]) => x.atan(),
            ("atan2", &[y, x]) => y.atan2(x),
            ("cbrt", &[x]) => x.cbrt(),
            ("ceil", &[x]) => x.ceil(),
            ("copysign", &[x, y]) => x.copysign(y),
            ("cos", &[x]) => x.cos(),
            ("cosh", &[x]) => x.cosh(),
            ("exp", &[x]) => x.exp(),
            ("exp2", &[x]) => x.exp2(),
            ("expm1", &[x]) => x.exp_m1(),
            ("fabs", &[x]) => x.abs(),
            ("floor", &[x]) => x.floor(),
            ("fma", &[x, y, z]) => x.mul_add(y, z),
            ("fmax", &[x, y]) => x.max(y),
            ("fmin", &[x, y]) => x.min(y),
            ("fmod", &[x, y]) => x % y,
            ("hypot", &[x, y]) => x.hypot(y),
            ("log", &[x]) => x.ln(),
            ("log10", &[x]) => x.log10(),
            ("log1p", &[x]) => x.ln_1p(),
            ("log2", &[x]) => x.log2(),
            ("pow", &[x, y]) => x.powf(y),
            ("round", &[x]) => x.round(),
            ("roundeven", &[x]) => x.round_ties_even(),
            ("sin", &[x]) => x.sin(),
            ("sinh", &[x]) => x.sinh(),
            ("sqrt", &[x]) => x.sqrt(),
            ("tan", &[x]) => x.tan(),
            ("tanh", &[x]) => x.tanh(),
            ("trunc", &[x]) => x.trunc(),
            _ => return None,
        }
    };
}

/// The result of a call, or `None` if the library has no function of this name and type.
pub(super) fn call(name: &str, signature: &FunctionType, arguments: &[Datum]) -> Option<Datum> {
    let [ty] = signature.results[..] else { return None };
    if signature.inputs.iter().any(|&input| input != ty) {
        return None;
    }
    let bits = arguments.iter().map(|it| it.bits().unwrap_or_default());
    let result = if ty == Type::F64 {
        apply!(name, &Vec::from_iter(bits.map(f64::from_bits))[..]).into()
    } else if ty == Type::F32 {
        let floats = Vec::from_iter(bits.map(|bits| f32::from_bits(bits as u32)));
        apply!(name.strip_suffix('f')?, &floats[..]).into()
    } else {
        return None;
    };
    Some(if arguments.iter().any(Datum::is_poison) { Datum::Poison } else { result })
}
