//! Types, attributes and names, with the context that C got them from.
//!
//! They belong to the process, but C can ask any of them for its context, and their large data
//! goes with that. So the handle of one has a [`Tag`] in the bits that its address leaves free.

use std::collections::BTreeMap;
use std::ops::Deref;

use ir_core::ir::{AffineExpr, Attribute, Dictionary, Location, Name, Retained, Type};

use super::Context;
use crate::cell::Locked;
use crate::guard::{misuse, require};

/// A short number for a context.
#[derive(Clone, Copy)]
pub(crate) struct Tag(pub(crate) u32);

struct Tags {
    contexts: BTreeMap<u32, Context>,
    latest: u32,
}

static TAGS: Locked<Tags> = Locked::new(Tags { contexts: BTreeMap::new(), latest: 0 });

impl Tag {
    pub(crate) const BITS: u32 = 19;

    /// Tags are taken in turn, so that of a destroyed context stays unused for as long as it can.
    pub(super) fn claim(context: Context) -> Self {
        let Tags { contexts, latest } = &mut *TAGS.lock();
        require(contexts.len() < 1 << Self::BITS, "there are too many contexts at once");
        while contexts.contains_key(latest) {
            *latest = (*latest + 1) % (1 << Self::BITS);
        }
        let tag = Self(*latest);
        contexts.insert(tag.0, context);
        *latest = (tag.0 + 1) % (1 << Self::BITS);
        tag
    }

    pub(super) fn release(self) {
        TAGS.lock().contexts.remove(&self.0);
    }

    fn context(self) -> Option<Context> {
        TAGS.lock().contexts.get(&self.0).copied()
    }
}

/// A value and its context.
#[derive(Clone, Copy)]
pub(crate) struct Scoped<T> {
    pub(crate) value: T,
    pub(crate) tag: Tag,
}

impl<T> Scoped<T> {
    /// Another value in the same context.
    pub(crate) fn with<U>(&self, value: U) -> Scoped<U> {
        Scoped { value, tag: self.tag }
    }

    pub(crate) fn context(&self) -> Context {
        let stale = || misuse("the handle is stale: its context no longer exists");
        self.tag.context().unwrap_or_else(stale)
    }
}

impl<T: Keep> Scoped<T> {
    /// Makes the value's large data last as long as its context.
    pub(crate) fn keep(&self) {
        if self.value.has_large_data() {
            self.context().keep(self.value);
        }
    }
}

impl<T> Deref for Scoped<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl Context {
    pub(crate) fn with<T>(self, value: T) -> Scoped<T> {
        Scoped { value, tag: self.tag.get() }
    }

    /// Makes the value's large data last as long as the context.
    pub(crate) fn keep(self, value: impl Keep) {
        if value.has_large_data() {
            value.add_to(&mut self.retained.lock());
        }
    }
}

/// A value that may refer to large data, which is freed when nothing holds it.
pub(crate) trait Keep: Copy {
    fn has_large_data(self) -> bool {
        false
    }

    fn add_to(self, _: &mut Retained) {}
}

macro_rules! keep {
    ($($value:ty: $add:ident),*) => {$(
        impl Keep for $value {
            fn has_large_data(self) -> bool {
                <$value>::has_large_data(self)
            }

            fn add_to(self, retained: &mut Retained) {
                retained.$add(self);
            }
        }
    )*};
}

keep!(Attribute: add, Type: add_type, Location: add_location);

impl Keep for Dictionary {
    fn has_large_data(self) -> bool {
        self.iter().any(|(_, value)| value.has_large_data())
    }

    fn add_to(self, retained: &mut Retained) {
        self.iter().for_each(|(_, value)| retained.add(value));
    }
}

impl Keep for Name {}
impl Keep for AffineExpr {}
