//! What all structured ops have in common, and the op that spells it out.

mod generic;
mod nest;
pub(crate) mod syntax;
pub(crate) mod verify;

pub use generic::{Generic, Index, Yield};
pub use nest::{IndexingMaps, Iterators, LoopNest, Structured};
pub(crate) use nest::{as_dimension, is_projection, is_speculatable, map_of, projection};
