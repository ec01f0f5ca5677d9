//! Hiding symbols from the outside.

use ir_core::ir::{Name, Visibility};
use ir_core::prelude::*;
use rustc_hash::FxHashSet;

/// Makes the symbols directly in the unit private, so that `symbol-dce` may erase them.
#[derive(Pass)]
#[non_exhaustive]
pub struct SymbolPrivatize {
    /// The symbols to leave as they are, without their `@`.
    #[option]
    exclude: Vec<String>,
    /// Symbols made private.
    #[statistic]
    privatized: Counter,
}

impl Run for SymbolPrivatize {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        let excluded: FxHashSet<Name> = self.exclude.iter().map(Name::new).collect();
        let is_due = |&op: &Op| {
            ir.has(op, Traits::SYMBOL)
                && ir.symbol_name(op).is_some_and(|name| !excluded.contains(&name))
                && ir.visibility(op) != Visibility::Private
        };
        let symbols: Vec<Op> = ir.children(ir.root()).filter(is_due).collect();
        self.privatized.add(symbols.len() as u64);
        symbols.into_iter().for_each(|op| ir.set_visibility(op, Visibility::Private));
        Ok(())
    }
}
