//! Spans for a host that uses the `tracing` crate.

use tracing::dispatcher::{self, DefaultGuard};
use tracing::{Dispatch, Span, debug_span, info_span};

use super::{Event, Instrument, UnitName};
use crate::pass::{DynPass, Failure, Pipeline, Unit};

/// An instrument that opens a span for each pipeline, pass, analysis and phase.
///
/// They nest under the span in which the run started, and go to the subscriber of the thread that
/// started it, on whichever thread they run. So do the events of passes. Pipelines and passes are at
/// the level `INFO`, and the others at `DEBUG`.
///
/// ```
/// use ir_core::pass::{PassManager, Pipeline, Tracing};
///
/// PassManager::new(Pipeline::any()).add_instrument(Tracing);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Tracing;

/// Where the spans inside an execution belong.
#[derive(Clone)]
struct Parent {
    span: Span,
    subscriber: Dispatch,
}

impl Parent {
    fn of_this_thread() -> Self {
        Self { span: Span::current(), subscriber: dispatcher::get_default(Dispatch::clone) }
    }
}

/// A span that this thread is in. `tracing`'s own guard cannot be stashed, as it is not `Send`.
struct Entered {
    span: Span,
    _subscriber: DefaultGuard,
}

impl Drop for Entered {
    fn drop(&mut self) {
        self.span.with_subscriber(|(id, subscriber)| subscriber.exit(id));
    }
}

fn enter(event: &mut Event, open: impl FnOnce(&Span) -> Span) {
    let mut parent = event.stashed().cloned().unwrap_or_else(Parent::of_this_thread);
    let guard = dispatcher::set_default(&parent.subscriber);
    let span = open(&parent.span);
    // If the subscriber has filtered the span out, what is inside belongs to the one around it.
    if !span.is_disabled() {
        parent.span = span;
    }
    parent.span.with_subscriber(|(id, subscriber)| subscriber.enter(id));
    event.stash(Entered { span: parent.span.clone(), _subscriber: guard });
    event.stash(parent);
}

fn leave(event: &mut Event) {
    event.unstash::<Parent>();
    event.unstash::<Entered>();
}

impl Instrument for Tracing {
    fn before_run(&self, event: &mut Event) {
        event.stash(Parent::of_this_thread());
    }

    fn before_pipeline(&self, _: &Pipeline, unit: &dyn Unit, event: &mut Event) {
        enter(event, |parent| info_span!(parent: parent, "pipeline", unit = %UnitName::of(unit)));
    }

    fn after_pipeline(&self, _: &Pipeline, _: &dyn Unit, _: Option<&Failure>, event: &mut Event) {
        leave(event);
    }

    fn before_pass(&self, pass: &dyn DynPass, _: &dyn Unit, event: &mut Event) {
        enter(event, |parent| info_span!(parent: parent, "pass", name = pass.argument()));
    }

    fn after_pass(&self, _: &dyn DynPass, _: &dyn Unit, event: &mut Event) {
        leave(event);
    }

    fn after_failure(&self, _: &dyn DynPass, _: &dyn Unit, event: &mut Event) {
        leave(event);
    }

    fn before_analysis(&self, name: &str, _: &dyn Unit, event: &mut Event) {
        enter(event, |parent| debug_span!(parent: parent, "analysis", name));
    }

    fn after_analysis(&self, _: &str, _: &dyn Unit, event: &mut Event) {
        leave(event);
    }

    fn before_phase(&self, name: &str, event: &mut Event) {
        enter(event, |parent| debug_span!(parent: parent, "phase", name));
    }

    fn after_phase(&self, _: &str, event: &mut Event) {
        leave(event);
    }
}
