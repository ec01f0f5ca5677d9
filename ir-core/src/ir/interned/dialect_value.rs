//! Types and attributes that belong to a dialect, linked or unknown.

use std::any::Any;
use std::fmt;

use smallvec::SmallVec;

use super::{Attribute, Name, Part, Type};

/// Declares a type or attribute of a dialect.
pub struct ValueDefinition {
    /// The name without its `!` or `#`, such as `arith.overflow`.
    pub name: &'static str,
    /// Carries the syntax, which this layer cannot name.
    pub(crate) syntax: &'static (dyn Any + Send + Sync),
}

impl PartialEq for ValueDefinition {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for ValueDefinition {}

impl std::hash::Hash for ValueDefinition {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl fmt::Debug for ValueDefinition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// An instance of a type or attribute that a linked dialect declares.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DialectValue {
    /// What it is an instance of.
    pub definition: &'static ValueDefinition,
    /// What tells it from other instances.
    pub parameters: SmallVec<[Attribute; 2]>,
}

impl DialectValue {
    pub(crate) fn for_each_part(&self, visit: &mut dyn FnMut(Part)) {
        self.parameters.iter().copied().map(Part::Attribute).for_each(visit);
    }
}

/// The text of a type or attribute of an unknown dialect, after its `!` or `#`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    /// The text, cut where it refers to something outside itself.
    pub pieces: Vec<OpaquePiece>,
}

/// A part of [`Opaque`] text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpaquePiece {
    /// Text that is printed as it was read.
    Text(Name),
    /// `#name`, and what the alias stood for.
    AttributeAlias(Name, Attribute),
    /// `!name`, and what the alias stood for.
    TypeAlias(Name, Type),
}

impl Opaque {
    pub(crate) fn for_each_part(&self, visit: &mut dyn FnMut(Part)) {
        for piece in &self.pieces {
            match piece {
                OpaquePiece::Text(_) => {}
                OpaquePiece::AttributeAlias(_, attribute) => visit(Part::Attribute(*attribute)),
                OpaquePiece::TypeAlias(_, ty) => visit(Part::Type(*ty)),
            }
        }
    }
}
