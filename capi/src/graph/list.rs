//! The doubly linked lists of ops, blocks and uses.

use crate::pool::{Field, Id, Node};

/// Two links: a list's first and last item, or an item's neighbours.
pub(crate) type Links<T> = [Option<Id<T>>; 2];

const BACK: usize = 0;
const FORTH: usize = 1;

pub(crate) trait Listed: Node {
    fn neighbours(&self) -> &Field<Links<Self>>;
}

impl<T: Listed> Id<T> {
    pub(crate) fn previous(self) -> Option<Self> {
        self.neighbours().get()[BACK]
    }

    pub(crate) fn next(self) -> Option<Self> {
        self.neighbours().get()[FORTH]
    }
}

/// The ends of a list are the neighbours of the gap that closes it into a ring.
impl<T: Listed> Field<Links<T>> {
    pub(crate) fn first(&self) -> Option<Id<T>> {
        self.get()[FORTH]
    }

    pub(crate) fn last(&self) -> Option<Id<T>> {
        self.get()[BACK]
    }

    /// Always a step ahead, so the item that it has just given may be moved or freed.
    pub(crate) fn items(&self) -> impl Iterator<Item = Id<T>> + use<T> {
        std::iter::successors(self.first(), |item| item.next())
    }

    pub(super) fn items_backwards(&self) -> impl Iterator<Item = Id<T>> + use<T> {
        std::iter::successors(self.last(), |item| item.previous())
    }

    /// Puts an item before `next`, or last.
    pub(super) fn link(&self, item: Id<T>, next: Option<Id<T>>) {
        let previous = next.map_or_else(|| self.last(), Id::previous);
        self.join(previous, Some(item));
        self.join(Some(item), next);
    }

    pub(super) fn unlink(&self, item: Id<T>) {
        let [previous, next] = item.neighbours().take();
        self.join(previous, next);
    }

    fn join(&self, left: Option<Id<T>>, right: Option<Id<T>>) {
        let links = |item: Option<Id<T>>| item.map_or(self, |item| item.node().neighbours());
        links(left).update(|links| links[FORTH] = right);
        links(right).update(|links| links[BACK] = left);
    }
}
