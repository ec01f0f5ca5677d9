//! When work on sibling ops is worth spreading over threads.

use rayon::prelude::*;

/// Below this many ops, waking other threads costs more than they save.
const MIN_OPS: usize = 2000;

/// Runs `check` on each item, in parallel if they have enough ops between them, and gives the error
/// of the first item that fails.
pub(crate) fn check_each<T: Sync, E: Send>(
    items: &[T],
    ops: usize,
    check: &(dyn Fn(&T) -> Result<(), E> + Sync),
) -> Result<(), E> {
    if is_worthwhile(items.len(), ops) {
        items.par_iter().find_map_first(|item| check(item).err()).map_or(Ok(()), Err)
    } else {
        items.iter().try_for_each(check)
    }
}

pub(crate) fn is_worthwhile(items: usize, ops: usize) -> bool {
    items > 1 && ops >= MIN_OPS
}
