//! `#[derive(View)]`: the impls that let the manager find the type of a unit that is not `Any`.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{
    Data, DeriveInput, Error, GenericParam, Generics, Lifetime, Path, WherePredicate, parse_quote,
};

pub(crate) fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let core = core_path(input)?;
    let shorter = shorter_lifetime(input)?;
    let name = instance(input, |_| quote!('static));
    let unit_type = unit_type(input, &name, shorter);
    let erase = erase(input, &name);
    Ok(quote! {
        const _: () = {
            use #core::__private::pass as __p;
            #unit_type
            #erase
        };
    })
}

fn core_path(input: &DeriveInput) -> syn::Result<Path> {
    let mut core = parse_quote!(::ir_core);
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("view")) {
        attribute.parse_nested_meta(|key| {
            if !key.path.is_ident("crate") {
                return Err(key.error("unknown key; a view takes only `crate = path`"));
            }
            core = key.value()?.parse()?;
            Ok(())
        })?;
    }
    Ok(core)
}

/// Of two lifetimes, the one that the other outlives.
fn shorter_lifetime(input: &DeriveInput) -> syn::Result<Option<&Lifetime>> {
    let lifetimes: Vec<_> = input.generics.lifetimes().map(|it| &it.lifetime).collect();
    match lifetimes[..] {
        [] | [_] => Ok(None),
        [first, second] if outlives(input, second, first) => Ok(Some(first)),
        [first, second] if outlives(input, first, second) => Ok(Some(second)),
        [first, second] => {
            let advice = format!("write `{second}: {first}`, or use one for both");
            Err(Error::new_spanned(
                second,
                format!("one lifetime must outlive the other; {advice}"),
            ))
        }
        [_, _, third, ..] => Err(Error::new_spanned(
            third,
            "a view has at most two lifetimes; let its plain references share one",
        )),
    }
}

/// Whether a bound says so, or a field such as `&'short T<'long>` implies it.
fn outlives(input: &DeriveInput, long: &Lifetime, short: &Lifetime) -> bool {
    let in_parameters =
        input.generics.lifetimes().any(|it| it.lifetime == *long && mentions(&it.bounds, short));
    let mut predicates = input.generics.where_clause.iter().flat_map(|it| &it.predicates);
    let in_predicates = predicates.any(|predicate| {
        matches!(predicate, WherePredicate::Lifetime(it)
            if it.lifetime == *long && mentions(&it.bounds, short))
    });
    let fields: Vec<_> = match &input.data {
        Data::Struct(data) => data.fields.iter().collect(),
        Data::Enum(data) => data.variants.iter().flat_map(|variant| &variant.fields).collect(),
        Data::Union(_) => Vec::new(),
    };
    let in_fields = fields.iter().any(|field| {
        matches!(&field.ty, syn::Type::Reference(it)
            if it.lifetime.as_ref() == Some(short) && mentions(&it.elem, long))
    });
    in_parameters || in_predicates || in_fields
}

fn mentions(tokens: &impl ToTokens, lifetime: &Lifetime) -> bool {
    tokens.to_token_stream().into_iter().any(|token| match token {
        TokenTree::Group(group) => mentions(&group.stream(), lifetime),
        TokenTree::Ident(ident) => ident == lifetime.ident,
        _ => false,
    })
}

/// The type, with other lifetimes in the place of its own.
fn instance(input: &DeriveInput, replace: impl Fn(&Lifetime) -> TokenStream) -> TokenStream {
    let ident = &input.ident;
    let arguments = input.generics.params.iter().map(|parameter| match parameter {
        GenericParam::Lifetime(it) => replace(&it.lifetime),
        GenericParam::Type(it) => it.ident.to_token_stream(),
        GenericParam::Const(it) => it.ident.to_token_stream(),
    });
    quote!(#ident<#(#arguments),*>)
}

/// The type's generics, with each type parameter `'static`.
fn static_generics(input: &DeriveInput) -> Generics {
    let mut generics = input.generics.clone();
    generics.type_params_mut().for_each(|it| it.bounds.push(parse_quote!('static)));
    generics
}

fn unit_type(input: &DeriveInput, name: &TokenStream, shorter: Option<&Lifetime>) -> TokenStream {
    let mut generics = static_generics(input);
    let others = generics.params.into_iter().filter(|it| !matches!(it, GenericParam::Lifetime(_)));
    generics.params = others.collect();
    if let Some(clause) = &mut generics.where_clause {
        let others =
            clause.predicates.iter().filter(|it| !matches!(it, WherePredicate::Lifetime(_)));
        clause.predicates = others.cloned().collect();
    }
    let (parameters, _, bounds) = generics.split_for_impl();
    let view =
        instance(input, |it| if Some(it) == shorter { quote!('__view) } else { quote!('__ir) });
    let lifetimes = quote!('__a, '__view: '__a, '__ir: '__view);
    quote! {
        impl #parameters __p::UnitType for #name #bounds {
            type Of<'__view, '__ir: '__view> = #view;
            type Mut<#lifetimes> = &'__a mut #view;
            const __IS_VIEW: __p::bool = true;

            fn __erase<#lifetimes>(__view: &'__a #view) -> __p::Erased<'__a> {
                __p::Erased::View(__p::Loan::Shared(__view))
            }
        }
    }
}

fn erase(input: &DeriveInput, name: &TokenStream) -> TokenStream {
    let generics = static_generics(input);
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let ident = &input.ident;
    let as_any = generics.lifetimes().next().is_none().then(|| {
        quote! {
            fn __any(&self) -> __p::Option<&dyn __p::Any> {
                __p::Some(self)
            }
            fn __any_mut(&mut self) -> __p::Option<&mut dyn __p::Any> {
                __p::Some(self)
            }
            fn __into_any(self: __p::Box<Self>) -> __p::Option<__p::Box<dyn __p::Any>> {
                __p::Some(self)
            }
        }
    });
    quote! {
        impl #parameters __p::Erase<__p::View> for #ident #arguments #bounds {
            fn __erase(&self) -> __p::Erased<'_> {
                __p::Erased::View(__p::Loan::Shared(self))
            }
            fn __erase_mut(&mut self) -> __p::ErasedMut<'_> {
                __p::ErasedMut::View(__p::Loan::Unique(self))
            }
            fn __address(&self) -> __p::Address {
                __p::Address::new::<#name>(self)
            }
            fn __to_send(&mut self) -> __p::SendUnit<'_> where for<'__a> Self: ::core::marker::Send {
                __p::SendUnit::View(self)
            }
            fn __into_unit<'__a>(self) -> __p::Box<dyn __p::Unit + '__a> where Self: '__a {
                __p::Box::new(__p::Loan::Boxed(__p::Box::new(self)))
            }
            fn __read(&self, __request: &mut __p::Read<'_, '_>) {
                __request.answer::<#name>(self);
            }
            fn __write(&mut self, __request: &mut __p::Write<'_, '_>) {
                __request.answer::<#name>(self);
            }
            #as_any
        }
    }
}
