//! Turning a panic into a diagnostic.
//!
//! The standard hook would print at once, from whichever thread got there first. So a hook of ours
//! takes note of the panics that we are about to catch, and passes all others on. A pass may panic
//! in a rayon job of its own, so during a run it notes those on any worker.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::Cell;
use std::mem;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread::{self, ThreadId};

use crate::diagnostic::Diagnostic;
use crate::pass::Output;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

static NOTES: Mutex<Notes> = Mutex::new(Notes { runs: 0, any_caught: false, panics: Vec::new() });

/// What the hook has seen since there was last no run in the process.
struct Notes {
    runs: usize,
    any_caught: bool,
    panics: Vec<Panic>,
}

struct Panic {
    thread: ThreadId,
    message: String,
    /// Where it happened, which the payload does not tell.
    description: Diagnostic,
}

fn notes() -> MutexGuard<'static, Notes> {
    NOTES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A run that is under way.
pub(super) struct Watch(());

impl Watch {
    /// Installs the hook, once for the process.
    pub(super) fn start() -> Self {
        static INSTALLED: Once = Once::new();
        if cfg!(panic = "unwind") && !thread::panicking() {
            INSTALLED.call_once(|| {
                let previous = panic::take_hook();
                panic::set_hook(Box::new(move |info| {
                    let may_be_ours = IS_CATCHING.get() || rayon::current_thread_index().is_some();
                    if may_be_ours && notes().runs > 0 { note(info) } else { previous(info) }
                }));
            });
        }
        notes().runs += 1;
        Self(())
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let mut notes = notes();
        notes.runs -= 1;
        if notes.runs > 0 {
            return;
        }
        // Rayon hands on only one panic of a parallel loop, which stands for the others. If none
        // came our way, these belong to someone else, who must not lose them.
        let panics = mem::take(&mut notes.panics);
        if !mem::take(&mut notes.any_caught) {
            drop(notes);
            panics.into_iter().for_each(|panic| Output::Diagnostic(panic.description).print());
        }
    }
}

fn note(info: &PanicHookInfo) {
    let message = message(info.payload()).to_owned();
    let place = info.location().map(|at| format!(" at {at}")).unwrap_or_default();
    let mut description = Diagnostic::error(format!("panicked{place}: {message}"));
    let backtrace = Backtrace::capture();
    if backtrace.status() == BacktraceStatus::Captured {
        description = description.note(format!("stack backtrace:{}", trim(&backtrace)));
    }
    notes().panics.push(Panic { thread: thread::current().id(), message, description });
}

/// Runs `work`, and describes its panic if there is one.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    let was_catching = IS_CATCHING.replace(true);
    // The run fails, so nobody relies on what the panic left half done.
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result.map_err(|payload| describe(message(&*payload)))
}

/// Takes the note of the panic with this message: this thread's latest, or else another's.
fn describe(message: &str) -> Diagnostic {
    let (mut notes, here) = (notes(), thread::current().id());
    notes.any_caught |= notes.runs > 0;
    let latest = |thread: Option<ThreadId>| {
        let fits = |it: &Panic| it.message == message && thread.is_none_or(|id| id == it.thread);
        notes.panics.iter().rposition(fits)
    };
    match latest(Some(here)).or_else(|| latest(None)) {
        Some(index) => notes.panics.remove(index).description,
        None => Diagnostic::error(format!("panicked: {message}")),
    }
}

fn message(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

/// The frames from the panic out to the manager or to rayon. Those beyond depend on the thread.
fn trim(backtrace: &Backtrace) -> String {
    let text = backtrace.to_string();
    let frames = text.split_once("__rust_end_short_backtrace").map_or(&*text, |(_, rest)| rest);
    let lines = frames.lines().skip(1).skip_while(|line| line.trim_start().starts_with("at "));
    lines
        .take_while(|line| !line.contains("ir_core::pass::manager") && !line.contains("rayon::"))
        .flat_map(|line| ["\n", line])
        .collect()
}
