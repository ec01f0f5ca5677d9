//! Files that hold an input together with its pipeline, in the format that `mlir-opt` replays.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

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
}

struct OfRun(String);
struct OfPass(String);

impl Reproducer {
    pub(super) fn new(path: PathBuf, occasion: Occasion) -> Self {
        Self { path, occasion, narrowed: Mutex::default() }
    }

    fn write(&self, text: &str, event: &mut Event) {
        match fs::write(&self.path, text) {
            Err(error) => event.emit(Output::Diagnostic(cannot_write(&self.path, &error))),
            Ok(()) if self.occasion == Occasion::Always => {}
            Ok(()) => {
                let note = format!("wrote a reproducer to '{}'", self.path.display());
                let note = Diagnostic::remark(note)
                    .note("a driver like pass-opt replays it with --run-reproducer");
                event.emit(Output::Diagnostic(note));
            }
        }
    }
}

impl Instrument for Reproducer {
    fn schedule(&self) -> Schedule {
        if self.occasion == Occasion::FailedPass { Schedule::FromRoot } else { Schedule::Parallel }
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
        match self.occasion {
            Occasion::Always => self.write(&text, event),
            _ => event.stash(OfRun(text)),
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
        if let Some(OfRun(whole)) = event.unstash()
            && failure.is_some()
        {
            let narrowed = lock(&self.narrowed).take();
            self.write(&narrowed.unwrap_or(whole), event);
        }
    }
}

fn compose(root: &dyn Unit, pipeline: &str, event: &Event) -> String {
    let ir = event.text_of(root, PrintScope::Reproducer);
    let (pipeline, verify_each) = (escape(pipeline), event.settings.verify_each);
    // Threads never change what a run does, so there is no reason to replay without them.
    format!(
        r#"{ir}
{{-#
  external_resources: {{
    mlir_reproducer: {{
      pipeline: "{pipeline}",
      disable_threading: false,
      verify_each: {verify_each}
    }}
  }}
#-}}
"#
    )
}

/// The inside of an MLIR string literal.
fn escape(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        if c.is_ascii_control() || c == '"' || c == '\\' {
            let _ = write!(out, "\\{:02X}", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out
}
