//! Numbers that a pass keeps about its own work.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::doc;
use super::option::Label;

/// The type of a `#[statistic]` field. Clones share one count, so the workers' work adds up.
///
/// ```
/// let replaced = ir_core::pass::Counter::default();
/// replaced.clone().add(2);
/// assert_eq!(replaced.get(), 2);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Counter(Arc<AtomicU64>);

impl Counter {
    /// Adds to the count.
    pub fn add(&self, amount: u64) {
        if amount != 0 {
            self.0.fetch_add(amount, Ordering::Relaxed);
        }
    }

    /// The count so far.
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    /// The same for all clones, and for no other counter that is alive.
    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl PartialEq for Counter {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl Eq for Counter {}

/// One counter of a pass, as reports show it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistic {
    /// The field's name in kebab case.
    pub name: &'static str,
    /// The count so far.
    pub value: u64,
    pub(super) counter: Counter,
    help: &'static str,
}

impl Statistic {
    pub(super) fn new(label: &Label, counter: &Counter) -> Self {
        Self { name: label.name, value: counter.get(), counter: counter.clone(), help: label.help }
    }

    /// The first paragraph of the field's help.
    pub fn summary(&self) -> String {
        doc::summary(self.help)
    }
}
