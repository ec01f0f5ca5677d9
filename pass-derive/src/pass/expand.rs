//! From a model to code: tables that describe the struct, and a few one-line functions.
//!
//! A requirement on a field is spanned at its type, so that rustc blames the author's line.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, Expr, ExprLit, Fields, Generics, Lit, Path, parse_quote};

use super::model::{Anchor, Derive, Field, Item, Role};

pub(super) fn item(item: &Item<'_>, stub: bool) -> TokenStream {
    let expander = Expander { item, stub };
    let main = match item.derive {
        Derive::Pass => expander.pass(),
        Derive::NamedPipeline => expander.named_pipeline(),
        Derive::OptionValue => expander.option_value(),
    };
    let (default, setters) = (expander.default(), expander.setters());
    let support = support(&item.core, Span::call_site());
    quote! {
        const _: () = {
            #[allow(unused_imports)]
            use #support::Excused as _;
            #main
            #default
            #setters
        };
    }
}

/// The path to the support module, spanned at `span` as a whole.
pub(super) fn support(core: &Path, span: Span) -> TokenStream {
    let core = core.to_token_stream().into_iter().map(|mut token| {
        token.set_span(token.span().located_at(span));
        token
    });
    quote_spanned!(span=> #(#core)*::__private::pass)
}

/// An expression for an anchor's name.
pub(super) fn anchor_name(anchor: &Anchor, core: &Path) -> TokenStream {
    match anchor {
        Anchor::Name(name) => name.to_token_stream(),
        Anchor::Type(ty) => quote!(<#ty as #core::pass::Anchor>::NAME),
    }
}

pub(super) struct Expander<'a> {
    pub(super) item: &'a Item<'a>,
    /// There were errors, so the code only has to compile, and to find more of them.
    pub(super) stub: bool,
}

impl Expander<'_> {
    pub(super) fn support(&self) -> TokenStream {
        support(&self.item.core, Span::call_site())
    }

    /// `impl Trait for Type`, with the type's generics.
    pub(super) fn implement(&self, name: TokenStream, body: TokenStream) -> TokenStream {
        let header = self.header(self.item.input.generics.clone(), quote!(#name for));
        quote!(#[automatically_derived] #header { #body })
    }

    fn header(&self, mut generics: Generics, trait_for: TokenStream) -> TokenStream {
        let ident = &self.item.input.ident;
        let (_, arguments, _) = self.item.input.generics.split_for_impl();
        if self.item.is_generic() {
            generics.make_where_clause().predicates.push(parse_quote!(Self: 'static));
        }
        let (parameters, _, bounds) = generics.split_for_impl();
        quote!(impl #parameters #trait_for #ident #arguments #bounds)
    }

    /// Something of any type, in place of what a mistake has spoilt.
    pub(super) fn rejected(&self) -> TokenStream {
        let support = self.support();
        quote!(#support::rejected())
    }

    fn pass(&self) -> TokenStream {
        let (Item { core, .. }, support) = (self.item, self.support());
        let unit = match &self.item.unit {
            Some(unit) => unit.to_token_stream(),
            None => quote!(#core::__private::DefaultUnit),
        };
        let accepts = self.item.accepts.iter().map(|predicate| {
            quote! {
                fn __accepts(__unit: &Self::Unit) -> ::core::primitive::bool {
                    let __accepts: fn(&Self::Unit) -> ::core::primitive::bool = #predicate;
                    __accepts(__unit)
                }
            }
        });
        let copy = self.construct(|field| self.copied(field));
        let info = self.info();
        let pass = self.implement(
            quote!(#core::pass::Pass),
            quote! {
                type Unit = #unit;
                #info
                #(#accepts)*
                fn __copy(&self) -> Self {
                    #copy
                }
                fn __boxed(self) -> ::std::boxed::Box<dyn ::core::any::Any + ::core::marker::Send> {
                    #support::Probe::<Self>::SEND.boxed(self)
                }
            },
        );
        let (runs_on, registration) = (self.runs_on(), self.registration(quote!(pass)));
        quote!(#pass #runs_on #registration)
    }

    fn named_pipeline(&self) -> TokenStream {
        let (Item { core, .. }, support) = (self.item, self.support());
        let named = self.implement(quote!(#core::pass::NamedPipeline), self.info());
        // The binder defers the bound, so that a missing `Build` is reported once, where it is used.
        let mut generics = self.item.input.generics.clone();
        generics
            .make_where_clause()
            .predicates
            .push(parse_quote!(for<'__a> Self: #core::pass::Build));
        let step = self.header(generics, quote!(#core::pass::Step for));
        let (runs_on, registration) = (self.runs_on(), self.registration(quote!(pipeline)));
        quote! {
            #named
            #[automatically_derived]
            #step {
                fn __add_to(self, __pipeline: &mut #core::pass::Pipeline) -> #core::pass::PassResult {
                    #support::add_named(self, __pipeline)
                }
            }
            #runs_on
            #registration
        }
    }

    fn info(&self) -> TokenStream {
        let (Item { core, name, title, help, .. }, support) = (self.item, self.support());
        let (ident, generic) = (&self.item.input.ident, self.item.is_generic());
        let anchor = option(self.item.anchor.as_ref().map(|anchor| anchor_name(anchor, core)));
        let options = self.options();
        let statistics =
            self.fields(Role::Statistic).map(|Field { ident, ty, name, help, .. }| {
                let value = quote!(&#support::cast::<Self>(__this).#ident);
                let get = quote!(<#ty as #support::IsCounter>::counter(#value));
                quote!(#support::StatisticInfo { name: #name, help: #help, get: |__this| #get })
            });
        let site =
            quote_spanned!(ident.span()=> ::core::file!(), ::core::line!(), ::core::column!());
        quote! {
            const INFO: &'static #support::PassInfo = &#support::PassInfo {
                argument: #name,
                name: #title,
                help: #help,
                anchor: #anchor,
                generic: #generic,
                options: #options,
                statistics: &[#(#statistics),*],
                site: #support::Site(#site),
            };
        }
    }

    fn fields(&self, role: Role) -> impl Iterator<Item = &Field<'_>> {
        self.item.fields(role).filter(|field| field.is_sound)
    }

    /// An expression for the table of options.
    pub(super) fn options(&self) -> TokenStream {
        let support = self.support();
        let fields = self.fields(Role::Option).map(|field| {
            let Field { ident, ty, name, help, .. } = field;
            let (required, omit_default) = (field.required.is_some(), field.omit_default.is_some());
            let validate = self.validator(field);
            quote! {
                #support::OptionInfo {
                    name: #name,
                    help: #help,
                    required: #required,
                    omit_default: #omit_default,
                    value_type: <#ty as #support::IsOption>::TYPE,
                    get: |__this| &#support::cast::<Self>(__this).#ident,
                    get_mut: |__this| &mut #support::cast_mut::<Self>(__this).#ident,
                    validate: #validate,
                }
            }
        });
        let default = (!self.item.manual_default).then(|| quote!(#support::boxed_default::<Self>));
        let default = option(default);
        quote!(#support::Options { fields: &[#(#fields),*], default: #default })
    }

    fn validator(&self, field: &Field<'_>) -> TokenStream {
        let (ident, support) = (field.ident, self.support());
        let value = quote!(&#support::cast::<Self>(__this).#ident);
        match &field.validate {
            None => quote!(#support::always_valid),
            Some(range @ Expr::Range(_)) => {
                quote!(|__this| #support::validate_range(#value, #range))
            }
            Some(closure @ Expr::Closure(_)) => {
                quote!(|__this| #support::validate(#value, #closure))
            }
            // A call, so that a `String` can go to a function of `&str`.
            Some(function) => {
                let argument = quote_spanned!(function.span()=> __value);
                quote!(|__this| #support::validate(#value, |#argument| #function(#argument)))
            }
        }
    }

    /// Tells `pipeline!` which anchor this fits.
    fn runs_on(&self) -> TokenStream {
        let (Item { core, .. }, support) = (self.item, self.support());
        let mut generics = self.item.input.generics.clone();
        let key = match &self.item.anchor {
            // A constant in a type cannot depend on a parameter; `Pipeline::add` checks those.
            Some(Anchor::Type(ty)) if mentions(ty.to_token_stream(), &generics) => None,
            anchor => {
                anchor.as_ref().filter(|_| !self.stub).map(|anchor| anchor_name(anchor, core))
            }
        };
        let key = key.map(|name| quote!({ #support::anchor_key(#name) })).unwrap_or_else(|| {
            generics.params.push(parse_quote!(const __ANCHOR: ::core::primitive::u64));
            quote!(__ANCHOR)
        });
        let header = self.header(generics, quote!(#support::RunsOn<#key> for));
        quote!(#[automatically_derived] #header {})
    }

    fn registration(&self, constructor: TokenStream) -> Option<TokenStream> {
        let Item { core, input, unregistered, .. } = self.item;
        let ident = &input.ident;
        (!self.stub && !unregistered && !self.item.is_generic()).then(|| {
            quote!(#core::__private::inventory::submit!(#core::pass::Definition::#constructor::<#ident>());)
        })
    }

    fn default(&self) -> Option<TokenStream> {
        let is_choice = self.item.derive == Derive::OptionValue
            && matches!(self.item.input.data, Data::Enum(_));
        let value = self.construct(|field| self.initial(field));
        (!is_choice && !self.item.manual_default).then(|| {
            self.implement(
                quote!(::core::default::Default),
                quote!(fn default() -> Self { #value }),
            )
        })
    }

    /// `with_…` for each option.
    fn setters(&self) -> TokenStream {
        let visibility = &self.item.input.vis;
        let setters =
            self.item.fields(Role::Option).map(|Field { ident, ty, name, help, .. }| {
                let setter = format_ident!("with_{}", ident, span = Span::call_site());
                let heading = format!("Sets the option `{}`.\n", name.value());
                quote! {
                    #[doc = #heading]
                    #[doc = #help]
                    #[must_use]
                    #visibility fn #setter(mut self, __value: #ty) -> Self {
                        self.#ident = __value;
                        self
                    }
                }
            });
        let header = self.header(self.item.input.generics.clone(), TokenStream::new());
        quote!(#[allow(dead_code, private_interfaces)] #header { #(#setters)* })
    }

    fn construct(&self, value: impl Fn(&Field<'_>) -> TokenStream) -> TokenStream {
        let names = self.item.fields.iter().map(|field| field.ident);
        let rejected = self.rejected();
        let values = self
            .item
            .fields
            .iter()
            .map(|field| if field.is_sound { value(field) } else { rejected.clone() });
        match &self.item.input.data {
            Data::Struct(data) if !matches!(data.fields, Fields::Unnamed(_)) => {
                quote!(Self { #(#names: #values),* })
            }
            _ => rejected,
        }
    }

    /// The value that a field starts with.
    fn initial(&self, field: &Field<'_>) -> TokenStream {
        let (ty, support) = (field.ty, self.support());
        match (&field.default, self.probe(field)) {
            (Some(text @ Expr::Lit(ExprLit { lit: Lit::Str(_), .. })), _) => {
                let support = self::support(&self.item.core, text.span());
                quote_spanned!(text.span()=> #support::FromLiteral::from_literal(#text))
            }
            (Some(value), _) => value.to_token_stream(),
            (None, Some(probe)) => quote!(#probe.initial::<#ty>()),
            (None, None) => quote!(<#ty as #support::Initial>::initial()),
        }
    }

    /// The value of a field in a clone.
    fn copied(&self, field: &Field<'_>) -> TokenStream {
        let (Field { ident, ty, .. }, support) = (field, self.support());
        match self.probe(field) {
            Some(probe) if field.role == Role::Option => quote!(#probe.copy(&self.#ident)),
            Some(probe) => quote!(#probe.share(&self.#ident)),
            None if field.role == Role::State => {
                quote!(<#ty as #support::State>::copy(&self.#ident))
            }
            None => {
                let initial = self.initial(field);
                quote!(<#ty as #support::Scratch>::fresh(#initial))
            }
        }
    }

    /// The way to a field whose type the tables have checked already.
    fn probe(&self, field: &Field<'_>) -> Option<TokenStream> {
        let (ty, support) = (field.ty, self.support());
        match field.role {
            Role::Option => Some(quote!(#support::Probe::<#ty>::OPTION)),
            Role::Statistic => Some(quote!(#support::Probe::<#ty>::STATISTIC)),
            Role::State | Role::Scratch => None,
        }
    }
}

fn option(value: Option<TokenStream>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}

/// Whether the tokens name one of the generic parameters.
fn mentions(tokens: TokenStream, generics: &Generics) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => mentions(group.stream(), generics),
        TokenTree::Ident(ident) => {
            generics.type_params().any(|parameter| parameter.ident == ident)
                || generics.const_params().any(|parameter| parameter.ident == ident)
        }
        _ => false,
    })
}
