//! Buffers, and the memrefs that look into them.
//!
//! A buffer is a row of cells, each with one scalar, so that poison is kept for each. A vector takes
//! a cell for each lane. Only a view of bytes spreads one scalar over several cells.

mod access;
mod addresses;
mod buffers;
mod bytes;
mod memref;

pub use buffers::{Memory, Storage};
pub use memref::{BufferId, MemRef};

pub(crate) use bytes::{byte_size, from_bytes};
