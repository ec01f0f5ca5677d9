//! What the API needs of builtin types and attributes beyond what `ir-core` offers.

pub(crate) mod elements;
pub(crate) mod kinds;
pub(crate) mod shaped;
mod substitute;

use ir_core::ir::{Attribute, DataScope, Dictionary, Opaque};
use ir_core::text::{ParseOptions, ParseResult};
pub(crate) use substitute::{Substitution, with_resource_keys};

use crate::context::{Context, Keep, Scoped};

/// The entry with this key, which is not interned.
pub(crate) fn lookup(entries: Dictionary, key: &[u8]) -> Option<Attribute> {
    entries.iter().find(|(other, _)| other.as_bytes() == key).map(|(_, value)| value)
}

/// Reads a type or attribute. An error goes to the context's handlers.
pub(crate) fn parse<T: Keep>(
    context: Context,
    text: &str,
    read: fn(&ParseOptions, &str) -> ParseResult<T>,
) -> Option<Scoped<T>> {
    /// The longest text that is its own file name in an error, as all are in MLIR.
    const MAX_NAME: usize = 200;
    let _scope = DataScope::open();
    // A file name is interned for ever, so the text is given as one only if that is needed.
    let read_as = |file| context.threads().install(|| read(&context.parse_options(file), text));
    let parsed = read_as("").or_else(|error| match text.len() {
        ..=MAX_NAME => read_as(text),
        _ => Err(error),
    });
    let value = parsed.inspect_err(|error| context.report(error)).ok()?;
    context.keep(value);
    Some(context.with(value))
}

/// The dialect of an opaque type or attribute, and the text after its dot or in its brackets.
pub(crate) fn split_opaque(opaque: &Opaque) -> (String, String) {
    let text = opaque.to_string();
    let (dialect, rest) = text.split_at(text.find(['.', '<']).unwrap_or(text.len()));
    let data = rest.strip_prefix('.').or_else(|| rest.strip_prefix('<')?.strip_suffix('>'));
    (dialect.to_owned(), data.unwrap_or(rest).to_owned())
}
