//! The bytes that `dense_resource<key>` stands for. Rust keeps them with a file, and C in a
//! context.

use std::sync::Arc;

use ir_core::ir::{Name, Resource};
use rustc_hash::FxHashMap;

use super::Context;

/// Bytes that the program owns. Dropping this gives them back.
pub(crate) type Borrowed = Arc<dyn AsRef<[u8]> + Send + Sync>;

#[derive(Clone)]
pub(crate) enum Blob {
    Owned(Resource),
    Borrowed { alignment: u32, data: Borrowed },
}

impl Blob {
    pub(crate) fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Owned(Resource::Blob { data, .. }) => Some(data),
            Self::Owned(_) => None,
            Self::Borrowed { data, .. } => Some((**data).as_ref()),
        }
    }

    pub(crate) fn into_resource(self) -> Resource {
        match self {
            Self::Owned(resource) => resource,
            Self::Borrowed { alignment, data } => {
                Resource::Blob { alignment, data: (*data).as_ref().into() }
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Blobs {
    /// A text may use a key and leave out its bytes.
    by_key: FxHashMap<Name, Option<Blob>>,
    /// How often each key has been asked for again.
    clashes: FxHashMap<Name, usize>,
}

impl Context {
    /// Gives the blob's key: this one if it is free, or else this one with a number.
    pub(crate) fn add_blob(self, wanted: Name, blob: Option<Blob>) -> Name {
        let Blobs { by_key, clashes } = &mut *self.blobs.lock();
        let mut key = wanted;
        while by_key.contains_key(&key) {
            let count = clashes.entry(wanted).or_default();
            *count += 1;
            key = Name::new([wanted.as_bytes(), format!("_{count}").as_bytes()].concat());
        }
        by_key.insert(key, blob);
        key
    }

    pub(crate) fn blob(self, key: Name) -> Option<Blob> {
        self.blobs.lock().by_key.get(&key)?.clone()
    }

    pub(crate) fn has_blobs(self) -> bool {
        !self.blobs.lock().by_key.is_empty()
    }
}
