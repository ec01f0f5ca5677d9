//! The globals that need not have their initial values when a function is called.

use ir_core::dialects::memref;
use ir_core::ir::{Effects, Name, Visibility};
use ir_core::prelude::*;
use rustc_hash::FxHashSet;

use super::family::Family;

/// Who may write to a global.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Writers {
    Nobody,
    Module,
    Anyone,
}

/// A global that a function uses, and that may have been written before the call.
pub(super) struct Variable {
    pub(super) name: Name,
    pub(super) ty: Type,
    pub(super) writers: Writers,
}

impl Variable {
    pub(super) fn all_in(family: &Family, writers: &dyn Fn(Name) -> Writers) -> Vec<Self> {
        let mut seen = FxHashSet::default();
        let variable = |(ir, op): (&IsolatedOp, Op)| {
            let ty = ir.type_of(ir.cast::<memref::GetGlobal>(op)?.result(ir));
            let name = ir.attribute(op, "name")?.as_symbol_ref()?.root;
            seen.insert(name).then(|| Self { name, ty, writers: writers(name) })
        };
        family.ops().filter_map(variable).filter(|it| it.writers != Writers::Nobody).collect()
    }
}

/// Whether code outside the module can name the global.
pub(super) fn is_exported(ir: &IsolatedOp, global: memref::Global) -> bool {
    ir.visibility(global.op()) != Visibility::Private || global.initial_value(ir).is_none()
}

/// The symbols that some op in the table uses for more than reading.
pub(super) fn written_symbols(table: &IsolatedOp) -> FxHashSet<Name> {
    let mut written = FxHashSet::default();
    for (ir, op) in table.descendants_deep(table.root()) {
        if !ir.cast::<memref::GetGlobal>(op).is_some_and(|it| is_only_read(ir, it.result(ir))) {
            ir.for_each_symbol_ref(op, |path| _ = written.insert(path.root));
        }
    }
    written
}

/// Whether no user of a memref or of its views writes to it, or lets it go elsewhere.
fn is_only_read(ir: &IsolatedOp, memref: Value) -> bool {
    let mut views = vec![memref];
    let mut seen = FxHashSet::default();
    while let Some(view) = views.pop() {
        for user in ir.users(view) {
            let mut effects = Effects::NONE;
            ir.for_each_effect(user, |effect, memory| {
                if memory.is_none_or(|memory| memory == view) {
                    effects = effects | effect;
                }
            });
            let only_looks = effects == Effects::NONE
                && ir.has(user, Traits::NO_EFFECTS)
                && !ir.has(user, Traits::TERMINATOR)
                && !ir.is::<memref::ExtractAlignedPointerAsIndex>(user);
            if effects != Effects::READ && !only_looks {
                return false;
            }
            let is_memref = |&result: &Value| ir.type_of(result).as_memref().is_some();
            views.extend(ir.results(user).filter(is_memref).filter(|&it| seen.insert(it)));
        }
    }
    true
}
