//! Attributes by name.

use std::fmt;

use smallvec::SmallVec;

use super::interner::{by_address, count, interner, spilled_bytes};
use super::{Attribute, Name, Part, Summary};
use crate::ir::List;

type Entry = (Name, Attribute);

/// An immutable map from names to attributes, sorted by name.
///
/// ```
/// use ir_core::ir::{Attribute, Dictionary};
///
/// let entries = Dictionary::EMPTY.with("callee", Attribute::symbol_ref("f"));
/// assert_eq!(entries.get("callee").unwrap().to_string(), "@f");
/// assert!(entries.without("callee").is_empty());
/// ```
#[derive(Clone, Copy)]
pub struct Dictionary(&'static Node);

by_address!(Dictionary);

struct Node {
    entries: SmallVec<[Entry; 1]>,
    summary: Summary,
}

impl Dictionary {
    /// The dictionary with no entries.
    pub const EMPTY: Self = {
        static NODE: Node = Node { entries: SmallVec::new_const(), summary: Summary::LEAF };
        Self(&NODE)
    };

    /// Of two entries with one name the later wins, and is then left out unless `keep` accepts it.
    #[inline]
    pub(crate) fn from_unsorted(entries: &mut List<Entry>, keep: impl Fn(Entry) -> bool) -> Self {
        if entries.len() > 1 {
            entries.reverse();
            Self::sort(entries);
            entries.dedup_by_key(|(name, _)| *name);
        }
        entries.retain(|entry| keep(*entry));
        Self::from_sorted(entries)
    }

    /// Puts entries in the order of a dictionary. Those with one name keep theirs.
    pub(crate) fn sort(entries: &mut [Entry]) {
        entries.sort_by_key(|(name, _)| name.as_bytes());
    }

    fn from_sorted(entries: &[Entry]) -> Self {
        if entries.is_empty() {
            return Self::EMPTY;
        }
        let make = |entries: &[Entry]| {
            let keys = entries.iter().map(|(key, _)| key.as_bytes().len());
            let mut summary = Summary::leaf_of(keys.sum());
            entries.iter().for_each(|&(_, value)| summary.include(Part::Attribute(value)));
            let entries = SmallVec::from_slice(entries);
            count(spilled_bytes(&entries));
            Node { entries, summary }
        };
        Self(interner!(Node, MANY_SLOTS).intern(
            entries,
            |node, entries| *node.entries == **entries,
            make,
        ))
    }

    /// The attribute of this name.
    #[inline]
    pub fn get(self, name: &str) -> Option<Attribute> {
        self.iter().find(|(key, _)| key.as_bytes() == name.as_bytes()).map(|(_, value)| value)
    }

    /// A copy with this entry added or replaced.
    #[must_use]
    pub fn with(self, name: impl Into<Name>, value: Attribute) -> Self {
        self.iter().chain([(name.into(), value)]).collect()
    }

    /// A copy without this entry.
    #[must_use]
    pub fn without(self, name: &str) -> Self {
        self.iter().filter(|(key, _)| key.as_bytes() != name.as_bytes()).collect()
    }

    /// The entries, sorted by name.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = (Name, Attribute)> + Clone {
        self.0.entries.iter().copied()
    }

    /// The value of the one entry, if there is just one.
    #[inline]
    pub(crate) fn only(self) -> Option<Attribute> {
        if let [(_, value)] = *self.0.entries { Some(value) } else { None }
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    pub(crate) fn summary(self) -> Summary {
        self.0.summary
    }
}

impl Default for Dictionary {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Of two entries with one name, the later wins.
impl FromIterator<(Name, Attribute)> for Dictionary {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        Self::from_unsorted(&mut entries.into_iter().collect(), |_| true)
    }
}

impl fmt::Debug for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
