//! Collecting mistakes, so that all are reported at once.

use std::fmt::Display;

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;

/// The mistakes found so far.
#[derive(Default)]
pub(crate) struct Errors(Vec<syn::Error>);

impl Errors {
    pub(crate) fn at(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.push(syn::Error::new_spanned(tokens, message));
    }

    pub(crate) fn push(&mut self, error: syn::Error) {
        self.0.push(error);
    }

    pub(crate) fn require(&mut self, holds: bool, span: Span, message: impl Display) {
        if !holds {
            self.push(syn::Error::new(span, message));
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// A `compile_error!` for each, and then `code`.
    pub(crate) fn before(self, code: TokenStream) -> TokenStream {
        self.0.into_iter().map(syn::Error::into_compile_error).chain([code]).collect()
    }

    pub(crate) fn keep<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }
}
