//! The rules of symbol tables.

use super::VerifyResult;
use crate::ir::{IsolatedOp, Op, SymbolScope, SymbolTable, Traits, UsesSymbols, parallel};

/// Finding the symbol that was meant reads the whole table, so many errors go without.
const MAX_SUGGESTIONS: usize = 20;

/// Gives at least the ops of a storage that refer to symbols or have a storage of their own.
type Candidates = dyn Fn(&IsolatedOp) -> Box<dyn Iterator<Item = Op> + '_> + Sync;

pub(super) fn check_all_tables(ir: &IsolatedOp) -> VerifyResult {
    if ir.has(ir.root(), Traits::SYMBOL_TABLE) {
        ir.check_no_requests("which was never added: call `add_requested_symbols` on the module")?;
    }
    if !ir.may_contain(Traits::SYMBOL_TABLE) {
        return Ok(());
    }
    let own = ir.root_and_descendants();
    own.filter(|&op| ir.isolated(op).is_none()).try_for_each(|op| check_table(ir, op))
}

pub(super) fn check_table(ir: &IsolatedOp, op: Op) -> VerifyResult {
    if !ir.has(op, Traits::SYMBOL_TABLE) {
        return Ok(());
    }
    let table = SymbolTable::new(ir, op);
    if let Some(second) = table.duplicate
        && let Some(name) = ir.symbol_name(second)
    {
        let first = table.get(name).and_then(|first| ir.location(first).position());
        let error = ir.error(second, format!("is a redefinition of symbol '{name}'"));
        return Err(error.note_at(first, "the first definition is here"));
    }
    let scope = |suggests| SymbolScope { ir, table: &table, suggests };
    if check_uses(ir, op, &scope(false), &|ir| Box::new(ir.symbol_users())).is_ok() {
        return Ok(());
    }
    // That check is fast, but the order of its errors depends on the IR's history.
    let in_order: &Candidates = &|ir| Box::new(ir.root_and_descendants());
    let check = |suggests| check_uses(ir, op, &scope(suggests), in_order);
    match check(false) {
        Err(errors) if errors.clone().all().count() <= MAX_SUGGESTIONS => check(true),
        result => result,
    }
}

/// Checks the references inside `top` that are resolved in `scope`.
fn check_uses(
    ir: &IsolatedOp,
    top: Op,
    scope: &SymbolScope,
    candidates: &Candidates,
) -> VerifyResult {
    if !ir.contents().has_symbol_ref {
        return Ok(());
    }
    // An unregistered op may be a table of its own, which would hide ours.
    let is_table = |op: Op| ir.name(op).may_have(Traits::SYMBOL_TABLE) && ir.num_regions(op) == 1;
    let in_scope =
        |op| ir.ancestors(op).find(|&above| above == top || is_table(above)) == Some(top);
    let mut units = Vec::new();
    for op in candidates(ir) {
        let unit = ir.isolated(op).filter(|_| !ir.has(op, Traits::SYMBOL_TABLE));
        let is_user = || ir.name(op).implements::<dyn UsesSymbols>() && ir.refers_to_symbols(op);
        if (unit.is_some() || is_user()) && in_scope(op) {
            units.extend(unit);
            let (ir, op) = ir.enter(op);
            if let Some(user) = ir.interface::<dyn UsesSymbols>(op) {
                user.verify_symbols(ir, scope).map_err(|error| ir.error(op, error))?;
            }
        }
    }
    parallel::check_each(&units, ir.size(), &|unit| {
        check_uses(unit, unit.root(), scope, candidates)
    })
}
