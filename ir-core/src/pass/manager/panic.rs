//! Turning a panic into a diagnostic.
//!
//! The standard hook would print at once, from whichever thread got there first. So a hook of ours
//! takes note of the panics that we are about to catch, and passes all others on.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

use crate::diagnostic::Diagnostic;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static ORIGIN: Cell<Option<(String, Backtrace)>> = const { Cell::new(None) };
}

/// Installs the hook, once for the process.
pub(super) fn watch() {
    static INSTALLED: Once = Once::new();
    if cfg!(panic = "unwind") && !thread::panicking() {
        INSTALLED.call_once(|| {
            let previous = panic::take_hook();
            panic::set_hook(Box::new(move |info| match info.location() {
                Some(at) if IS_CATCHING.get() => {
                    ORIGIN.set(Some((at.to_string(), Backtrace::capture())));
                }
                _ => previous(info),
            }));
        });
    }
}

/// Runs `work`, and describes its panic if there is one.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    let was_catching = IS_CATCHING.replace(true);
    // The run fails, so nobody relies on what the panic left half done.
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        let Some((at, backtrace)) = ORIGIN.take() else {
            return Diagnostic::error(format!("panicked: {text}"));
        };
        let error = Diagnostic::error(format!("panicked at {at}: {text}"));
        match backtrace.status() {
            BacktraceStatus::Captured => {
                error.note(format!("stack backtrace:{}", trim(&backtrace)))
            }
            _ => error,
        }
    })
}

/// The frames from the panic out to the manager. Those beyond depend on the thread that ran it.
fn trim(backtrace: &Backtrace) -> String {
    let text = backtrace.to_string();
    let frames = text.split_once("__rust_end_short_backtrace").map_or(&*text, |(_, rest)| rest);
    let lines = frames.lines().skip(1).skip_while(|line| line.trim_start().starts_with("at "));
    lines
        .take_while(|line| !line.contains("ir_core::pass::manager"))
        .flat_map(|line| ["\n", line])
        .collect()
}
