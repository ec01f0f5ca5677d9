//! The code of `#[derive(OptionValue)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Data;

use super::expand::Expander;
use super::model::{Item, Variant};

/// The bodies of the trait's methods.
struct Methods {
    parse: TokenStream,
    print: TokenStream,
    choices: TokenStream,
    finish: TokenStream,
}

impl Expander<'_> {
    pub(super) fn option_value(&self) -> TokenStream {
        let Item { core, name, .. } = self.item;
        let is_enum = matches!(self.item.input.data, Data::Enum(_));
        let (table, methods) = if is_enum { self.enum_value() } else { self.struct_value() };
        let [parse, print, choices, finish] =
            [methods.parse, methods.print, methods.choices, methods.finish]
                .map(|body| if self.stub { self.rejected() } else { body });
        let value = self.implement(
            quote!(#core::pass::OptionValue),
            quote! {
                fn type_name() -> ::std::string::String {
                    ::core::convert::From::from(#name)
                }
                fn parse(
                    __text: #core::pass::OptionText<'_>,
                ) -> ::core::result::Result<Self, #core::diagnostic::Diagnostic> {
                    #parse
                }
                fn print(&self) -> #core::pass::Printed {
                    #print
                }
                fn choices() -> ::std::vec::Vec<#core::pass::Choice> {
                    #choices
                }
                fn __finish(&mut self, __registry: &#core::pass::Registry) -> #core::pass::PassResult {
                    #finish
                }
            },
        );
        quote!(#table #value)
    }

    fn enum_value(&self) -> (TokenStream, Methods) {
        let (Item { core, variants, .. }, support) = (self.item, self.support());
        let rows = variants.iter().map(|Variant { name, help, .. }| quote!((#name, #help)));
        let idents: Vec<_> = variants.iter().map(|variant| variant.ident).collect();
        let (names, indices) = (variants.iter().map(|variant| &variant.name), 0..variants.len());
        let methods = Methods {
            parse: quote! {
                ::core::result::Result::Ok(match #support::parse_variant(__VARIANTS, __text)? {
                    #(#indices => Self::#idents,)*
                    _ => #support::rejected(),
                })
            },
            print: quote!(#core::pass::Printed::word(match self { #(Self::#idents => #names,)* })),
            choices: quote!(#support::variant_choices(__VARIANTS)),
            finish: quote!(::core::result::Result::Ok(())),
        };
        (quote!(const __VARIANTS: #support::Variants = &[#(#rows),*];), methods)
    }

    fn struct_value(&self) -> (TokenStream, Methods) {
        let (name, support, options) = (&self.item.name, self.support(), self.options());
        let table = self.implement(
            quote!(#support::HasOptions),
            quote!(const OPTIONS: #support::Options = #options;),
        );
        let options = quote!(<Self as #support::HasOptions>::OPTIONS);
        let methods = Methods {
            parse: quote! {
                let mut __value = <Self as ::core::default::Default>::default();
                #options.parse_value(&mut __value, __text).map(|()| __value)
            },
            print: quote!(#options.print_value(self)),
            choices: quote!(#options.choices()),
            finish: quote!(#options.finish_value(self, #name, __registry)),
        };
        (table, methods)
    }
}
