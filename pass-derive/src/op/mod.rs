//! `op!`: parse the declarations, validate them and compile their syntax, expand.

mod accessors;
mod expand;
mod model;
mod parse;
mod syntax;
mod validate;

use proc_macro2::TokenStream;

pub(crate) fn declare(input: TokenStream) -> TokenStream {
    let ops = match syn::parse2::<parse::Declarations>(input) {
        Ok(declarations) => declarations.0,
        Err(error) => return error.into_compile_error(),
    };
    let expand = |op| match validate::check(op) {
        Ok(steps) => {
            let checks = steps.iter().map(|steps| expand::fixed_type_checks(&op.body, steps));
            checks.chain([expand::op(op, steps.as_deref())]).collect::<TokenStream>()
        }
        // The type alone, so that its uses add no errors of their own.
        Err(error) => [error.into_compile_error(), expand::newtype(op)].into_iter().collect(),
    };
    ops.iter().map(expand).collect()
}
