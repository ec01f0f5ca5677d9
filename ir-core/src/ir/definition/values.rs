//! The registry of the types and attributes that dialects declare.

use std::sync::LazyLock;

use super::dialect::is_replaced;
use super::origin::{Clash, Origin, Registered, Registry};
use crate::ir::ValueDefinition;

/// An entry in the registry.
#[doc(hidden)]
pub struct RegisteredValue(pub &'static ValueDefinition);

inventory::collect!(RegisteredValue);

/// A dialect, a name in it, and `!` for a type or `#` for an attribute.
type Key<'a> = (&'a str, &'a str, char);

impl Registered for ValueDefinition {
    type Key = Key<'static>;

    fn key(&self) -> Key<'static> {
        let (dialect, mnemonic) = self.name.split_once('.').unwrap_or_default();
        (dialect, mnemonic, self.sigil)
    }

    fn origin(&self) -> Origin {
        self.origin
    }

    fn describe(&self) -> String {
        let what = if self.sigil == '!' { "type" } else { "attribute" };
        format!("the {what} '{}{}'", self.sigil, self.name)
    }
}

struct Linked {
    sorted: Vec<(Key<'static>, &'static ValueDefinition)>,
    clashes: Vec<Clash>,
}

static LINKED: LazyLock<Linked> = LazyLock::new(|| {
    let all = inventory::iter::<RegisteredValue>().map(|entry| entry.0);
    let kept = all.filter(|definition| !is_replaced(definition.name, definition.origin));
    let Registry { winners, clashes } = Registry::new(16, kept);
    let mut sorted: Vec<_> = winners.into_iter().collect();
    sorted.sort_by_key(|&(key, _)| key);
    Linked { sorted, clashes }
});

pub(crate) fn find(sigil: char, dialect: &str, mnemonic: &str) -> Option<&'static ValueDefinition> {
    let found = LINKED.sorted.binary_search_by(|(key, _)| key.cmp(&(dialect, mnemonic, sigil)));
    found.ok().map(|index| LINKED.sorted[index].1)
}

/// The full names of all types, or of all attributes.
pub(crate) fn names<'a>(sigil: char) -> impl Iterator<Item = &'a str> {
    let all = LINKED.sorted.iter().map(|(_, definition)| definition);
    all.filter(move |definition| definition.sigil == sigil).map(|definition| definition.name)
}

/// Whether any type or attribute of this dialect is declared.
pub(crate) fn has_any(dialect: &str) -> bool {
    LINKED.sorted.binary_search_by(|(key, _)| key.0.cmp(dialect)).is_ok()
}

pub(super) fn clashes() -> &'static [Clash] {
    &LINKED.clashes
}
