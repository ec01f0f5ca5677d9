//! What lets `?` turn any error, and any string, into a [`Diagnostic`].

use std::error::Error;
use std::iter;

use super::{Cause, Diagnostic};

/// The error's message becomes the diagnostic's, and each of its sources a note.
impl<E: Into<Box<dyn Error + Send + Sync>> + Unpin> From<E> for Diagnostic {
    fn from(error: E) -> Self {
        from_boxed(error.into())
    }
}

#[cold]
fn from_boxed(error: Box<dyn Error + Send + Sync>) -> Diagnostic {
    let error = match error.downcast::<Diagnostic>() {
        Ok(diagnostic) => return *diagnostic,
        Err(other) => other,
    };
    let mut diagnostic = Diagnostic::error(error.to_string());
    for source in iter::successors(error.source(), |&source| source.source()) {
        diagnostic = diagnostic.note(format!("caused by: {source}"));
    }
    diagnostic.0.cause = Cause(Some(error.into()));
    diagnostic
}

// A diagnostic is an `Error` too, so the conversion above would overlap with `From<T> for T`.
// `Unpin` tells them apart: ordinary errors have it, and this bound, which never holds, keeps it
// from diagnostics.
#[doc(hidden)]
impl Unpin for Diagnostic where for<'a> &'a Diagnostic: Never {}

#[allow(unreachable_pub)]
pub trait Never {}
