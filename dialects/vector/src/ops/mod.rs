//! The ops, with their syntax and verifiers.

mod attributes;
mod contract;
mod elements;
mod mask;
mod memory;
mod print;
mod rearrange;
mod reduce;
mod slice;
mod transfer;

pub use attributes::*;
pub use contract::*;
pub use elements::*;
pub use mask::*;
pub use memory::*;
pub use print::*;
pub use rearrange::*;
pub use reduce::*;
pub use slice::*;
pub use transfer::*;
