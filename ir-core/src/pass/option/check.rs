//! Checking a struct's options, one by one and against each other.

use super::set::Slot;
use super::validation::Validation;
use super::{Fields, Given, OptionSet, Scope};
use crate::diagnostic::{Diagnostic, Position};

/// The pass, pipeline or option that a set belongs to.
pub(crate) struct Owner<'a> {
    pub(crate) name: &'a str,
    /// Where it is defined, if that is known.
    pub(crate) site: Option<Position>,
    pub(crate) scope: Scope<'a>,
}

impl OptionSet<'_> {
    /// As [`check`](Self::check), and text must also name what is required.
    pub(super) fn check_text(
        &self,
        value: &mut dyn Fields,
        owner: &Owner<'_>,
        given: &Given,
    ) -> Result<(), Diagnostic> {
        for (index, slot) in self.slots.iter().enumerate() {
            if !given.contains(index) && slot.info.must_be_given() {
                let name = &slot.name;
                let kind = slot.info.value_type.name();
                let error =
                    Diagnostic::error(format!("'{}' needs the option '{name}'", owner.name));
                return Err(error.note(format!("give it as {{{name}=<{kind}>}}")));
            }
        }
        self.check_rules(value, owner, given, |index, slot| {
            self.is_used(slot, value, given.contains(index)) || slot.print(value).as_str() == "true"
        })?;
        self.check_each(value, owner, given)
    }

    /// Completes the values, and runs their validators and the rules between them.
    pub(crate) fn check(
        &self,
        value: &mut dyn Fields,
        owner: &Owner<'_>,
        given: &Given,
    ) -> Result<(), Diagnostic> {
        // Rust code cannot show that it has chosen a default, so any value that is on will do.
        self.check_rules(value, owner, given, |_, slot| !slot.print(value).is_off())?;
        self.check_each(value, owner, given)
    }

    fn check_rules(
        &self,
        value: &dyn Fields,
        owner: &Owner<'_>,
        given: &Given,
        is_present: impl Fn(usize, &Slot) -> bool,
    ) -> Result<(), Diagnostic> {
        let is_used = |index| self.is_used(&self.slots[index], value, given.contains(index));
        for (index, slot) in self.slots.iter().enumerate() {
            let has_rules = !slot.info.conflicts_with.is_empty() || !slot.info.requires.is_empty();
            if !has_rules || !is_used(index) {
                continue;
            }
            for (other_index, other) in self.slots.iter().enumerate() {
                let fault = if slot.conflicts_with(other) && is_used(other_index) {
                    "conflicts with"
                } else if slot.requires(other) && !is_present(other_index, other) {
                    "requires"
                } else {
                    continue;
                };
                let message =
                    format!("option '{}' of '{}' {fault} '{}'", slot.name, owner.name, other.name);
                return Err(given.locate(index, Diagnostic::error(message)));
            }
        }
        Ok(())
    }

    fn check_each(
        &self,
        value: &mut dyn Fields,
        owner: &Owner<'_>,
        given: &Given,
    ) -> Result<(), Diagnostic> {
        for (index, slot) in self.slots.iter().enumerate() {
            let value_type = slot.info.value_type;
            let is_the_authors = |value: &dyn Fields| {
                !given.contains(index) && !slot.info.is_required && self.is_default(slot, value)
            };
            let is_built_in =
                owner.scope.is_built_in && value_type.holds_passes() && is_the_authors(value);
            value_type.finish(slot.get_mut(value), Scope { is_built_in, ..owner.scope })?;

            let Some(validate) = slot.info.validate else { continue };
            let mut validation = Validation::default();
            validate(slot.get(value), &mut validation);
            let Some(fault) = validation.error else { continue };
            let option = format!("option '{}' of '{}'", slot.name, owner.name);
            if !is_the_authors(value) {
                return Err(given.locate(index, Diagnostic::error(format!("{option}: {fault}"))));
            }
            return Err(Diagnostic::error(format!("the default of {option} is invalid: {fault}"))
                .at(owner.site.clone())
                .note("this is a mistake in its definition, which needs a valid `default` or `required`")
                .note(format!("until then, give '{}' a value", slot.name)));
        }
        Ok(())
    }
}
