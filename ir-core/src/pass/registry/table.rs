//! Definitions by name, and the rule for two of one name.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Definition;
use crate::diagnostic::Diagnostic;

/// Each tier has names of its own, so a user's definition never clashes with a built-in one.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    pub(super) users: Tier,
    pub(super) built_in: Tier,
    /// It was filled by the linker.
    pub(super) is_global: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tier {
    pub(super) definitions: Vec<Definition>,
    /// From each argument and alias to its definition's index.
    names: FxHashMap<&'static str, usize>,
}

impl Tier {
    pub(super) fn get(&self, name: &str) -> Option<&Definition> {
        self.names.get(name).map(|&index| &self.definitions[index])
    }

    /// Adds a definition, and the names that it could not have to `clashes`.
    fn insert(&mut self, definition: Definition, clashes: &mut Vec<(&'static str, Definition)>) {
        let label = definition.label();
        let index = self.definitions.len();
        match self.names.entry(label.name) {
            Entry::Vacant(free) => _ = free.insert(index),
            Entry::Occupied(taken) => {
                let holder = self.definitions[*taken.get()];
                if holder.identity() == definition.identity() && holder.argument() == label.name {
                    return;
                }
                clashes.extend([(label.name, holder), (label.name, definition)]);
            }
        }
        self.definitions.push(definition);
        for &alias in label.aliases {
            let holder = *self.names.entry(alias).or_insert(index);
            if holder != index {
                clashes.extend([(alias, self.definitions[holder]), (alias, definition)]);
            }
        }
    }
}

impl Table {
    /// Adds all of the definitions, and gives an error for each name that two of them want.
    pub(super) fn extend(
        &mut self,
        definitions: &mut dyn Iterator<Item = Definition>,
    ) -> Option<Diagnostic> {
        let mut clashes = Vec::new();
        self.users.names.reserve(definitions.size_hint().0);
        // A module's definitions come together, and asking for each would slow every tool's start.
        let mut users_module = "";
        for definition in definitions {
            let info = definition.info;
            let is_users = !info.gives_way && (info.module == users_module || !info.is_built_in());
            if is_users {
                users_module = info.module;
            }
            let is_built_in = !is_users && definition.is_built_in();
            let tier = if is_built_in { &mut self.built_in } else { &mut self.users };
            tier.insert(definition, &mut clashes);
        }
        // The linker decides the order of the global definitions, which must not decide the error.
        clashes.sort_by_cached_key(|(name, definition)| {
            let at = definition.position();
            (*name, at.file, at.line, at.column, definition.name().to_owned())
        });
        clashes.dedup_by_key(|(name, it)| (*name, it.identity(), it.label().name));
        clashes.chunk_by(|a, b| a.0 == b.0).map(clash).reduce(Diagnostic::and)
    }
}

/// The error for several definitions that want one name.
fn clash(rivals: &[(&str, Definition)]) -> Diagnostic {
    let ((name, last), others) = rivals.split_last().expect("a chunk is never empty");
    let times = if others.len() == 1 { "twice".into() } else { format!("{} times", rivals.len()) };
    let mut error = Diagnostic::error(format!("'{name}' is defined {times}")).at(last.position());
    for (_, other) in others {
        error = error.note_at(other.position(), "the other definition is here");
    }
    match rivals.iter().find(|(_, rival)| rival.argument() != *name) {
        Some((_, renamed)) => error.note(format!("it is an alias of '{}'", renamed.argument())),
        None => error.note("give one of them another `argument`"),
    }
}
