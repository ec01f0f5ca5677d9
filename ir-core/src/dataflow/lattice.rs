//! The facts that an analysis works with.

use std::collections::BTreeSet;

/// Facts that are ordered by how much they allow, so that any two have a join.
///
/// The solver supplies the bottom element: a value or a program point that nothing has reached has
/// no fact at all.
pub trait Lattice: Clone + PartialEq + Send + Sync + 'static {
    /// The most precise fact that holds wherever either of the two does.
    #[must_use]
    fn join(&self, other: &Self) -> Self;

    /// What to assume when a fact keeps growing, here from `self` to `next`, as in a loop.
    ///
    /// It must allow all that `next` does, and repeated widening must come to an end. The default
    /// gives `next`, which suits a lattice with no infinite ascending chain.
    #[must_use]
    fn widen(&self, next: &Self) -> Self {
        next.clone()
    }
}

/// Either the same `T` on every path, or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flat<T> {
    /// All paths agree on this.
    Known(T),
    /// Paths disagree, or nothing is known. This is the top element.
    Unknown,
}

impl<T> Flat<T> {
    /// What all paths agree on.
    #[inline]
    pub fn known(&self) -> Option<&T> {
        match self {
            Self::Known(value) => Some(value),
            Self::Unknown => None,
        }
    }
}

impl<T> From<Option<T>> for Flat<T> {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Unknown, Self::Known)
    }
}

impl<T: Clone + PartialEq + Send + Sync + 'static> Lattice for Flat<T> {
    #[inline]
    fn join(&self, other: &Self) -> Self {
        if self == other { self.clone() } else { Self::Unknown }
    }
}

/// Whether something holds on any path.
impl Lattice for bool {
    #[inline]
    fn join(&self, other: &Self) -> Self {
        *self || *other
    }
}

/// What occurs on any path.
impl<T: Clone + Ord + Send + Sync + 'static> Lattice for BTreeSet<T> {
    fn join(&self, other: &Self) -> Self {
        self | other
    }
}
