//! Options: the types that they can have, and how they are read from text and printed.

mod pass_list;
mod set;
mod text;
mod values;

use std::fmt::{self, Display};

pub use pass_list::PassList;
pub(crate) use set::Given;
pub(super) use set::ValueType;
pub use set::{OptionInfo, Options, cast, cast_mut};
pub use text::OptionText;
pub(crate) use text::{Source, is_special};

use super::registry::first_paragraph;
use super::{PassResult, Registry};
use crate::diagnostic::Diagnostic;

/// A type that an option can have. Derive it for an enum or a struct, or implement it.
///
/// Parsing what was printed must give the value back.
///
/// ```
/// use ir_core::diagnostic::Diagnostic;
/// use ir_core::pass::{OptionText, OptionValue, Printed};
///
/// #[derive(Clone, Default)]
/// struct Percent(u8);
///
/// impl OptionValue for Percent {
///     fn type_name() -> String {
///         "percentage".into()
///     }
///
///     fn parse(text: OptionText<'_>) -> Result<Self, Diagnostic> {
///         let number = text.unquoted().strip_suffix('%').and_then(|digits| digits.parse().ok());
///         number.map(Self).ok_or_else(|| text.expected("a percentage, such as 50%"))
///     }
///
///     fn print(&self) -> Printed {
///         Printed::word(format_args!("{}%", self.0))
///     }
/// }
/// ```
pub trait OptionValue: Clone + Send + 'static {
    /// What help calls the type, such as `u32` or `list of string`.
    fn type_name() -> String;

    /// Reads a value.
    fn parse(text: OptionText<'_>) -> Result<Self, Diagnostic>;

    /// Writes the value.
    fn print(&self) -> Printed;

    /// The values, or the fields, that help lists under the option.
    fn choices() -> Vec<Choice> {
        Vec::new()
    }

    /// The value of an option that is named without `=`, if that is allowed.
    fn implied() -> Option<Self> {
        None
    }

    /// Takes in a second value of the same option. One that is handed back replaces the first,
    /// with a warning.
    fn accumulate(&mut self, later: Self) -> Option<Self> {
        Some(later)
    }

    /// Whether parentheses, as well as braces and quotes, keep white space inside the value.
    #[doc(hidden)]
    const __HOLDS_PASSES: bool = false;

    /// Whether a value can print as no text at all.
    #[doc(hidden)]
    const __OPTIONAL: bool = false;

    /// Completes and checks a value that did not come from pipeline text.
    #[doc(hidden)]
    fn __finish(&mut self, _registry: &Registry) -> PassResult {
        Ok(())
    }
}

/// A value as pipeline text, quoted so that it reads back whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Printed(String);

impl Printed {
    /// Any text, which [`OptionText::unquoted`] gives back.
    pub fn word(text: impl Display) -> Self {
        let text = text.to_string();
        if !text.is_empty() && !text.contains(is_special) {
            return Self(text);
        }
        let quote = if text.contains('"') && !text.contains('\'') { "'" } else { "\"" };
        Self(format!("{quote}{}{quote}", text.replace(quote, &quote.repeat(2))))
    }

    /// Several values, which [`OptionText::items`] gives back.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::braced(items.into_iter().map(|item| item.0).collect::<Vec<_>>().join(","))
    }

    fn braced(text: impl Display) -> Self {
        Self(format!("{{{text}}}"))
    }

    /// Whether this is `None` or an empty list.
    fn is_nothing(&self) -> bool {
        matches!(&*self.0, "" | "{}")
    }
}

impl Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// One value of an enum, or one field of a struct, as help lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What the user writes.
    pub name: String,
    /// What it means.
    pub summary: &'static str,
}

impl Choice {
    /// A choice that the first paragraph of `help` describes.
    pub fn new(name: impl Into<String>, help: &'static str) -> Self {
        Self { name: name.into(), summary: first_paragraph(help) }
    }
}
