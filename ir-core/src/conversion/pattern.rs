//! One conversion pattern, and holding it to its word.

use std::panic::Location;
use std::sync::Arc;

use super::bridge::Bridge;
use super::rewriter::Rewriter;
use crate::diagnostic::Diagnostic;
use crate::ir::{Builder, IsolatedOp, Op};

/// What a pattern gives: `Ok` once it has converted the op, or why it declines. A string will do
/// as the reason, so `?`, `ok_or` and [`ensure!`](crate::ensure) all work.
pub type ConversionResult = Result<(), Diagnostic>;

type Convert = dyn Fn(Op, &mut Rewriter) -> ConversionResult + Send + Sync;

#[derive(Clone)]
pub(super) struct Pattern {
    /// How messages name it.
    pub(super) name: Arc<str>,
    pub(super) convert: Arc<Convert>,
}

pub(super) enum Outcome {
    /// With the ops that it made.
    Converted(Vec<Op>),
    Declined(Diagnostic),
}

/// A function's path, or for a closure the place that adds it.
#[track_caller]
pub(super) fn name_of<F>() -> Arc<str> {
    let path = std::any::type_name::<F>();
    if path.contains("{{closure}}") || path.contains("fn(") {
        let place = Location::caller();
        return format!("the pattern at {}:{}", place.file(), place.line()).into();
    }
    format!("the pattern '{path}'").into()
}

impl Pattern {
    /// Tries the pattern. It is an error if its answer and its changes disagree.
    pub(super) fn apply(
        &self,
        ir: &mut IsolatedOp,
        bridge: &mut Bridge,
        op: Op,
    ) -> Result<Outcome, Diagnostic> {
        // The whole storage's revision would take a step for each function of a module.
        let revision = |ir: &IsolatedOp, bridge: &Bridge| {
            let inner = (!ir.is_erased(op)).then(|| ir.isolated(op).map(IsolatedOp::revision));
            (ir.local_revision() - bridge.own_changes, inner)
        };
        let before = revision(ir, bridge);
        let name = ir.name(op);
        let location = ir.location(op);
        let (result, new) = ir.record_new_ops(|ir| {
            (self.convert)(op, &mut Rewriter { builder: Builder::before(ir, op), bridge })
        });
        let changed = revision(ir, bridge) != before;
        bridge.drop_unused_casts(ir);
        let problem = match result {
            Ok(()) if changed => return Ok(Outcome::Converted(new)),
            Err(reason) if !changed => return Ok(Outcome::Declined(reason)),
            Ok(()) => format!("reported success on '{name}', but changed nothing"),
            Err(reason) => {
                format!("changed the IR, and then declined '{name}': {}", reason.message())
            }
        };
        Err(Diagnostic::error(format!("{} {problem}", self.name)).at(location.position()))
    }
}
