//! naga's errors as diagnostics. Each keeps its spans, and a host can downcast to the original.

use ir_core::diagnostic::Diagnostic;
use naga::WithSpan;
use naga::front::wgsl::ParseError;
use naga::valid::ValidationError;

pub(crate) fn unreadable(error: ParseError) -> Diagnostic {
    let mut diagnostic = Diagnostic::error(error.message()).with_code("parse");
    for (index, (span, label)) in error.labels().enumerate() {
        if index == 0 {
            diagnostic = diagnostic.with_span(span.to_range());
        } else {
            diagnostic = diagnostic.note_span(span.to_range(), label);
        }
    }
    error.notes().fold(diagnostic, Diagnostic::note).with_error(error)
}

pub(crate) fn invalid(error: WithSpan<ValidationError>) -> Diagnostic {
    // The spans go from the function down to the culprit.
    let span = error.spans().filter_map(|(span, _)| span.to_range()).last();
    Diagnostic::from(error.into_inner()).with_code("validate").with_span(span)
}
