//! Who reads and writes a global, and so whether it has its initial value when a function is called.

use ir_core::dialects::{func, memref};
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

/// Gives the function of a name, if it has a body.
type Functions<'a> = dyn Fn(Name) -> Option<&'a IsolatedOp> + 'a;

/// The symbols that some op in the table uses for more than this effect.
pub(super) fn used_beyond<'a>(
    effect: Effects,
    table: &'a IsolatedOp,
    functions: &Functions<'a>,
) -> FxHashSet<Name> {
    let mut symbols = FxHashSet::default();
    for (ir, op) in table.descendants_deep(table.root()) {
        let memref = ir.cast::<memref::GetGlobal>(op).map(|it| it.result(ir));
        ir.for_each_symbol_ref(op, |path| {
            let is_known = symbols.contains(&path.root);
            if !is_known && !memref.is_some_and(|it| has_only(effect, ir, it, functions)) {
                symbols.insert(path.root);
            }
        });
    }
    symbols
}

/// Whether no user of a memref or of its views has another effect on it, or lets it go elsewhere.
fn has_only<'a>(
    allowed: Effects,
    ir: &'a IsolatedOp,
    memref: Value,
    functions: &Functions<'a>,
) -> bool {
    let mut views = vec![(ir, memref)];
    let mut seen = FxHashSet::default();
    while let Some((ir, view)) = views.pop() {
        if !seen.insert((ir.id(), view)) {
            continue;
        }
        for user in ir.users(view) {
            if let Some(callee) = callee(ir, user, functions) {
                let entry = callee.entry_block(callee.region(callee.root(), 0));
                let parameters = entry.into_iter().flat_map(|entry| callee.arguments(entry));
                let passed = ir.operands(user).zip(parameters).filter(|&(it, _)| it == view);
                views.extend(passed.map(|(_, parameter)| (callee, parameter)));
            } else if is_limited_to(allowed, ir, user, view) {
                let is_memref = |&result: &Value| ir.type_of(result).as_memref().is_some();
                views.extend(ir.results(user).filter(is_memref).map(|result| (ir, result)));
            } else {
                return false;
            }
        }
    }
    true
}

fn callee<'a>(ir: &IsolatedOp, op: Op, functions: &Functions<'a>) -> Option<&'a IsolatedOp> {
    let call = ir.cast::<func::Call>(op)?;
    functions(ir.attribute(call, "callee")?.as_symbol_ref()?.root)
}

/// Whether `user` has just this effect on `view`, or only looks at its layout.
fn is_limited_to(allowed: Effects, ir: &IsolatedOp, user: Op, view: Value) -> bool {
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
    effects == allowed || only_looks
}
