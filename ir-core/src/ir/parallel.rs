//! When work on sibling ops is worth spreading over threads.

use super::{IsolatedOp, VerifyResult};
use crate::diagnostic::Diagnostic;
use crate::pass::parallel_map;
use crate::stack::with_room;

/// Below this many ops, waking other threads costs more than they save.
const MIN_OPS: usize = 2000;

/// The least number of items that a thread should take, when all have `ops` ops between them.
pub(crate) fn min_per_task(ops: usize) -> usize {
    if ops >= MIN_OPS { 1 } else { usize::MAX }
}

/// Runs `check` on each unit, and gives the errors of all that fail, in order.
pub(super) fn check_each(
    units: &[&IsolatedOp],
    ops: usize,
    check: &(dyn Fn(&IsolatedOp) -> VerifyResult + Sync),
) -> VerifyResult {
    if units.is_empty() {
        return Ok(());
    }
    let results = parallel_map(units, min_per_task(ops), |unit| with_room(|| check(unit)));
    results.into_iter().filter_map(Result::err).reduce(Diagnostic::and).map_or(Ok(()), Err)
}
