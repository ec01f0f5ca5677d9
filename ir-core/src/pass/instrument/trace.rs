//! A trace in Chrome's format, which Perfetto shows with one track for each worker.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Instant;

use rustc_hash::FxHashSet;
use serde_json::json;

use super::span::{Stopwatch, Subject, worker};
use super::{Event, cannot_write, current_unit, lock, spelling};
use crate::pass::Output;

pub(super) struct Trace {
    path: PathBuf,
    epoch: Instant,
    recorded: Mutex<Recorded>,
}

/// Kept across reports, since each report replaces the file.
#[derive(Default)]
struct Recorded {
    /// As JSON.
    events: Vec<String>,
    workers: FxHashSet<usize>,
}

impl Trace {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, epoch: Instant::now(), recorded: Mutex::default() }
    }
}

impl Stopwatch for Trace {
    fn start(&self, _: Subject, event: &mut Event) {
        event.stash(Instant::now());
    }

    fn stop(&self, subject: Subject, event: &mut Event) {
        let Some(start) = event.unstash::<Instant>() else { return };
        let [duration, since_epoch] =
            [start.elapsed(), start - self.epoch].map(|time| time.as_nanos() as f64 / 1000.0);
        let mut args = json!({"unit": current_unit(event)});
        let category = match subject {
            Subject::Pipeline(_) => "pipeline",
            Subject::Analysis(_) => "analysis",
            Subject::Phase(_) => "phase",
            Subject::Pass(pass) => {
                args["pass"] = spelling(pass).into();
                "pass"
            }
        };
        let slice = json!({
            "ph": "X", "name": subject.title(), "cat": category, "args": args,
            "pid": 1, "tid": worker(), "ts": since_epoch, "dur": duration,
        });
        let slice = slice.to_string();

        let mut recorded = lock(&self.recorded);
        if recorded.workers.insert(worker()) {
            let name = if worker() == 0 { "caller".into() } else { format!("worker {}", worker()) };
            let track = json!({
                "ph": "M", "name": "thread_name", "pid": 1, "tid": worker(), "args": {"name": name},
            });
            recorded.events.push(track.to_string());
        }
        recorded.events.push(slice);
    }

    fn report(&self, event: &mut Event) {
        let text =
            format!("{{\"traceEvents\": [\n{}\n]}}\n", lock(&self.recorded).events.join(",\n"));
        if let Err(error) = fs::write(&self.path, text) {
            event.emit(Output::Diagnostic(cannot_write(&self.path, &error)));
        }
    }
}
