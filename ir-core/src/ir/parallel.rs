//! When work on sibling ops is worth spreading over threads.

use super::{IsolatedOp, VerifyResult};
use crate::pass::parallel_map;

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
        return units.iter().try_for_each(|unit| check(unit));
    }
    parallel_map(units, 1, |unit| check(unit)).into_iter().collect()
}
