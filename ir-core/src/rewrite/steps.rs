//! What a run of the greedy driver did, step by step, and what that shows to be wrong with a pattern.

use std::fmt;

use crate::diagnostic::Diagnostic;
use crate::ir::{IsolatedOp, Location, OpName};

/// What changed the IR in one step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Pattern(&'static str),
    Fold,
    /// The driver moved a constant to the right of a commutative op.
    Commute,
}

/// One change, with the op that it was made for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) cause: Cause,
    pub(super) op: OpName,
    pub(super) location: Location,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            Cause::Pattern(name) => write!(f, "pattern '{name}' on '{}'", self.op),
            Cause::Fold => write!(f, "fold of '{}'", self.op),
            Cause::Commute => write!(f, "swap of the operands of '{}'", self.op),
        }
    }
}

/// What a run has to say about one isolated op.
#[derive(Default)]
pub(super) struct Report {
    /// As in `'func.func' @main`.
    pub(super) unit: String,
    /// Empty unless patterns are traced.
    pub(super) steps: Vec<Step>,
    pub(super) problems: Vec<Diagnostic>,
}

pub(super) fn unit_name(ir: &IsolatedOp) -> String {
    let label = ir.symbol_name(ir.root()).map(|name| format!(" @{name}")).unwrap_or_default();
    format!("'{}'{label}", ir.name(ir.root()))
}

/// For a pattern that gave `None` after it had made a change.
pub(super) fn changed_without_match(ir: &IsolatedOp, step: Step) -> Diagnostic {
    let unit = unit_name(ir);
    Diagnostic::warning(format!("{step} changed the IR of {unit}, but reported no match"))
        .at(step.location.position())
        .note("make every check before the first change, and give `Some(())` after it")
}

/// For the last steps of a run that would never have ended.
pub(super) fn endless(ir: &IsolatedOp, steps: &[Step]) -> Diagnostic {
    let unit = unit_name(ir);
    let message = match &*distinct(steps.iter()) {
        [] => format!("rewriting does not end in {unit}"),
        [only] => format!("{only} applies without end in {unit}"),
        [others @ .., last] => {
            format!("{} and {last} undo each other in {unit}", others.join(", "))
        }
    };
    Diagnostic::warning(message)
        .at(steps.last().and_then(|step| step.location.position()))
        .note("rewriting stopped at its limit; --trace-patterns shows each step")
}

/// For the step after which the IR was first invalid.
pub(super) fn left_invalid(ir: &IsolatedOp, step: Step, error: &Diagnostic) -> Diagnostic {
    Diagnostic::error(format!("{step} left invalid IR in {}", unit_name(ir)))
        .at(step.location.position())
        .note_at(error.position().cloned(), error.message())
}

/// For IR that is invalid after all these steps. The ops that a pattern makes have the location of
/// the op that it matched, so those that fired where the error is are the likely cause.
pub(super) fn suspects(ir: &IsolatedOp, steps: &[Step], error: &Diagnostic) -> Diagnostic {
    /// How many of the last steps to name, if none was at the error.
    const RECENT: usize = 8;
    let is_there = |step: &&Step| step.location.position().as_ref() == error.position();
    let mut names = distinct(steps.iter().filter(is_there));
    if names.is_empty() {
        names = distinct(steps.iter().rev().take(RECENT));
    }
    Diagnostic::warning(format!("{} is invalid after {}", unit_name(ir), names.join(", ")))
        .at(error.position().cloned())
        .note("--verify-patterns finds the very step that is to blame")
}

/// The description of each kind of step, in alphabetical order.
fn distinct<'a>(steps: impl Iterator<Item = &'a Step>) -> Vec<String> {
    let mut names: Vec<String> = steps.map(Step::to_string).collect();
    names.sort_unstable();
    names.dedup();
    names
}
