//! Facts about all that is nested in a type or attribute, worked out once when it is interned.

use super::{Attribute, AttributeKind, Opaque, Type, TypeKind};
use crate::stack::with_room;

/// A type or attribute directly inside another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Type(Type),
    Attribute(Attribute),
}

impl Part {
    pub(crate) fn summary(self) -> Summary {
        match self {
            Self::Type(ty) => ty.summary(),
            Self::Attribute(attribute) => attribute.summary(),
        }
    }

    pub(crate) fn as_opaque(self) -> Option<&'static Opaque> {
        match self {
            Self::Type(ty) if let TypeKind::Opaque(opaque) = ty.kind() => Some(opaque),
            Self::Attribute(it) if let AttributeKind::Opaque(opaque, _) = it.kind() => Some(opaque),
            _ => None,
        }
    }

    /// One step of a recursion over types and attributes. Most are too shallow to need a check.
    #[inline]
    pub(crate) fn step_into(self, work: impl FnOnce()) {
        if self.summary().depth <= 4 { work() } else { with_room(work) }
    }

    pub(crate) fn for_each_part(self, visit: &mut dyn FnMut(Part)) {
        match self {
            Self::Type(ty) => ty.kind().for_each_part(visit),
            Self::Attribute(attribute) => attribute.kind().for_each_part(visit),
        }
    }
}

/// Lets walks skip what cannot interest them, and the parser enforce limits in O(1).
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    /// Types and attributes in the tree when it is written out in full. Saturates.
    pub(crate) size: u32,
    /// The same, but without what is always written as an alias: locations, and the values of
    /// aliases in opaque text. Saturates.
    pub(crate) printed_size: u32,
    /// Levels of nesting. Saturates.
    pub(crate) depth: u16,
    /// Whether something in the tree may be printed outside the ops: as an alias or a resource.
    pub(crate) needs_definition: bool,
    /// Whether something in the tree refers to a symbol.
    pub(crate) has_symbol_ref: bool,
    /// Whether something in the tree has data that is freed when nothing holds it.
    pub(crate) has_large_data: bool,
    /// Whether something in the tree is of a dialect that is not linked.
    pub(crate) has_opaque: bool,
}

impl Summary {
    /// Past this printed size, the parts that a value repeats are written once, as aliases.
    pub(crate) const LARGE: u32 = 1 << 16;

    /// Past this printed size, a value gets an alias in a file that would repeat it too often.
    pub(crate) const MEDIUM: u32 = 1 << 8;

    /// So much text in a leaf counts as one part.
    pub(crate) const PART_BYTES: usize = 64;

    pub(crate) const LEAF: Self = Self {
        size: 1,
        printed_size: 1,
        depth: 1,
        needs_definition: false,
        has_symbol_ref: false,
        has_large_data: false,
        has_opaque: false,
    };

    /// A leaf whose own text takes about this many bytes. A long one counts as several parts.
    pub(crate) fn leaf_of(bytes: usize) -> Self {
        let size = u32::try_from(1 + bytes / Self::PART_BYTES).unwrap_or(u32::MAX);
        Self { size, printed_size: size, needs_definition: size > Self::MEDIUM, ..Self::LEAF }
    }

    pub(crate) fn include(&mut self, part: Part) {
        let is_location =
            matches!(part, Part::Attribute(it) if matches!(it.kind(), AttributeKind::Location(_)));
        let part = part.summary();
        let printed_size = if is_location { 1 } else { part.printed_size };
        self.size = self.size.saturating_add(part.size);
        self.printed_size = self.printed_size.saturating_add(printed_size);
        self.depth = self.depth.max(part.depth.saturating_add(1));
        self.needs_definition |= part.needs_definition || self.printed_size > Self::MEDIUM;
        self.has_large_data |= part.has_large_data;
        self.has_symbol_ref |= part.has_symbol_ref;
        self.has_opaque |= part.has_opaque;
    }
}
