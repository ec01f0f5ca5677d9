//! `op!`: parse the declarations, validate them and compile their syntax, expand.

mod accessors;
mod expand;
mod model;
mod parse;
mod syntax;
mod validate;

use proc_macro2::TokenStream;

use crate::errors::Errors;

pub(crate) fn declare(input: TokenStream) -> TokenStream {
    let ops = match syn::parse2::<parse::Declarations>(input) {
        Ok(declarations) => declarations.0,
        Err(error) => return error.into_compile_error(),
    };
    let expand = |op| {
        let mut errors = Errors::default();
        validate::check(op, &mut errors);
        if errors.count() > 0 {
            // The type alone, so that its uses add no errors of their own.
            return errors.before(expand::newtype(op));
        }
        let steps = validate::steps(&op.body, &mut errors).filter(|_| errors.count() == 0);
        let checks = steps.iter().map(|steps| expand::fixed_type_checks(&op.body, steps));
        errors.before(checks.chain([expand::op(op, steps.as_deref())]).collect())
    };
    ops.iter().map(expand).collect()
}
