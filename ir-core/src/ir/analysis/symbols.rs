//! Symbols: finding one by name, and finding who refers to one.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Diagnostic;
use crate::ir::interned::Part;
use crate::ir::{
    Attribute, AttributeKind, IsolatedOp, Name, Op, OpType, Opaque, SymbolRef, Traits, Type,
};
use crate::stack::with_room;

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// Anyone, even from outside the IR.
    Public,
    /// Only ops in its own symbol table.
    Private,
    /// Ops in the tables around its own too.
    Nested,
}

impl Visibility {
    pub(crate) const KEYWORDS: [&str; 3] = ["public", "private", "nested"];

    pub(crate) fn from_keyword(keyword: &str) -> Option<Self> {
        let index = Self::KEYWORDS.iter().position(|&known| known == keyword)?;
        Some([Self::Public, Self::Private, Self::Nested][index])
    }
}

impl IsolatedOp {
    /// The name of the symbol that the op defines. An unregistered op's `sym_name` counts.
    #[inline]
    pub fn symbol_name(&self, op: impl Into<Op>) -> Option<Name> {
        self.attribute(op, "sym_name")?.as_string()
    }

    /// Who may refer to the symbol that the op defines.
    pub fn visibility(&self, op: impl Into<Op>) -> Visibility {
        let keyword = self.attribute(op, "sym_visibility").and_then(Attribute::as_string);
        keyword
            .and_then(|word| Visibility::from_keyword(word.as_str()))
            .unwrap_or(Visibility::Public)
    }

    /// Sets who may refer to the symbol that the op defines.
    pub fn set_visibility(&mut self, op: impl Into<Op>, visibility: Visibility) {
        let keyword = Visibility::KEYWORDS[visibility as usize];
        let value = (visibility != Visibility::Public).then(|| Attribute::string(keyword));
        self.set_attribute(op, "sym_visibility", value);
    }

    /// Whether the op has a symbol reference that [`for_each_symbol_ref`](Self::for_each_symbol_ref)
    /// would visit. It need not search for that.
    #[inline]
    pub fn refers_to_symbols(&self, op: Op) -> bool {
        let mut found = self.attributes(op).summary().has_symbol_ref
            || self.properties(op).is_some_and(|value| value.summary().has_symbol_ref);
        self.for_each_defined_type(op, |ty| found |= ty.summary().has_symbol_ref);
        found
    }

    #[inline]
    fn for_each_defined_type(&self, op: Op, mut visit: impl FnMut(Type)) {
        self.result_types(op).for_each(&mut visit);
        for region in self.regions(op) {
            self.blocks(region).for_each(|block| self.argument_types(block).for_each(&mut visit));
        }
    }

    /// Visits each symbol reference in the op's attributes and properties and in the types of its
    /// results and its blocks' arguments, however deep, even in the text of an unknown dialect. A
    /// large part that occurs several times is searched once.
    pub fn for_each_symbol_ref(&self, op: Op, mut visit: impl FnMut(&'static SymbolRef)) {
        let mut seen = FxHashSet::default();
        self.for_each_symbol_holder(op, |SymbolHolder(part)| search(part, &mut seen, &mut visit));
    }

    /// Visits those of the op's attributes and types that have such references in them.
    pub fn for_each_symbol_holder(&self, op: Op, mut visit: impl FnMut(SymbolHolder)) {
        let mut offer = |part: Part| {
            if part.summary().has_symbol_ref {
                visit(SymbolHolder(part));
            }
        };
        let values = self.attributes(op).iter().map(|(_, value)| value).chain(self.properties(op));
        values.for_each(|value| offer(Part::Attribute(value)));
        self.for_each_defined_type(op, |ty| offer(Part::Type(ty)));
    }
}

/// An attribute or a type with symbol references in it. Many ops may share a large one, which then
/// needs searching only once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SymbolHolder(Part);

impl SymbolHolder {
    /// Visits each reference, however deep.
    pub fn for_each_ref(self, mut visit: impl FnMut(&'static SymbolRef)) {
        search(self.0, &mut FxHashSet::default(), &mut visit);
    }
}

fn search(part: Part, seen: &mut FxHashSet<Part>, visit: &mut dyn FnMut(&'static SymbolRef)) {
    /// A part up to this size is cheaper to search again than to remember.
    const SMALL: u32 = 16;
    let summary = part.summary();
    if !summary.has_symbol_ref || summary.size > SMALL && !seen.insert(part) {
        return;
    }
    if let Part::Attribute(attribute) = part
        && let AttributeKind::SymbolRef(path) = attribute.kind()
    {
        return visit(path);
    }
    for path in part.as_opaque().into_iter().flat_map(Opaque::symbol_refs) {
        search(Part::Attribute(Attribute::new(AttributeKind::SymbolRef(path))), seen, visit);
    }
    with_room(|| part.for_each_part(&mut |part| search(part, seen, visit)));
}

/// The symbols directly in one op, by name.
///
/// ```
/// use ir_core::ir::{SymbolTable, Visibility};
///
/// let module = ir_core::text::parse("func.func private @f()")?;
/// let f = SymbolTable::new(&module, module.root()).get("f".into()).unwrap();
/// assert_eq!(module.visibility(f), Visibility::Private);
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SymbolTable {
    symbols: FxHashMap<Name, Op>,
    /// The tables of those symbols that have one, for paths such as `@a::@b`.
    inner: FxHashMap<Name, std::sync::OnceLock<SymbolTable>>,
    /// The first symbol whose name an earlier one has.
    pub(crate) duplicate: Option<Op>,
}

impl SymbolTable {
    /// Collects the symbols in `op`'s regions.
    pub fn new(ir: &IsolatedOp, op: Op) -> Self {
        let mut table = Self::default();
        for symbol in ir.children(op) {
            let Some(name) = ir.symbol_name(symbol) else { continue };
            if *table.symbols.entry(name).or_insert(symbol) != symbol {
                table.duplicate.get_or_insert(symbol);
            } else if ir.name(symbol).may_have(Traits::SYMBOL_TABLE) {
                table.inner.entry(name).or_default();
            }
        }
        table
    }

    /// The op that defines a symbol.
    #[inline]
    pub fn get(&self, name: Name) -> Option<Op> {
        self.symbols.get(&name).copied()
    }

    /// Follows a path through nested tables, to the op and the storage that its attributes and
    /// regions are in. `ir` is the storage that this table was made from.
    pub fn resolve<'a>(
        &self,
        ir: &'a IsolatedOp,
        path: &SymbolRef,
    ) -> Option<(&'a IsolatedOp, Op)> {
        let mut table = self;
        let mut name = path.root;
        let mut found = ir.enter(self.get(name)?);
        for &next in &path.nested {
            table = table.inner.get(&name)?.get_or_init(|| Self::new(found.0, found.1));
            (name, found) = (next, found.0.enter(table.get(next)?));
        }
        Some(found)
    }
}

/// The nearest symbol table around an op that is being verified.
pub struct SymbolScope<'a> {
    pub(crate) ir: &'a IsolatedOp,
    pub(crate) table: &'a SymbolTable,
    /// Whether misspelt names are looked for.
    pub(crate) suggests: bool,
}

impl<'a> SymbolScope<'a> {
    /// The op that defines a symbol, and the storage that its attributes and regions are in.
    pub fn lookup(&self, name: Name) -> Option<(&'a IsolatedOp, Op)> {
        self.table.get(name).map(|op| self.ir.enter(op))
    }

    /// The same for a path.
    pub fn resolve(&self, path: &SymbolRef) -> Option<(&'a IsolatedOp, Op)> {
        self.table.resolve(self.ir, path)
    }

    /// The op of this name and type, or else an error that says `what` was wanted.
    pub fn require<T: OpType>(
        &self,
        name: Name,
        what: &str,
    ) -> Result<(&'a IsolatedOp, T), Diagnostic> {
        let found = self.lookup(name).and_then(|(home, op)| Some((home, home.cast(op)?)));
        found.ok_or_else(|| self.not_found(name, what))
    }

    /// The error for a name that does not lead to `what` was wanted.
    pub fn not_found(&self, name: Name, what: &str) -> Diagnostic {
        Diagnostic::error(format!("'{name}' does not reference a valid {what}"))
            .suggest(name.as_str(), self.nearest(name).filter(|&near| near != name.as_str()))
    }

    /// The symbol whose name is nearest to a misspelt one, unless there are very many errors.
    pub fn nearest(&self, name: Name) -> Option<&'static str> {
        let names = self.suggests.then(|| self.table.symbols.keys())?;
        crate::diagnostic::nearest(name.as_str(), names.map(|key| key.as_str()))
    }
}

impl Drop for SymbolTable {
    fn drop(&mut self) {
        if !self.inner.is_empty() {
            with_room(|| self.inner.clear());
        }
    }
}
