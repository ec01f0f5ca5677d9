//! The standard types that print as one word.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{Form, OptionText, OptionValue, Printed};
use crate::diagnostic::Diagnostic;

/// Implements a type that prints as one word.
macro_rules! scalar {
    ($type:ty, $name:expr, |$text:ident| $parse:expr, |$value:ident| $print:expr $(, $more:item)*) => {
        impl OptionValue for $type {
            fn type_name() -> String {
                $name.into()
            }

            fn parse($text: OptionText<'_>) -> Result<Self, Diagnostic> {
                $parse
            }

            fn print(&self) -> Printed {
                let $value = self;
                Printed::word($print)
            }

            $($more)*
        }
    };
}

scalar!(String, "string", |text| Ok(text.unquoted().into()), |value| value);
scalar!(Box<str>, "string", |text| Ok(text.unquoted().into()), |value| value);
scalar!(Arc<str>, "string", |text| Ok(text.unquoted().into()), |value| value);
scalar!(
    Duration,
    "duration",
    |text| humantime::parse_duration(&text.unquoted())
        .map_err(|_| text.expected("a duration with its unit, such as 250ms, 1.5s or 2m")),
    |value| humantime::format_duration(*value).to_string().replace(' ', "")
);
scalar!(PathBuf, "path", |text| Ok((&*text.unquoted()).into()), |value| value.display());
scalar!(
    char,
    "character",
    |text| text.unquoted().parse().map_err(|_| text.expected("one character")),
    |value| value
);
scalar!(
    bool,
    "bool",
    |text| match &*text.unquoted() {
        "" | "true" | "True" | "TRUE" | "1" => Ok(true),
        "false" | "False" | "FALSE" | "0" => Ok(false),
        _ => Err(text.expected("true or false")),
    },
    |value| value,
    fn implied() -> Option<Self> {
        Some(true)
    },
    fn __form() -> Form {
        Form::Bool
    }
);

macro_rules! integers {
    ($($type:ident)*) => {$(
        scalar!(
            $type,
            stringify!($type),
            |text| {
                let (digits, radix) = integer_digits(text)?;
                Self::from_str_radix(&digits, radix).map_err(|_| {
                    text.expected(format_args!("an integer from {} to {}", Self::MIN, Self::MAX))
                })
            },
            |value| value,
            fn __form() -> Form {
                Form::Integer { min: $type::MIN as i128, max: $type::MAX as u128, has_zero: true }
            }
        );
        scalar!(
            NonZero<$type>,
            concat!("non-zero ", stringify!($type)),
            |text| Self::new($type::parse(text)?).ok_or_else(|| text.error("it cannot be zero")),
            |value| value,
            fn __form() -> Form {
                Form::Integer { min: $type::MIN as i128, max: $type::MAX as u128, has_zero: false }
            }
        );
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// The sign and digits of a well-formed integer, and their radix.
fn integer_digits(text: OptionText<'_>) -> Result<(String, u32), Diagnostic> {
    let word = text.unquoted();
    let (sign, magnitude) = word.split_at(usize::from(word.starts_with(['-', '+'])));
    let (digits, radix) = match magnitude.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0o", digits)) => (digits, 8),
        Some(("0b" | "0B", digits)) => (digits, 2),
        _ => (magnitude, 10),
    };
    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
        return Err(text.expected("an integer"));
    }
    // MLIR reads such a number as octal, which is rarely what was meant.
    let significant = digits.trim_start_matches('0');
    if radix == 10 && digits.starts_with('0') && !significant.is_empty() {
        let advice = format!("write {sign}{significant}, or {sign}0o{significant} for octal");
        return Err(text.error("an integer cannot have a leading zero").note(advice));
    }
    Ok((format!("{sign}{digits}"), radix))
}

macro_rules! floats {
    ($($type:ident)*) => {$(
        scalar!(
            $type,
            stringify!($type),
            |text| match text.unquoted().parse::<Self>() {
                Ok(value) if value.is_infinite() && text.as_str().contains(char::is_numeric) => {
                    Err(text.error(concat!("it is too large for ", stringify!($type))))
                }
                Ok(value) => Ok(value),
                Err(_) => Err(text.expected("a number")),
            },
            |value| format_args!("{value:?}"),
            fn __form() -> Form {
                Form::Float
            }
        );
    )*};
}

floats!(f32 f64);
