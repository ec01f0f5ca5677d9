//! `with_…` for each option.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Meta};

use super::{Expander, member};
use crate::pass::model::{Field, Role, Shape};
use crate::pass::syntax::{as_generated, generated, mentions, type_name};

impl Expander<'_> {
    pub(super) fn setters(&self) -> Option<TokenStream> {
        let item = self.item;
        if item.shape != Shape::Struct || item.no_setters.is_some() || item.partner.is_some() {
            return None;
        }
        let visibility = as_generated(&item.input.vis);
        let fields = item.fields(Role::Option).filter(|field| field.has_setter);
        let setters: Vec<_> = fields.filter_map(|field| setter(field, &visibility)).collect();
        let header = || self.header(item.input.generics.clone(), TokenStream::new());
        (!setters.is_empty()).then(header).map(|header| quote!(#header { #(#setters)* }))
    }
}

fn setter(field: &Field<'_>, visibility: &TokenStream) -> Option<TokenStream> {
    let ident = field.ident?;
    let name = format_ident!("with_{}", ident, span = generated(ident.span()));
    let member = member(field);
    let ty = &field.ty;

    // The field's own help would run its doctests again.
    let doc = if field.label.hidden.is_some() || field.attributes.iter().any(is_doc_hidden) {
        quote!(#[doc(hidden)])
    } else {
        let text = match field.label.name.literal().filter(|_| !field.is_flattened) {
            Some(option) => format!("Sets the option `{}`.", option.value()),
            None => format!("Sets `{ident}`."),
        };
        quote!(#[doc = #text])
    };
    let deprecated = field.attributes.iter().filter(|it| it.path().is_ident("deprecated"));

    // Any other type is taken as it is, so that `.collect()` and the like infer it.
    let (parameter, value) = match &*type_name(ty) {
        "String" | "PathBuf" | "PassList" | "Option" => {
            (quote!(impl __p::Setting<#ty>), quote!(__p::Setting::into_value(__value)))
        }
        _ => (ty.to_token_stream(), quote!(__value)),
    };
    Some(quote! {
        #doc
        #(#deprecated)*
        #[inline]
        #[must_use]
        #visibility fn #name(mut self, __value: #parameter) -> Self {
            self.#member = #value;
            self
        }
    })
}

fn is_doc_hidden(attribute: &Attribute) -> bool {
    let Meta::List(list) = &attribute.meta else { return false };
    list.path.is_ident("doc") && mentions(&list.tokens, &|word| word == "hidden")
}
