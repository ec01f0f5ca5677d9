#![doc = include_str!("../README.md")]

pub mod borrowed;
mod callable;
mod canonicalize;
mod cse;
mod dead_symbols;
mod dead_values;
pub mod driver;
mod inline;
mod int_range;
mod licm;
mod mem2reg;
mod print_op_stats;
mod reconcile_casts;
pub mod reduce;
mod relocate;
mod replace;
mod sccp;
mod scf_to_cf;
mod sink;
mod sroa;
mod strip_debuginfo;
mod symbol_dce;
mod symbol_privatize;
mod topological_sort;
mod view_op_graph;

pub use canonicalize::Canonicalize;
pub use cse::Cse;
pub use dead_values::RemoveDeadValues;
pub use inline::Inline;
pub use int_range::IntRangeOptimizations;
pub use ir_core::pass::{CompositeFixedPointPass, PrintIr};
pub use licm::LoopInvariantCodeMotion;
pub use mem2reg::Mem2Reg;
pub use print_op_stats::PrintOpStats;
pub use reconcile_casts::ReconcileUnrealizedCasts;
pub use sccp::Sccp;
pub use scf_to_cf::ConvertScfToCf;
pub use sink::ControlFlowSink;
pub use sroa::Sroa;
pub use strip_debuginfo::StripDebugInfo;
pub use symbol_dce::SymbolDce;
pub use symbol_privatize::SymbolPrivatize;
pub use topological_sort::TopologicalSort;
pub use view_op_graph::ViewOpGraph;

ir_core::built_in!();
