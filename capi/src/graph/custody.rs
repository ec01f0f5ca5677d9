//! Who may change which nodes while passes run.
//!
//! A run has custody of the op that it runs on, and hands an isolated op in that to each external
//! pass in turn. Every change that C asks for first [`claim`]s the op whose content it touches. The
//! use list of a value or block counts as content of the op that it is defined in.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Op;
use crate::guard::require;

/// Who has an op, with all that is in it and that nobody else has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Custody {
    /// Whoever has the op around it, or else the program.
    Free,
    /// A pass manager, whose storages are the truth.
    Run,
    /// An external pass.
    Pass,
}

/// An external pass that a thread is in.
#[derive(Clone, Copy)]
struct Visit {
    op: Op,
    /// Whether other threads may be changing the op's siblings.
    is_parallel: bool,
}

thread_local!(static VISIT: Cell<Option<Visit>> = const { Cell::new(None) });

/// How many runs there are in the process. With none, a claim need not look around.
static RUNS: AtomicUsize = AtomicUsize::new(0);

pub(super) fn is_any_run_on() -> bool {
    RUNS.load(Ordering::Acquire) > 0
}

/// The op of this thread's pass, if other threads may be changing its siblings.
pub(super) fn parallel_unit() -> Option<Op> {
    VISIT.get().filter(|visit| visit.is_parallel).map(|visit| visit.op)
}

/// Notes that the op's content is about to change, or stops if this thread may not change it.
///
/// A thread that is in no pass may be helping one, so it may change the op of any.
pub(super) fn claim(op: Option<Op>) {
    let Some(op) = op.filter(|_| is_any_run_on()) else { return };
    for op in op.and_ancestors().filter(|op| op.is_isolated()) {
        let custody = op.custody.get();
        let is_anothers = || VISIT.get().is_some_and(|visit| visit.op != op);
        let is_taken = custody == Custody::Run || (custody == Custody::Pass && is_anothers());
        require(!is_taken, "a pass may change only the operation that it runs on");
        op.is_changed.set(true);
        if custody == Custody::Pass {
            return;
        }
    }
}

impl Op {
    /// For a change to the op's place, operands, successors or results, which its parent holds.
    pub(super) fn claim_place(self) {
        let is_free = self.custody.get() == Custody::Free;
        require(is_free, "a pass may change only the inside of the operation that it runs on");
        claim(self.parent());
    }

    /// Does the work of a pass manager on this op.
    pub(crate) fn in_run<T>(self, work: impl FnOnce() -> T) -> T {
        claim(Some(self));
        RUNS.fetch_add(1, Ordering::AcqRel);
        let outer = self.custody.replace(Custody::Run);
        let result = work();
        self.custody.set(outer);
        // A run inside a pass has unbound the op from the storage of the outer run.
        self.is_changed.set(true);
        RUNS.fetch_sub(1, Ordering::AcqRel);
        result
    }

    /// Does the work of an external pass on this op.
    pub(crate) fn in_pass(self, is_parallel: bool, work: impl FnOnce()) {
        let outer_visit = VISIT.replace(Some(Visit { op: self, is_parallel }));
        let outer = self.custody.replace(Custody::Pass);
        work();
        self.custody.set(outer);
        VISIT.set(outer_visit);
    }
}
