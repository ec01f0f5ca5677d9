//! The table behind each interned kind: locked shards, with a cache per thread in front.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread::LocalKey;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::{Array, SmallVec};

const SHARDS: usize = 32;
/// For the kinds that most ops have. Each thread clears all its caches as it starts.
pub(crate) const MANY_SLOTS: usize = 2048;
pub(crate) const FEW_SLOTS: usize = 64;

static TOTAL_BYTES: AtomicUsize = AtomicUsize::new(0);

/// About how many bytes the names, types and attributes take that stay until the process exits.
///
/// It grows with the distinct small values that the process has seen, and with the large data
/// that was made outside any [`DataScope`](crate::ir::DataScope).
pub fn interned_bytes() -> usize {
    TOTAL_BYTES.load(Ordering::Relaxed)
}

/// Adds to the total what a new node has outside itself.
#[inline]
pub(super) fn count(bytes: usize) {
    if bytes > 0 {
        TOTAL_BYTES.fetch_add(bytes, Ordering::Relaxed);
    }
}

pub(super) fn spilled_bytes<A: Array>(list: &SmallVec<A>) -> usize {
    if list.spilled() { list.capacity() * size_of::<A::Item>() } else { 0 }
}

/// Recent results by hash, which spare most look-ups the lock.
pub(crate) type Cache<T, const SLOTS: usize> = [Cell<Option<&'static T>>; SLOTS];

pub(crate) const fn empty_cache<T, const SLOTS: usize>() -> Cache<T, SLOTS> {
    [const { Cell::new(None) }; SLOTS]
}

pub(crate) struct Interner<T: 'static, const SLOTS: usize = FEW_SLOTS> {
    shards: [Mutex<HashTable<(u64, &'static T)>>; SHARDS],
    cache: &'static LocalKey<Cache<T, SLOTS>>,
}

impl<T, const SLOTS: usize> Interner<T, SLOTS> {
    pub(crate) const fn new(cache: &'static LocalKey<Cache<T, SLOTS>>) -> Self {
        Self { shards: [const { Mutex::new(HashTable::new()) }; SHARDS], cache }
    }

    /// The one node that `matches` the key. `make` runs under a lock, so it must not intern.
    #[inline]
    pub(crate) fn intern<K: Hash>(
        &self,
        key: K,
        matches: impl Fn(&T, &K) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> &'static T {
        let hash = FxBuildHasher.hash_one(&key);
        let slot = hash as usize % SLOTS;
        if let Some(node) = self.cache.with(|cache| cache[slot].get())
            && matches(node, &key)
        {
            return node;
        }
        // The table itself uses the lowest and the highest bits.
        let shard = &self.shards[(hash >> 40) as usize % SHARDS];
        let mut table = shard.lock().unwrap_or_else(PoisonError::into_inner);
        let node = match table.find(hash, |&(other, node)| other == hash && matches(node, &key)) {
            Some(&(_, node)) => node,
            None => {
                let node: &'static T = Box::leak(Box::new(make(key)));
                // The table is between half full and full.
                count(size_of::<T>() + size_of::<(u64, &T)>() * 3 / 2);
                table.insert_unique(hash, (hash, node), |&(hash, _)| hash);
                node
            }
        };
        self.cache.with(|cache| cache[slot].set(Some(node)));
        node
    }
}

/// The process-wide [`Interner`] of a node type.
macro_rules! interner {
    ($node:ty) => {
        interner!($node, FEW_SLOTS)
    };
    ($node:ty, $slots:ident) => {{
        use $crate::ir::interned::interner::{Cache, Interner, empty_cache, $slots};
        thread_local!(static CACHE: Cache<$node, $slots> = const { empty_cache() });
        static INTERNER: Interner<$node, $slots> = Interner::new(&CACHE);
        &INTERNER
    }};
}

/// Compares and hashes a newtype around `&'static _` by address.
macro_rules! by_address {
    ($handle:ty) => {
        impl PartialEq for $handle {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self.0, other.0)
            }
        }

        impl Eq for $handle {}

        impl std::hash::Hash for $handle {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self.0, state);
            }
        }
    };
}

pub(crate) use {by_address, interner};
