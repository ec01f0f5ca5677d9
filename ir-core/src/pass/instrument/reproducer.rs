//! Files that hold an input together with its pipeline, in the format that `mlir-opt` replays.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::replay::trailer;
use super::{Event, Instrument, Schedule, cannot_write, lock, spelling};
use crate::diagnostic::Diagnostic;
use crate::pass::manager::nest;
use crate::pass::{DynPass, Failure, Output, Pipeline, PrintScope, Unit};

/// When a reproducer is written, and of what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    /// Before the run, of all of it.
    Always,
    /// After a failure, of the whole run.
    Failure,
    /// After a failure, of the pass that failed. If no one pass did, of the whole run.
    FailedPass,
}

pub(super) struct Reproducer {
    path: PathBuf,
    occasion: Occasion,
    /// The reproducer of the first pass that failed.
    narrowed: Mutex<Option<String>>,
    failures: AtomicUsize,
}

struct OfRun(String);
struct OfPass(String);

impl Reproducer {
    pub(super) fn new(path: PathBuf, occasion: Occasion) -> Self {
        Self { path, occasion, narrowed: Mutex::default(), failures: AtomicUsize::new(0) }
    }

    /// Each failed run gets a file of its own: `crash.mlir`, `crash.2.mlir` and so on.
    fn write_failure(&self, text: &str, event: &mut Event) {
        let mut path = self.path.clone();
        let number = self.failures.fetch_add(1, Ordering::Relaxed) + 1;
        if number > 1 {
            path.set_extension(number.to_string());
            path.add_extension(self.path.extension().unwrap_or_default());
        }
        let said = match fs::write(&path, text) {
            Err(error) => cannot_write(&path, &error),
            Ok(()) => {
                let said =
                    Diagnostic::remark(format!("wrote a reproducer to '{}'", path.display()));
                event.settings.replay_hint.iter().fold(said, |said, hint| said.note(hint))
            }
        };
        event.emit(Output::Diagnostic(said));
    }
}

impl Instrument for Reproducer {
    fn schedule(&self) -> Schedule {
        if self.occasion == Occasion::FailedPass { Schedule::FromRoot } else { Schedule::Parallel }
    }

    fn looks_at_passes(&self) -> bool {
        self.occasion == Occasion::FailedPass
    }

    fn before_pipeline(&self, pipeline: &Pipeline, root: &dyn Unit, event: &mut Event) {
        if !event.is_outermost() {
            return;
        }
        // A replay looks for the root by name, so `any` will not do.
        let mut text = pipeline.to_string();
        if pipeline.anchor.is_none() {
            text.replace_range(.."any".len(), root.anchor());
        }
        let text = compose(root, &text, event);
        if self.occasion != Occasion::Always {
            event.stash(OfRun(text));
        } else if let Err(error) = fs::write(&self.path, text) {
            event.emit(Output::Diagnostic(cannot_write(&self.path, &error)));
        }
    }

    fn before_pass(&self, pass: &dyn DynPass, root: &dyn Unit, event: &mut Event) {
        // The root is out of reach inside a pass, so that pass stands for the ones that it runs.
        if self.occasion == Occasion::FailedPass && event.stashed::<OfPass>().is_none() {
            let anchors: Vec<_> = event.path().iter().map(|unit| unit.anchor.clone()).collect();
            let text = compose(root, &nest(&anchors, spelling(pass)), event);
            event.stash(OfPass(text));
        }
    }

    fn after_failure(&self, _: &dyn DynPass, _: &dyn Unit, event: &mut Event) {
        if let Some(OfPass(text)) = event.unstash() {
            lock(&self.narrowed).get_or_insert(text);
        }
    }

    fn after_pipeline(
        &self,
        _: &Pipeline,
        _: &dyn Unit,
        failure: Option<&Failure>,
        event: &mut Event,
    ) {
        let Some(OfRun(whole)) = event.unstash() else { return };
        let narrowed = lock(&self.narrowed).take();
        if failure.is_some_and(|failure| !failure.is_cancelled()) {
            self.write_failure(&narrowed.unwrap_or(whole), event);
        }
    }
}

fn compose(root: &dyn Unit, pipeline: &str, event: &Event) -> String {
    event.text_of(root, PrintScope::Reproducer) + &trailer(pipeline, event.settings.verify_each)
}
