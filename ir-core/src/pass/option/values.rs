//! The standard types as option values.

use std::num::NonZero;
use std::path::PathBuf;

use super::{Choice, OptionText, OptionValue, Printed};
use crate::diagnostic::Diagnostic;
use crate::pass::{PassResult, Registry};

/// Implements a type that prints as one word.
macro_rules! scalar {
    ($type:ty, $name:expr, |$text:ident| $parse:expr, |$value:ident| $print:expr $(, $more:item)?) => {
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

            $($more)?
        }
    };
}

scalar!(String, "string", |text| Ok(text.unquoted().into()), |value| value);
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
            |value| value
        );
        scalar!(
            NonZero<$type>,
            concat!("non-zero ", stringify!($type)),
            |text| Self::new($type::parse(text)?).ok_or_else(|| text.error("it cannot be zero")),
            |value| value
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
            |value| format_args!("{value:?}")
        );
    )*};
}

floats!(f32 f64);

/// `None` is written as nothing at all: `limit=`.
impl<T: OptionValue> OptionValue for Option<T> {
    const __HOLDS_PASSES: bool = T::__HOLDS_PASSES;
    const __OPTIONAL: bool = true;

    fn type_name() -> String {
        const { assert!(!T::__OPTIONAL, "pipeline text cannot tell `Some(None)` from `None`") };
        format!("optional {}", T::type_name())
    }

    fn parse(text: OptionText<'_>) -> Result<Self, Diagnostic> {
        if text.is_empty() { Ok(None) } else { T::parse(text).map(Some) }
    }

    fn print(&self) -> Printed {
        self.as_ref().map_or(Printed(String::new()), T::print)
    }

    fn choices() -> Vec<Choice> {
        T::choices()
    }

    fn implied() -> Option<Self> {
        T::implied().map(Some)
    }

    fn accumulate(&mut self, later: Self) -> Option<Self> {
        match (self, later) {
            (Some(earlier), Some(later)) => earlier.accumulate(later).map(Some),
            (_, later) => Some(later),
        }
    }

    fn __finish(&mut self, registry: &Registry) -> PassResult {
        self.iter_mut().try_for_each(|value| value.__finish(registry))
    }
}

/// Giving the option again adds to the list.
impl<T: OptionValue> OptionValue for Vec<T> {
    const __HOLDS_PASSES: bool = T::__HOLDS_PASSES;

    fn type_name() -> String {
        const { assert!(!T::__OPTIONAL, "pipeline text cannot tell `[None]` from `[]`") };
        format!("list of {}", T::type_name())
    }

    fn parse(text: OptionText<'_>) -> Result<Self, Diagnostic> {
        text.items()?.into_iter().map(T::parse).collect()
    }

    fn print(&self) -> Printed {
        Printed::list(self.iter().map(T::print))
    }

    fn choices() -> Vec<Choice> {
        T::choices()
    }

    fn accumulate(&mut self, later: Self) -> Option<Self> {
        self.extend(later);
        None
    }

    fn __finish(&mut self, registry: &Registry) -> PassResult {
        self.iter_mut().try_for_each(|value| value.__finish(registry))
    }
}
