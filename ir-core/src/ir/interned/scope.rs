//! Who holds large data between the time that it is made and the time that an op has it.

use std::any::Any;
use std::collections::hash_map::Entry;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::budget::limit_for;
use super::interner;
use crate::pass::ambient::{self, Keeper};
use crate::pass::budget;

/// A strong reference to one payload, of any element type.
#[derive(Clone)]
pub(crate) struct Hold {
    pub(super) content: Arc<dyn Any + Send + Sync>,
    pub(super) bytes: usize,
}

/// Holds on distinct payloads.
#[derive(Clone, Default)]
pub(super) struct Holds {
    by_address: FxHashMap<usize, Hold>,
    pub(super) bytes: usize,
}

impl Holds {
    pub(super) fn insert(&mut self, hold: Hold) {
        if let Entry::Vacant(entry) = self.by_address.entry(Arc::as_ptr(&hold.content).addr()) {
            self.bytes += hold.bytes;
            entry.insert(hold);
        }
    }

    pub(super) fn take(&mut self) -> impl Iterator<Item = Hold> + use<> {
        std::mem::take(self).by_address.into_values()
    }
}

/// What an open scope shares with each thread that works in it.
#[derive(Default)]
struct State {
    holds: Arc<Mutex<Holds>>,
    is_in_run: bool,
    has_products: AtomicBool,
}

impl Keeper for State {
    fn note_product(&self) {
        self.has_products.store(true, Relaxed);
    }
}

impl State {
    fn current() -> Option<Arc<Self>> {
        let current: Arc<dyn Any + Send + Sync> = ambient::current()?;
        current.downcast().ok()
    }

    fn holds(&self) -> MutexGuard<'_, Holds> {
        self.holds.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives how many bytes are new.
    fn extend(&self, new: impl IntoIterator<Item = Hold>) -> usize {
        let mut holds = self.holds();
        let before = holds.bytes;
        new.into_iter().for_each(|hold| holds.insert(hold));
        holds.bytes - before
    }
}

pub(super) fn holds_for_products() -> Option<Holds> {
    let scope = State::current().filter(|scope| scope.has_products.load(Relaxed))?;
    let holds = scope.holds().clone();
    (holds.bytes > 0).then_some(holds)
}

/// Keeps what was just made until the open scope closes, or for ever if there is none.
pub(super) fn hold_new(holds: impl IntoIterator<Item = Hold>) {
    static FOR_EVER: LazyLock<State> = LazyLock::new(State::default);
    match State::current() {
        Some(scope) => _ = scope.extend(holds),
        None => interner::count(FOR_EVER.extend(holds)),
    }
}

/// Keeps what its holder lets go of until the open scope closes, since work there may still use it.
pub(super) fn hold_released(holds: impl IntoIterator<Item = Hold>) {
    if let Some(scope) = State::current() {
        scope.extend(holds);
    }
}

/// While this is open, the large dense data that its thread makes is not kept for ever.
///
/// Such data lasts until the scope is dropped, and after that for as long as an op or a
/// [`Retained`](crate::ir::Retained) has it. Reading text and running a pipeline open a scope
/// themselves, so only a host that builds weights by hand needs one. The scope extends to the work
/// of [`parallel_map`](crate::pass::parallel_map).
///
/// ```
/// use ir_core::ir::{Attribute, DataScope, DenseElements};
///
/// let mut module = ir_core::text::parse("module {}")?;
/// let scope = DataScope::open();
/// let weights = DenseElements::from_bytes("tensor<1000xi8>".parse()?, [1, 2].repeat(500)).unwrap();
/// module.set_attribute(module.root(), "my.weights", Attribute::from(weights));
/// drop(scope);
/// drop(module); // This frees the weights.
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[must_use = "the scope closes when this is dropped"]
pub struct DataScope {
    state: Arc<State>,
    guard: ambient::Guard,
    account: Option<budget::Guard>,
}

impl DataScope {
    /// Opens a scope, which takes the place of any outer one until it is dropped. It has no
    /// [budget](crate::ir::DenseElements::fits_budget), even inside a pass.
    pub fn open() -> Self {
        Self::enter(State::default(), Some(budget::enter(None)))
    }

    fn enter(state: State, account: Option<budget::Guard>) -> Self {
        let state = Arc::new(state);
        let guard = ambient::enter(Some(state.clone()));
        Self { state, guard, account }
    }

    pub(crate) fn is_open() -> bool {
        ambient::test(|_: &State| true)
    }

    /// For a pipeline whose input has so much data, unless it is a part of another. A scope that
    /// the host has opened keeps what the run makes.
    pub(crate) fn for_run(input_bytes: impl FnOnce() -> usize) -> Option<Self> {
        if ambient::test(|outer: &State| outer.is_in_run) {
            return None;
        }
        let holds = State::current().map_or_else(Arc::default, |outer| outer.holds.clone());
        let account = budget::enter(Some(limit_for(input_bytes())));
        Some(Self::enter(State { holds, is_in_run: true, ..State::default() }, Some(account)))
    }

    /// For one fold in a run, whose budget stays in force.
    pub(crate) fn for_fold() -> Option<Self> {
        let is_in_run = ambient::test(|outer: &State| outer.is_in_run);
        is_in_run.then(|| Self::enter(State { is_in_run, ..State::default() }, None))
    }

    /// Closes the scope as if all in it had been made outside it.
    pub(crate) fn commit(self) {
        drop(self.guard);
        drop(self.account);
        hold_new(self.state.holds().take());
    }
}
