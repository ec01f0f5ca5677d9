//! A map from names, which forgets the latest first, as scopes end.
//!
//! The hash table holds only indices. So even in a huge function it is small enough for the cache.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

pub(super) struct NameTable<'a, T> {
    /// In the order in which they were added.
    entries: Vec<Entry<'a, T>>,
    indices: HashTable<u32>,
}

struct Entry<'a, T> {
    name: &'a [u8],
    hash: u32,
    value: T,
}

#[inline]
fn hash_of(name: &[u8]) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}

/// The table goes by the lowest and the highest bits.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<'a, T: Copy> NameTable<'a, T> {
    /// The name as it was added, and its value.
    #[inline]
    pub(super) fn get(&self, name: &[u8]) -> Option<(&'a [u8], T)> {
        self.find(name, hash_of(name))
    }

    #[inline]
    fn find(&self, name: &[u8], hash: u32) -> Option<(&'a [u8], T)> {
        let entry = |index: u32| &self.entries[index as usize];
        let found = self.indices.find(widen(hash), |&index| entry(index).name == name)?;
        Some((entry(*found).name, entry(*found).value))
    }

    /// Adds a name, unless it is there: then this gives the name as it was added.
    #[inline]
    pub(super) fn add(&mut self, name: &'a [u8], value: T) -> Result<(), &'a [u8]> {
        let hash = hash_of(name);
        if let Some((earlier, _)) = self.find(name, hash) {
            return Err(earlier);
        }
        let Self { entries, indices } = self;
        let rehash = |&index: &u32| widen(entries[index as usize].hash);
        indices.insert_unique(widen(hash), entries.len() as u32, rehash);
        entries.push(Entry { name, hash, value });
        Ok(())
    }

    pub(super) fn reserve(&mut self, names: usize) {
        let Self { entries, indices } = self;
        indices.reserve(names / 2, |&index| widen(entries[index as usize].hash));
        entries.reserve(names);
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Forgets all but the first so many.
    pub(super) fn truncate(&mut self, len: usize) {
        // Clearing takes time in proportion to capacity, which one huge body must not set.
        if len == 0 && self.entries.len() * 32 >= self.indices.capacity() {
            self.entries.clear();
            self.indices.clear();
        }
        for (entry, index) in self.entries.drain(len..).zip(len as u32..) {
            if let Ok(found) = self.indices.find_entry(widen(entry.hash), |&it| it == index) {
                found.remove();
            }
        }
    }
}

impl<T> Default for NameTable<'_, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), indices: HashTable::new() }
    }
}
