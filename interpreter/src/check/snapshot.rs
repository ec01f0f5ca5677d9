//! A unit as it was before a pass, and which of its symbols use which.

use std::sync::OnceLock;

use ir_core::dialects::memref;
use ir_core::ir::{Callable, Effects, Name, Visibility};
use ir_core::prelude::*;
use ir_core::text::PrintOptions;
use rustc_hash::{FxHashMap, FxHashSet};

use super::globals::{Writers, is_exported, used_beyond};

pub(super) struct Snapshot {
    pub(super) ir: IsolatedOp,
    /// The symbols directly in it, in order.
    pub(super) names: Vec<Name>,
    ops: FxHashMap<Name, Op>,
    uses: FxHashMap<Name, Vec<Name>>,
    users: FxHashMap<Name, Vec<Name>>,
    written: OnceLock<FxHashSet<Name>>,
    read: OnceLock<FxHashSet<Name>>,
}

impl Snapshot {
    pub(super) fn of(table: &IsolatedOp) -> Self {
        let ir = table.clone();
        let mut names = Vec::new();
        let mut ops = FxHashMap::default();
        let mut uses = FxHashMap::default();
        let mut users = FxHashMap::<_, Vec<_>>::default();
        for op in ir.children(ir.root()) {
            let Some(name) = ir.symbol_name(op) else { continue };
            let (inner, root) = ir.enter(op);
            let used = references(inner, root);
            used.iter().for_each(|&used| users.entry(used).or_default().push(name));
            names.push(name);
            ops.insert(name, op);
            uses.insert(name, used);
        }
        Self { ir, names, ops, uses, users, written: OnceLock::new(), read: OnceLock::new() }
    }

    pub(super) fn op(&self, name: Name) -> Option<Op> {
        self.ops.get(&name).copied()
    }

    /// The function of this name, if it has a body.
    pub(super) fn function(&self, name: Name) -> Option<&IsolatedOp> {
        self.ir.isolated(self.op(name)?).filter(|&unit| is_function(unit))
    }

    pub(super) fn global(&self, name: Name) -> Option<memref::Global> {
        self.ir.cast(self.op(name)?)
    }

    /// Who may write to a global, if code outside the module does so only where `may_export`.
    pub(super) fn writers(&self, name: Name, may_export: bool) -> Writers {
        let written = || self.written.get_or_init(|| self.used_beyond(Effects::READ));
        match self.global(name).filter(|it| !it.constant(&self.ir)) {
            Some(global) if may_export && is_exported(&self.ir, global) => Writers::Anyone,
            Some(_) if written().contains(&name) => Writers::Module,
            _ => Writers::Nobody,
        }
    }

    /// False for a private global that the module only writes.
    pub(super) fn may_be_read(&self, name: Name) -> bool {
        let read = || self.read.get_or_init(|| self.used_beyond(Effects::WRITE));
        self.global(name).is_none_or(|it| is_exported(&self.ir, it) || read().contains(&name))
    }

    fn used_beyond(&self, effect: Effects) -> FxHashSet<Name> {
        used_beyond(effect, &self.ir, &|name| self.function(name))
    }

    pub(super) fn is_public(&self, name: Name) -> bool {
        self.op(name).is_some_and(|op| self.ir.visibility(op) == Visibility::Public)
    }

    pub(super) fn is_used(&self, name: Name) -> bool {
        self.users.contains_key(&name)
    }

    /// Whether both have the symbol, and it is the same but for locations.
    pub(super) fn has_same(&self, other: &Self, name: Name) -> bool {
        let Some((one, two)) = self.op(name).zip(other.op(name)) else { return false };
        match (self.ir.isolated(one), other.ir.isolated(two)) {
            (Some(one), Some(two)) => is_same(one, two),
            _ => self.ir.attributes(one) == other.ir.attributes(two),
        }
    }

    /// These symbols and all that they use, the nearest first.
    pub(super) fn used_by(&self, names: Vec<Name>) -> impl Iterator<Item = Name> {
        closure(&self.uses, names)
    }

    /// These symbols and all that use them.
    pub(super) fn users_of(&self, names: Vec<Name>) -> impl Iterator<Item = Name> {
        closure(&self.users, names)
    }
}

fn closure(edges: &FxHashMap<Name, Vec<Name>>, mut queue: Vec<Name>) -> impl Iterator<Item = Name> {
    let mut seen = FxHashSet::default();
    queue.retain(|&name| seen.insert(name));
    let mut next = 0;
    std::iter::from_fn(move || {
        let name = *queue.get(next)?;
        next += 1;
        queue.extend(edges.get(&name).into_iter().flatten().filter(|&&it| seen.insert(it)));
        Some(name)
    })
}

/// The symbols that an op and those in it refer to.
pub(super) fn references(ir: &IsolatedOp, op: Op) -> Vec<Name> {
    let mut names = Vec::new();
    for (ir, op) in [(ir, op)].into_iter().chain(ir.descendants_deep(op)) {
        ir.for_each_symbol_ref(op, |path| names.push(path.root));
    }
    names
}

/// Whether it is a function with a name and a body.
pub(super) fn is_function(unit: &IsolatedOp) -> bool {
    let root = unit.root();
    let has_body = unit.regions(root).next().is_some_and(|it| unit.entry_block(it).is_some());
    has_body && unit.name(root).implements::<dyn Callable>() && unit.symbol_name(root).is_some()
}

/// Whether two units differ in nothing but locations.
pub(super) fn is_same(one: &IsolatedOp, other: &IsolatedOp) -> bool {
    let mut options = PrintOptions::default();
    options.generic = true;
    options.local_scope = true;
    one.size() == other.size() && options.print(one) == options.print(other)
}
