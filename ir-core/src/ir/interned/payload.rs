//! The numbers in dense attributes, and long text. Little data is interned with its attribute; much
//! is shared, and freed when nothing holds it.

use std::cell::Cell;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use rustc_hash::FxBuildHasher;

use super::interner::{Interner, interner};
use super::scope::{self, Hold};
use crate::ir::List;
use crate::pass::budget;

/// About what stays of an attribute whose payload was freed, so freeing less would gain nothing.
const MAX_INLINE_BYTES: usize = 256;

/// What payloads are made of.
pub(crate) trait Item: Copy + Eq + Hash + Send + Sync + 'static {
    fn stubs() -> &'static Interner<Stub<Self>>;
}

impl Item for u8 {
    fn stubs() -> &'static Interner<Stub<Self>> {
        interner!(Stub<u8>)
    }
}

impl Item for i64 {
    fn stubs() -> &'static Interner<Stub<Self>> {
        interner!(Stub<i64>)
    }
}

/// The content of a large payload.
type Shared<T> = Box<[T]>;

/// What is interned of a large payload. Equal payloads have one stub, so they compare in O(1).
pub(crate) struct Stub<T> {
    hash: u64,
    len: usize,
    content: Box<dyn Content<T>>,
}

/// Hides the mutex from clippy, which would warn everyone who keys a map by an attribute or a type.
trait Content<T>: Send + Sync + RefUnwindSafe {
    fn lock(&self) -> MutexGuard<'_, Weak<Shared<T>>>;
}

impl<T: Item> Content<T> for Mutex<Weak<Shared<T>>> {
    fn lock(&self) -> MutexGuard<'_, Weak<Shared<T>>> {
        Mutex::lock(self).unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Item> Stub<T> {
    fn intern(items: Vec<T>) -> &'static Self {
        let hash = FxBuildHasher.hash_one(&items);
        let len = items.len();
        // Also if equal data exists, since whether it does depends on other threads.
        budget::spend(size_of_val(&items[..]) as u64);
        let new = Arc::new(items.into_boxed_slice());
        let kept = Cell::new(new.clone());
        let matches = |stub: &Self, _: &u64| {
            let alike = stub.hash == hash && stub.len == len;
            alike && stub.adopt(&new).map(|content| kept.set(content)).is_some()
        };
        let make = |_| Self { hash, len, content: Box::new(Mutex::new(Arc::downgrade(&new))) };
        let stub = T::stubs().intern(hash, matches, make);
        scope::hold_new([hold(kept.into_inner())]);
        stub
    }

    /// The stub's content if that equals `new`. Content that was freed comes back as `new`.
    fn adopt(&self, new: &Arc<Shared<T>>) -> Option<Arc<Shared<T>>> {
        let mut content = self.content.lock();
        let Some(old) = content.upgrade() else {
            *content = Arc::downgrade(new);
            return Some(new.clone());
        };
        drop(content);
        (**old == ***new).then_some(old)
    }

    fn content(&self) -> Arc<Shared<T>> {
        let content = self.content.lock().upgrade();
        content.unwrap_or_else(|| {
            panic!(
                "the data of this attribute was freed with the last op that had it; \
                 to use it for longer, keep what `Attribute::retain` gives"
            )
        })
    }
}

fn hold<T: Item>(content: Arc<Shared<T>>) -> Hold {
    Hold { bytes: size_of_val(&content[..]), content }
}

impl<T> fmt::Debug for Stub<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} items", self.len)
    }
}

impl<T> PartialEq for Stub<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl<T> Eq for Stub<T> {}

impl<T> Hash for Stub<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Payload<T: 'static> {
    Inline(List<T>),
    Large(&'static Stub<T>),
}

impl<T: Item> Payload<T> {
    #[inline]
    pub(crate) fn new(mut items: List<T>) -> Self {
        if size_of_val(&items[..]) > MAX_INLINE_BYTES {
            return Self::Large(Stub::intern(items.into_vec()));
        }
        items.shrink_to_fit();
        Self::Inline(items)
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Inline(items) => items.len(),
            Self::Large(stub) => stub.len,
        }
    }

    #[inline]
    pub(crate) fn read(&self) -> DataRef<'_, T> {
        DataRef(match self {
            Self::Inline(items) => Source::Borrowed(items),
            Self::Large(stub) => Source::Shared(stub.content()),
        })
    }

    pub(crate) fn is_large(&self) -> bool {
        matches!(self, Self::Large(_))
    }

    pub(crate) fn hold(&self) -> Option<Hold> {
        if let Self::Large(stub) = self { Some(hold(stub.content())) } else { None }
    }

    /// The bytes outside the payload itself that are interned with it.
    pub(crate) fn interned_bytes(&self) -> usize {
        if let Self::Inline(items) = self { super::interner::spilled_bytes(items) } else { 0 }
    }
}

/// A slice of an attribute's data, which keeps that data alive.
///
/// The slice has the same address for as long as anything holds the data.
#[derive(Clone)]
pub struct DataRef<'a, T>(Source<'a, T>);

#[derive(Clone)]
enum Source<'a, T> {
    Borrowed(&'a [T]),
    Shared(Arc<Shared<T>>),
}

impl<T> Deref for DataRef<'_, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Source::Borrowed(items) => items,
            Source::Shared(content) => content,
        }
    }
}

impl<T> Default for DataRef<'_, T> {
    fn default() -> Self {
        Self(Source::Borrowed(&[]))
    }
}

impl<T: fmt::Debug> fmt::Debug for DataRef<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self[..].fmt(f)
    }
}
