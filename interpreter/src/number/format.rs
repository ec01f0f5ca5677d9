//! Integers and floats alike, and how they are shown.

use ir_core::ir::{FloatKind, Signedness, Type, TypeKind};

use super::{FloatFormat, IntFormat};
use crate::Datum;

/// The format of an integer, an `index` or a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// An integer or an `index`.
    Int(IntFormat),
    /// A float.
    Float(FloatFormat),
}

impl Number {
    /// The format of a scalar type, with `index` as 64 bits.
    pub fn of(ty: Type) -> Option<Self> {
        FloatFormat::of(ty).map(Self::Float).or_else(|| IntFormat::of(ty).map(Self::Int))
    }

    /// A value in decimal, with enough digits to tell it from its neighbours.
    pub(crate) fn show(self, value: &Datum, ty: Type) -> String {
        let shown = match self {
            Self::Int(_) if ty == Type::I1 => value.bits().map(|bits| (bits != 0).to_string()),
            Self::Int(format) => {
                let is_signed = !matches!(ty.kind(), TypeKind::Integer(_, Signedness::Unsigned));
                format.read_big(value, is_signed).map(|number| number.to_string())
            }
            Self::Float(format) => format.decode(value).map(|number| match format.kind() {
                FloatKind::F32 => format!("{:?}", number as f32),
                _ if format.is_nan(value) || format.encode(number) == *value => {
                    format!("{number:?}")
                }
                _ => format!("{number:?} ({:#X})", value.wide_bits().unwrap_or_default()),
            }),
        };
        shown.unwrap_or_else(|| "poison".to_owned())
    }
}

/// What C's `%g` prints: six significant digits, without the zeros at the end.
pub(crate) fn general_notation(value: f64) -> String {
    if !value.is_finite() {
        let sign = if value.is_sign_negative() { "-" } else { "" };
        return format!("{sign}{}", if value.is_nan() { "nan" } else { "inf" });
    }
    let trimmed = |digits: &str| match digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => digits.to_owned(),
    };
    let scientific = format!("{value:.5e}");
    let (digits, exponent) = scientific.split_once('e').expect("it has an exponent");
    match exponent.parse::<i32>().expect("an exponent is a number") {
        exponent @ -4..6 => trimmed(&format!("{value:.*}", (5 - exponent) as usize)),
        exponent => format!("{}e{exponent:+03}", trimmed(digits)),
    }
}
