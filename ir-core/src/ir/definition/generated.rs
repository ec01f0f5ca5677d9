//! Small functions that keep generated code thin, and free of the prelude's traits.

use std::ops::Range;

use crate::ir::{Attribute, Folds, List, Type};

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

/// The variant whose number the attribute is.
#[inline]
pub fn variant<T: Copy>(attribute: Attribute, ty: Type, variants: &[T]) -> Option<T> {
    let number = attribute.as_bool().map(i64::from).or(attribute.as_i64());
    let number = number.filter(|_| attribute.ty() == Some(ty))?;
    variants.get(usize::try_from(number).ok()?).copied()
}
