//! The options of one struct, read and printed as `name=value name=value`.

use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

use super::text::place;
use super::{Choice, OptionText, OptionValue, Printed};
use crate::diagnostic::{Diagnostic, Severity};
use crate::pass::{PassResult, Registry};

const NO_COMMA: &str = "options are separated by a space, not by a comma";

/// Recovers the type that a derived table was written for.
pub fn cast<T: Any>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("a derived table is used with its own type")
}

/// As [`cast`], for writing.
pub fn cast_mut<T: Any>(value: &mut dyn Any) -> &mut T {
    value.downcast_mut().expect("a derived table is used with its own type")
}

/// The methods of one [`OptionValue`], on erased values.
#[derive(Debug)]
pub struct ValueType {
    pub(crate) name: fn() -> String,
    pub(crate) choices: fn() -> Vec<Choice>,
    holds_passes: bool,
    /// Sets a value from its text, if any, given whether the option was set before.
    set: fn(&mut dyn Any, Option<OptionText<'_>>, bool) -> Result<Set, Diagnostic>,
    print: fn(&dyn Any) -> Printed,
    finish: fn(&mut dyn Any, &Registry) -> PassResult,
}

enum Set {
    Done,
    Overwrote,
    NeedsValue,
}

impl ValueType {
    pub(crate) const fn of<T: OptionValue>() -> Self {
        Self {
            name: T::type_name,
            choices: T::choices,
            holds_passes: T::__HOLDS_PASSES,
            set: set::<T>,
            print: |value| cast::<T>(value).print(),
            finish: |value, registry| cast_mut::<T>(value).__finish(registry),
        }
    }
}

fn set<T: OptionValue>(
    slot: &mut dyn Any,
    text: Option<OptionText<'_>>,
    repeated: bool,
) -> Result<Set, Diagnostic> {
    let value = match text {
        Some(text) => Some(T::parse(text)?),
        None => T::implied(),
    };
    let Some(value) = value else { return Ok(Set::NeedsValue) };
    let slot = cast_mut::<T>(slot);
    let replacement = if repeated { slot.accumulate(value) } else { Some(value) };
    let Some(value) = replacement else { return Ok(Set::Done) };
    *slot = value;
    Ok(if repeated { Set::Overwrote } else { Set::Done })
}

/// What the derives record about an `#[option]` field. The functions take the whole struct.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct OptionInfo {
    pub name: &'static str,
    pub help: &'static str,
    pub required: bool,
    pub omit_default: bool,
    pub value_type: ValueType,
    pub get: fn(&dyn Any) -> &dyn Any,
    pub get_mut: fn(&mut dyn Any) -> &mut dyn Any,
    pub validate: fn(&dyn Any) -> Result<(), String>,
}

impl OptionInfo {
    pub(crate) fn print(&self, owner: &dyn Any) -> Printed {
        (self.value_type.print)((self.get)(owner))
    }
}

/// The options that pipeline text has set, and where it did so.
#[derive(Clone, Debug, Default)]
pub(crate) struct Given(Vec<(&'static str, Arc<str>, usize)>);

impl Given {
    fn contains(&self, option: &str) -> bool {
        self.0.iter().any(|(name, ..)| *name == option)
    }

    /// A diagnostic about an option of `owner`, at the text that set it.
    pub(crate) fn about(
        &self,
        owner: &str,
        option: &str,
        severity: Severity,
        message: impl Display,
    ) -> Diagnostic {
        let diagnostic =
            Diagnostic::new(severity, format!("option '{option}' of '{owner}': {message}"));
        match self.0.iter().find(|(name, ..)| *name == option) {
            Some((_, text, offset)) => place(diagnostic, text, *offset),
            None => diagnostic,
        }
    }
}

/// The options of one struct.
#[derive(Debug)]
pub struct Options {
    /// In the order of the fields.
    pub fields: &'static [OptionInfo],
    /// Makes the struct with its defaults, if the derive knows how.
    pub default: Option<fn() -> Box<dyn Any>>,
}

impl Options {
    /// Sets the options that `text` names, then checks them all.
    pub(crate) fn parse(
        &self,
        target: &mut dyn Any,
        owner: &str,
        mut text: OptionText<'_>,
    ) -> Result<Given, Diagnostic> {
        let (whole, mut given) = (text, Given::default());
        text.skip_space();
        while !text.is_empty() {
            self.parse_one(target, owner, &mut text, &mut given)?;
            text.skip_space();
        }
        if let Some(absent) = self.fields.iter().find(|f| f.required && !given.contains(f.name)) {
            let (name, kind) = (absent.name, (absent.value_type.name)());
            let error = whole.fault(format!("'{owner}' needs the option '{name}'"));
            return Err(error.note(format!("give it as {{{name}=<{kind}>}}")));
        }
        let finished = self.finish(target, owner, &given, &whole.source.registry);
        finished.map(|()| given).map_err(|error| whole.locate(error))
    }

    fn parse_one(
        &self,
        target: &mut dyn Any,
        owner: &str,
        text: &mut OptionText<'_>,
        given: &mut Given,
    ) -> PassResult {
        let name = text.take_name();
        let field = self.find(owner, name)?;
        text.option = field.name;
        let value = match text.eat('=') {
            true => Some(text.take_value(field.value_type.holds_passes, char::is_whitespace)?),
            false => None,
        };
        let repeated = given.contains(field.name);
        let outcome = (field.value_type.set)((field.get_mut)(target), value, repeated);
        let at = value.unwrap_or(name);
        let has_stray_comma = self.has_stray_comma(at.as_str());
        let explain = |error| {
            if has_stray_comma { at.locate(error).note(NO_COMMA) } else { at.locate(error) }
        };
        match outcome.map_err(explain)? {
            Set::Done if has_stray_comma && at.as_str().contains('=') => {
                at.warn(format!("all of this is the value of '{}'; {NO_COMMA}", field.name));
            }
            Set::Done => {}
            Set::Overwrote => {
                name.warn(format!("option '{}' is given twice; the last value counts", field.name));
            }
            Set::NeedsValue => {
                let (option, kind) = (field.name, (field.value_type.name)());
                let error = name.fault(format!("option '{option}' needs a value"));
                return Err(
                    error.note(format!("write {option}=<{kind}>, with no space at the '='"))
                );
            }
        }
        given.0.retain(|(name, ..)| *name != field.name);
        given.0.push((field.name, at.source.text.clone(), at.start));
        Ok(())
    }

    fn find(&self, owner: &str, name: OptionText<'_>) -> Result<&OptionInfo, Diagnostic> {
        let wanted = name.as_str();
        if let Some(field) = self.fields.iter().find(|field| field.name == wanted) {
            return Ok(field);
        }
        if self.fields.is_empty() {
            return Err(name.fault(format!("'{owner}' has no options")));
        }
        if wanted.is_empty() {
            let error = name.fault("expected the name of an option");
            return Err(error.note("options are written name=value, with a space between two"));
        }
        let names: Vec<_> = self.fields.iter().map(|field| field.name).collect();
        Err(name
            .fault(format!("'{owner}' has no option '{wanted}'"))
            .suggest(wanted, names.iter().copied())
            .note(format!("its options are: {}", names.join(", "))))
    }

    /// Whether a value looks like the `1,b=2` of `a=1,b=2`.
    fn has_stray_comma(&self, value: &str) -> bool {
        let is_option = |item: &str| {
            let name = item.split_once('=').map_or(item, |(name, _)| name);
            name.is_empty() || self.fields.iter().any(|field| field.name == name)
        };
        !value.contains(['{', '"', '\'']) && value.split(',').skip(1).any(is_option)
    }

    /// Completes the values and runs their validators.
    pub(crate) fn finish(
        &self,
        target: &mut dyn Any,
        owner: &str,
        given: &Given,
        registry: &Registry,
    ) -> PassResult {
        self.fields.iter().try_for_each(|field| {
            (field.value_type.finish)((field.get_mut)(target), registry)?;
            (field.validate)(target)
                .map_err(|message| given.about(owner, field.name, Severity::Error, message))
        })
    }

    /// What follows the argument in pipeline text: `{name=value …}`, or nothing.
    pub(crate) fn suffix(&self, value: &dyn Any, given: &Given) -> String {
        let printed = self.print(value, given);
        if printed.is_nothing() { String::new() } else { printed.0 }
    }

    /// Prints every option, but for those that were left at a default which is empty or quiet.
    fn print(&self, value: &dyn Any, given: &Given) -> Printed {
        let mut default = None;
        let settings = self.fields.iter().filter_map(|field| {
            let printed = field.print(value);
            let quiet = field.omit_default || printed.is_nothing();
            if quiet
                && !(field.required || given.contains(field.name))
                && let Some(create) = self.default
                && field.print(&**default.get_or_insert_with(create)) == printed
            {
                return None;
            }
            Some(format!("{}={printed}", field.name))
        });
        Printed::braced(settings.collect::<Vec<_>>().join(" "))
    }

    /// [`OptionValue::parse`] for a struct.
    pub fn parse_value(&self, target: &mut dyn Any, text: OptionText<'_>) -> PassResult {
        self.parse(target, text.option, text.parts()?.deeper()?).map(drop)
    }

    /// [`OptionValue::print`] for a struct.
    pub fn print_value(&self, value: &dyn Any) -> Printed {
        self.print(value, &Given::default())
    }

    /// Completes and checks a struct that is an option's value.
    pub fn finish_value(&self, value: &mut dyn Any, name: &str, registry: &Registry) -> PassResult {
        self.finish(value, name, &Given::default(), registry)
    }

    /// [`OptionValue::choices`] for a struct.
    pub fn choices(&self) -> Vec<Choice> {
        let describe = |field: &OptionInfo| {
            Choice::new(format!("{}=<{}>", field.name, (field.value_type.name)()), field.help)
        };
        self.fields.iter().map(describe).collect()
    }
}
