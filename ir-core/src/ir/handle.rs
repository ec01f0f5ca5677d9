//! Typed handles into an [`IsolatedOp`](super::IsolatedOp)'s storage.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;

use smallvec::SmallVec;

/// An [`Op`], a [`Block`], a [`Region`] or a [`Value`].
///
/// The index and the order of handles depend on the IR's history, so keep both out of the output.
pub trait Handle: Copy + Eq + Hash + sealed::Parts {
    /// A small number that no other live handle of this kind has in the same storage.
    #[inline]
    fn index(self) -> usize {
        self.slot() as usize
    }
}

pub(super) mod sealed {
    use std::num::NonZeroU32;

    /// What a handle shares with its slot, and with no earlier or later content of that slot.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Tag(pub(super) NonZeroU32);

    pub trait Parts {
        fn from_parts(slot: u32, tag: Tag) -> Self;
        fn slot(self) -> u32;
        fn tag(self) -> Tag;
    }
}

use sealed::Tag;

impl Tag {
    /// The tag of a free slot. It is even, and those of handles are odd.
    pub(super) const VACANT: Self = Self(NonZeroU32::new(2).unwrap());

    /// The tag of the thing that the unit with this id makes after `serial` others.
    #[inline]
    pub(super) fn new(unit: u64, serial: u64) -> Self {
        // Multiples of the golden ratio keep the first tags of any number of units far apart.
        let first = (unit as u32).wrapping_mul(0x4F1B_BCDD);
        Self(NonZeroU32::MIN | first.wrapping_add(serial as u32) << 1)
    }

    /// The inverse of [`new`](Self::new), in the 31 bits that a tag has.
    pub(super) fn serial(self, unit: u64) -> u64 {
        u64::from(self.0.get().wrapping_sub(Self::new(unit, 0).0.get()) >> 1)
    }
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name {
            slot: u32,
            tag: Tag,
        }

        impl Handle for $name {}

        impl sealed::Parts for $name {
            #[inline]
            fn from_parts(slot: u32, tag: Tag) -> Self {
                Self { slot, tag }
            }

            #[inline]
            fn slot(self) -> u32 {
                self.slot
            }

            #[inline]
            fn tag(self) -> Tag {
                self.tag
            }
        }

        impl Hash for $name {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                state.write_u64(u64::from(self.tag.0.get()) << 32 | u64::from(self.slot));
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
