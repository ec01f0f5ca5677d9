//! Saying why a conversion failed.

use super::bridge::Direction;
use super::materialize::quoted;
use super::pattern::Pattern;
use crate::diagnostic::Diagnostic;
use crate::ir::{IsolatedOp, Op};

/// What has happened to an op.
#[derive(Clone, Default)]
pub(super) struct History<'a> {
    /// The pattern that made it or last changed it.
    pub(super) maker: Option<&'a Pattern>,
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
    let (kind, cause) = match direction {
        Direction::Source => ("source", "an op that was not converted uses it"),
        Direction::Target => ("target", "what defines it was not converted"),
    };
    let message =
        format!("a value must go from {from} to {to}, but no {kind} materialization does that");
    Diagnostic::error(message).at(ir.location(cast).position()).note(cause)
}
