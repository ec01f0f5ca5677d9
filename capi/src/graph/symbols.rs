//! Symbol tables.

use ir_core::ir::{Attribute, AttributeKind, Name, SymbolRef, Traits};
use ir_core::stack::with_room;
use rustc_hash::FxHashMap;

use super::Op;
use crate::builtin::Substitution;
use crate::guard::{misuse, require};
use crate::pool::node;

node! {
    /// The symbols that were in an op when this was made, and those inserted through it since.
    Symbols => SymbolsNode("symbol table") {
        op: Field<Option<Op>> = None,
        by_name: Locked<FxHashMap<&'static [u8], Op>> = FxHashMap::default(),
        /// The next number to make a name unique with.
        suffix: Field<usize> = 0,
    }
}

impl Op {
    fn symbol_name(self) -> Option<Name> {
        self.attribute(b"sym_name")?.as_string()
    }
}

impl Symbols {
    pub(crate) fn new(op: Op) -> Option<Self> {
        let table = op.has(Traits::SYMBOL_TABLE).then(Self::allocate)?;
        table.op.set(Some(op));
        for symbol in op.children() {
            if let Some(name) = symbol.symbol_name() {
                table.by_name.lock().entry(name.as_bytes()).or_insert(symbol);
            }
        }
        Some(table)
    }

    pub(crate) fn lookup(self, name: &[u8]) -> Option<Op> {
        self.by_name.lock().get(name).copied()
    }

    /// Gives the symbol's name, which has a number added if it was taken.
    pub(crate) fn insert(self, symbol: Op) -> Name {
        let wanted = symbol.symbol_name().unwrap_or_else(|| misuse("the operation is no symbol"));
        let holder = self.op.get().expect("a table is made with an op");
        if symbol.block.get().is_none() {
            let body = holder.blocks().next().unwrap_or_else(|| misuse("the table has no block"));
            body.insert_before(body.terminator(), symbol);
        }
        require(symbol.parent() == Some(holder), "the symbol is in another operation");
        let mut name = wanted;
        while *self.by_name.lock().entry(name.as_bytes()).or_insert(symbol) != symbol {
            let number = self.suffix.replace(self.suffix.get() + 1);
            name = Name::new([wanted.as_bytes(), format!("_{number}").as_bytes()].concat());
        }
        symbol.change_attribute(b"sym_name", Some(Attribute::string(name)));
        name
    }

    pub(crate) fn erase(self, symbol: Op) {
        let name = symbol.symbol_name().unwrap_or_else(|| misuse("the operation is no symbol"));
        require(symbol.parent() == self.op.get(), "the symbol is in another operation");
        if self.lookup(name.as_bytes()) == Some(symbol) {
            self.by_name.lock().remove(name.as_bytes());
        }
        symbol.erase();
    }
}

/// Renames the references in `scope`'s regions, but not those in nested tables.
pub(crate) fn rename_symbol_uses(scope: Op, old: &[u8], new: &[u8]) {
    let mut users = Vec::new();
    let mut pending: Vec<Op> = scope.children().collect();
    while let Some(op) = pending.pop() {
        users.push(op);
        if !op.has(Traits::SYMBOL_TABLE) {
            pending.extend(op.children());
        }
    }
    let rename = &mut |attribute: Attribute| {
        let path = attribute.as_symbol_ref().filter(|path| path.root.as_bytes() == old)?;
        let path = SymbolRef { root: Name::new(new), nested: path.nested.clone() };
        Some(Attribute::new(AttributeKind::SymbolRef(path)))
    };
    let mut substitution = Substitution::new(rename);
    users.into_iter().for_each(|op| op.substitute_attributes(&mut substitution));
}

/// Visits each table after those in it, and says whether all uses of its symbols are in sight.
pub(crate) fn walk_symbol_tables(op: Op, sees_all_uses: bool, visit: &dyn Fn(Op, bool)) {
    let is_table = op.has(Traits::SYMBOL_TABLE);
    let is_symbol = op.has(Traits::SYMBOL) && op.symbol_name().is_some();
    let is_private = || op.attribute(b"sym_visibility") == Some(Attribute::string("private"));
    let sees_all_uses = sees_all_uses || !is_table || !is_symbol || is_private();
    op.children().for_each(|child| with_room(|| walk_symbol_tables(child, sees_all_uses, visit)));
    if is_table {
        visit(op, sees_all_uses);
    }
}
