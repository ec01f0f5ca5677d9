//! A map from the names of values, in which the short ones are numbers and cost no comparison of text.

use rustc_hash::FxHashMap;

pub(super) struct NameTable<'a, T> {
    short: FxHashMap<u64, T>,
    long: FxHashMap<&'a [u8], T>,
}

/// The bytes after the `%`, if they fit. None of them is zero.
#[inline]
fn pack(name: &[u8]) -> Option<u64> {
    let bytes = name.get(1..).filter(|bytes| bytes.len() <= size_of::<u64>())?;
    Some(bytes.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte)))
}

impl<'a, T: Copy> NameTable<'a, T> {
    #[inline]
    pub(super) fn get(&self, name: &[u8]) -> Option<T> {
        pack(name).map_or_else(|| self.long.get(name), |packed| self.short.get(&packed)).copied()
    }

    #[inline]
    pub(super) fn insert(&mut self, name: &'a [u8], value: T) -> Option<T> {
        match pack(name) {
            Some(packed) => self.short.insert(packed, value),
            None => self.long.insert(name, value),
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, name: &[u8]) {
        match pack(name) {
            Some(packed) => self.short.remove(&packed),
            None => self.long.remove(name),
        };
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.short.is_empty() && self.long.is_empty()
    }

    /// Clearing takes time in proportion to capacity, which one huge body must not set.
    pub(super) fn clear(&mut self) {
        let capacity = ((self.short.len() + self.long.len()) * 8).max(1024);
        self.short.clear();
        self.short.shrink_to(capacity);
        self.long.clear();
        self.long.shrink_to(capacity);
    }
}

impl<T> Default for NameTable<'_, T> {
    fn default() -> Self {
        Self { short: FxHashMap::default(), long: FxHashMap::default() }
    }
}
