//! Which of the possible changes go into one candidate.

use std::ops::Range;

/// Tells an edit which of its places to change. See [`Reducer::shrink`](super::Reducer::shrink).
#[derive(Debug)]
pub struct Selection {
    taken: Range<usize>,
    offered: usize,
}

impl Selection {
    pub(super) fn new(taken: Range<usize>) -> Self {
        Self { taken, offered: 0 }
    }

    pub(super) fn offered(&self) -> usize {
        self.offered
    }

    /// Whether to change the next place.
    pub fn takes_next(&mut self) -> bool {
        let place = self.offered;
        self.offered += 1;
        self.taken.contains(&place)
    }

    /// Those of these places that are to be changed.
    pub fn among<T>(&mut self, places: impl IntoIterator<Item = T>) -> Vec<T> {
        places.into_iter().filter(|_| self.takes_next()).collect()
    }
}
