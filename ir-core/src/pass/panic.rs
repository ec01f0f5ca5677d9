//! Turning the panic of a pass into a diagnostic.
//!
//! The standard hook would print at once, from whichever thread got there first. So a hook of ours
//! holds back the panics of a thread that is inside a pass, and passes all others on untouched.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;
use std::thread;

use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Outside,
    Catching,
    /// Catching, and `HELD` is not empty.
    Holding,
}

thread_local! {
    static STATE: Cell<State> = const { Cell::new(State::Outside) };
    static HELD: RefCell<Vec<Held>> = const { RefCell::new(Vec::new()) };
}

/// What the hook knows of a panic, and its payload does not tell.
struct Held {
    message: String,
    description: Diagnostic,
}

/// A panic that was caught.
pub(super) struct Panic {
    payload: Box<dyn Any + Send>,
    pub(super) description: Diagnostic,
}

impl Panic {
    /// Goes on unwinding on this thread, for the `catch` around it.
    pub(super) fn resume(self) -> ! {
        let message = message(&*self.payload).to_owned();
        hold(Held { message, description: self.description });
        panic::resume_unwind(self.payload)
    }
}

/// Wraps the process's hook, once.
pub(super) fn install_hook() {
    static INSTALLED: Once = Once::new();
    if cfg!(panic = "unwind") && !thread::panicking() {
        INSTALLED.call_once(|| {
            let previous = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                if is_catching() { hold(describe(info)) } else { previous(info) }
            }));
        });
    }
}

/// Whether this thread is inside [`catch`].
pub(super) fn is_catching() -> bool {
    STATE.get() != State::Outside
}

/// Runs `work`, and describes its panic if there is one.
#[inline]
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    let outer = STATE.replace(State::Catching);
    // The run fails, so nobody relies on what the panic left half done.
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let is_holding = STATE.replace(outer) == State::Holding;
    let result = result.map_err(claim);
    if is_holding {
        release_held();
    }
    result
}

/// Runs `work`, whose panics are not ours even if a pass is waiting for it.
pub(super) fn outside_pass<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(State);

    impl Drop for Restore {
        fn drop(&mut self) {
            STATE.set(self.0);
        }
    }

    let _restore = Restore(STATE.replace(State::Outside));
    work()
}

fn hold(held: Held) {
    HELD.with_borrow_mut(|all| all.push(held));
    STATE.set(State::Holding);
}

/// Pairs a payload with what the hook saw of it, if it was raised on this thread.
#[cold]
fn claim(payload: Box<dyn Any + Send>) -> Panic {
    let message = message(&*payload);
    let held = HELD.with_borrow_mut(|all| {
        all.iter().rposition(|held| held.message == message).map(|index| all.remove(index))
    });
    let unplaced = || Diagnostic::error(format!("panicked: {message}"));
    Panic { description: held.map_or_else(unplaced, |held| held.description), payload }
}

/// Shows the host's hook the panics that someone else caught: the pass itself, or rayon for a job
/// that this thread took up while the pass waited. Only a panic can call a hook.
#[cold]
fn release_held() {
    for held in HELD.take() {
        let raise = || panic::panic_any(held.description.message().to_owned());
        let _ = outside_pass(|| panic::catch_unwind(AssertUnwindSafe(raise)));
    }
}

fn describe(info: &PanicHookInfo) -> Held {
    let message = message(info.payload()).to_owned();
    let place = info.location().map(|at| format!(" at {at}")).unwrap_or_default();
    let mut description = Diagnostic::error(format!("panicked{place}: {message}"));
    let backtrace = Backtrace::capture();
    if backtrace.status() == BacktraceStatus::Captured {
        description = description.note(format!("stack backtrace:{}", trim(&backtrace)));
    }
    Held { message, description }
}

fn message(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

/// The frames from the panic out to the manager or to rayon. Those beyond depend on the thread.
fn trim(backtrace: &Backtrace) -> String {
    const OUTER: [&str; 3] = ["ir_core::pass::manager", "ir_core::pass::parallel", "rayon::"];
    let text = backtrace.to_string();
    let frames = text.split_once("__rust_end_short_backtrace").map_or(&*text, |(_, rest)| rest);
    let lines = frames.lines().skip(1).skip_while(|line| line.trim_start().starts_with("at "));
    lines
        .take_while(|line| !OUTER.iter().any(|name| line.contains(name)))
        .flat_map(|line| ["\n", line])
        .collect()
}
