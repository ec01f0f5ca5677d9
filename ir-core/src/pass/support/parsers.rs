//! What `parse = …` and `print = …` expand to, for one value, an `Option` of it, or a `Vec`.

#![allow(missing_docs)]

use std::fmt::Display;

use crate::diagnostic::Diagnostic;
use crate::pass::{OptionText, Printed};

pub fn parse_one<T, E: Display>(
    text: OptionText<'_>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<T, Diagnostic> {
    parse(&text.unquoted()).map_err(|error| text.error(error))
}

pub fn parse_optional<T, E: Display>(
    text: OptionText<'_>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>, Diagnostic> {
    (!text.is_empty()).then(|| parse_one(text, parse)).transpose()
}

pub fn parse_list<T, E: Display>(
    text: OptionText<'_>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Vec<T>, Diagnostic> {
    text.items()?.into_iter().map(|item| parse_one(item, &parse)).collect()
}

pub fn print_one<T, D: Display>(value: &T, print: impl Fn(&T) -> D) -> Printed {
    Printed::word(print(value))
}

pub fn print_optional<T, D: Display>(value: &Option<T>, print: impl Fn(&T) -> D) -> Printed {
    value.as_ref().map_or(Printed::raw(""), |value| print_one(value, print))
}

pub fn print_list<T, D: Display>(values: &[T], print: impl Fn(&T) -> D) -> Printed {
    Printed::list(values.iter().map(|value| print_one(value, &print)))
}

/// The type of a field that has `parse` and no `print`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be printed",
    label = "a pipeline prints this option",
    note = "implement `Display` for it, or put `print = function` beside `parse`"
)]
pub trait Printable {
    fn print(&self) -> String;
}

#[diagnostic::do_not_recommend]
impl<T: Display> Printable for T {
    fn print(&self) -> String {
        self.to_string()
    }
}
