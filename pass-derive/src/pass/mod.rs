//! The derives for passes, named pipelines and option values, and the macros that go with them.
//!
//! Each derive parses its input into a model, validates the model, and expands it. Expansion also
//! follows errors, as a stub, so that the code around the mistake still compiles.

mod attributes;
mod expand;
mod expand_value;
mod macros;
mod model;
mod parse;
mod validate;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::DeriveInput;

pub(crate) use macros::{pipeline, register_pass};
pub(crate) use model::Derive;

/// Expands one derive, with all of its errors.
pub(crate) fn derive(input: &DeriveInput, derive: Derive) -> TokenStream {
    let mut errors = Errors::default();
    let item = parse::item(input, derive, &mut errors);
    validate::item(&item, &mut errors);
    let stub = !errors.0.is_empty();
    errors.before(expand::item(&item, stub))
}

/// The mistakes found so far.
#[derive(Default)]
struct Errors(Vec<syn::Error>);

impl Errors {
    fn at(&mut self, tokens: impl ToTokens, message: impl std::fmt::Display) {
        self.push(syn::Error::new_spanned(tokens, message));
    }

    fn push(&mut self, error: syn::Error) {
        self.0.push(error);
    }

    /// A `compile_error!` for each, and then `code`.
    fn before(self, code: TokenStream) -> TokenStream {
        self.0.into_iter().map(syn::Error::into_compile_error).chain([code]).collect()
    }

    fn keep<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }
}
