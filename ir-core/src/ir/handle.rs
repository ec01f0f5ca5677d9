//! Typed handles into an [`IsolatedOp`](super::IsolatedOp)'s storage, and tables indexed by them.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

/// An [`Op`], a [`Block`], a [`Region`] or a [`Value`].
pub trait Handle: Copy + Eq + Hash + sealed::Parts {
    /// A small number that no other handle of this kind has in the same storage, ever.
    fn index(self) -> usize;
}

pub(super) mod sealed {
    pub trait Parts {
        fn from_parts(slot: u32, owner: u64) -> Self;
        /// The slot, after a check in debug builds that the handle is `owner`'s.
        fn slot_in(self, owner: u64) -> u32;
    }
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name {
            slot: u32,
            #[cfg(debug_assertions)]
            owner: u32,
        }

        impl Handle for $name {
            #[inline]
            fn index(self) -> usize {
                self.slot as usize
            }
        }

        impl sealed::Parts for $name {
            #[inline]
            fn from_parts(slot: u32, _owner: u64) -> Self {
                Self { slot, #[cfg(debug_assertions)] owner: _owner as u32 }
            }

            #[inline]
            #[track_caller]
            fn slot_in(self, _owner: u64) -> u32 {
                #[cfg(debug_assertions)]
                assert!(self.owner == _owner as u32, "{self:?} belongs to another isolated op");
                self.slot
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($name), self.slot)
            }
        }
    )*};
}

handles! {
    /// An operation. As with all handles, the methods are on [`IsolatedOp`](super::IsolatedOp).
    Op;
    /// A list of ops, with arguments.
    Block;
    /// A list of blocks that belongs to an op.
    Region;
    /// An op's result or a block's argument.
    Value;
}

/// A list that works like a `Vec`, but holds a few items without allocating.
pub type List<T> = SmallVec<[T; 4]>;

/// A list of values, which borrows nothing.
pub type Values = List<Value>;

/// Facts about handles, kept outside the IR. Every handle starts with the default.
///
/// ```
/// # use ir_core::ir::{IsolatedOp, Op, SideTable};
/// # let module = ir_core::text::parse("module {}")?;
/// let mut visits = SideTable::<Op, u32>::new();
/// visits[module.root()] += 1;
/// assert_eq!(visits[module.root()], 1);
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct SideTable<H, T> {
    entries: Vec<T>,
    default: T,
    handle: PhantomData<fn(H)>,
}

impl<H: Handle, T: Clone + Default> SideTable<H, T> {
    /// A table in which every entry is the default.
    pub fn new() -> Self {
        Self { entries: Vec::new(), default: T::default(), handle: PhantomData }
    }

    /// Sets every entry back to the default, and keeps the memory for the next unit.
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    #[cold]
    fn grow_to(&mut self, index: usize) {
        self.entries.resize((index + 32).max(self.entries.len() * 2), T::default());
    }
}

impl<H: Handle, T: Clone + Default> Default for SideTable<H, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<H: Handle, T> Index<H> for SideTable<H, T> {
    type Output = T;

    #[inline]
    fn index(&self, handle: H) -> &T {
        self.entries.get(handle.index()).unwrap_or(&self.default)
    }
}

impl<H: Handle, T: Clone + Default> IndexMut<H> for SideTable<H, T> {
    #[inline]
    fn index_mut(&mut self, handle: H) -> &mut T {
        if handle.index() >= self.entries.len() {
            self.grow_to(handle.index());
        }
        &mut self.entries[handle.index()]
    }
}
