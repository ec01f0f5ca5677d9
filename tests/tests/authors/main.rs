//! What the author of a dialect can declare, and how that meets the built-in definitions.

mod attach;
mod building;
mod hygiene;
mod inference;
mod registry;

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

fn error(text: &str) -> String {
    ir_core::text::parse(text).unwrap_err().message().to_owned()
}
