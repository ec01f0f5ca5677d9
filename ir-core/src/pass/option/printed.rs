//! Values as pipeline text.

use std::fmt::{self, Display};

use super::text::is_special;

/// A value as pipeline text, quoted so that it reads back whole.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Printed {
    text: String,
    /// False for a variant that would draw a warning or an error when it is read.
    pub(super) is_offered: bool,
}

impl Printed {
    /// Any text, which [`OptionText::unquoted`](super::OptionText::unquoted) gives back.
    pub fn word(text: impl Display) -> Self {
        let text = text.to_string();
        if text.is_empty() || text.contains(is_special) {
            Self::quoted(&text)
        } else {
            Self::raw(text)
        }
    }

    /// Several values, which [`OptionText::items`](super::OptionText::items) gives back.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::braced(items.into_iter().map(|item| item.text).collect::<Vec<_>>().join(","))
    }

    /// Keys and values, which [`OptionText::entries`](super::OptionText::entries) gives back.
    pub fn map(entries: impl IntoIterator<Item = (Self, Self)>) -> Self {
        let entry = |(key, value): (Self, Self)| {
            let is_bare = !key.text.contains(is_special);
            let key = if is_bare && key.text.contains('=') { Self::quoted(&key.text) } else { key };
            format!("{key}={value}")
        };
        Self::braced(entries.into_iter().map(entry).collect::<Vec<_>>().join(" "))
    }

    /// Text that needs no quotes.
    pub(crate) fn raw(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_offered: true }
    }

    pub(crate) fn braced(text: impl Display) -> Self {
        Self::raw(format!("{{{text}}}"))
    }

    fn quoted(text: &str) -> Self {
        let quote = if text.contains('"') && !text.contains('\'') { "'" } else { "\"" };
        Self::raw(format!("{quote}{}{quote}", text.replace(quote, &quote.repeat(2))))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether this is `None` or an empty list.
    pub(super) fn is_nothing(&self) -> bool {
        matches!(self.as_str(), "" | "{}")
    }

    /// Whether this is `false`, `None` or empty, which no rule between options counts as a use.
    pub(super) fn is_off(&self) -> bool {
        self.is_nothing() || matches!(self.as_str(), "false" | "\"\"")
    }
}

impl Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
