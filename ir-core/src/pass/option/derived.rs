//! The work behind `#[derive(OptionValue)]` on a struct or an enum.

use super::{
    Choice, Fields, Given, Label, OptionSet, OptionText, OptionValue, Options, Owner, Printed,
    Scope,
};
use crate::diagnostic::Diagnostic;

/// A struct that is the type of an option.
pub trait HasOptions: OptionValue + Fields {
    /// Its fields.
    const OPTIONS: Options;
}

/// [`OptionValue::parse`] for a struct.
pub fn parse_struct<T: HasOptions>(text: OptionText<'_>, base: &T) -> Result<T, Diagnostic> {
    let mut value = base.clone();
    let scope = Scope { registry: &*text.source.registry, is_built_in: false, visitor: None };
    let owner = Owner { name: text.option, site: None, scope };
    OptionSet::over(T::OPTIONS, Some(base)).read(&mut value, &owner, text.parts()?.deeper()?)?;
    Ok(value)
}

/// [`OptionValue::print`] for a struct.
pub fn print_struct<T: HasOptions>(value: &T, base: Option<&T>) -> Printed {
    let set = OptionSet::over(T::OPTIONS, base.map(|base| base as &dyn Fields));
    set.print(value, &Given::none(T::OPTIONS))
}

/// Completes and checks a struct that is an option's value.
pub fn finish_struct<T: HasOptions>(value: &mut T, scope: Scope<'_>) -> Result<(), Diagnostic> {
    let owner = Owner { name: &T::type_name(), site: None, scope };
    OptionSet::new(T::OPTIONS).check(value, &owner, &Given::none(T::OPTIONS))
}

/// [`OptionValue::choices`] for a struct.
pub fn struct_choices(options: Options) -> Vec<Choice> {
    let set = OptionSet::new(options);
    let choices = set.visible().map(|slot| {
        let name = format!("{}=<{}>", slot.name, slot.info.value_type.name());
        Choice::labelled(name, &slot.info.label)
    });
    choices.collect()
}

/// The index of the variant that `text` names.
pub fn choose_variant(variants: &[Label], text: OptionText<'_>) -> Result<usize, Diagnostic> {
    let word = text.unquoted();
    let Some(index) = variants.iter().position(|variant| variant.answers_to(&word)) else {
        let names: Vec<_> = variants.iter().filter(|it| !it.is_hidden).map(|it| it.name).collect();
        return Err(text
            .expected(format_args!("one of {}", names.join(", ")))
            .suggest(&word, names));
    };
    variants[index].warn_if_outdated("value", "", text);
    Ok(index)
}

/// A variant's name, which is not `offered` if the variant is skipped or deprecated.
pub fn print_variant(name: &str, is_offered: bool) -> Printed {
    let mut printed = Printed::word(name);
    printed.is_offered = is_offered;
    printed
}

/// [`OptionValue::choices`] for an enum.
pub fn variant_choices(variants: &[Label]) -> Vec<Choice> {
    let visible = variants.iter().filter(|variant| !variant.is_hidden);
    visible.map(|variant| Choice::labelled(variant.name, variant)).collect()
}
