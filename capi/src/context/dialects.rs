//! The dialects that a context knows of, and those that it has loaded.

use ir_core::ir::{Dialect, Name};
use rustc_hash::FxHashSet;

use super::{Context, Keep};
use crate::pool::node;

/// What loading a dialect loads too, as in MLIR.
const NEEDS: &[(&str, &[&str])] = &[
    ("affine", &["arith", "ub"]),
    ("bufferization", &["memref", "tensor"]),
    ("cf", &["arith"]),
    ("linalg", &["math", "memref", "tensor"]),
    ("math", &["arith"]),
    ("memref", &["arith", "ub"]),
    ("scf", &["arith"]),
    ("tensor", &["affine", "complex"]),
    ("vector", &["arith", "ub"]),
];

/// Any folder may make a `ub.poison`, so every context can load that dialect.
const ALWAYS_AVAILABLE: &str = "ub";

/// A dialect, by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct DialectName(pub(crate) Name);

impl Keep for DialectName {}

impl DialectName {
    pub(crate) fn new(name: &str) -> Self {
        Self(Name::new(name))
    }
}

type Names = FxHashSet<&'static str>;

node! {
    Registry => RegistryNode("dialect registry") {
        dialects: Locked<Names> = Names::default(),
    }
}

impl Registry {
    pub(crate) fn insert(self, dialect: DialectName) {
        self.dialects.lock().insert(dialect.0.as_str());
    }

    pub(crate) fn insert_all(self) {
        self.dialects.lock().extend(Dialect::all().iter().map(|dialect| dialect.name()));
    }
}

pub(crate) struct Dialects {
    registered: Names,
    loaded: Names,
}

impl Default for Dialects {
    fn default() -> Self {
        let builtin = Names::from_iter(["builtin"]);
        Self { registered: builtin.clone(), loaded: builtin }
    }
}

impl Dialects {
    fn load(&mut self, dialect: &'static str) {
        if self.loaded.insert(dialect) {
            let needs = NEEDS.iter().filter(|(name, _)| *name == dialect);
            needs.flat_map(|(_, needed)| *needed).for_each(|needed| self.load(needed));
        }
    }
}

impl Context {
    pub(crate) fn register(self, dialect: DialectName) {
        self.dialects.lock().registered.insert(dialect.0.as_str());
    }

    pub(crate) fn register_all_of(self, registry: Registry) {
        self.dialects.lock().registered.extend(registry.dialects.get());
    }

    pub(crate) fn load(self, dialect: DialectName) -> DialectName {
        self.dialects.lock().load(dialect.0.as_str());
        dialect
    }

    pub(crate) fn load_all(self) {
        let mut dialects = self.dialects.lock();
        dialects.registered.clone().into_iter().for_each(|dialect| dialects.load(dialect));
    }

    /// The dialect's name, if it is loaded now.
    pub(crate) fn load_if_registered(self, name: &str) -> Option<&'static str> {
        let mut dialects = self.dialects.lock();
        let known = dialects.loaded.get(name).or(dialects.registered.get(name)).copied();
        let dialect = known.or((name == ALWAYS_AVAILABLE).then_some(ALWAYS_AVAILABLE))?;
        dialects.load(dialect);
        Some(dialect)
    }

    pub(crate) fn is_loaded(self, dialect: &str) -> bool {
        dialect == ALWAYS_AVAILABLE || self.dialects.lock().loaded.contains(dialect)
    }

    pub(crate) fn registered_count(self) -> usize {
        self.dialects.lock().registered.len()
    }

    pub(crate) fn loaded_count(self) -> usize {
        self.dialects.lock().loaded.len()
    }
}
