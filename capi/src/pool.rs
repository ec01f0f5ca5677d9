//! The objects behind C handles.
//!
//! A slot is never freed, only reset and used again under a new generation. So a reference to a
//! node is always valid memory, and an [`Id`] from before the reset is known to be stale.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZero;
use std::ops::Deref;
use std::sync::atomic::{AtomicU32, Ordering};

use smallvec::SmallVec;

use crate::cell::Locked;
use crate::guard::misuse;

const _: () = assert!(usize::BITS == 64, "a handle holds a slot and a generation of 32 bits each");

/// A kind of object that C can name. [`node!`] declares one.
pub(crate) trait Node: Default + Sync + 'static {
    /// What messages call it.
    const KIND: &str;

    fn pool() -> &'static Pool<Self>;

    /// Gives each field its first value.
    fn reset(&self);
}

pub(crate) struct Pool<T> {
    slots: boxcar::Vec<(AtomicU32, T)>,
    free: Locked<Vec<u32>>,
}

impl<T> Pool<T> {
    pub(crate) const fn new() -> Self {
        Self { slots: boxcar::Vec::new(), free: Locked::new(Vec::new()) }
    }
}

/// Names a node, and dereferences to it unless it has been freed.
pub(crate) struct Id<T>(NonZero<usize>, PhantomData<fn() -> T>);

impl<T: Node> Id<T> {
    /// A node whose fields have their first values.
    pub(crate) fn allocate() -> Self {
        let Pool { slots, free } = T::pool();
        let reused = free.lock().pop().map(|slot| slot as usize);
        let slot = reused.unwrap_or_else(|| slots.push((AtomicU32::new(1), T::default())));
        let generation = slots[slot].0.load(Ordering::Relaxed) as usize;
        let id = Self::from_bits(generation << 32 | slot).filter(|_| slot >> 32 == 0);
        id.unwrap_or_else(|| misuse(format!("there are more than 2^32 of {}", T::KIND)))
    }

    /// Makes every copy of this id stale.
    pub(crate) fn free(self) {
        self.reset();
        let Pool { slots, free } = T::pool();
        let slot = self.bits() as u32;
        // A slot that has run out of generations retires.
        if slots[slot as usize].0.fetch_add(1, Ordering::Relaxed) < u32::MAX - 1 {
            free.lock().push(slot);
        }
    }

    pub(crate) fn from_bits(bits: usize) -> Option<Self> {
        NonZero::new(bits).map(|bits| Self(bits, PhantomData))
    }

    pub(crate) fn bits(self) -> usize {
        self.0.get()
    }

    pub(crate) fn is_live(self) -> bool {
        self.live().is_some()
    }

    /// The node, or a stop if the id is stale.
    #[inline]
    pub(crate) fn node(self) -> &'static T {
        self.live().unwrap_or_else(|| {
            misuse(format!("the handle is stale: its {} no longer exists", T::KIND))
        })
    }

    #[inline]
    fn live(self) -> Option<&'static T> {
        let (generation, node) = T::pool().slots.get(self.bits() as u32 as usize)?;
        (generation.load(Ordering::Relaxed) as usize == self.bits() >> 32).then_some(node)
    }
}

impl<T: Node> Deref for Id<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.node()
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

/// A short list of nodes.
pub(crate) type Ids<T> = SmallVec<[Id<T>; 2]>;

impl<T> Locked<Ids<T>> {
    pub(crate) fn len(&self) -> usize {
        self.lock().len()
    }

    pub(crate) fn nth(&self, index: usize) -> Option<Id<T>> {
        self.lock().get(index).copied()
    }

    /// The list as it is now, so that it may change on the way.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Id<T>> + use<T> {
        self.get().into_iter()
    }
}

/// Declares a kind of node and the alias of its [`Id`]. Each field is of a type in
/// [`cell`](crate::cell).
macro_rules! node {
    (
        $(#[$doc:meta])*
        $id:ident => $node:ident($kind:literal) {
            $($(#[$field_doc:meta])* $field:ident: $cell:ident<$ty:ty> = $first:expr,)*
        }
    ) => {
        $(#[$doc])*
        pub(crate) type $id = $crate::pool::Id<$node>;

        pub(crate) struct $node {
            $($(#[$field_doc])* pub(crate) $field: $crate::cell::$cell<$ty>,)*
        }

        impl Default for $node {
            fn default() -> Self {
                Self { $($field: $crate::cell::$cell::new($first),)* }
            }
        }

        impl $crate::pool::Node for $node {
            const KIND: &str = $kind;

            #[inline]
            fn pool() -> &'static $crate::pool::Pool<Self> {
                static POOL: $crate::pool::Pool<$node> = $crate::pool::Pool::new();
                &POOL
            }

            fn reset(&self) {
                $(self.$field.set($first);)*
            }
        }
    };
}

pub(crate) use node;
