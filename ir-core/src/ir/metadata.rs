//! What a file holds beside its ops, in its `{-# ... #-}` section.

use std::sync::Arc;

use super::Name;

/// The resources of a file: data that ops refer to by name, and settings for tools.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileMetadata {
    /// By dialect. Those of `builtin` are what `dense_resource<key>` refers to.
    pub dialect_resources: Resources,
    /// By tool, such as `mlir_reproducer`.
    pub external_resources: Resources,
}

/// Values by group and key, in the order in which they were added.
///
/// ```
/// use ir_core::ir::{Resource, Resources};
///
/// let mut resources = Resources::default();
/// resources.insert("mlir_reproducer", "verify_each", Resource::Bool(true));
/// assert_eq!(resources.get("mlir_reproducer", "verify_each"), Some(&Resource::Bool(true)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Resources {
    entries: Vec<(Name, Name, Resource)>,
    places: rustc_hash::FxHashMap<(Name, Name), usize>,
}

/// One value in [`Resources`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resource {
    /// `true` or `false`.
    Bool(bool),
    /// Text in quotes.
    String(Name),
    /// Bytes, which are written in hex.
    Blob {
        /// The alignment that the bytes need in memory.
        alignment: u32,
        /// The bytes.
        data: Arc<[u8]>,
    },
}

impl Resources {
    /// The value of this key in this group.
    pub fn get(&self, group: impl Into<Name>, key: impl Into<Name>) -> Option<&Resource> {
        self.places.get(&(group.into(), key.into())).map(|&place| &self.entries[place].2)
    }

    /// Adds a value, or replaces the one that has this key.
    pub fn insert(&mut self, group: impl Into<Name>, key: impl Into<Name>, value: Resource) {
        let group = group.into();
        let key = key.into();
        let place = *self.places.entry((group, key)).or_insert(self.entries.len());
        match self.entries.get_mut(place) {
            Some(entry) => entry.2 = value,
            None => self.entries.push((group, key, value)),
        }
    }

    /// Removes all the values of this group.
    pub fn remove_group(&mut self, group: impl Into<Name>) {
        let removed = group.into();
        let old = std::mem::take(self);
        for (group, key, value) in old.entries.into_iter().filter(|entry| entry.0 != removed) {
            self.insert(group, key, value);
        }
    }

    /// Each group, key and value.
    pub fn iter(&self) -> impl Iterator<Item = (Name, Name, &Resource)> {
        self.entries.iter().map(|(group, key, value)| (*group, *key, value))
    }

    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}
