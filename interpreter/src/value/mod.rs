//! Values at run time.

mod datum;
mod indices;
mod shaped;

pub use datum::{Data, Datum};
pub use indices::{Indices, element_count, row_major_strides};
pub use shaped::Shaped;

pub(crate) use indices::position;
pub(crate) use shaped::live_elements;
