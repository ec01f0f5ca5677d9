//! Erasing symbols that nothing needs.

use ir_core::prelude::*;

use crate::dead_symbols::{erase_dead_symbols, is_symbol_table};

/// Erases the symbols that are not public and that nothing live refers to.
///
/// Symbols that only refer to each other go too, and so do those in nested tables.
#[derive(Pass)]
#[pass(name = "SymbolDCE", accepts = is_symbol_table)]
#[non_exhaustive]
pub struct SymbolDce {
    /// Symbols erased.
    #[statistic]
    erased: Counter,
}

impl Run for SymbolDce {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        self.erased.add(erase_dead_symbols(ir, &|_, _| true));
        Ok(())
    }
}
