//! The trait of option values.

use std::any::Any;

use super::{Label, OptionText, Options, Printed};
use crate::diagnostic::Diagnostic;
use crate::pass::doc;

/// A type that an option can have. Derive it for an enum, a struct or a newtype, or implement it.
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
    fn __finish(&mut self, _scope: Scope<'_>) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// As `parse`, where the fields that the text leaves out are those of `base`.
    #[doc(hidden)]
    fn __parse_over(text: OptionText<'_>, _base: &Self) -> Result<Self, Diagnostic> {
        Self::parse(text)
    }

    /// As `print`, for text that will be read over `base`.
    #[doc(hidden)]
    fn __print_over(&self, _base: &Self) -> Printed {
        self.print()
    }

    #[doc(hidden)]
    fn __form() -> Form {
        Form::Text
    }
}

/// What the names of passes inside a value mean.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// A `Registry`.
    pub(crate) registry: &'a dyn Any,
    /// The value is the default of a built-in pass, so it means the built-in passes.
    pub(crate) is_built_in: bool,
    pub(crate) visitor: Option<Visitor<'a>>,
}

/// Gets each `Pipeline` in a value once that is complete, and says whether it has changed it.
pub(crate) type Visitor<'a> = &'a dyn Fn(&mut dyn Any) -> Result<bool, Diagnostic>;

impl Scope<'_> {
    pub(crate) fn visit(self, pipeline: &mut dyn Any) -> Result<bool, Diagnostic> {
        self.visitor.map_or(Ok(false), |visit| visit(pipeline))
    }
}

/// The structure of a type's values. Parts are functions, since a type may contain itself.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Form {
    Text,
    Bool,
    Integer { min: i128, max: u128, has_zero: bool },
    Float,
    Enum(&'static [Label]),
    Optional(fn() -> Form),
    List(fn() -> Form),
    Set(fn() -> Form),
    Array(fn() -> Form, usize),
    Map(fn() -> Form),
    Struct(Options),
}

impl Form {
    /// Whether text may give some parts of a value, and leave the others at the option's default.
    pub(super) fn is_read_over_a_base(self) -> bool {
        match self {
            Self::Optional(inner) => inner().is_read_over_a_base(),
            _ => matches!(self, Self::Struct(_)),
        }
    }
}

/// One value of an enum, or one field of a struct, as help lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What the user writes.
    pub name: String,
    /// What it means.
    pub summary: String,
}

impl Choice {
    /// A choice that the first paragraph of `help` describes.
    pub fn new(name: impl Into<String>, help: &str) -> Self {
        Self { name: name.into(), summary: doc::summary(help) }
    }

    /// The name between two `quote`s, and the summary.
    pub(crate) fn described(&self, quote: &str) -> String {
        let colon = if self.summary.is_empty() { "" } else { ": " };
        format!("{quote}{}{quote}{colon}{}", self.name, self.summary)
    }

    /// A choice that says so if it is deprecated.
    pub(super) fn labelled(name: impl Into<String>, label: &Label) -> Self {
        let mut choice = Self::new(name, label.help);
        if let Some(advice) = label.deprecated {
            choice.summary = format!("{} [deprecated: {advice}]", choice.summary).trim().into();
        }
        choice
    }
}
