//! `rules!` and `replacement!`: read the notation, expand it to matchers.

mod expand;
mod parse;

use proc_macro2::TokenStream;
use quote::quote;

use crate::errors::Errors;

pub(super) fn declare(core: &TokenStream, input: TokenStream, errors: &mut Errors) -> TokenStream {
    parse::tables(input, errors).iter().map(|table| expand::table(core, table)).collect()
}

pub(super) fn replacement(
    core: &TokenStream,
    input: TokenStream,
    errors: &mut Errors,
) -> TokenStream {
    let Some(replacement) = errors.keep(syn::parse2(input)) else { return TokenStream::new() };
    expand::replacement(&quote!(#core::rewrite::rules), &replacement)
}
