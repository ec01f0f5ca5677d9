//! The rule that passes make nothing that the parser would have refused as unknown.

use std::iter::once;

use super::VerifyResult;
use crate::diagnostic::Diagnostic;
use crate::ir::{Dialect, IsolatedOp, Op, OpName};

const HINT: &str =
    "--allow-unregistered-dialect, or IsolatedOp::set_allow_unregistered, accepts it";

/// Checks `top` and what is in it, but not the inside of nested isolated ops.
pub(super) fn check(ir: &IsolatedOp, top: Op) -> VerifyResult {
    let Some(settings) = ir.settings() else { return Ok(()) };
    let is_allowed = settings.allow_unregistered;
    if top == ir.root() && !has_suspect(ir, is_allowed) {
        return Ok(());
    }
    for op in once(top).chain(ir.descendants(top)) {
        check_name(ir.name(op), is_allowed).map_err(|error| ir.error(op, error))?;
        if !is_allowed && let Some(part) = opaque_part(ir, op) {
            let error = Diagnostic::error(format!("uses a dialect that is not linked in {part}"));
            return Err(ir.error(op, error.note(HINT)));
        }
    }
    Ok(())
}

/// A scan of the slots is much faster than a walk, though it also sees what is detached.
fn has_suspect(ir: &IsolatedOp, is_allowed: bool) -> bool {
    let contents = ir.contents();
    let is_refused = |op| check_name(ir.name(op), is_allowed).is_err();
    (contents.has_opaque && !is_allowed)
        || (contents.has_unlisted_op && ir.stored_ops().any(is_refused))
}

#[inline]
fn check_name(name: OpName, is_allowed: bool) -> VerifyResult {
    // Its text would be read back as the other op.
    crate::ensure!(
        !name.is_replaced(),
        "is built in, but the program defines its own in its place"
    );
    if name.is_registered() {
        return Ok(());
    }
    let dialect = name.dialect();
    let error = match Dialect::find(dialect) {
        Some(linked) if linked.accepts_undeclared(is_allowed) => return Ok(()),
        Some(_) => Diagnostic::error(format!("is not an op of the dialect '{dialect}'")),
        None if is_allowed => return Ok(()),
        None => Diagnostic::error(format!("is of the unknown dialect '{dialect}'")).note(HINT),
    };
    Err(error.suggest(name.as_str(), OpName::all().into_iter().map(OpName::as_str)))
}

/// Names an attribute or a type of the op that holds something of an unknown dialect.
fn opaque_part(ir: &IsolatedOp, op: Op) -> Option<String> {
    // An isolated op has its attributes in its own storage, and is checked there.
    let mut attributes = ir.attributes(op).iter().filter(|_| ir.isolated(op).is_none());
    if let Some((key, value)) = attributes.find(|(_, value)| value.summary().has_opaque) {
        return Some(format!("the attribute '{key} = {value}'"));
    }
    let blocks = ir.regions(op).flat_map(|region| ir.blocks(region));
    let mut types = ir.result_types(op).chain(blocks.flat_map(|block| ir.argument_types(block)));
    types.find(|ty| ty.summary().has_opaque).map(|ty| format!("the type '{ty}'"))
}
