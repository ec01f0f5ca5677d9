//! Facts that are worked out from the IR and kept beside it.

mod call_graph;
mod dominance;
mod semi_nca;
mod symbols;

pub use call_graph::{CallGraph, CallNode};
pub use dominance::Dominance;
pub use symbols::{SymbolHolder, SymbolScope, SymbolTable, Visibility};
