//! What passes, pipelines, options and variants have in common.

use super::OptionText;

/// The names and the help of something that pipeline text can name.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Label {
    pub name: &'static str,
    /// Markdown, as the author wrote it.
    pub help: &'static str,
    /// Old names.
    pub aliases: &'static [&'static str],
    /// What to do in its place.
    pub deprecated: Option<&'static str>,
    pub is_hidden: bool,
}

impl Label {
    /// A label with no past.
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        Self { name, help, aliases: &[], deprecated: None, is_hidden: false }
    }

    /// Whether this is its name or an old one.
    pub(crate) fn answers_to(&self, word: &str) -> bool {
        self.name == word || self.aliases.contains(&word)
    }

    /// Warns if `text`, which names this after `prefix`, is out of date. `kind` is a word such as
    /// "option".
    pub(crate) fn warn_if_outdated(&self, kind: &str, prefix: &str, text: OptionText<'_>) {
        let name = self.name;
        let written = text.unquoted();
        if written.strip_prefix(prefix).is_some_and(|word| self.aliases.contains(&word)) {
            text.source.outdated_names.update(|count| count + 1);
            text.warn(format!("{kind} '{written}' is now called '{prefix}{name}'"));
        }
        if let Some(advice) = self.deprecated {
            text.warn(format!("{kind} '{prefix}{name}' is deprecated: {advice}"));
        }
    }
}
