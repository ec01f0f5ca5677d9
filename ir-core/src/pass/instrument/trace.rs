//! A trace in Chrome's format, which Perfetto shows with one track for each worker.

use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use rustc_hash::FxHashSet;
use serde_json::json;

use super::span::{Stopwatch, Subject, worker};
use super::{Event, cannot_write, current_unit, lock, spelling};
use crate::pass::Output;

pub(super) struct Trace {
    path: PathBuf,
    /// When the first execution started.
    epoch: OnceLock<Duration>,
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
        Self { path, epoch: OnceLock::new(), recorded: Mutex::default() }
    }
}

impl Stopwatch for Trace {
    fn start(&self, _: Subject, event: &mut Event) {
        let epoch = *self.epoch.get_or_init(|| event.now());
        event.stash(event.now().saturating_sub(epoch));
    }

    fn stop(&self, subject: Subject, event: &mut Event) {
        let Some(start) = event.unstash::<Duration>() else { return };
        let epoch = self.epoch.get().copied().unwrap_or_default();
        let duration = event.now().saturating_sub(epoch + start);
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
            "pid": 1, "tid": worker(), "ts": microseconds(start), "dur": microseconds(duration),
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

fn microseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1000.0
}
