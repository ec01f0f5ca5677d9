//! The macros that declare a dialect's parts: parse the declarations, validate them and compile
//! their syntax, expand.

mod accessors;
mod attach;
mod conditions;
mod expand;
mod keywords;
mod model;
mod outline;
mod parse;
mod rules;
mod syntax;
mod templates;
mod tokens;
mod validate;
mod value;

use proc_macro2::TokenStream;
use quote::quote;

use crate::errors::Errors;

pub(crate) use attach::{attach, interface};
pub(crate) use value::ValueKind;

/// `op!`
pub(crate) fn declare(input: TokenStream) -> TokenStream {
    expand_with(input, quote!(op), |core, input, errors| {
        let ops = parse::ops(core, outline::declarations(input, errors), errors);
        let expand = |mut op| {
            validate::check(&mut op, errors);
            let steps = op.body.syntax.as_ref();
            let steps =
                steps.and_then(|it| syntax::steps(it, " ", &op.body, syntax::check_op, errors));
            expand::op(core, &op, steps.as_deref())
        };
        ops.into_iter().map(expand).collect()
    })
}

/// `define_type!` and `define_attribute!`
pub(crate) fn define_value(kind: ValueKind, input: TokenStream) -> TokenStream {
    let wrapper =
        if kind == ValueKind::Type { quote!(define_type) } else { quote!(define_attribute) };
    expand_with(input, wrapper, |core, input, errors| value::declare(kind, core, input, errors))
}

/// `rules!`
pub(crate) fn declare_rules(input: TokenStream) -> TokenStream {
    expand_with(input, quote!(rules), rules::declare)
}

/// `replacement!`
pub(crate) fn replacement(input: TokenStream) -> TokenStream {
    let code = expand_with(input, quote!(replacement), rules::replacement);
    quote!({ #code })
}

/// `keyword_enum!`
pub(crate) fn keyword_enum(input: TokenStream) -> TokenStream {
    expand_with(input, quote!(keyword_enum), keywords::expand)
}

/// `ir-core` wraps each macro to put its own path first, so that it may be renamed.
fn expand_with(
    input: TokenStream,
    wrapper: TokenStream,
    expand: impl FnOnce(&TokenStream, TokenStream, &mut Errors) -> TokenStream,
) -> TokenStream {
    let mut tokens = input.into_iter();
    let core: TokenStream = tokens.next().into_iter().collect();
    let input: TokenStream = tokens.collect();
    if let Some(branches) = conditions::branch(&quote!(#core::#wrapper), &input) {
        return branches;
    }
    let mut errors = Errors::default();
    let code = expand(&core, input, &mut errors);
    errors.before(code)
}
