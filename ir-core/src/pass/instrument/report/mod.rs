//! One HTML page that shows what a run did.
//!
//! The hooks only look, on whichever thread they are called. What they see is applied to the
//! [`Recording`] in the order of the module, so it reads as one thread's run would.
//!
//! | File | Job |
//! |---|---|
//! | `page` | Packs a recording into the page, whose own files are in `page/` |
//! | `recording` | Follows the run: the pipeline's rows, their times, and who caused what |
//! | `histories` | Tells which unit is which, and keeps the versions of each |
//! | `outline` | Takes the text of nested units out of their parent's |
//! | `delta` | Writes a text as its difference from the one before |
//! | `snapshot` | Prints what has changed in a unit |

mod delta;
mod histories;
mod outline;
mod page;
mod recording;
mod snapshot;

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use self::recording::{Recording, Span};
use self::snapshot::Camera;
use super::span::worker;
use super::{Event, Instrument, cannot_write, lock};
use crate::diagnostic::Diagnostic;
use crate::pass::{DynPass, Failure, Output, Pipeline, Unit};

pub(super) struct Report {
    path: PathBuf,
    camera: Camera,
    /// Kept across reports, since each report replaces the file.
    recording: Arc<Mutex<Recording>>,
}

/// What is known of the unit that a pipeline is on, to print it no more often than it changes.
#[derive(Default)]
struct Watched {
    /// Whether nothing has run on the unit or in it since the last look.
    is_current: AtomicBool,
    revision: Mutex<Option<u64>>,
}

struct Started(Duration);

impl Report {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, camera: Camera::default(), recording: Arc::default() }
    }

    fn record(&self, event: &mut Event, change: impl FnOnce(&mut Recording) + Send + 'static) {
        let recording = Arc::clone(&self.recording);
        event.in_order(move || {
            change(&mut lock(&recording));
            Ok(())
        });
    }
}

/// Notes that something starts on or in the unit of the pipeline around this event.
fn outdate(event: &Event) {
    if let Some(watched) = event.stashed::<Watched>() {
        watched.is_current.store(false, Relaxed);
    }
}

impl Instrument for Report {
    fn before_run(&self, event: &mut Event) {
        self.camera.forget();
        self.record(event, Recording::start_run);
    }

    fn before_pipeline(&self, pipeline: &Pipeline, _: &dyn Unit, event: &mut Event) {
        outdate(event);
        event.stash(Watched::default());
        let position = event.position();
        let anchor = pipeline.anchor().unwrap_or("any").to_owned();
        let is_in_place = !event.starts_on_unit();
        self.record(event, move |it| it.enter_pipeline(position, anchor, is_in_place));
    }

    fn after_pipeline(
        &self,
        _: &Pipeline,
        _: &dyn Unit,
        failure: Option<&Failure>,
        event: &mut Event,
    ) {
        let blame = failure.and_then(Failure::blame).map(|blame| blame.message().to_owned());
        self.record(event, move |recording| recording.leave_pipeline(blame));
    }

    fn before_pass(&self, pass: &dyn DynPass, _: &dyn Unit, event: &mut Event) {
        outdate(event);
        let position = event.position();
        let argument = pass.argument().to_owned();
        let options = pass.options_text();
        let statistics = pass.statistics();
        self.record(event, move |it| it.enter_pass(position, argument, options, statistics));
        event.stash(Started(event.now()));
    }

    fn after_pass(&self, _: &dyn DynPass, _: &dyn Unit, event: &mut Event) {
        let end = event.now();
        let start = event.unstash().map_or(end, |Started(start)| start);
        let span = Span { worker: worker(), start, end };
        self.record(event, move |recording| recording.leave_pass(span));
    }

    fn after_failure(&self, pass: &dyn DynPass, unit: &dyn Unit, event: &mut Event) {
        self.after_pass(pass, unit, event);
    }

    fn __between_steps(&self, unit: &mut dyn Unit, event: &mut Event) {
        let Some(watched) = event.stashed::<Watched>() else { return };
        if watched.is_current.swap(true, Relaxed) {
            return;
        }
        let revision = unit.revision();
        if revision.is_some_and(|now| lock(&watched.revision).replace(now) == Some(now)) {
            return;
        }
        let snapshot = self.camera.take(unit, event);
        self.record(event, move |recording| recording.observe(snapshot));
    }

    fn on_diagnostic(&self, diagnostic: &Diagnostic, event: &mut Event) {
        let diagnostic = diagnostic.clone();
        self.record(event, move |recording| recording.add_message(&diagnostic));
    }

    fn wants_remarks(&self, _: &dyn DynPass) -> bool {
        true
    }

    fn on_remark(&self, remark: &Diagnostic, event: &mut Event) {
        self.on_diagnostic(remark, event);
    }

    fn report(&self, event: &mut Event) {
        if let Err(error) = fs::write(&self.path, page::render(&lock(&self.recording))) {
            event.emit(Output::Diagnostic(cannot_write(&self.path, &error)));
        }
    }
}
