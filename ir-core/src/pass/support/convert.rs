//! Turning what reads naturally into a field's type, in defaults and in setters.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, Hash};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::pass::{PassList, Pipeline};

/// The type of a field whose default is a string literal.
#[diagnostic::on_unimplemented(
    message = "a string cannot be the default of `{Self}`",
    label = "expected a value of type `{Self}`",
    note = "write the default as a Rust expression of the field's type"
)]
pub trait FromLiteral {
    /// Converts the literal.
    fn from_literal(text: &'static str) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: From<&'static str>> FromLiteral for T {
    fn from_literal(text: &'static str) -> Self {
        text.into()
    }
}

/// The type of a field whose default is written `[a, b]`.
#[diagnostic::on_unimplemented(
    message = "a list of {N} cannot be the default of `{Self}`",
    label = "expected a value of type `{Self}`"
)]
pub trait FromItems<const N: usize> {
    /// What is in the brackets.
    type Item;

    /// Converts the list.
    fn from_items(items: [Self::Item; N]) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T, const N: usize> FromItems<N> for [T; N] {
    type Item = T;

    fn from_items(items: Self) -> Self {
        items
    }
}

macro_rules! from_items {
    ($([$($parameters:tt)*] $collection:ty, $item:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($parameters)*, const N: usize> FromItems<N> for $collection {
            type Item = $item;

            fn from_items(items: [$item; N]) -> Self {
                items.into_iter().collect()
            }
        }
    )*};
}

from_items! {
    [T] Vec<T>, T;
    [T: Ord] BTreeSet<T>, T;
    [T: Eq + Hash, S: BuildHasher + Default] HashSet<T, S>, T;
    [K: Ord, V] BTreeMap<K, V>, (K, V);
    [K: Eq + Hash, V, S: BuildHasher + Default] HashMap<K, V, S>, (K, V);
}

/// What can set an option of type `T`: a `T`, text for a string or a path, and the inside of an
/// `Option`.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot set an option of type `{T}`",
    label = "expected a value of type `{T}`"
)]
pub trait Setting<T> {
    /// Converts it.
    fn into_value(self) -> T;
}

#[diagnostic::do_not_recommend]
impl<T> Setting<T> for T {
    fn into_value(self) -> T {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T> Setting<Option<T>> for T {
    fn into_value(self) -> Option<T> {
        Some(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T, U: Setting<T> + Clone> Setting<Vec<T>> for &[U] {
    fn into_value(self) -> Vec<T> {
        self.iter().cloned().map(U::into_value).collect()
    }
}

#[diagnostic::do_not_recommend]
impl<T, U: Setting<T>, const N: usize> Setting<Vec<T>> for [U; N] {
    fn into_value(self) -> Vec<T> {
        self.map(U::into_value).into()
    }
}

macro_rules! settings {
    ($($from:ty => $($to:ty),*;)*) => {$($(
        #[diagnostic::do_not_recommend]
        impl Setting<$to> for $from {
            fn into_value(self) -> $to {
                self.into()
            }
        }

        #[diagnostic::do_not_recommend]
        impl Setting<Option<$to>> for $from {
            fn into_value(self) -> Option<$to> {
                Some(self.into())
            }
        }
    )*)*};
}

settings! {
    &str => String, PathBuf, PassList, Box<str>, Arc<str>;
    &String => String, PathBuf;
    String => PathBuf;
    &Path => PathBuf;
    &PathBuf => PathBuf;
    Pipeline => PassList;
}
