//! The memory that values hold, in cells of one element each.

use std::cell::Cell;

thread_local! {
    /// Values are made and dropped far from the machine, whose memory limit they count against.
    static LIVE_CELLS: Cell<i64> = const { Cell::new(0) };
}

/// How many cells this thread has made and not dropped. Only differences mean anything.
pub(crate) fn live_cells() -> i64 {
    LIVE_CELLS.get()
}

pub(super) fn add_live_cells(count: i64) {
    LIVE_CELLS.set(live_cells() + count);
}
