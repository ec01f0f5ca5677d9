//! What the author of a dialect can declare, and how that meets the built-in definitions.

mod attach;
mod building;
mod conversion;
mod functions;
mod hygiene;
mod inference;
mod registry;
mod rules;
mod syntax;
mod values;

use ir_core::prelude::*;
use ir_core::text::ParseOptions;

fn parse_allowing(text: &str, allow_unregistered: bool) -> Result<IsolatedOp, Diagnostic> {
    let mut options = ParseOptions::default();
    options.allow_unregistered = allow_unregistered;
    options.parse(text.as_bytes())
}

fn parse(text: &str) -> IsolatedOp {
    ir_core::text::parse(text).unwrap()
}

/// Checks that the body of a function with these arguments prints as it is written, also after a
/// trip through the generic form.
fn round_trip(arguments: &str, body: &str) {
    let lines = body.lines().map(|line| format!("    {line}\n"));
    let body: String = lines.collect();
    let text = format!("module {{\n  func.func @f({arguments}) {{\n{body}    return\n  }}\n}}");
    let mut options = ir_core::text::PrintOptions::default();
    options.local_scope = true;
    let ir = parse(&text);
    assert_eq!(options.print(&ir), text);
    let mut generic = options;
    generic.generic = true;
    assert_eq!(options.print(&parse(&generic.print(&ir))), text);
}

fn error(text: &str) -> String {
    ir_core::text::parse(text).unwrap_err().message().to_owned()
}
