//! The templates that every `op!` has: for functions, and the ops that call and leave them.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

/// The entries of the template of this name, and a verifier that an op's own does not replace.
pub(super) fn built_in(
    core: &TokenStream,
    name: &Ident,
) -> Option<(TokenStream, Option<TokenStream>)> {
    let module = quote!(#core::dialects::function_like);
    let shared = quote! {
        attribute arg_attrs: Option<#core::ir::DictionaryArray>;
        attribute res_attrs: Option<#core::ir::DictionaryArray>;
        flag no_inline;
    };
    Some(match name.to_string().as_str() {
        "FunctionLike" => {
            let entries = quote! {
                attribute sym_name: #core::ir::SymbolName;
                attribute function_type: &'static #core::ir::FunctionType;
                attribute sym_visibility: Option<#core::ir::Name>;
                #shared
                region body;
                traits: FUNCTION_LIKE, ISOLATED, ALLOCATION_SCOPE;
                parse: #module::parse_function;
                print: #module::print_function;
            };
            (entries, Some(quote!(#module::verify_function)))
        }
        "CallLike" => {
            let entries = quote! {
                attribute callee: #core::ir::FlatSymbolRef;
                operand operands: [ANY];
                result results: [ANY];
                #shared
                traits: CALL_LIKE;
                syntax: "$callee($operands) attr-dict : signature($operands, $results)";
            };
            (entries, None)
        }
        "ReturnLike" => {
            let entries = quote! {
                operand operands: [ANY];
                traits: RETURN_LIKE, PURE;
                syntax: "attr-dict ($operands : type($operands))?";
            };
            (entries, Some(quote!(#module::verify_return)))
        }
        _ => return None,
    })
}
