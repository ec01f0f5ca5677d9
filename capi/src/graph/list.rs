//! The doubly linked lists of ops, blocks and uses.

use crate::cell::Pair;
use crate::pool::{Id, Node};

pub(crate) trait Listed: Node {
    fn neighbours(&self) -> &Pair<Id<Self>>;
}

impl<T: Listed> Id<T> {
    pub(crate) fn previous(self) -> Option<Self> {
        self.neighbours().back.get()
    }

    pub(crate) fn next(self) -> Option<Self> {
        self.neighbours().forth.get()
    }
}

/// The ends of a list are the neighbours of the gap that closes it into a ring.
impl<T: Listed> Pair<Id<T>> {
    pub(crate) fn first(&self) -> Option<Id<T>> {
        self.forth.get()
    }

    pub(crate) fn last(&self) -> Option<Id<T>> {
        self.back.get()
    }

    /// Always a step ahead, so the item that it has just given may be moved or freed.
    pub(crate) fn items(&self) -> impl Iterator<Item = Id<T>> + use<T> {
        std::iter::successors(self.first(), |item| item.next())
    }

    /// Puts an item before `next`, or last.
    pub(super) fn link(&self, item: Id<T>, next: Option<Id<T>>) {
        let previous = next.map_or_else(|| self.last(), Id::previous);
        self.join(previous, Some(item));
        self.join(Some(item), next);
    }

    pub(super) fn unlink(&self, item: Id<T>) {
        self.join(item.previous(), item.next());
        item.neighbours().set(None);
    }

    fn join(&self, left: Option<Id<T>>, right: Option<Id<T>>) {
        let links = |item: Option<Id<T>>| item.map_or(self, |item| item.node().neighbours());
        links(left).forth.set(right);
        links(right).back.set(left);
    }
}
