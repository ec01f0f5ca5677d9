//! Stopping on misuse. No panic crosses into C: it ends the process, naming the function.

use std::any::type_name;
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

/// Runs the body of an exported function, whose name is part of the closure's.
pub(crate) fn guard<T, F: FnOnce() -> T>(body: F) -> T {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        let function = type_name::<F>().rsplit("::").nth(1).unwrap_or("ir-capi");
        let message = payload.downcast_ref::<String>().map(String::as_str);
        let message = message.or(payload.downcast_ref::<&str>().copied()).unwrap_or("panicked");
        Output::Stderr(format!("{function}: {message}\n")).print();
        std::process::abort()
    })
}
