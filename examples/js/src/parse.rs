//! From text to the root unit, and from oxc's errors to diagnostics with spans.

use std::ops::Range;

use ir_core::diagnostic::Diagnostic;
use oxc_allocator::Allocator;
use oxc_diagnostics::{Diagnostics, OxcDiagnostic};
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::SemanticBuilder;
use oxc_span::{SourceType, Span};

use crate::units::{Code, Node};

/// Reads a script or a module. Unless the file's name says which it is, the text decides.
pub fn parse<'ir>(
    allocator: &'ir Allocator,
    name: &str,
    text: &'ir str,
) -> Result<Code<'ir, 'ir>, Diagnostic> {
    let source_type = match name.rsplit('.').next() {
        Some("mjs") => SourceType::mjs(),
        Some("cjs") => SourceType::cjs(),
        _ => SourceType::unambiguous(),
    };
    let options = ParseOptions {
        preserve_parens: false,
        // Node runs a script as the body of a function.
        allow_return_outside_function: !source_type.is_module(),
        ..Default::default()
    };
    let parsed = Parser::new(allocator, text, source_type).with_options(options).parse();
    check(&parsed.diagnostics)?;
    // The parser leaves the errors that need scopes, such as a name that is declared twice.
    check(&SemanticBuilder::new_compiler().build(&parsed.program).diagnostics)?;
    Ok(Code { node: Node::Program(allocator.alloc(parsed.program)), allocator })
}

fn check(errors: &Diagnostics) -> Result<(), Diagnostic> {
    errors.iter().map(convert).reduce(Diagnostic::and).map_or(Ok(()), Err)
}

fn convert(error: &OxcDiagnostic) -> Diagnostic {
    let mut diagnostic = Diagnostic::error(&*error.message);
    let primary = error.labels.iter().max_by_key(|label| (label.primary(), label.offset()));
    for label in error.labels.iter() {
        if Some(label) == primary {
            diagnostic = diagnostic.with_span(bytes(label.span()));
        } else {
            diagnostic = diagnostic.note_span(bytes(label.span()), label.label().unwrap_or("here"));
        }
    }
    error.help.iter().fold(diagnostic, |diagnostic, help| diagnostic.note(&**help))
}

fn bytes(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}
