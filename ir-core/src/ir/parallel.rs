//! When work on sibling ops is worth spreading over threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{IsolatedOp, VerifyResult};
use crate::pass::parallel_map;
use crate::stack::with_room;

/// Below this many ops, waking other threads costs more than they save.
const MIN_OPS: usize = 2000;

/// The least number of items that a thread should take, when all have `ops` ops between them.
pub(crate) fn min_per_task(ops: usize) -> usize {
    if ops >= MIN_OPS { 1 } else { usize::MAX }
}

/// Runs `check` on each unit, and gives the error of the first that fails.
pub(super) fn check_each(
    units: &[&IsolatedOp],
    ops: usize,
    check: &(dyn Fn(&IsolatedOp) -> VerifyResult + Sync),
) -> VerifyResult {
    if ops < MIN_OPS {
        return units.iter().try_for_each(|unit| with_room(|| check(unit)));
    }
    // An error may be costly to word, so the units after one that has failed are skipped.
    let first_failed = AtomicUsize::new(usize::MAX);
    let results = parallel_map(0..units.len(), 1, |index| {
        if index > first_failed.load(Relaxed) {
            return Ok(());
        }
        with_room(|| check(units[index]))
            .inspect_err(|_| _ = first_failed.fetch_min(index, Relaxed))
    });
    results.into_iter().collect()
}
