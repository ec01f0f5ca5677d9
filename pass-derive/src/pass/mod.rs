//! The derives for passes, named pipelines and option values, and the macros that go with them.
//!
//! Each derive parses its input into a model, validates the model, and expands it. Expansion also
//! follows errors, as a stub, so that the code around the mistake still compiles.

mod attributes;
mod docs;
mod expand;
mod macros;
mod model;
mod parse;
mod syntax;
mod validate;

use proc_macro2::TokenStream;
use syn::DeriveInput;

use crate::errors::Errors;

pub(crate) use macros::{pipeline, register};
pub(crate) use model::Derive;

/// Expands one derive, with all of its errors.
pub(crate) fn derive(input: &DeriveInput, derive: Derive) -> TokenStream {
    let mut errors = Errors::default();
    let item = parse::item(input, derive, &mut errors);
    validate::item(&item, &mut errors);
    let stub = errors.count() > 0;
    errors.before(expand::item(&item, stub))
}
