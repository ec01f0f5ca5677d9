//! The tables that the derives write about a struct's options.

use std::any::Any;
use std::marker::PhantomData;

use super::validation::Validation;
use super::{Choice, Form, Label, OptionText, OptionValue, Printed, Scope};
use crate::diagnostic::Diagnostic;

/// A struct's options and then its statistics, by their index in its tables.
#[allow(missing_docs)]
pub trait Fields: Any {
    fn __field(&self, _index: usize) -> &dyn Any {
        no_such_field()
    }

    fn __field_mut(&mut self, _index: usize) -> &mut dyn Any {
        no_such_field()
    }
}

/// For an index that no table has.
pub fn no_such_field() -> ! {
    unreachable!("a derived table is used with its own type")
}

/// Recovers the type that a derived table was written for.
pub fn cast<T: Any>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("a derived table is used with its own type")
}

pub(crate) fn cast_mut<T: Any>(value: &mut dyn Any) -> &mut T {
    value.downcast_mut().expect("a derived table is used with its own type")
}

/// The options of one struct.
#[derive(Clone, Copy)]
pub struct Options {
    /// In the order of the fields.
    pub fields: &'static [OptionInfo],
    /// Makes the struct with its defaults, if it has any.
    pub default: Option<fn() -> Box<dyn Fields>>,
}

impl Options {
    /// Those of a struct that has none.
    pub const NONE: Self = Self { fields: &[], default: None };
}

/// What the derives record about an `#[option]` field.
#[allow(missing_docs)]
pub struct OptionInfo {
    /// The name of a flattened field is its prefix.
    pub label: Label,
    pub value_type: &'static dyn ValueType,
    pub flattened: Option<&'static StructType>,
    pub is_required: bool,
    pub has_default: bool,
    pub omit_default: bool,
    /// Indices of fields of the same struct.
    pub conflicts_with: &'static [usize],
    pub requires: &'static [usize],
    /// Takes the field's value.
    pub validate: Option<fn(&dyn Any, &mut Validation)>,
}

impl OptionInfo {
    /// A plain option of this type, still without a name.
    pub const fn new(value_type: &'static dyn ValueType) -> Self {
        Self {
            label: Label::new("", ""),
            value_type,
            flattened: None,
            is_required: false,
            has_default: false,
            omit_default: false,
            conflicts_with: &[],
            requires: &[],
            validate: None,
        }
    }

    pub(crate) const fn of<T: OptionValue>() -> Self {
        Self::new(&Typed::<T>(PhantomData))
    }

    /// Whether text must give it: also a struct that needs one of its fields and has no default.
    pub(super) fn must_be_given(&self) -> bool {
        let has_required_field = || match self.value_type.form() {
            Form::Struct(options) => options.fields.iter().any(Self::must_be_given),
            _ => false,
        };
        self.is_required || (!self.has_default && has_required_field())
    }
}

/// A struct that is flattened into another.
pub struct StructType {
    pub(crate) options: Options,
    pub(super) fields: fn(&dyn Any) -> &dyn Fields,
    pub(super) fields_mut: fn(&mut dyn Any) -> &mut dyn Fields,
}

impl StructType {
    pub(crate) const fn of<T: Fields>(options: Options) -> Self {
        Self { options, fields: |value| cast::<T>(value), fields_mut: |value| cast_mut::<T>(value) }
    }
}

/// What reading one option did.
pub enum Outcome {
    Set,
    Overwrote,
    NeedsValue,
}

/// The methods of an option's type, on erased values.
pub trait ValueType: Sync {
    fn name(&self) -> String;

    /// Sets `slot` from its text, if any. An option that was set before comes with its default.
    fn set(
        &self,
        slot: &mut dyn Any,
        text: Option<OptionText<'_>>,
        default_if_repeated: Option<&dyn Any>,
    ) -> Result<Outcome, Diagnostic>;

    fn print(&self, value: &dyn Any, base: Option<&dyn Any>) -> Printed;

    fn choices(&self) -> Vec<Choice> {
        Vec::new()
    }

    fn form(&self) -> Form {
        Form::Text
    }

    fn holds_passes(&self) -> bool {
        false
    }

    fn finish(&self, _value: &mut dyn Any, _scope: Scope<'_>) -> Result<(), Diagnostic> {
        Ok(())
    }
}

struct Typed<T>(PhantomData<fn() -> T>);

impl<T: OptionValue> ValueType for Typed<T> {
    fn name(&self) -> String {
        T::type_name()
    }

    fn set(
        &self,
        slot: &mut dyn Any,
        text: Option<OptionText<'_>>,
        default_if_repeated: Option<&dyn Any>,
    ) -> Result<Outcome, Diagnostic> {
        let slot = cast_mut::<T>(slot);
        let value = match text {
            Some(text) => Some(T::__parse_over(text, default_if_repeated.map_or(slot, cast))?),
            None => T::implied(),
        };
        let Some(value) = value else { return Ok(Outcome::NeedsValue) };
        if default_if_repeated.is_none() {
            *slot = value;
        } else if let Some(value) = slot.accumulate(value) {
            *slot = value;
            return Ok(Outcome::Overwrote);
        }
        Ok(Outcome::Set)
    }

    fn print(&self, value: &dyn Any, base: Option<&dyn Any>) -> Printed {
        let value = cast::<T>(value);
        base.map_or_else(|| value.print(), |base| value.__print_over(cast(base)))
    }

    fn choices(&self) -> Vec<Choice> {
        T::choices()
    }

    fn form(&self) -> Form {
        T::__form()
    }

    fn holds_passes(&self) -> bool {
        T::__HOLDS_PASSES
    }

    fn finish(&self, value: &mut dyn Any, scope: Scope<'_>) -> Result<(), Diagnostic> {
        cast_mut::<T>(value).__finish(scope)
    }
}

/// The type of a field that has a parser of its own.
#[allow(missing_docs)]
pub struct Parsed<T> {
    pub name: &'static str,
    pub parse: fn(OptionText<'_>) -> Result<T, Diagnostic>,
    pub print: fn(&T) -> Printed,
}

impl<T: Any> ValueType for Parsed<T> {
    fn name(&self) -> String {
        self.name.into()
    }

    fn set(
        &self,
        slot: &mut dyn Any,
        text: Option<OptionText<'_>>,
        default_if_repeated: Option<&dyn Any>,
    ) -> Result<Outcome, Diagnostic> {
        let Some(text) = text else { return Ok(Outcome::NeedsValue) };
        *cast_mut(slot) = (self.parse)(text)?;
        Ok(if default_if_repeated.is_some() { Outcome::Overwrote } else { Outcome::Set })
    }

    fn print(&self, value: &dyn Any, _: Option<&dyn Any>) -> Printed {
        (self.print)(cast(value))
    }
}
