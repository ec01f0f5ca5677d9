//! What help says about options.

use super::set::Slot;
use super::validation::{Limits, Validation};
use super::{Choice, Form, OptionSet};
use crate::pass::doc;

/// The description of one option.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionHelp {
    /// The name in pipeline text.
    pub name: String,
    /// The first paragraph of the help.
    pub summary: String,
    /// The whole help, as a terminal shows it.
    pub description: String,
    /// The whole help, as Markdown.
    pub markdown: String,
    /// What the type is called, such as `list of string`.
    pub type_name: String,
    /// The default as pipeline text, or `None` if the option is required.
    pub default: Option<String>,
    /// The values of an enum, or the fields of a struct.
    pub choices: Vec<Choice>,
    /// The range that validates it, such as `1..=64`.
    pub range: Option<String>,
    /// Its old names.
    pub aliases: Vec<String>,
    /// What to do in its place, if it is deprecated.
    pub deprecated: Option<String>,
    /// The options that it cannot be used with.
    pub conflicts_with: Vec<String>,
    /// The options that it cannot be used without.
    pub requires: Vec<String>,
}

impl OptionHelp {
    /// A line for each of its limits and for its past, with `quote` around names.
    pub(crate) fn facts(&self, quote: &str) -> Vec<String> {
        let lists = [
            ("Range:", self.range.as_slice()),
            ("Conflicts with", &self.conflicts_with),
            ("Requires", &self.requires),
            ("Formerly", &self.aliases),
        ];
        let line = |(start, names): (&str, &[String])| {
            format!("{start} {quote}{}{quote}", names.join(&format!("{quote}, {quote}")))
        };
        let facts = lists.into_iter().filter(|(_, names)| !names.is_empty()).map(line);
        facts.chain(self.deprecated.iter().map(|advice| format!("Deprecated: {advice}"))).collect()
    }
}

impl OptionSet<'_> {
    /// The options that are not hidden.
    pub(crate) fn describe(&self) -> Vec<OptionHelp> {
        self.visible().map(|slot| self.describe_one(slot)).collect()
    }

    fn describe_one(&self, slot: &Slot) -> OptionHelp {
        let label = &slot.info.label;
        OptionHelp {
            name: slot.name.to_string(),
            summary: doc::summary(label.help),
            description: doc::plain(label.help),
            markdown: doc::markdown(label.help),
            type_name: slot.info.value_type.name(),
            default: self.default_text(slot),
            choices: slot.info.value_type.choices(),
            range: self.limits(slot).map(|limits| limits.text),
            aliases: label.aliases.iter().map(|old| format!("{}{old}", slot.prefix())).collect(),
            deprecated: label.deprecated.map(str::to_owned),
            conflicts_with: self.names(|other| slot.conflicts_with(other)),
            requires: self.names(|other| slot.requires(other)),
        }
    }

    pub(super) fn names(&self, is_chosen: impl Fn(&Slot) -> bool) -> Vec<String> {
        self.visible().filter(|slot| is_chosen(slot)).map(|slot| slot.name.to_string()).collect()
    }

    pub(super) fn default_text(&self, slot: &Slot) -> Option<String> {
        let defaults = self.defaults().filter(|_| !slot.info.must_be_given())?;
        Some(slot.print(defaults).to_string())
    }

    pub(super) fn limits(&self, slot: &Slot) -> Option<Limits> {
        let mut validation = Validation { is_for_help: true, ..Validation::default() };
        (slot.info.validate?)(slot.get(self.defaults()?), &mut validation);
        validation.limits
    }

    /// Settings for an example: the options that are required, or else the first plain one.
    pub(crate) fn example(&self) -> String {
        let required = self.slots.iter().filter(|slot| slot.info.must_be_given());
        let mut settings: Vec<_> =
            required.map(|slot| format!("{}={}", slot.name, self.sample(slot))).collect();
        if settings.is_empty() {
            settings.extend(self.visible().find_map(|slot| {
                let default = slot.print(self.defaults()?);
                let is_plain =
                    slot.info.requires.is_empty() && slot.info.label.deprecated.is_none();
                (is_plain && default.is_offered && !default.is_nothing())
                    .then(|| format!("{}={default}", slot.name))
            }));
        }
        settings.join(" ")
    }

    /// A value for an option that has no default.
    fn sample(&self, slot: &Slot) -> String {
        let value_type = slot.info.value_type;
        match (value_type.form(), self.limits(slot).map(|limits| limits.start)) {
            (Form::Integer { .. } | Form::Float, Some(std::ops::Bound::Included(least))) => least,
            (Form::Integer { .. } | Form::Float, _) => "1".into(),
            (Form::Bool, _) => "true".into(),
            (Form::Struct(options), _) => format!("{{{}}}", OptionSet::new(options).example()),
            (Form::Enum([first, ..]), _) => super::Printed::word(first.name).to_string(),
            _ => slot.name.to_uppercase(),
        }
    }
}
