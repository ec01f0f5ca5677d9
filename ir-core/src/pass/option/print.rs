//! Printing a struct's options so that they read back.

use super::set::Slot;
use super::{Fields, Given, OptionSet, Printed};

impl OptionSet<'_> {
    /// What follows the argument in pipeline text: `{name=value …}`, or nothing.
    pub(crate) fn suffix(&self, value: &dyn Fields, given: &Given) -> String {
        let printed = self.print(value, given);
        if printed.is_nothing() { String::new() } else { printed.to_string() }
    }

    /// Prints every option, but for the quiet ones that were left at their defaults.
    pub(super) fn print(&self, value: &dyn Fields, given: &Given) -> Printed {
        let mut settings = Vec::new();
        for (index, slot) in self.slots.iter().enumerate() {
            let printed = self.print_one(slot, value);
            let is_omitted = !given.contains(index)
                && self.is_quiet(slot, &printed)
                && !slot.info.must_be_given()
                && self
                    .defaults()
                    .is_some_and(|defaults| self.print_one(slot, defaults) == printed)
                && !self.is_needed(slot, value, given);
            if !is_omitted {
                settings.push(format!("{}={printed}", slot.name));
            }
        }
        Printed::braced(settings.join(" "))
    }

    fn print_one(&self, slot: &Slot, value: &dyn Fields) -> Printed {
        let value_type = slot.info.value_type;
        let base = value_type.form().is_read_over_a_base().then(|| self.defaults()).flatten();
        value_type.print(slot.get(value), base.map(|base| slot.get(base)))
    }

    /// Whether a default is better left out: it says nothing, or would draw a warning or an error.
    fn is_quiet(&self, slot: &Slot, printed: &Printed) -> bool {
        let has_rule = || {
            !slot.info.requires.is_empty() || self.slots.iter().any(|it| slot.conflicts_with(it))
        };
        slot.info.omit_default
            || slot.info.label.deprecated.is_some()
            || printed.is_nothing()
            || !printed.is_offered
            || (!printed.is_off() && has_rule())
    }

    /// Whether an option that is in use requires this one.
    fn is_needed(&self, slot: &Slot, value: &dyn Fields, given: &Given) -> bool {
        self.slots.iter().enumerate().any(|(index, other)| {
            other.requires(slot) && self.is_used(other, value, given.contains(index))
        })
    }
}
