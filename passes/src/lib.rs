#![doc = include_str!("../README.md")]

mod callable;
mod canonicalize;
mod composite;
mod cse;
mod dead_symbols;
pub mod driver;
mod inline;
mod licm;
mod mem2reg;
mod print_ir;
mod print_op_stats;
mod reconcile_casts;
mod relocate;
mod replace;
mod sccp;
mod scf_to_cf;
mod strip_debuginfo;
mod symbol_dce;
mod symbol_privatize;
mod view_op_graph;

pub use canonicalize::Canonicalize;
pub use composite::CompositeFixedPointPass;
pub use cse::Cse;
pub use inline::Inline;
pub use licm::LoopInvariantCodeMotion;
pub use mem2reg::Mem2Reg;
pub use print_ir::PrintIr;
pub use print_op_stats::PrintOpStats;
pub use reconcile_casts::ReconcileUnrealizedCasts;
pub use sccp::Sccp;
pub use scf_to_cf::ConvertScfToCf;
pub use strip_debuginfo::StripDebugInfo;
pub use symbol_dce::SymbolDce;
pub use symbol_privatize::SymbolPrivatize;
pub use view_op_graph::ViewOpGraph;

ir_core::built_in!();
