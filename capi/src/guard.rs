//! Stopping on misuse. No panic crosses into C: it ends the process, naming the function.

use std::any::Any;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use ir_core::pass::Output;

/// Gives up on the current call of the API.
#[cold]
pub(crate) fn misuse(message: impl ToString) -> ! {
    resume_unwind(Box::new(message.to_string()))
}

/// Gives up unless the condition holds.
pub(crate) fn require(condition: bool, message: &str) {
    if !condition {
        misuse(message);
    }
}

/// What was found in a type or attribute, which otherwise is not `what` the function needs.
pub(crate) fn expect<T>(whole: impl Display, what: &str, found: Option<T>) -> T {
    found.unwrap_or_else(|| misuse(format!("{:.200} is not {what}", whole.to_string())))
}

/// The item that `find` has at a position.
pub(crate) fn at<T>(position: isize, what: &str, find: impl FnOnce(usize) -> Option<T>) -> T {
    let found = usize::try_from(position).ok().and_then(find);
    found.unwrap_or_else(|| misuse(format!("there is no {what} #{position}")))
}

/// The item at a position in a list.
pub(crate) fn nth<T: Copy>(items: &[T], position: isize, what: &str) -> T {
    at(position, what, |index| items.get(index).copied())
}

/// Runs the body of an exported function.
pub(crate) fn guard<T>(function: &str, body: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| stop(function, &*payload))
}

#[cold]
fn stop(function: &str, payload: &(dyn Any + Send)) -> ! {
    let message = payload.downcast_ref::<String>().map(String::as_str);
    let message = message.or(payload.downcast_ref::<&str>().copied()).unwrap_or("panicked");
    Output::Stderr(format!("{function}: {message}\n")).print();
    std::process::abort()
}
