//! What kinds of types and attributes a storage has had, so that most searches need not start.

use super::IsolatedOp;
use crate::ir::interned::Summary;
use crate::ir::{OpName, Traits};

/// The flags of every [`Summary`] that was ever stored. They are not cleared when an op is erased.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contents {
    pub(crate) needs_definition: bool,
    pub(crate) has_symbol_ref: bool,
    pub(crate) has_opaque: bool,
    /// The same as `has_symbol_ref`, for the types of values alone.
    pub(super) has_symbol_ref_in_type: bool,
    /// Whether some op was unregistered, or a built-in one that has lost its name.
    pub(crate) has_unlisted_op: bool,
    /// Set when the storage comes to hold such data, since locations are not noted.
    pub(super) has_large_data: bool,
    /// Those of all the ops together.
    pub(super) traits: Traits,
}

impl Contents {
    #[inline]
    pub(super) fn note(&mut self, part: Summary) {
        self.needs_definition |= part.needs_definition;
        self.has_symbol_ref |= part.has_symbol_ref;
        self.has_opaque |= part.has_opaque;
    }

    #[inline]
    pub(super) fn note_op(&mut self, name: OpName) {
        self.traits = self.traits.and(name.definition().traits);
        self.has_unlisted_op |= !name.is_registered() || name.is_replaced();
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            needs_definition: self.needs_definition | other.needs_definition,
            has_symbol_ref: self.has_symbol_ref | other.has_symbol_ref,
            has_opaque: self.has_opaque | other.has_opaque,
            has_symbol_ref_in_type: self.has_symbol_ref_in_type | other.has_symbol_ref_in_type,
            has_unlisted_op: self.has_unlisted_op | other.has_unlisted_op,
            has_large_data: self.has_large_data | other.has_large_data,
            traits: self.traits.and(other.traits),
        }
    }
}

impl IsolatedOp {
    /// Whether ops with these traits may be in here, at any depth. It takes no walk, and may still
    /// say so after the last of them has gone.
    #[inline]
    pub fn may_contain(&self, traits: Traits) -> bool {
        self.contents().traits.contains(traits)
    }

    /// What may be in the types, attributes and properties in here, at any depth.
    #[inline]
    pub(crate) fn contents(&self) -> Contents {
        self.contents.union(self.nested.totals().contents)
    }
}
