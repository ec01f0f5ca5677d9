//! The types and attributes of dialects, linked or unknown.

use super::Printer;
use crate::ir::interned::Part;
use crate::ir::{Attribute, AttributeKind, DialectValue, Opaque, OpaquePiece};
use crate::text::dialect::{fits_after_dot, syntax};

impl Printer<'_> {
    /// Writes a dialect's attribute without its name, as in `overflow<nsw>`.
    ///
    /// Any other attribute, and one that is nothing but its name, is written whole.
    pub fn attribute_body(&mut self, attribute: Attribute) {
        let start = self.out.len();
        if let AttributeKind::Dialect(value) = attribute.kind() {
            (syntax(value.definition).print)(self, &value.parameters);
        }
        if self.out.len() == start {
            self.attribute(attribute);
        }
    }

    pub(super) fn dialect_value(&mut self, sigil: &str, value: &DialectValue) {
        let name = value.definition.name;
        self.text(sigil);
        let dot = self.out.len() + name.find('.').unwrap_or(0);
        self.text(name);
        (syntax(value.definition).print)(self, &value.parameters);
        if !fits_after_dot(&self.out.as_bytes()[dot + 1..]) {
            self.out.replace_range(dot..=dot, "<");
            self.text(">");
        }
    }

    pub(super) fn opaque(&mut self, sigil: &str, opaque: &Opaque) {
        self.text(sigil);
        for piece in &opaque.pieces {
            match *piece {
                OpaquePiece::Text(text) => text.with_str(|text| self.text(text)),
                OpaquePiece::AttributeAlias(name, value) => {
                    self.kept_alias(name, Part::Attribute(value));
                }
                OpaquePiece::TypeAlias(name, ty) => self.kept_alias(name, Part::Type(ty)),
                OpaquePiece::Distinct(id) => self.distinct_id(id),
                OpaquePiece::Resource(key) => self.resource_key(key),
            }
        }
    }
}

/// The text after the `!` or `#`.
impl std::fmt::Display for Opaque {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&Printer::text_alone(None, |printer| printer.opaque("", self)))
    }
}
