//! Builtin attributes, but for those with a grammar of their own.

use super::Printer;
use crate::ir::interned::Part;
use crate::ir::{Attribute, AttributeKind, Location, Name, Type};

/// When `: type` follows an attribute that has one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeSuffix {
    Always,
    /// Unless a bare number would have that type anyway.
    UnlessDefault,
    Never,
}

impl Printer<'_> {
    /// Writes an attribute.
    pub fn attribute(&mut self, attribute: Attribute) {
        self.attribute_with(attribute, TypeSuffix::Always);
    }

    /// Writes an attribute without its `: type`.
    pub fn attribute_without_type(&mut self, attribute: Attribute) {
        self.attribute_with(attribute, TypeSuffix::Never);
    }

    /// Writes `{a = 1, b}`.
    pub fn dictionary(&mut self, entries: impl IntoIterator<Item = (Name, Attribute)>) {
        self.text("{");
        self.separated(entries, |printer, (key, value)| {
            printer.key(key);
            if !matches!(value.kind(), AttributeKind::Unit) {
                printer.text(" = ");
                printer.attribute(value);
            }
        });
        self.text("}");
    }

    #[inline]
    pub(super) fn attribute_with(&mut self, attribute: Attribute, suffix: TypeSuffix) {
        let part = Part::Attribute(attribute);
        if !self.alias(part) {
            part.step_into(|| self.attribute_in_full(attribute, suffix));
        }
    }

    pub(super) fn attribute_in_full(&mut self, attribute: Attribute, suffix: TypeSuffix) {
        let mut has_default_type = false;
        match attribute.kind() {
            AttributeKind::Unit => self.text("unit"),
            AttributeKind::Integer(value, ty) if *ty == Type::I1 => {
                return self.text(if value.is_zero() { "false" } else { "true" });
            }
            AttributeKind::Integer(value, ty) => {
                self.int(value, *ty);
                has_default_type = *ty == Type::I64;
            }
            AttributeKind::Float(value, ty) => {
                has_default_type = !self.float(*value) && *ty == Type::F64;
            }
            AttributeKind::String(content, _) => content.with_bytes(|bytes| self.string(bytes)),
            AttributeKind::Type(ty) => self.ty(*ty),
            AttributeKind::Array(items) if let Some(dense) = items.as_dense() => {
                self.dense_items(dense)
            }
            AttributeKind::Array(items) => {
                self.text("[");
                self.separated(items, |printer, &item| {
                    printer.attribute_with(item, TypeSuffix::UnlessDefault);
                });
                self.text("]");
            }
            AttributeKind::Dictionary(entries) => self.dictionary(entries.iter()),
            AttributeKind::SymbolRef(path) => {
                self.symbol_name(path.root);
                for &name in &path.nested {
                    self.text("::");
                    self.symbol_name(name);
                }
            }
            AttributeKind::DenseArray(array) => self.dense_array(array),
            AttributeKind::DenseElements(elements) => self.dense_elements(elements),
            AttributeKind::SparseElements(elements) => self.sparse_elements(elements),
            AttributeKind::DenseResource(key, _) => {
                self.text("dense_resource<");
                self.resource_key(*key);
                self.text(">");
            }
            AttributeKind::Distinct(id, inner) => {
                self.text("distinct[");
                self.distinct_id(*id);
                self.text("]<");
                if !matches!(inner.kind(), AttributeKind::Unit) {
                    self.attribute(*inner);
                }
                self.text(">");
            }
            AttributeKind::AffineMap(map) => {
                self.text("affine_map<");
                self.affine_map(map);
                self.text(">");
            }
            AttributeKind::IntegerSet(set) => {
                self.text("affine_set<");
                self.integer_set(set);
                self.text(">");
            }
            AttributeKind::Strided { strides, offset } => self.strided(strides, *offset),
            AttributeKind::Location(_) => {
                self.location_in_full(
                    Location::from_attribute(attribute).unwrap_or(Location::UNKNOWN),
                );
            }
            AttributeKind::Dialect(value) => self.dialect_value("#", value),
            AttributeKind::Opaque(opaque, _) => self.opaque("#", opaque),
        }
        if let Some(ty) = attribute.ty()
            && suffix != TypeSuffix::Never
            && !(suffix == TypeSuffix::UnlessDefault && has_default_type)
        {
            self.text(" : ");
            self.ty(ty);
        }
    }

    fn strided(&mut self, strides: &[i64], offset: i64) {
        self.text("strided<[");
        self.separated(strides.iter().copied(), Self::integer_or_dynamic);
        self.text("]");
        if offset != 0 {
            self.text(", offset: ");
            self.integer_or_dynamic(offset);
        }
        self.text(">");
    }
}
