//! Traits through which passes ask an op about itself, whatever its dialect.
//!
//! An op implements one like any Rust trait, with [`attach`](macro@crate::attach) on the `impl`. A
//! pass then gets it with `ir.interface::<dyn Branch>(op)`. Outsiders define their own with
//! [`interface`](macro@crate::interface).

mod aggregate;
mod branch;
mod call;
mod constant_operands;
mod inline;
mod region_flow;
mod slot;

pub use aggregate::{AccessElement, AllocateAggregate};
pub use branch::Branch;
pub use call::{Call, Callable, Callee, Jump, MakeCast};
pub use constant_operands::ConstantOperands;
pub use inline::Inlinable;
pub use region_flow::{Carry, Flow, Loop, RegionFlow, Target};
pub use slot::{Access, AccessSlot, AllocateSlot};

use super::{IsolatedOp, SymbolScope};
use crate::diagnostic::Diagnostic;

/// An op that is safe to speculate only sometimes, as a division by a known divisor is.
#[crate::interface]
pub trait Speculate {
    /// Whether this op is sure to end without undefined behaviour, if the ops in it are.
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool;
}

/// An op with rules about the symbols that it refers to, which the enclosing symbol table checks.
#[crate::interface]
pub trait UsesSymbols {
    /// Checks the references. The verifier puts the op's name and place on an error.
    fn verify_symbols(&self, ir: &IsolatedOp, symbols: &SymbolScope) -> Result<(), Diagnostic>;
}
