//! The code of `#[derive(Pass)]` and `#[derive(NamedPipeline)]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse_quote;

use super::Expander;
use super::tables::label;
use crate::pass::model::{Anchor, Role};
use crate::pass::syntax::{bare, is_parameter, mentions, quietly, with_static_lifetimes};

fn anchor_name(anchor: &Anchor) -> TokenStream {
    match anchor {
        Anchor::Name(name) => name.to_token_stream(),
        Anchor::Type(ty) => quote!(<#ty as __p::Anchor>::NAME),
    }
}

impl Expander<'_> {
    pub(super) fn pass(&self) -> TokenStream {
        let item = self.item;
        let written = item.unit.as_ref().or(item.from.as_ref());
        let unit = written.map_or(quote!(__p::DefaultUnit), with_static_lifetimes);
        let output = match (&item.unit, item.to.as_ref().map(with_static_lifetimes)) {
            (None, Some(to)) => quote! {
                type Output = #to;
                const __NEXT_STAGE: __p::Option<fn(#to) -> __p::Staged<'static>> =
                    __p::Some(__p::Staged::new);
            },
            _ => quote!(
                type Output = ();
            ),
        };
        let info = self.info();
        let accepts = item.accepts.as_ref().map(bare).map(|predicate| {
            let unit = written.map_or(quote!(__p::DefaultUnit), ToTokens::to_token_stream);
            quote! {
                fn __accepts(__unit: &#unit) -> __p::bool {
                    let __accepts: fn(&#unit) -> __p::bool = #predicate;
                    __accepts(__unit)
                }
            }
        });
        let copy = self.construct(|field| self.copied(field));
        let erased = match self.may_probe() {
            true => quote!(__p::Probe::<Self>::SEND.erase(self)),
            false => quote!(__p::Box::new(self)),
        };
        // A binder defers a bound, so that a missing `Run` is reported once, where it is used.
        let body = quote! {
            type Unit = #unit;
            #output
            #info
            #accepts
            #[inline(always)]
            fn __copy(&self) -> Self {
                #copy
            }
            #[inline(always)]
            fn __erase(self) -> __p::Box<dyn __p::ErasedPass> where for<'__a> Self: __p::Run {
                #erased
            }
        };
        let mut code = self.implement(quote!(__p::Pass), body);
        code.extend(self.common(quote!(__p::Pass), quote!(pass)));
        code
    }

    pub(super) fn named_pipeline(&self) -> TokenStream {
        let mut code = self.implement(quote!(__p::NamedPipeline), self.info());
        let mut generics = self.generics();
        generics.make_where_clause().predicates.push(parse_quote!(for<'__a> Self: __p::Build));
        let step = self.header(generics, quote!(__p::Step for));
        code.extend(quote! {
            #step {
                fn __add_to(self, __pipeline: &mut __p::Pipeline) -> __p::PassResult {
                    __p::add_named(self, __pipeline)
                }
            }
        });
        code.extend(self.common(quote!(__p::NamedPipeline), quote!(pipeline)));
        code
    }

    /// What follows the main trait, which has `INFO`. `constructor` makes its `Definition`.
    fn common(&self, main_trait: TokenStream, constructor: TokenStream) -> TokenStream {
        let mut code = self.field_access();
        code.extend(self.runs_on());
        if self.stub || self.item.unregistered || self.item.is_generic() {
            code.extend(self.evaluate(main_trait, quote!(INFO)));
        } else {
            let ident = quietly(&self.item.input.ident);
            code.extend(quote!(__p::submit!(__p::Definition::#constructor::<#ident>());));
        }
        code
    }

    fn info(&self) -> TokenStream {
        let item = self.item;
        let ident = &item.input.ident;
        let label = label(&item.label, Some("checked_argument"));
        let title = item.title.as_ref().map(ToTokens::to_token_stream);
        let title = title.unwrap_or_else(|| ident.unraw().to_string().into_token_stream());
        let module = quote!(::core::module_path!());
        // The call's span is the position of the definition.
        let mut info = quote_spanned!(ident.span()=> __p::PassInfo::new(#label, #title, #module));

        let mut keys = TokenStream::new();
        keys.extend(self.anchor().map(|anchor| quote!(anchor: __p::Some(#anchor),)));
        keys.extend(self.stage_change().map(|change| quote!(stage_change: __p::Some(#change),)));
        // The passes after a change of stage could not run without it.
        keys.extend((item.required || item.to.is_some()).then(|| quote!(is_required: true,)));
        keys.extend(item.idempotent.then(|| quote!(is_idempotent: true,)));
        for (key, names) in item.lists.iter().filter(|(_, names)| !names.is_empty()) {
            let key = format_ident!("{key}");
            keys.extend(quote!(#key: &[#(#names),*],));
        }
        keys.extend(item.rank.as_ref().map(|rank| quote!(rank: #rank,)));
        keys.extend(item.accepts.is_some().then(|| quote!(has_predicate: true,)));
        keys.extend(item.is_generic().then(|| quote!(is_generic: true,)));
        keys.extend(self.statistics().map(|table| quote!(statistics: #table,)));
        if self.fields(Role::Option).next().is_some() {
            let options = self.options();
            keys.extend(quote!(options: #options,));
        }
        if !keys.is_empty() {
            info = quote!(__p::PassInfo { #keys ..#info });
        }
        quote!(const INFO: &'static __p::PassInfo = &#info;)
    }

    fn anchor(&self) -> Option<TokenStream> {
        let from = self.item.from.as_ref().map(with_static_lifetimes);
        let of_stage = from.map(|from| quote!(<#from as __p::Stage>::ANCHOR));
        self.item.anchor.as_ref().map(anchor_name).or(of_stage)
    }

    fn stage_change(&self) -> Option<TokenStream> {
        let from = with_static_lifetimes(self.item.from.as_ref()?);
        let to = with_static_lifetimes(self.item.to.as_ref()?);
        let replaces_unit = self.item.unit.is_none();
        Some(quote! {
            __p::StageChange {
                from: __p::StageInfo::of::<#from>(),
                to: __p::StageInfo::of::<#to>(),
                replaces_unit: #replaces_unit,
            }
        })
    }

    /// Tells `pipeline!` which anchor this fits.
    fn runs_on(&self) -> TokenStream {
        let mut generics = self.item.input.generics.clone();
        let anchor = self.item.anchor.as_ref().filter(|_| !self.stub).map(anchor_name);
        // A constant in a type cannot depend on a parameter; `Pipeline::add` checks those.
        let is_fixed = |name: &TokenStream| {
            !mentions(name, &|ident| ident == "Self" || is_parameter(ident, &generics))
        };
        let key = anchor.filter(is_fixed).map(|name| quote!({ __p::anchor_key(#name) }));
        let key = key.unwrap_or_else(|| {
            generics.params.push(parse_quote!(const __ANCHOR: __p::u64));
            quote!(__ANCHOR)
        });
        let header = self.header(generics, quote!(__p::RunsOn<#key> for));
        quote!(#header {})
    }
}
