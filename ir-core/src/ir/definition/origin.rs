//! Where a definition comes from, and the one rule by which all registries choose among them.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::built_in;
use crate::diagnostic::{Diagnostic, Position};

/// The place of a definition in the source. The order never depends on how a program is linked.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    module: &'static str,
    file: &'static str,
    line: u32,
    column: u32,
}

impl Origin {
    pub const fn new(module: &'static str, file: &'static str, line: u32, column: u32) -> Self {
        Self { module, file, line, column }
    }

    pub(crate) fn is_core(&self) -> bool {
        built_in::is_core(self.module)
    }

    pub(crate) fn is_built_in(&self) -> bool {
        built_in::is_built_in(self.module)
    }

    pub(crate) fn position(&self) -> Position {
        Position::new(self.file, self.line, self.column)
    }
}

/// Two definitions of which neither wins.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Clash {
    pub(crate) first: Origin,
    pub(crate) second: Origin,
    pub(crate) message: String,
}

/// An error for each clash, with its two places.
pub(crate) fn report<'a>(clashes: impl Iterator<Item = &'a Clash>) -> Result<(), Diagnostic> {
    let mut clashes: Vec<&Clash> = clashes.collect();
    clashes.sort();
    let error = |clash: &Clash| {
        Diagnostic::error(&clash.message)
            .at(clash.second.position())
            .note_at(clash.first.position(), "the other definition is here")
    };
    clashes.into_iter().map(error).reduce(Diagnostic::and).map_or(Ok(()), Err)
}

/// Something that is registered under a name.
pub(crate) trait Registered: 'static {
    type Key: Hash + Eq;

    fn key(&self) -> Self::Key;

    fn origin(&self) -> Origin;

    /// As in "the op 'a.b'".
    fn describe(&self) -> String;
}

/// The definition that holds for each name.
pub(crate) struct Registry<T: Registered> {
    pub(crate) winners: FxHashMap<T::Key, &'static T>,
    pub(crate) clashes: Vec<Clash>,
}

impl<T: Registered> Registry<T> {
    /// A user's definition wins over a built-in one, and two of one kind clash.
    pub(crate) fn new(capacity: usize, definitions: impl Iterator<Item = &'static T>) -> Self {
        let rank = |definition: &T| (definition.origin().is_built_in(), definition.origin());
        let mut winners = FxHashMap::with_capacity_and_hasher(capacity, Default::default());
        let mut losers = Vec::new();
        for definition in definitions {
            match winners.entry(definition.key()) {
                Entry::Vacant(free) => _ = free.insert(definition),
                Entry::Occupied(mut taken) if rank(definition) < rank(taken.get()) => {
                    losers.push(taken.insert(definition));
                }
                Entry::Occupied(_) => losers.push(definition),
            }
        }
        let clash = |loser: &T| {
            let first = winners[&loser.key()].origin();
            let second = loser.origin();
            let message = format!("{} is defined twice", loser.describe());
            (first.is_built_in() == second.is_built_in()).then_some(Clash {
                first,
                second,
                message,
            })
        };
        let clashes = losers.into_iter().filter_map(clash).collect();
        Self { winners, clashes }
    }
}
