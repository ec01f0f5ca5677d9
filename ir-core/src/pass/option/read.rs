//! Reading `name=value name=value` into a struct.

use super::table::Outcome;
use super::{Fields, Given, OptionSet, OptionText, Owner};
use crate::diagnostic::Diagnostic;

const NO_COMMA: &str = "options are separated by a space, not by a comma";

impl OptionSet<'_> {
    /// Sets the options that `whole` names, then checks them all.
    pub(crate) fn read(
        &self,
        target: &mut dyn Fields,
        owner: &Owner<'_>,
        whole: OptionText<'_>,
    ) -> Result<Given, Diagnostic> {
        let mut given = Given::none(self.options);
        let mut rest = whole;
        rest.skip_space();
        while !rest.is_empty() {
            self.read_one(target, owner.name, &mut rest, &mut given)?;
            rest.skip_space();
        }
        self.check_text(target, owner, &given).map_err(|error| whole.locate(error))?;
        Ok(given)
    }

    fn read_one(
        &self,
        target: &mut dyn Fields,
        owner: &str,
        text: &mut OptionText<'_>,
        given: &mut Given,
    ) -> Result<(), Diagnostic> {
        let name = text.take_name();
        let index = self.position(name.as_str()).ok_or_else(|| self.unknown(owner, name))?;
        let slot = &self.slots[index];
        let option = &*slot.name;
        let value_type = slot.info.value_type;
        slot.info.label.warn_if_outdated("option", slot.prefix(), name);

        let mut value = None;
        if text.eat('=') {
            let taken = text.take_value(value_type.holds_passes(), char::is_whitespace)?;
            value = Some(taken.of_option(option));
        }
        let defaults = given.contains(index).then(|| self.defaults()).flatten();
        let outcome = value_type.set(slot.get_mut(target), value, defaults.map(|it| slot.get(it)));

        let at = value.unwrap_or(name);
        let has_stray_comma = self.has_stray_comma(at.as_str());
        let explain = |error| {
            if has_stray_comma { at.locate(error).note(NO_COMMA) } else { at.locate(error) }
        };
        match outcome.map_err(explain)? {
            Outcome::Set if has_stray_comma && at.as_str().contains('=') => {
                at.warn(format!("all of this is the value of '{option}'; {NO_COMMA}"));
            }
            Outcome::Set => {}
            Outcome::Overwrote => {
                name.warn(format!("option '{option}' is given twice; the last value counts"));
            }
            Outcome::NeedsValue => {
                let kind = value_type.name();
                return Err(name
                    .fault(format!("option '{option}' needs a value"))
                    .note(format!("write {option}=<{kind}>, with no space at the '='")));
            }
        }
        given.insert(index, at);
        Ok(())
    }

    fn unknown(&self, owner: &str, name: OptionText<'_>) -> Diagnostic {
        let wanted = name.as_str();
        let names: Vec<_> = self.visible().map(|slot| &*slot.name).collect();
        if names.is_empty() {
            return name.fault(format!("'{owner}' has no options"));
        }
        if wanted.is_empty() {
            let error = name.fault("expected the name of an option");
            return error.note("options are written name=value, with a space between two");
        }
        name.fault(format!("'{owner}' has no option '{wanted}'"))
            .suggest(wanted, names.iter().copied())
            .note(format!("its options are: {}", names.join(", ")))
    }

    /// Whether a value looks like the `1,b=2` of `a=1,b=2`.
    fn has_stray_comma(&self, value: &str) -> bool {
        let is_option = |item: &str| {
            let name = item.split_once('=').map_or(item, |(name, _)| name);
            name.is_empty() || self.position(name).is_some()
        };
        !value.contains(['{', '"', '\'']) && value.split(',').skip(1).any(is_option)
    }
}
