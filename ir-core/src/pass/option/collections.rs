//! `Option`, lists, sets and maps as option values.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, Hash};

use super::{Choice, Form, OptionText, OptionValue, Printed, Scope};
use crate::diagnostic::Diagnostic;

/// `None` is written as nothing at all: `limit=`.
impl<T: OptionValue> OptionValue for Option<T> {
    const __HOLDS_PASSES: bool = T::__HOLDS_PASSES;
    const __OPTIONAL: bool = true;

    fn type_name() -> String {
        const { assert!(!T::__OPTIONAL, "pipeline text cannot tell `Some(None)` from `None`") };
        format!("optional {}", T::type_name())
    }

    fn parse(text: OptionText<'_>) -> Result<Self, Diagnostic> {
        if text.is_empty() { Ok(None) } else { T::parse(text).map(Some) }
    }

    fn print(&self) -> Printed {
        self.as_ref().map_or(Printed::raw(""), T::print)
    }

    fn choices() -> Vec<Choice> {
        T::choices()
    }

    fn implied() -> Option<Self> {
        T::implied().map(Some)
    }

    fn accumulate(&mut self, later: Self) -> Option<Self> {
        match (self, later) {
            (Some(earlier), Some(later)) => earlier.accumulate(later).map(Some),
            (_, later) => Some(later),
        }
    }

    fn __finish(&mut self, scope: Scope<'_>) -> Result<(), Diagnostic> {
        self.iter_mut().try_for_each(|value| value.__finish(scope))
    }

    fn __parse_over(text: OptionText<'_>, base: &Self) -> Result<Self, Diagnostic> {
        match base {
            Some(base) if !text.is_empty() => T::__parse_over(text, base).map(Some),
            _ => Self::parse(text),
        }
    }

    fn __print_over(&self, base: &Self) -> Printed {
        match (self, base) {
            (Some(value), Some(base)) => value.__print_over(base),
            _ => self.print(),
        }
    }

    fn __form() -> Form {
        Form::Optional(T::__form)
    }
}

fn item_name<T: OptionValue>() -> String {
    const { assert!(!T::__OPTIONAL, "pipeline text cannot tell `[None]` from `[]`") };
    T::type_name()
}

/// The items that every collection of `T` has. Giving the option again adds to one that can grow.
macro_rules! collection {
    ($item:ident) => {
        const __HOLDS_PASSES: bool = $item::__HOLDS_PASSES;

        fn choices() -> Vec<Choice> {
            $item::choices()
        }
    };
    ($item:ident, grows) => {
        collection!($item);

        fn accumulate(&mut self, later: Self) -> Option<Self> {
            self.extend(later);
            None
        }
    };
}

impl<T: OptionValue> OptionValue for Vec<T> {
    collection!(T, grows);

    fn type_name() -> String {
        format!("list of {}", item_name::<T>())
    }

    fn parse(text: OptionText<'_>) -> Result<Self, Diagnostic> {
        text.items()?.into_iter().map(T::parse).collect()
    }

    fn print(&self) -> Printed {
        Printed::list(self.iter().map(T::print))
    }

    fn __finish(&mut self, scope: Scope<'_>) -> Result<(), Diagnostic> {
        self.iter_mut().try_for_each(|value| value.__finish(scope))
    }

    fn __form() -> Form {
        Form::List(T::__form)
    }
}

impl<T: OptionValue, const N: usize> OptionValue for [T; N] {
    collection!(T);

    fn type_name() -> String {
        format!("list of {N} {}", item_name::<T>())
    }

    fn parse(text: OptionText<'_>) -> Result<Self, Diagnostic> {
        Self::try_from(Vec::<T>::parse(text)?).map_err(|items| {
            let plural = if N == 1 { "" } else { "s" };
            text.error(format_args!("expected {N} item{plural}, found {}", items.len()))
        })
    }

    fn print(&self) -> Printed {
        Printed::list(self.iter().map(T::print))
    }

    fn __finish(&mut self, scope: Scope<'_>) -> Result<(), Diagnostic> {
        self.iter_mut().try_for_each(|value| value.__finish(scope))
    }

    fn __form() -> Form {
        Form::Array(T::__form, N)
    }
}

/// Puts short words first, which is the order of numbers. A hash order never reaches the print.
fn order(word: &Printed) -> (usize, Printed) {
    let text = word.as_str();
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    (if is_number { text.len() } else { usize::MAX }, word.clone())
}

macro_rules! set {
    () => {
        collection!(T, grows);

        fn type_name() -> String {
            format!("set of {}", item_name::<T>())
        }

        fn parse(text: OptionText<'_>) -> Result<Self, Diagnostic> {
            text.items()?.into_iter().map(T::parse).collect()
        }

        fn print(&self) -> Printed {
            let mut items: Vec<_> = self.iter().map(T::print).collect();
            items.sort_by_cached_key(order);
            Printed::list(items)
        }

        fn __finish(&mut self, scope: Scope<'_>) -> Result<(), Diagnostic> {
            let finish = |item: &T| {
                let mut item = item.clone();
                item.__finish(scope).map(|()| item)
            };
            *self = self.iter().map(finish).collect::<Result<_, _>>()?;
            Ok(())
        }

        fn __form() -> Form {
            Form::Set(T::__form)
        }
    };
}

macro_rules! map {
    () => {
        collection!(V, grows);

        fn type_name() -> String {
            format!("map of {} to {}", item_name::<K>(), V::type_name())
        }

        fn parse(text: OptionText<'_>) -> Result<Self, Diagnostic> {
            let mut map = Self::default();
            for (key, value) in text.entries_of(V::__HOLDS_PASSES)? {
                if map.insert(K::parse(key)?, parse_entry(value)?).is_some() {
                    let name = key.unquoted();
                    key.warn(format!("key '{name}' is given twice; the last value counts"));
                }
            }
            Ok(map)
        }

        fn print(&self) -> Printed {
            let mut entries: Vec<_> =
                self.iter().map(|(key, value)| (key.print(), value.print())).collect();
            entries.sort_by_cached_key(|(key, _)| order(key));
            Printed::map(entries)
        }

        fn __finish(&mut self, scope: Scope<'_>) -> Result<(), Diagnostic> {
            let finished = self.values_mut().filter_map(|value| value.__finish(scope).err());
            finished.min_by_key(Diagnostic::to_string).map_or(Ok(()), Err)
        }

        fn __form() -> Form {
            Form::Map(V::__form)
        }
    };
}

/// Reads a map's value, and speaks up about the `1,b=2` of `a=1,b=2`.
fn parse_entry<V: OptionValue>(text: OptionText<'_>) -> Result<V, Diagnostic> {
    const NO_COMMA: &str = "entries are separated by a space, not by a comma";
    let written = text.as_str();
    let has_stray_comma = !written.contains(['{', '"', '\''])
        && written.split_once(',').is_some_and(|(_, rest)| rest.is_empty() || rest.contains('='));
    let value = V::parse(text).map_err(|error| match has_stray_comma {
        true => error.note(NO_COMMA),
        false => error,
    })?;
    if has_stray_comma {
        text.warn(format!("all of this is one value; {NO_COMMA}"));
    }
    Ok(value)
}

impl<T: OptionValue + Ord> OptionValue for BTreeSet<T> {
    set!();
}

impl<T, S> OptionValue for HashSet<T, S>
where
    T: OptionValue + Eq + Hash,
    S: BuildHasher + Clone + Default + Send + 'static,
{
    set!();
}

impl<K: OptionValue + Ord, V: OptionValue> OptionValue for BTreeMap<K, V> {
    map!();
}

impl<K, V, S> OptionValue for HashMap<K, V, S>
where
    K: OptionValue + Eq + Hash,
    V: OptionValue,
    S: BuildHasher + Clone + Default + Send + 'static,
{
    map!();
}
