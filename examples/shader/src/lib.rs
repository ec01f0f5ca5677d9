//! A compiler from WGSL to SPIR-V. It takes only the pass manager from `ir-core`; the IR is naga's.

mod errors;
mod passes;
mod stages;
mod units;

pub use stages::from_source_to_binary;
pub use units::{Module, SpirV, Wgsl};
