//! From a model to code: tables that describe the struct, and a few one-line functions.
//!
//! The code reaches all of `ir-core` through the one name `__p`. A requirement on a field is spanned
//! at its type, so that rustc blames the author's line. Nothing here says `allow`, which `forbid`
//! would refuse: code with the derive's own spans draws no lints.
//!
//! Each item costs the author time at every edit; the benchmark `many_passes` shows how much.
//! `#[inline(always)]` moves a function out of the codegen unit that such an edit rebuilds.

mod construct;
mod setters;
mod step;
mod tables;
mod value;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Generics, Meta, WherePredicate, parse_quote};

use super::model::{Derive, Field, Item, Role};
use super::syntax::{as_generated, is_parameter, mentions, quietly};

pub(super) use tables::checked;

pub(super) fn item(item: &Item<'_>, stub: bool) -> TokenStream {
    let expander = Expander { item, stub };
    let mut code = match item.derive {
        Derive::Pass => expander.pass(),
        Derive::NamedPipeline => expander.named_pipeline(),
        Derive::OptionValue => expander.option_value(),
    };
    code.extend(expander.default());
    code.extend(expander.setters());
    let allowed = expander.allowed_lints();
    let core = item.core.as_ref().map_or_else(|| quote!(::ir_core), as_generated);
    let excused = expander.may_probe().then(|| {
        quote!(
            use __p::Excused as _;
        )
    });
    quote! {
        #(#[allow(#allowed)])*
        const _: () = {
            use #core::__private::pass as __p;
            #excused
            #code
        };
    }
}

struct Expander<'a> {
    item: &'a Item<'a>,
    /// There were errors, so the code only has to compile, and to find more of them.
    stub: bool,
}

impl Expander<'_> {
    /// What the author allows on the type and its parts also holds for their tokens in our code.
    fn allowed_lints(&self) -> Vec<&TokenStream> {
        let fields = self.item.fields.iter().flat_map(|field| field.attributes);
        let variants = self.item.variants.iter().flat_map(|variant| variant.attributes);
        let attributes = self.item.input.attrs.iter().chain(fields).chain(variants);
        let lists = attributes.filter_map(|attribute| match &attribute.meta {
            Meta::List(list) => Some(list),
            _ => None,
        });
        let allows =
            lists.filter(|list| list.path.is_ident("allow") || list.path.is_ident("expect"));
        allows.map(|list| &list.tokens).collect()
    }

    /// Whether the code may need `Probe`.
    fn may_probe(&self) -> bool {
        self.stub || !self.item.derives_default || !self.item.fields.iter().all(construct::is_plain)
    }

    /// The fields of this role that the tables describe.
    fn fields(&self, role: Role) -> impl Iterator<Item = &Field<'_>> {
        self.item.fields(role).filter(|field| field.is_sound)
    }

    /// `impl Trait for Type`, with the bounds that the fields need.
    fn implement(&self, name: TokenStream, body: TokenStream) -> TokenStream {
        let header = self.header(self.generics(), quote!(#name for));
        quote!(#header { #body })
    }

    fn header(&self, mut generics: Generics, trait_for: TokenStream) -> TokenStream {
        let ident = quietly(&self.item.input.ident);
        let (_, arguments, _) = self.item.input.generics.split_for_impl();
        if self.item.is_generic() {
            generics.make_where_clause().predicates.push(parse_quote!(Self: 'static));
        }
        let (parameters, _, bounds) = generics.split_for_impl();
        quote!(impl #parameters #trait_for #ident #arguments #bounds)
    }

    /// The type's generics, with a bound on each field's type that has a parameter in it.
    fn generics(&self) -> Generics {
        let input = self.item.input;
        let mut generics = input.generics.clone();
        if !self.item.is_generic() {
            return generics;
        }
        // A bound on a type that contains this one would depend on itself.
        let needs_bound = |field: &&Field<'_>| {
            mentions(&field.ty, &|ident| is_parameter(ident, &input.generics))
                && !mentions(&field.ty, &|ident| *ident == input.ident || ident == "Self")
        };
        let bounds = self.item.fields.iter().filter(needs_bound).map(|field| self.bound(field));
        generics.make_where_clause().predicates.extend(bounds);
        generics
    }

    fn bound(&self, field: &Field<'_>) -> WherePredicate {
        let ty = &field.ty;
        let role = match field.role {
            Role::Option if field.is_flattened => quote!(__p::HasOptions),
            Role::Option if field.parse.is_none() => quote!(__p::OptionValue),
            Role::Scratch => quote!(::core::marker::Send),
            _ => quote!(::core::clone::Clone + ::core::marker::Send),
        };
        let is_made_here = self.item.derives_default || field.role == Role::Scratch;
        let default = (is_made_here && field.default.is_none()).then(|| quote!(+ __p::Default));
        parse_quote!(#ty: #role #default)
    }
}

/// The field's name after a `.`.
fn member(field: &Field<'_>) -> TokenStream {
    field.ident.map_or_else(|| quote!(0), |ident| quietly(ident).into_token_stream())
}
