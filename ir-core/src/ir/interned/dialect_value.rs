//! Types and attributes that belong to a dialect, linked or unknown.

use std::any::Any;
use std::fmt;

use super::{Attribute, AttributeKind, DistinctId, Name, Part, Summary, SymbolRef, Type, TypeKind};
use crate::ir::definition::origin::Origin;

/// A type or attribute of a dialect, as [`define_type!`](crate::define_type) or
/// [`define_attribute!`](crate::define_attribute) declares it.
pub struct ValueDefinition {
    /// The name without its `!` or `#`, such as `arith.overflow`.
    pub name: &'static str,
    /// `!` for a type, `#` for an attribute.
    pub(crate) sigil: char,
    pub(crate) origin: Origin,
    /// Carries the syntax, which this layer cannot name.
    pub(crate) syntax: &'static (dyn Any + Send + Sync),
}

impl ValueDefinition {
    fn instance(&'static self, parameters: impl IntoIterator<Item = Attribute>) -> DialectValue {
        DialectValue { definition: self, parameters: parameters.into_iter().collect() }
    }

    /// The attribute that this defines, with these parameters.
    pub fn attribute(&'static self, parameters: impl IntoIterator<Item = Attribute>) -> Attribute {
        Attribute::new(AttributeKind::Dialect(self.instance(parameters)))
    }

    /// The type that this defines, with these parameters.
    pub fn ty(&'static self, parameters: impl IntoIterator<Item = Attribute>) -> Type {
        Type::new(TypeKind::Dialect(self.instance(parameters)))
    }
}

impl Attribute {
    /// The parameters, if the attribute is an instance of `definition`.
    #[inline]
    pub fn parameters(self, definition: &ValueDefinition) -> Option<&'static [Attribute]> {
        let AttributeKind::Dialect(value) = self.kind() else { return None };
        (value.definition == definition).then_some(&value.parameters)
    }
}

impl Type {
    /// The parameters, if the type is an instance of `definition`.
    #[inline]
    pub fn parameters(self, definition: &ValueDefinition) -> Option<&'static [Attribute]> {
        let TypeKind::Dialect(value) = self.kind() else { return None };
        (value.definition == definition).then_some(&value.parameters)
    }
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
#[non_exhaustive]
pub struct DialectValue {
    /// What it is an instance of.
    pub definition: &'static ValueDefinition,
    /// What tells it from other instances.
    pub parameters: Vec<Attribute>,
}

impl DialectValue {
    pub(crate) fn for_each_part(&self, visit: &mut dyn FnMut(Part)) {
        self.parameters.iter().copied().map(Part::Attribute).for_each(visit);
    }
}

/// The text of a type or attribute of an unknown dialect, after its `!` or `#`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    /// The number in `distinct[0]`.
    Distinct(DistinctId),
    /// The key in `dense_resource<key>`.
    Resource(Name),
}

impl Opaque {
    pub(super) fn texts(&self) -> impl Iterator<Item = Name> {
        self.pieces.iter().filter_map(|piece| match piece {
            OpaquePiece::Text(text) => Some(*text),
            _ => None,
        })
    }

    /// All in the text that looks like a symbol reference, since its dialect may take it for one.
    pub(crate) fn symbol_refs(&self) -> Vec<SymbolRef> {
        let is_name = |c: char| c.is_ascii_alphanumeric() || "_$.".contains(c);
        let mut paths: Vec<SymbolRef> = Vec::new();
        let mut search = |mut text: &str| {
            while let Some((before, rest)) = text.split_once('@') {
                let quoted = rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
                let bare = || rest.split_at(rest.find(|c| !is_name(c)).unwrap_or(rest.len()));
                let (name, after) = quoted.unwrap_or_else(bare);
                match paths.last_mut().filter(|_| before.trim() == "::") {
                    Some(path) => path.nested.push(Name::new(name)),
                    None => paths.push(SymbolRef { root: Name::new(name), nested: Vec::new() }),
                }
                text = after;
            }
        };
        self.texts().for_each(|text| text.with_str(&mut search));
        paths
    }

    pub(super) fn summarize(&self) -> Summary {
        let own = Summary::leaf_of(self.texts().map(|text| text.with_bytes(<[_]>::len)).sum());
        let mut summary = Summary {
            needs_definition: own.needs_definition || self.pieces.len() > 1,
            has_symbol_ref: self.texts().any(|text| text.with_bytes(|it| it.contains(&b'@'))),
            has_large_data: self.texts().any(Name::is_long),
            has_opaque: true,
            ..own
        };
        self.for_each_part(&mut |part| summary.include(part));
        Summary { printed_size: own.printed_size, ..summary }
    }

    pub(crate) fn for_each_part(&self, visit: &mut dyn FnMut(Part)) {
        for piece in &self.pieces {
            match piece {
                OpaquePiece::Text(_) | OpaquePiece::Distinct(_) | OpaquePiece::Resource(_) => {}
                OpaquePiece::AttributeAlias(_, attribute) => visit(Part::Attribute(*attribute)),
                OpaquePiece::TypeAlias(_, ty) => visit(Part::Type(*ty)),
            }
        }
    }
}
