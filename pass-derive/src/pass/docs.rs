//! Doc comments, without their comment syntax. Their Markdown is for `ir-core` to read.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Expr, Meta};

use super::syntax::string_literal;

/// An expression for the text of the doc comments.
pub(super) fn text(attributes: &[Attribute]) -> TokenStream {
    let docs = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => Some(&doc.value),
        _ => None,
    });
    let docs: Vec<(&Expr, _)> =
        docs.map(|doc| (doc, string_literal(doc).map(|text| unframed(&text.value())))).collect();
    if let Some(comments) = docs.iter().map(|(_, text)| text.as_deref()).collect::<Option<Vec<_>>>()
    {
        return comments.join("\n").into_token_stream();
    }
    // Only rustc can read `#[doc = include_str!(…)]`.
    let parts = docs.iter().map(|(doc, text)| match text {
        Some(text) => text.to_token_stream(),
        None => doc.to_token_stream(),
    });
    quote!(::core::concat!(#(#parts, "\n"),*))
}

/// One comment without the space after `///`, and without the stars or the margin of a block.
fn unframed(comment: &str) -> String {
    let mut lines = comment.lines();
    let first = lines.next().unwrap_or_default();
    let first = first.strip_prefix(' ').unwrap_or(first);
    let rest: Vec<_> = lines.collect();
    let filled = rest.iter().filter(|line| !line.trim().is_empty());
    let is_starred =
        filled.clone().all(|line| line.starts_with([' ', '\t']) && line.trim().starts_with('*'));
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = filled.map(|line| indentation(line)).min().unwrap_or(0);
    let rest = rest.iter().map(|line| match line.trim_start().strip_prefix('*') {
        Some(text) if is_starred => text.strip_prefix(' ').unwrap_or(text),
        _ => &line[margin.min(indentation(line))..],
    });
    [first].into_iter().chain(rest).collect::<Vec<_>>().join("\n")
}

/// The text of a `help` key, whose later lines may be indented with the code around them.
pub(super) fn from_key(help: &Expr) -> TokenStream {
    match string_literal(help) {
        Some(text) => unframed(&text.value()).into_token_stream(),
        None => help.to_token_stream(),
    }
}
