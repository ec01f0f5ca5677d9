//! The instrument that traces and checks patterns.
//!
//! A pass need not hand its context to the greedy driver, so the two meet in a table that is keyed by
//! the ids of the units that watched passes are running on.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::steps::Report;
use crate::ir::IsolatedOp;
use crate::pass::{DynPass, Event, Instrument, Output, Unit};

/// Watches the [`Greedy`](super::Greedy) drivers of all passes. It is what `--trace-patterns` and
/// `--verify-patterns` turn on, and says the same on any number of threads.
///
/// ```
/// use ir_core::pass::{PassManager, Pipeline};
/// use ir_core::rewrite::PatternWatch;
///
/// let mut manager = PassManager::new(Pipeline::any());
/// manager.add_instrument(PatternWatch::default().trace(true).verify(true));
/// ```
#[derive(Default)]
pub struct PatternWatch {
    wishes: Wishes,
    /// How often each kind of step was taken since the last report.
    counts: Mutex<BTreeMap<String, u64>>,
}

/// What a driver is to do besides rewriting.
#[derive(Clone, Copy, Default)]
pub(super) struct Wishes {
    pub(super) trace: bool,
    pub(super) verify: bool,
}

/// Where the drivers that run on one unit leave their reports.
pub(super) struct Watcher {
    pub(super) wishes: Wishes,
    reports: Mutex<Vec<Report>>,
}

static WATCHERS: Mutex<BTreeMap<u64, Arc<Watcher>>> = Mutex::new(BTreeMap::new());

/// How many passes are being watched. While none is, a driver takes no lock.
static WATCHED_PASSES: AtomicUsize = AtomicUsize::new(0);

impl Watcher {
    #[inline]
    pub(super) fn of(ir: &IsolatedOp) -> Option<Arc<Self>> {
        if WATCHED_PASSES.load(Ordering::Relaxed) == 0 {
            return None;
        }
        lock(&WATCHERS).get(&ir.id()).cloned()
    }

    pub(super) fn add(&self, reports: Vec<Report>) {
        lock(&self.reports).extend(reports);
    }
}

/// The watchers of a pass's unit and of those in it, in the order of the text.
struct Watchers(Vec<Registration>);

struct Registration {
    unit: u64,
    own: Arc<Watcher>,
    /// That of the pass which runs this one.
    outer: Option<Arc<Watcher>>,
}

impl Watchers {
    fn register(ir: &IsolatedOp, wishes: Wishes) -> Self {
        WATCHED_PASSES.fetch_add(1, Ordering::Relaxed);
        let mut watchers = Self(Vec::new());
        let mut pending = vec![ir];
        while let Some(ir) = pending.pop() {
            let own = Arc::new(Watcher { wishes, reports: Mutex::default() });
            let outer = lock(&WATCHERS).insert(ir.id(), own.clone());
            watchers.0.push(Registration { unit: ir.id(), own, outer });
            let first = pending.len();
            pending.extend(ir.isolated_ops().map(|(_, unit)| unit));
            pending[first..].reverse();
        }
        watchers
    }
}

impl Drop for Watchers {
    fn drop(&mut self) {
        let mut all = lock(&WATCHERS);
        for Registration { unit, outer, .. } in self.0.drain(..) {
            match outer {
                Some(outer) => all.insert(unit, outer),
                None => all.remove(&unit),
            };
        }
        WATCHED_PASSES.fetch_sub(1, Ordering::Relaxed);
    }
}

impl PatternWatch {
    /// Says whether to print each pattern and fold that fires, and their counts in the report.
    #[must_use]
    pub fn trace(mut self, trace: bool) -> Self {
        self.wishes.trace = trace;
        self
    }

    /// Says whether to verify the IR after each pattern and fold, and blame the first that breaks it.
    #[must_use]
    pub fn verify(mut self, verify: bool) -> Self {
        self.wishes.verify = verify;
        self
    }

    fn emit(&self, pass: &dyn DynPass, report: Report, event: &mut Event) {
        if !report.steps.is_empty() {
            let mut text = format!("'{}' on {}:\n", pass.argument(), report.unit);
            let mut counts = lock(&self.counts);
            for step in &report.steps {
                let place = step.location.position().map(|position| position.to_string());
                let place = place.unwrap_or_else(|| step.location.to_string());
                let _ = writeln!(text, "  {place}: {step}");
                *counts.entry(step.to_string()).or_default() += 1;
            }
            drop(counts);
            event.emit(Output::Stderr(text));
        }
        report.problems.into_iter().for_each(|problem| event.emit(Output::Diagnostic(problem)));
    }
}

impl Instrument for PatternWatch {
    fn before_pass(&self, _: &dyn DynPass, unit: &dyn Unit, event: &mut Event) {
        if let Some(ir) = unit.downcast_ref::<IsolatedOp>() {
            event.stash(Watchers::register(ir, self.wishes));
        }
    }

    fn after_pass(&self, pass: &dyn DynPass, _: &dyn Unit, event: &mut Event) {
        let Some(watchers) = event.unstash::<Watchers>() else { return };
        for Registration { own, .. } in &watchers.0 {
            let reports = std::mem::take(&mut *lock(&own.reports));
            reports.into_iter().for_each(|report| self.emit(pass, report, event));
        }
    }

    fn after_failure(&self, pass: &dyn DynPass, unit: &dyn Unit, event: &mut Event) {
        self.after_pass(pass, unit, event);
    }

    fn report(&self, event: &mut Event) {
        if !self.wishes.trace {
            return;
        }
        let mut counts = Vec::from_iter(std::mem::take(&mut *lock(&self.counts)));
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let total: u64 = counts.iter().map(|(_, count)| count).sum();
        let mut text = format!("Patterns and folds that fired: {total}\n");
        for (name, count) in counts {
            let _ = writeln!(text, "{count:>8}  {name}");
        }
        event.emit(Output::Stderr(text));
    }
}

/// No change under these locks can be left half done.
pub(super) fn lock<T>(state: &Mutex<T>) -> MutexGuard<'_, T> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
