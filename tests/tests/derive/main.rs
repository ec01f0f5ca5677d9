//! The derives, pipeline text, the registry and the flags that choose passes.

#[macro_use]
mod passes;

mod attributes;
mod flags;
mod hygiene;
mod pipelines;
mod registry;
mod round_trip;
mod testing;
mod text;

use ir_core::diagnostic::Diagnostic;

/// Asserts that the result is an error which shows each of `words`.
#[track_caller]
fn assert_refused<T>(result: Result<T, Diagnostic>, words: &[&str]) {
    let Err(error) = result else { panic!("expected an error with {words:?}") };
    let shown = error.to_string();
    for word in words {
        assert!(shown.contains(word), "no {word:?} in:\n{shown}");
    }
}
