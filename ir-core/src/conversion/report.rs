//! Saying why a conversion failed.

use super::bridge::Direction;
use super::materialize::quoted;
use super::pattern::Pattern;
use crate::diagnostic::Diagnostic;
use crate::ir::{IsolatedOp, Op, Value};

/// What has happened to an op.
#[derive(Clone, Default)]
pub(super) struct History<'a> {
    /// The pattern that made it or last changed it.
    pub(super) maker: Option<&'a Pattern>,
    /// Whether a materialization made it, which is too late for patterns.
    pub(super) is_late: bool,
    /// How many patterns have led to it.
    pub(super) depth: usize,
    /// Why each pattern declined it, once all have.
    pub(super) declined: Vec<(&'a Pattern, Diagnostic)>,
    /// Why its types cannot be converted through its interfaces.
    pub(super) stuck: Option<Diagnostic>,
}

impl History<'_> {
    /// The error for an op that may not remain. `problem` says why not.
    pub(super) fn error(&self, ir: &IsolatedOp, op: Op, problem: &str) -> Diagnostic {
        let mut error = match &self.stuck {
            Some(reason) => {
                ir.error(op, format!("cannot have its types converted: {}", reason.message()))
            }
            None if op == ir.root() => ir
                .error(op, format!("{problem}, but the conversion runs inside it"))
                .note("run the conversion on the op around it"),
            None if self.is_late => {
                ir.error(op, format!("{problem}, but a materialization made it"))
            }
            None if self.declined.is_empty() => {
                ir.error(op, format!("{problem}, and has no pattern"))
            }
            None => ir.error(op, format!("{problem}, and no pattern converted it")),
        };
        for (pattern, reason) in &self.declined {
            let note = format!("{} declined: {}", pattern.name, reason.message());
            error = error.note_at(reason.position().cloned(), note);
        }
        match self.maker {
            Some(pattern) => error.note(format!("it comes from {}", pattern.name)),
            None => error,
        }
    }
}

/// The error for a cast that is still needed, and that may not remain.
pub(super) fn leftover_cast(ir: &IsolatedOp, cast: Op, direction: Direction) -> Diagnostic {
    let from = quoted(ir.operand_types(cast));
    let to = quoted(ir.result_types(cast));
    let (kind, culprit, role) = match direction {
        Direction::Source => ("source", first_user(ir, cast), "uses"),
        Direction::Target => ("target", definer(ir, ir.operand(cast, 0)), "defines"),
    };
    let message =
        format!("a value must go from {from} to {to}, but no {kind} materialization does that");
    let error = Diagnostic::error(message).at(ir.location(cast).position());
    let Some(op) = culprit else { return error };
    error.note_at(
        ir.location(op).position(),
        format!("'{}' {role} it with the old type", ir.name(op)),
    )
}

/// By place and name, since the order of uses depends on the IR's history.
fn first_user(ir: &IsolatedOp, cast: Op) -> Option<Op> {
    ir.users(ir.result(cast, 0)).min_by_key(|&user| {
        let place = ir.location(user).position().map(|it| (it.line, it.column, it.file));
        (place, ir.name(user).as_str())
    })
}

fn definer(ir: &IsolatedOp, value: Value) -> Option<Op> {
    ir.defining_op(value).or_else(|| ir.block_owner(ir.defining_block(value)?))
}
