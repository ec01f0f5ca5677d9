//! Values at run time.

mod datum;
mod indices;
mod live;
mod shaped;
mod wide;

pub use datum::{Data, Datum};
pub use indices::{Indices, element_count, row_major_strides};
pub use shaped::Shaped;
pub use wide::WideBits;

pub(crate) use indices::position;
pub(crate) use live::live_cells;
