//! Facts that are worked out from the IR and kept beside it.

mod dominance;
mod semi_nca;
mod symbols;

pub use dominance::Dominance;
pub use symbols::{SymbolScope, SymbolTable, Visibility};
