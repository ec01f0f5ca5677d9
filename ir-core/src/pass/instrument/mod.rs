//! Watching a run. Dumps, timing, statistics, traces, reproducers and bisection are all
//! [`Instrument`]s, which [`Switches`] turns on.

mod bisect;
mod clock;
mod dump;
mod event;
mod remarks;
mod replay;
mod report;
mod reproducer;
mod span;
mod statistics;
mod switches;
mod timing;
mod trace;
#[cfg(feature = "tracing")]
mod tracing;
mod tree;

use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) use clock::Clock;
pub(super) use event::Frame;
pub use event::{Event, UnitName};
pub use replay::Replay;
pub use switches::{PlainSwitches, ReportFormat, ReportLayout, Switches};

#[cfg(feature = "tracing")]
pub use self::tracing::Tracing;

use super::{Batch, DynPass, Failure, Pipeline, Unit};
use crate::diagnostic::Diagnostic;

/// Hooks around each pipeline, pass and analysis, including those that a pass runs itself.
///
/// Hooks for different units run at once on different threads. What they say through
/// [`Event::emit`] comes out in the order of the module all the same.
///
/// ```
/// use ir_core::pass::{DynPass, Event, Instrument, Unit};
///
/// /// Keeps all passes away from one function.
/// struct Spare(String);
///
/// impl Instrument for Spare {
///     fn allows_pass(&self, _: &dyn DynPass, unit: &dyn Unit, _: &mut Event) -> bool {
///         unit.label().as_ref() != Some(&self.0)
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Instrument: Send + Sync + 'static {
    /// How passes must be scheduled for this instrument to work.
    fn schedule(&self) -> Schedule {
        Schedule::Parallel
    }

    /// Whether it uses the hooks around passes. If no instrument does, neighbouring
    /// [batch passes](super::BatchPass) run together.
    fn looks_at_passes(&self) -> bool {
        true
    }

    /// A run starts. This hook alone is sure to be on the caller's thread; what it
    /// [stashes](Event::stash) is there for all the others.
    fn before_run(&self, event: &mut Event) {}

    /// A pipeline is about to run on a unit.
    fn before_pipeline(&self, pipeline: &Pipeline, unit: &dyn Unit, event: &mut Event) {}

    /// A pipeline has run on a unit, to its end or to a failure.
    fn after_pipeline(
        &self,
        pipeline: &Pipeline,
        unit: &dyn Unit,
        failure: Option<&Failure>,
        event: &mut Event,
    ) {
    }

    /// Whether the pass may run. If not, it is skipped and no other hook hears of it. Nobody is
    /// asked about a [required](DynPass::is_required) pass.
    fn allows_pass(&self, pass: &dyn DynPass, unit: &dyn Unit, event: &mut Event) -> bool {
        true
    }

    /// A pass is about to run.
    fn before_pass(&self, pass: &dyn DynPass, unit: &dyn Unit, event: &mut Event) {}

    /// A pass has run, and its changes are verified.
    fn after_pass(&self, pass: &dyn DynPass, unit: &dyn Unit, event: &mut Event) {}

    /// A pass has failed, so the unit may be invalid. This takes the place of `after_pass`.
    fn after_failure(&self, pass: &dyn DynPass, unit: &dyn Unit, event: &mut Event) {}

    /// An analysis is about to be computed.
    fn before_analysis(&self, name: &str, unit: &dyn Unit, event: &mut Event) {}

    /// An analysis has been computed.
    fn after_analysis(&self, name: &str, unit: &dyn Unit, event: &mut Event) {}

    /// Verification, or a [phase](super::PassManager::phase) of the caller's, is about to start.
    fn before_phase(&self, name: &str, event: &mut Event) {}

    /// A phase has ended.
    fn after_phase(&self, name: &str, event: &mut Event) {}

    /// A pass or the manager has an error, a warning or a remark for the run's sink.
    fn on_diagnostic(&self, diagnostic: &Diagnostic, event: &mut Event) {}

    /// Whether the pass should word its [remarks](super::PassContext::remark).
    fn wants_remarks(&self, pass: &dyn DynPass) -> bool {
        false
    }

    /// A pass has made a remark that some instrument wants. It reaches the sink only if one emits it.
    fn on_remark(&self, remark: &Diagnostic, event: &mut Event) {}

    /// Lends the unit at each end of a pipeline and of a pass, outside the pass's hooks. The borrow
    /// is mutable only because nested units are reached no other way.
    #[doc(hidden)]
    fn __between_steps(&self, unit: &mut dyn Unit, event: &mut Event) {}

    /// Sums up what happened since the last report.
    fn report(&self, event: &mut Event) {}
}

/// How an instrument needs passes to be scheduled. The strictest wish applies to the whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Schedule {
    /// Sibling units may run at once, and large ones start first.
    Parallel,
    /// Sibling units may run at once, but start in the order of the module. Output then waits only
    /// for the few that are still running, and is out if a pass hangs.
    InOrder,
    /// One pass runs at a time, in the order of the module.
    Serial,
    /// As `Serial`, and the pass and pipeline hooks get the root in place of the current unit.
    ///
    /// While a pass runs a pipeline it has the root borrowed, so the hooks of that pipeline get
    /// the unit that the pass chose.
    FromRoot,
}

/// An instrument's state is only ever added to, so a panic leaves it usable.
fn lock<T>(state: &Mutex<T>) -> MutexGuard<'_, T> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write '{}': {error}", path.display()))
}

/// The pass as it is written in a pipeline.
fn spelling(pass: &dyn DynPass) -> String {
    match pass.downcast_ref::<Batch>() {
        Some(batch) => batch.to_string(),
        None => format!("{}{}", pass.argument(), pass.options_text()),
    }
}

/// The name of the unit that an event is on.
fn current_unit(event: &Event) -> String {
    event.path().last().map(ToString::to_string).unwrap_or_default()
}
