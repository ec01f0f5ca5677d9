//! Finding and erasing the symbols that nothing live refers to, in all the tables of a unit.
//!
//! An unregistered op may be a table or not, so nothing directly in it is erased, and what it
//! refers to inside counts as a use of the symbols around it.

use ir_core::ir::{Name, Order, SymbolHolder, SymbolRef, Visibility, Walk};
use ir_core::pass::parallel_map;
use ir_core::prelude::*;
use ir_core::stack::with_room;
use rustc_hash::{FxHashMap, FxHashSet};

/// Says which ops may go, of the symbols that nothing outside the unit can see.
type Filter<'a> = &'a dyn Fn(&IsolatedOp, Op) -> bool;

pub(crate) fn is_symbol_table(ir: &IsolatedOp) -> bool {
    ir.has(ir.root(), Traits::SYMBOL_TABLE)
}

/// Erases the dead symbols that `may_erase` accepts, and says how many.
pub(crate) fn erase_dead_symbols(ir: &mut IsolatedOp, may_erase: Filter) -> u64 {
    let dead = Liveness::of(ir, may_erase).dead();
    if !dead.is_empty() {
        erase(ir, &dead);
    }
    dead.values().map(|ops| ops.len() as u64).sum()
}

/// The names by which a reference in the unit reaches into a table, such as `b` and `c` in
/// `@a::@b::@c`. A private symbol with any other name is used only from within its table.
pub(crate) fn names_in_paths(ir: &IsolatedOp) -> FxHashSet<Name> {
    let mut holders = FxHashSet::default();
    let mut pending = vec![ir];
    while let Some(unit) = pending.pop() {
        for op in std::iter::once(unit.root()).chain(unit.symbol_users()) {
            unit.for_each_symbol_holder(op, |holder| holders.extend([holder]));
        }
        pending.extend(unit.isolated_ops().map(|(_, inner)| inner));
    }
    let mut names = FxHashSet::default();
    for holder in holders {
        holder.for_each_ref(|path| names.extend(path.nested.iter().copied()));
    }
    names
}

fn erase(ir: &mut IsolatedOp, dead: &FxHashMap<u64, Vec<Op>>) {
    ir.erase_ops(dead.get(&ir.id()).map_or(&[], Vec::as_slice));
    ir.for_each_nested(|unit| erase(unit, dead));
}

/// A symbol table.
struct Table<'a> {
    /// The storage that its members are in.
    ir: &'a IsolatedOp,
    outer: Option<usize>,
    members: std::ops::Range<usize>,
    names: FxHashMap<Name, usize>,
    /// Whether nothing outside the unit can see into it.
    is_hidden: bool,
    is_live: bool,
}

/// An op directly in a table.
struct Member {
    op: Op,
    table: usize,
    /// What it and the ops in it refer to, short of those in other tables.
    references: Vec<SymbolHolder>,
    /// The table that it is, or the outermost ones in it.
    tables: Vec<usize>,
    is_live: bool,
}

#[derive(Default)]
struct Liveness<'a> {
    tables: Vec<Table<'a>>,
    members: Vec<Member>,
    /// Live members whose references are yet to be followed.
    pending: Vec<usize>,
}

impl<'a> Liveness<'a> {
    fn of(ir: &'a IsolatedOp, may_erase: Filter) -> Self {
        let mut this = Self::default();
        let root = ir.root();
        // A unit that has a name may be in a table that refers into it.
        let is_hidden = ir.symbol_name(root).is_none() || is_private(ir, root);
        this.add_table(ir, root, None, is_hidden);
        this.open(0, may_erase);
        ir.for_each_symbol_ref(root, |path| this.follow(0, path));
        let mut followed = FxHashSet::default();
        while let Some(index) = this.pending.pop() {
            let Member { table, references, tables, .. } = &mut this.members[index];
            let table = *table;
            let references = std::mem::take(references);
            let tables = tables.clone();
            for holder in references.into_iter().filter(|&it| followed.insert((table, it))) {
                holder.for_each_ref(|path| this.follow(table, path));
            }
            tables.into_iter().for_each(|inner| this.open(inner, may_erase));
        }
        this
    }

    fn add_table(
        &mut self,
        ir: &'a IsolatedOp,
        owner: Op,
        outer: Option<usize>,
        is_hidden: bool,
    ) -> usize {
        let ops: Vec<Op> = ir.children(owner).collect();
        let table = self.tables.len();
        let members = self.members.len()..self.members.len() + ops.len();
        let named = ops.iter().zip(members.clone());
        let names = named.filter_map(|(&op, index)| Some((ir.symbol_name(op)?, index))).collect();
        self.tables.push(Table { ir, outer, members, names, is_hidden, is_live: false });

        let scans = parallel_map(&ops, 16, |&op| Scan::of(ir, op));
        let mut inner = Vec::new();
        for (op, Scan { references, tables }) in ops.into_iter().zip(scans) {
            let is_hidden = ir.has(op, Traits::SYMBOL_TABLE) && (is_hidden || is_private(ir, op));
            inner.extend(tables.into_iter().map(|it| (self.members.len(), it, is_hidden)));
            self.members.push(Member { op, table, references, tables: Vec::new(), is_live: false });
        }
        for (member, (ir, owner), is_hidden) in inner {
            let added = with_room(|| self.add_table(ir, owner, Some(table), is_hidden));
            self.members[member].tables.push(added);
        }
        table
    }

    /// Marks a table as live, and the members that are live whenever it is.
    fn open(&mut self, table: usize, may_erase: Filter) {
        self.tables[table].is_live = true;
        let Table { ir, is_hidden, ref members, .. } = self.tables[table];
        for member in members.clone() {
            let op = self.members[member].op;
            let is_erasable = ir.has(op, Traits::SYMBOL)
                && ir.symbol_name(op).is_some()
                && (is_private(ir, op) || is_hidden && ir.visibility(op) == Visibility::Nested)
                && !ir.results(op).any(|result| ir.is_used(result))
                && may_erase(ir, op);
            if !is_erasable {
                self.mark(member);
            }
        }
    }

    /// Marks each symbol on a path. Some dialects look further out for one that their table lacks.
    fn follow(&mut self, table: usize, path: &SymbolRef) {
        let lookup = |this: &Self, table: usize, name| this.tables[table].names.get(name).copied();
        let mut outwards = std::iter::successors(Some(table), |&inner| self.tables[inner].outer);
        let mut found = outwards.find_map(|table| lookup(self, table, &path.root));
        let mut names = path.nested.iter();
        while let Some(member) = found {
            self.mark(member);
            let mut tables = self.members[member].tables.iter();
            found = names.next().and_then(|name| tables.find_map(|&it| lookup(self, it, name)));
        }
    }

    fn mark(&mut self, member: usize) {
        if !std::mem::replace(&mut self.members[member].is_live, true) {
            self.pending.push(member);
        }
    }

    /// The outermost dead ops, by the id of their storage.
    fn dead(&self) -> FxHashMap<u64, Vec<Op>> {
        let mut dead = FxHashMap::<u64, Vec<Op>>::default();
        for member in self.members.iter().filter(|member| !member.is_live) {
            let table = &self.tables[member.table];
            if table.is_live {
                dead.entry(table.ir.id()).or_default().push(member.op);
            }
        }
        dead
    }
}

pub(crate) fn is_private(ir: &IsolatedOp, op: Op) -> bool {
    ir.visibility(op) == Visibility::Private
}

/// The references in an op, down to the tables in it.
#[derive(Default)]
struct Scan<'a> {
    references: Vec<SymbolHolder>,
    tables: Vec<(&'a IsolatedOp, Op)>,
}

impl<'a> Scan<'a> {
    fn of(ir: &'a IsolatedOp, op: Op) -> Self {
        let mut scan = Self::default();
        scan.add(ir, op);
        scan
    }

    fn add(&mut self, ir: &'a IsolatedOp, top: Op) {
        if top == ir.root() && !ir.may_contain(Traits::SYMBOL_TABLE) {
            return self.add_all(ir);
        }
        ir.walk(top, Order::Pre, |op| {
            // An isolated op's results are here, and its blocks in its own storage.
            ir.for_each_symbol_holder(op, |holder| self.references.push(holder));
            if let Some(unit) = ir.isolated(op) {
                with_room(|| self.add(unit, unit.root()));
                return Walk::Skip;
            }
            if ir.has(op, Traits::SYMBOL_TABLE) {
                self.tables.push((ir, op));
                return Walk::Skip;
            }
            Walk::Continue
        });
    }

    /// The same for a unit with no tables in it, which needs no walk.
    fn add_all(&mut self, ir: &'a IsolatedOp) {
        let is_attached = |&op: &Op| ir.ancestors(op).last().unwrap_or(op) == ir.root();
        for op in ir.symbol_users().filter(is_attached) {
            ir.for_each_symbol_holder(op, |holder| self.references.push(holder));
            if let Some(unit) = ir.isolated(op) {
                with_room(|| self.add_all(unit));
            }
        }
    }
}
