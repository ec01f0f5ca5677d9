//! Replacing attributes wherever they are nested.

use ir_core::ir::{
    Attribute, AttributeKind, Dictionary, Name, Opaque, OpaquePiece, Type, TypeKind,
};
use ir_core::stack::with_room;
use rustc_hash::FxHashMap;

type Replace<'a> = &'a mut dyn FnMut(Attribute) -> Option<Attribute>;

/// Applies a replacement from the outside in, once to each part however often that is shared.
pub(crate) struct Substitution<'a> {
    replace: Replace<'a>,
    attributes: FxHashMap<Attribute, Attribute>,
    types: FxHashMap<Type, Type>,
}

impl<'a> Substitution<'a> {
    pub(crate) fn new(replace: Replace<'a>) -> Self {
        Self { replace, attributes: FxHashMap::default(), types: FxHashMap::default() }
    }

    pub(crate) fn dictionary(&mut self, entries: Dictionary) -> Dictionary {
        entries.iter().map(|(key, value)| (key, self.attribute(value))).collect()
    }

    pub(crate) fn attribute(&mut self, old: Attribute) -> Attribute {
        if let Some(&new) = self.attributes.get(&old) {
            return new;
        }
        let new = (self.replace)(old).unwrap_or_else(|| with_room(|| self.parts_of(old)));
        self.attributes.insert(old, new);
        new
    }

    fn parts_of(&mut self, old: Attribute) -> Attribute {
        Attribute::new(match old.kind() {
            AttributeKind::Array(items) if items.as_dense().is_none() => {
                AttributeKind::Array(items.iter().map(|&item| self.attribute(item)).collect())
            }
            AttributeKind::Dictionary(entries) => {
                AttributeKind::Dictionary(self.dictionary(*entries))
            }
            AttributeKind::Type(ty) => AttributeKind::Type(self.ty(*ty)),
            AttributeKind::Distinct(id, inner) => {
                AttributeKind::Distinct(*id, self.attribute(*inner))
            }
            AttributeKind::Dialect(value) => {
                return value
                    .definition
                    .attribute(value.parameters.iter().map(|&it| self.attribute(it)));
            }
            AttributeKind::Opaque(opaque, ty) => AttributeKind::Opaque(self.opaque(opaque), *ty),
            _ => return old,
        })
    }

    fn opaque(&mut self, opaque: &Opaque) -> Opaque {
        let mut opaque = opaque.clone();
        for piece in &mut opaque.pieces {
            match piece {
                OpaquePiece::AttributeAlias(_, value) => *value = self.attribute(*value),
                OpaquePiece::TypeAlias(_, ty) => *ty = self.ty(*ty),
                OpaquePiece::Resource(key) => {
                    let whole = Attribute::new(AttributeKind::DenseResource(*key, Type::NONE));
                    if let AttributeKind::DenseResource(new, _) = self.attribute(whole).kind() {
                        *key = *new;
                    }
                }
                _ => {}
            }
        }
        opaque
    }

    pub(crate) fn ty(&mut self, old: Type) -> Type {
        if let Some(&new) = self.types.get(&old) {
            return new;
        }
        let mut kind = old.kind().clone();
        let (types, attributes): (Vec<&mut Type>, Vec<&mut Attribute>) = match &mut kind {
            TypeKind::Tuple(types) => (types.iter_mut().collect(), vec![]),
            TypeKind::Function(it) => {
                (it.inputs.iter_mut().chain(&mut it.results).collect(), vec![])
            }
            TypeKind::Tensor { element, encoding, .. } => {
                (vec![element], encoding.iter_mut().collect())
            }
            TypeKind::MemRef(it) => {
                (vec![&mut it.element], it.layout.iter_mut().chain(&mut it.memory_space).collect())
            }
            TypeKind::Dialect(value) => (vec![], value.parameters.iter_mut().collect()),
            TypeKind::Opaque(opaque) => {
                *opaque = with_room(|| self.opaque(opaque));
                Default::default()
            }
            _ => return old,
        };
        types.into_iter().for_each(|ty| *ty = with_room(|| self.ty(*ty)));
        attributes.into_iter().for_each(|attribute| *attribute = self.attribute(*attribute));
        let new = Type::new(kind);
        self.types.insert(old, new);
        new
    }
}

/// A `dense_resource` with the key that `map` gives for its own.
pub(crate) fn with_resource_keys(
    attribute: Attribute,
    map: &mut dyn FnMut(Name) -> Name,
) -> Option<Attribute> {
    let AttributeKind::DenseResource(key, ty) = attribute.kind() else { return None };
    Some(Attribute::new(AttributeKind::DenseResource(map(*key), *ty)))
}
