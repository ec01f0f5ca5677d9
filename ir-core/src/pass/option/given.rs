//! The options that pipeline text has set, and where it did so.

use std::fmt::Display;

use super::text::Caret;
use super::{OptionSet, OptionText, Options};
use crate::diagnostic::{Diagnostic, Severity};

#[derive(Clone)]
pub(crate) struct Given {
    options: Options,
    /// The option's index in its set, and its value's place.
    places: Vec<(usize, Caret)>,
}

impl Given {
    /// None of these options.
    pub(crate) fn none(options: Options) -> Self {
        Self { options, places: Vec::new() }
    }

    pub(super) fn contains(&self, slot: usize) -> bool {
        self.places.iter().any(|(index, ..)| *index == slot)
    }

    pub(super) fn insert(&mut self, slot: usize, at: OptionText<'_>) {
        self.places.retain(|(index, ..)| *index != slot);
        self.places.push((slot, at.caret()));
    }

    /// Points a diagnostic at the text that set an option, if any did.
    pub(super) fn locate(&self, slot: usize, diagnostic: Diagnostic) -> Diagnostic {
        match self.places.iter().find(|(index, ..)| *index == slot) {
            Some((_, caret)) => caret.place(diagnostic),
            None => diagnostic,
        }
    }

    /// What the author of `owner` says about an option, which may go by its field's spelling.
    pub(crate) fn about(
        &self,
        owner: &str,
        option: &str,
        severity: Severity,
        message: impl Display,
    ) -> Diagnostic {
        let set = OptionSet::new(self.options);
        let Some(slot) = set.position(option).or_else(|| set.position(&option.replace('_', "-")))
        else {
            let mistake = format!("a mistake in '{owner}': it has no option '{option}' to blame");
            return Diagnostic::new(severity, format!("'{owner}': {message}"))
                .note(mistake)
                .suggest(option, set.slots.iter().map(|slot| &*slot.name));
        };
        let message = format!("option '{}' of '{owner}': {message}", set.slots[slot].name);
        self.locate(slot, Diagnostic::new(severity, message))
    }
}
