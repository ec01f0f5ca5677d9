//! Small functions that keep generated code thin, and free of the prelude's traits.

use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::ir::{Attribute, AttributeValue, Folds, List, Type, ValueDefinition, VerifyResult};

/// Imported under the name of each parameter, to hide any constant of that name.
pub fn local() {}

#[inline]
pub fn first<T>(range: Range<usize>, get: impl FnMut(usize) -> T) -> Option<T> {
    range.map(get).next()
}

#[inline]
pub fn all<T, C: FromIterator<T>>(range: Range<usize>, get: impl FnMut(usize) -> T) -> C {
    range.map(get).collect()
}

#[inline]
pub fn folds(folded: Option<impl Into<Folds>>) -> Option<Folds> {
    folded.map(Into::into)
}

pub fn inferred(types: Option<impl IntoIterator<Item = Type>>) -> Option<List<Type>> {
    types.map(List::from_iter)
}

pub fn extend<T>(list: &mut impl Extend<T>, items: impl IntoIterator<Item = T>) {
    list.extend(items);
}

pub fn encode_all<T: AttributeValue>(items: impl IntoIterator<Item = T>) -> Attribute {
    Attribute::array(items.into_iter().map(T::to_attribute))
}

#[inline]
pub fn decode<T: AttributeValue>(parameter: Attribute) -> T {
    T::from_attribute(parameter).expect("parameters are checked when they are read")
}

/// Runs the verifier of a type or attribute, and puts the name on its error.
pub fn verify_value<T>(
    value: T,
    definition: &ValueDefinition,
    verify: impl FnOnce(T) -> VerifyResult,
) -> VerifyResult {
    let ValueDefinition { sigil, name, .. } = definition;
    verify(value).map_err(|error| error.prefixed(&format!("'{sigil}{name}' ")))
}

#[inline]
#[track_caller]
pub fn valid<T>(checked: Result<T, Diagnostic>) -> T {
    match checked {
        Ok(value) => value,
        Err(error) => panic!("{}", error.message()),
    }
}

/// The variant whose number the attribute is.
#[inline]
pub fn variant<T: Copy>(attribute: Attribute, ty: Type, variants: &[T]) -> Option<T> {
    let number = attribute.as_bool().map(i64::from).or(attribute.as_i64());
    let number = number.filter(|_| attribute.ty() == Some(ty))?;
    variants.get(usize::try_from(number).ok()?).copied()
}
