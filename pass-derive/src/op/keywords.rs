//! `keyword_enum!`: an enum that is stored as an integer and written as a keyword.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Ident, LitStr, Result, Token, Visibility};

use super::conditions::is_kept;
use super::tokens::{generated_visibility, handle_derives, lints};
use crate::errors::Errors;

struct Enum {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    ident: Ident,
    /// The constant of `Type` that the number has.
    storage: Ident,
    variants: Vec<Variant>,
}

struct Variant {
    attributes: Vec<Attribute>,
    ident: Ident,
    keyword: LitStr,
}

fn parse(input: ParseStream) -> Result<Enum> {
    let attributes = input.call(Attribute::parse_outer)?;
    let visibility = input.parse()?;
    input.parse::<Token![enum]>()?;
    let ident = input.parse()?;
    input.parse::<Token![:]>()?;
    let storage = input.parse()?;
    let content;
    syn::braced!(content in input);
    let variants = content.parse_terminated(variant, Token![,])?.into_iter().collect();
    Ok(Enum { attributes, visibility, ident, storage, variants })
}

fn variant(input: ParseStream) -> Result<Variant> {
    let attributes = input.call(Attribute::parse_outer)?;
    let ident = input.parse()?;
    input.parse::<Token![=]>()?;
    Ok(Variant { attributes, ident, keyword: input.parse()? })
}

pub(super) fn expand(core: &TokenStream, input: TokenStream, errors: &mut Errors) -> TokenStream {
    let Some(mut item) = errors.keep(parse.parse2(input)) else { return TokenStream::new() };
    if !is_kept(&mut item.attributes) {
        return TokenStream::new();
    }
    item.variants.retain_mut(|variant| is_kept(&mut variant.attributes));
    let Enum { attributes, visibility, ident, storage, variants } = &item;
    errors.require(!variants.is_empty(), ident.span(), "the enum needs a variant");
    let keywords: Vec<String> = variants.iter().map(|variant| variant.keyword.value()).collect();
    for (index, variant) in variants.iter().enumerate() {
        let is_new = !keywords[..index].contains(&keywords[index]);
        errors.require(is_new, variant.keyword.span(), "another variant has this keyword");
    }

    let description = format!("the number of one of: {}", keywords.join(" "));
    let derives = handle_derives();
    let all_attributes = variants.iter().map(|variant| &variant.attributes).chain([attributes]);
    let lints = all_attributes.map(|attributes| lints(attributes));
    let names = variants.iter().map(|variant| &variant.ident);
    let declared =
        variants.iter().map(|Variant { attributes, ident, .. }| quote!(#(#attributes)* #ident));
    let method_visibility = generated_visibility(visibility);
    quote! {
        #(#attributes)*
        #derives
        #visibility enum #ident { #(#declared),* }

        #(#lints)*
        const _: () = {
            use #core::__private::op as __op;

            const __KEYWORDS: &[&__op::str] = &[#(#keywords),*];

            impl #ident {
                /// Every variant, in the order of their numbers.
                #method_visibility const ALL: &'static [Self] = &[#(Self::#names),*];

                /// How the variant is written.
                #method_visibility fn keyword(self) -> &'static __op::str {
                    __KEYWORDS[self as __op::usize]
                }
            }

            impl __op::AttributeValue for #ident {
                const DESCRIPTION: &'static __op::str = #description;
                const SYNTAX: __op::AttributeSyntax =
                    __op::AttributeSyntax::Keyword(__op::Type::#storage, __KEYWORDS);

                #[inline]
                fn from_attribute(__attribute: __op::Attribute) -> __op::Option<Self> {
                    __op::variant(__attribute, __op::Type::#storage, Self::ALL)
                }

                #[inline]
                fn to_attribute(self) -> __op::Attribute {
                    __op::Attribute::integer(__op::Type::#storage, self as __op::i64)
                }
            }
        };
    }
}
