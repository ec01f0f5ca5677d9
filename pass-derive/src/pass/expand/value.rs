//! The code of `#[derive(OptionValue)]`.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse_quote;

use super::Expander;
use super::tables::{has_constant, label, validation};
use crate::pass::model::{Derive, Shape};
use crate::pass::syntax::quietly;

impl Expander<'_> {
    pub(super) fn option_value(&self) -> TokenStream {
        match self.item.shape {
            Shape::Struct => self.struct_value(),
            Shape::Newtype if !self.stub => self.newtype_value(),
            Shape::Enum if !self.stub => self.enum_value(),
            _ => {
                self.value(&quote!(__p::rejected()), &quote!(__p::rejected()), &TokenStream::new())
            }
        }
    }

    /// `impl OptionValue`, from the bodies of `parse` and `print`, and further items.
    fn value(&self, parse: &TokenStream, print: &TokenStream, more: &TokenStream) -> TokenStream {
        let name = &self.item.label.name;
        let type_name = match (self.item.shape, &self.item.title) {
            (Shape::Newtype, None) if !self.stub => quote!(<Self as __p::Newtype>::inner_name()),
            _ => quote!(::core::convert::From::from(#name)),
        };
        let header = self.value_header(quote!(__p::OptionValue));
        quote! {
            #header {
                fn type_name() -> __p::String {
                    #type_name
                }
                fn parse(__text: __p::OptionText<'_>) -> __p::Result<Self, __p::Diagnostic> {
                    #parse
                }
                fn print(&self) -> __p::Printed {
                    #print
                }
                #more
            }
        }
    }

    fn value_header(&self, name: TokenStream) -> TokenStream {
        let mut generics = self.generics();
        let bounds = &mut generics.make_where_clause().predicates;
        if self.item.is_generic() {
            bounds.push(parse_quote!(Self: ::core::clone::Clone + ::core::marker::Send));
            if self.item.shape == Shape::Struct {
                bounds.push(parse_quote!(Self: __p::Default));
            }
            bounds.extend(
                self.partner_trait().map(|it| -> syn::WherePredicate { parse_quote!(Self: #it) }),
            );
        }
        self.header(generics, quote!(#name for))
    }

    fn partner_trait(&self) -> Option<TokenStream> {
        match self.item.partner? {
            Derive::NamedPipeline => Some(quote!(__p::NamedPipeline)),
            _ => Some(quote!(__p::Pass)),
        }
    }

    fn struct_value(&self) -> TokenStream {
        let mut code = TokenStream::new();
        let options = match self.partner_trait() {
            Some(partner) => quote!(<Self as #partner>::INFO.options),
            None => {
                code.extend(self.field_access());
                code.extend(self.evaluate(quote!(__p::HasOptions), quote!(OPTIONS)));
                self.options()
            }
        };
        let header = self.value_header(quote!(__p::HasOptions));
        code.extend(quote!(#header { const OPTIONS: __p::Options = #options; }));

        let ident = quietly(&self.item.input.ident);
        let default = quote_spanned!(ident.span()=> <Self as __p::Default>::default());
        let options = quote!(<Self as __p::HasOptions>::OPTIONS);
        let more = quote! {
            fn choices() -> __p::Vec<__p::Choice> {
                __p::struct_choices(#options)
            }
            fn __finish(&mut self, __scope: __p::Scope<'_>) -> __p::PassResult {
                __p::finish_struct(self, __scope)
            }
            fn __parse_over(
                __text: __p::OptionText<'_>,
                __base: &Self,
            ) -> __p::Result<Self, __p::Diagnostic> {
                __p::parse_struct(__text, __base)
            }
            fn __print_over(&self, __base: &Self) -> __p::Printed {
                __p::print_struct(self, __p::Some(__base))
            }
            fn __form() -> __p::Form {
                __p::Form::Struct(#options)
            }
        };
        let parse = quote!(__p::parse_struct(__text, &#default));
        code.extend(self.value(&parse, &quote!(__p::print_struct(self, __p::None)), &more));
        code
    }

    fn newtype_value(&self) -> TokenStream {
        let field = &self.item.fields[0];
        let ty = &field.ty;
        let validate = field.validate.iter().map(|it| validation(it, &quote!(__field)));
        let newtype = self.value_header(quote!(__p::Newtype));
        let this = quote!(<Self as __p::Newtype>);
        let more = quote! {
            const __HOLDS_PASSES: __p::bool = #this::HOLDS_PASSES;
            const __OPTIONAL: __p::bool = #this::OPTIONAL;
            fn choices() -> __p::Vec<__p::Choice> {
                #this::inner_choices()
            }
            fn implied() -> __p::Option<Self> {
                #this::implied_inner()
            }
            fn accumulate(&mut self, __later: Self) -> __p::Option<Self> {
                #this::accumulate_inner(self, __later)
            }
            fn __finish(&mut self, __scope: __p::Scope<'_>) -> __p::PassResult {
                #this::finish_inner(self, __scope)
            }
            fn __parse_over(
                __text: __p::OptionText<'_>,
                __base: &Self,
            ) -> __p::Result<Self, __p::Diagnostic> {
                #this::parse_inner(__text, __p::Some(__base))
            }
            fn __print_over(&self, __base: &Self) -> __p::Printed {
                #this::print_inner(self, __p::Some(__base))
            }
            fn __form() -> __p::Form {
                #this::inner_form()
            }
        };
        let parse = quote!(#this::parse_inner(__text, __p::None));
        let value = self.value(&parse, &quote!(#this::print_inner(self, __p::None)), &more);
        quote! {
            #newtype {
                type Inner = #ty;
                fn wrap(__inner: #ty) -> Self {
                    Self(__inner)
                }
                fn inner(&self) -> &#ty {
                    &self.0
                }
                fn inner_mut(&mut self) -> &mut #ty {
                    &mut self.0
                }
                #(fn validate(__field: &#ty, __validation: &mut __p::Validation) {
                    #validate
                })*
            }
            #value
        }
    }

    fn enum_value(&self) -> TokenStream {
        let offered: Vec<_> = self.item.variants.iter().filter(|it| !it.is_skipped).collect();
        let labels = offered.iter().map(|variant| label(&variant.label, None));
        let mut table = quote!(&[#(#labels),*]);
        if offered.iter().any(|variant| has_constant(&variant.label)) {
            table = quote_spanned!(self.item.input.ident.span()=> __p::distinct_variants(#table));
        }
        let indices = (0..offered.len()).map(Literal::usize_unsuffixed);
        let idents = offered.iter().map(|variant| quietly(variant.ident));
        let parse = quote! {
            __p::Ok(match __p::choose_variant(__VARIANTS, __text)? {
                #(#indices => Self::#idents,)*
                _ => __p::rejected(),
            })
        };
        let arms = self.item.variants.iter().map(|variant| {
            let ident = quietly(variant.ident);
            let name = &variant.label.name;
            let is_offered = !variant.is_skipped && variant.label.deprecated.is_none();
            quote!(Self::#ident { .. } => __p::print_variant(#name, #is_offered))
        });
        let more = quote! {
            fn choices() -> __p::Vec<__p::Choice> {
                __p::variant_choices(__VARIANTS)
            }
            fn __form() -> __p::Form {
                __p::Form::Enum(__VARIANTS)
            }
        };
        let value = self.value(&parse, &quote!(match self { #(#arms,)* }), &more);
        let first = quietly(offered[0].ident);
        let placeholder = self
            .implement(quote!(__p::Placeholder), quote!(fn placeholder() -> Self { Self::#first }));
        quote!(const __VARIANTS: &[__p::Label] = #table; #value #placeholder)
    }
}
