//! Symbol tables.

use crate::api::prelude::*;
use crate::graph::{Symbols, rename_symbol_uses, walk_symbol_tables};

export! {
    /// "sym_name".
    fn mlirSymbolTableGetSymbolAttributeName() -> Name = Name::new("sym_name");
    /// "sym_visibility".
    fn mlirSymbolTableGetVisibilityAttributeName() -> Name = Name::new("sym_visibility");
    /// The symbols that are in the operation now, or null if it holds no table. The caller owns it.
    fn mlirSymbolTableCreate(op: Op) -> Option<Symbols> = Symbols::new(op);
    /// Frees the table, but none of its operations.
    fn mlirSymbolTableDestroy(table: Option<Symbols>) = table.map_or((), Symbols::free);
    /// The operation that defines a symbol, or null.
    fn mlirSymbolTableLookup(table: Symbols, name: Text) -> Option<Op> = table.lookup(name.bytes());
    /// Adds a symbol, and appends its operation if that is detached. If its name is taken, it gets
    /// another. Gives the name as a string attribute.
    fn mlirSymbolTableInsert(table: Symbols, op: Op) -> Attr =
        op.context().with(Attribute::string(table.insert(op)));
    /// Removes a symbol, and destroys its operation.
    fn mlirSymbolTableErase(table: Symbols, op: Op) = table.erase(op);
    /// Renames the references in the operation's regions, but not inside nested tables. It
    /// succeeds.
    fn mlirSymbolTableReplaceAllSymbolUses(from: Text, to: Text, op: Op) -> Outcome = {
        rename_symbol_uses(op, from.bytes(), to.bytes());
        true.into()
    };
    /// Visits each operation that holds a table, after those in it, and says whether all uses of
    /// its symbols are in sight.
    fn mlirSymbolTableWalkSymbolTables(
        op: Op, sees_all_uses: bool, visit: TableVisitor, data: Data,
    ) =
        walk_symbol_tables(op, sees_all_uses, &|op, sees| {
            required(visit)(op.into_c(), sees.into_c(), data.get());
        });
}
