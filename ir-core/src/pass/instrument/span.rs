//! Instruments to which pipelines, passes, analyses and phases are all just stretches of time.

use super::tree::pipeline_title;
use super::{Event, Instrument};
use crate::diagnostic::Diagnostic;
use crate::pass::{DynPass, Failure, Output, Pipeline, Unit};

/// What a stretch of time is spent on.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Pipeline(&'a Pipeline),
    Pass(&'a dyn DynPass),
    Analysis(&'a str),
    Phase(&'a str),
}

impl Subject<'_> {
    pub(super) fn title(self) -> String {
        match self {
            Self::Pipeline(pipeline) => pipeline_title(pipeline),
            Self::Pass(pass) => pass.name().to_owned(),
            Self::Analysis(name) => format!("(A) {name}"),
            Self::Phase(name) => name.to_owned(),
        }
    }
}

pub(super) trait Stopwatch: Send + Sync + 'static {
    fn start(&self, subject: Subject, event: &mut Event);
    fn stop(&self, subject: Subject, event: &mut Event);
    fn report(&self, event: &mut Event);
}

/// Makes an instrument of a stopwatch.
pub(super) struct Spans<T>(pub(super) T);

impl<T: Stopwatch> Instrument for Spans<T> {
    fn before_pipeline(&self, pipeline: &Pipeline, _: &dyn Unit, event: &mut Event) {
        self.0.start(Subject::Pipeline(pipeline), event);
    }

    fn after_pipeline(
        &self,
        pipeline: &Pipeline,
        _: &dyn Unit,
        _: Option<&Failure>,
        event: &mut Event,
    ) {
        self.0.stop(Subject::Pipeline(pipeline), event);
    }

    fn before_pass(&self, pass: &dyn DynPass, _: &dyn Unit, event: &mut Event) {
        self.0.start(Subject::Pass(pass), event);
    }

    fn after_pass(&self, pass: &dyn DynPass, _: &dyn Unit, event: &mut Event) {
        self.0.stop(Subject::Pass(pass), event);
    }

    fn after_failure(&self, pass: &dyn DynPass, unit: &dyn Unit, event: &mut Event) {
        self.after_pass(pass, unit, event);
    }

    fn before_analysis(&self, name: &str, _: &dyn Unit, event: &mut Event) {
        self.0.start(Subject::Analysis(name), event);
    }

    fn after_analysis(&self, name: &str, _: &dyn Unit, event: &mut Event) {
        self.0.stop(Subject::Analysis(name), event);
    }

    fn before_phase(&self, name: &str, event: &mut Event) {
        self.0.start(Subject::Phase(name), event);
    }

    fn after_phase(&self, name: &str, event: &mut Event) {
        self.0.stop(Subject::Phase(name), event);
    }

    fn report(&self, event: &mut Event) {
        if event.settings.clock.is_missing() {
            let warning = Diagnostic::warning("all times are zero: this target has no clock");
            event.emit(Output::Diagnostic(warning.note("pass one to `PassManager::set_clock`")));
        }
        self.0.report(event);
    }
}

/// The index of the current worker, counted from 1, or 0 on a thread outside the pool.
pub(super) fn worker() -> usize {
    rayon::current_thread_index().map_or(0, |index| index + 1)
}
