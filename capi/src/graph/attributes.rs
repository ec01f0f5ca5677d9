//! The attributes of an op. Keys are looked up as bytes, and interned only when they are stored.

use ir_core::ir::{Attribute, AttributeKind, Dictionary, Name};

use super::Op;
use super::custody::claim;
use crate::builtin::{Substitution, lookup};

impl Op {
    /// Inherent and discardable attributes, with defaults.
    pub(crate) fn all_attributes(self) -> Dictionary {
        self.name.get().with_defaults(self.attributes.get())
    }

    pub(crate) fn discardable_attributes(self) -> impl Iterator<Item = (Name, Attribute)> {
        self.attributes.get().iter().filter(move |(key, _)| !self.declares(key.as_bytes()))
    }

    fn declares(self, key: &[u8]) -> bool {
        str::from_utf8(key).is_ok_and(|key| self.name.get().declares_attribute(key))
    }

    fn property(self, key: &[u8]) -> Option<Attribute> {
        lookup(self.properties.get()?.as_dictionary()?, key)
    }

    /// Whether the op has a place of its own for the attribute, filled or not.
    pub(crate) fn is_inherent(self, key: &[u8]) -> bool {
        self.declares(key) || self.property(key).is_some()
    }

    pub(crate) fn attribute(self, key: &[u8]) -> Option<Attribute> {
        let default = || self.name.get().default_attribute(str::from_utf8(key).ok()?);
        self.property(key).or_else(|| lookup(self.attributes.get(), key)).or_else(default)
    }

    pub(crate) fn inherent_attribute(self, key: &[u8]) -> Option<Attribute> {
        self.attribute(key).filter(|_| self.is_inherent(key))
    }

    pub(crate) fn discardable_attribute(self, key: &[u8]) -> Option<Attribute> {
        lookup(self.attributes.get(), key).filter(|_| !self.declares(key))
    }

    /// Adds or replaces an attribute, or with `None` removes it. Says whether there was one.
    pub(crate) fn change_attribute(self, key: &[u8], value: Option<Attribute>) -> bool {
        let was_there = self.attribute(key).is_some();
        match self.is_inherent(key) {
            true => self.change_inherent(key, value),
            false => _ = self.change_discardable(key, value),
        }
        was_there
    }

    /// As in MLIR, a registered op ignores a key that it does not declare.
    pub(crate) fn change_inherent(self, key: &[u8], value: Option<Attribute>) {
        if !self.name.get().is_registered() {
            let properties = self.properties.get().and_then(Attribute::as_dictionary);
            let properties = updated(properties.unwrap_or_default(), key, value);
            let properties = Attribute::new(AttributeKind::Dictionary(properties));
            self.change_attributes(self.attributes.get(), Some(properties));
        } else if self.declares(key) {
            self.change_attributes(updated(self.attributes.get(), key, value), None);
        }
    }

    /// Says whether there was one. An op has one value for a key, so it may replace an inherent
    /// one.
    pub(crate) fn change_discardable(self, key: &[u8], value: Option<Attribute>) -> bool {
        let was_there = self.discardable_attribute(key).is_some();
        if was_there || value.is_some() {
            self.change_attributes(
                updated(self.attributes.get(), key, value),
                self.properties.get(),
            );
        }
        was_there
    }

    pub(super) fn substitute_attributes(self, substitution: &mut Substitution) {
        let attributes = substitution.dictionary(self.attributes.get());
        self.change_attributes(
            attributes,
            self.properties.get().map(|it| substitution.attribute(it)),
        );
    }

    fn change_attributes(self, attributes: Dictionary, properties: Option<Attribute>) {
        if attributes != self.attributes.get() || properties != self.properties.get() {
            claim(Some(self));
            self.store_attributes(attributes, properties);
        }
    }
}

fn updated(entries: Dictionary, key: &[u8], value: Option<Attribute>) -> Dictionary {
    match value {
        Some(value) => entries.with(Name::new(key), value),
        None => entries.iter().filter(|(other, _)| other.as_bytes() != key).collect(),
    }
}
