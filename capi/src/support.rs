//! Type ids, and the handle of the threads.

use std::hash::{BuildHasher, Hash};
use std::ptr;

use ir_core::ir::Name;
use rustc_hash::FxBuildHasher;

use crate::pool::node;

/// An address that stands for a kind of thing.
#[derive(Clone, Copy)]
pub(crate) struct TypeId(pub(crate) usize);

impl TypeId {
    /// The id of the types (`!`), attributes (`#`) or ops (no sigil) of this dialect and name.
    pub(crate) fn of(sigil: &str, (dialect, name): (&str, &str)) -> Self {
        Self(Name::new([sigil, dialect, ".", name].concat()).as_bytes().as_ptr().addr())
    }
}

node! {
    /// Owns the memory whose addresses are the ids.
    TypeIds => TypeIdsNode("type id allocator") {
        ids: Locked<Vec<Box<[u64]>>> = Vec::new(),
    }
}

impl TypeIds {
    pub(crate) fn fresh(self) -> TypeId {
        TypeId(ptr::from_ref(&self.ids.lock().push_mut(Box::new([0]))[0]).addr())
    }
}

node! {
    /// A name for the one pool of threads that all contexts share.
    ThreadPool => ThreadPoolNode("thread pool") {}
}

pub(crate) fn hash(handle: impl Hash) -> usize {
    FxBuildHasher.hash_one(handle) as usize
}
