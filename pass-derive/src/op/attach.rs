//! `#[interface]`, which guards a trait, and `#[attach]`, which gives ops an interface or a pattern.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::parse::{Parse, Parser};
use syn::spanned::Spanned;
use syn::{
    Error, FnArg, Ident, Item, ItemFn, ItemImpl, ItemTrait, LitStr, Path, Token, parse_quote,
};

use super::expand::{implementation, listing};
use super::tokens::{lints, origin};
use crate::errors::Errors;

struct Arguments {
    core: TokenStream,
    ops: Option<Vec<Path>>,
    traits: Option<Vec<Ident>>,
    /// What a pattern's qualified name starts with.
    prefix: Option<LitStr>,
}

fn arguments(input: TokenStream, takes_targets: bool, errors: &mut Errors) -> Arguments {
    fn list<T: Parse>(input: syn::parse::ParseStream) -> syn::Result<Option<Vec<T>>> {
        let content;
        syn::parenthesized!(content in input);
        Ok(Some(content.parse_terminated(T::parse, Token![,])?.into_iter().collect()))
    }
    let mut found = Arguments { core: quote!(::ir_core), ops: None, traits: None, prefix: None };
    let parser = syn::meta::parser(|meta| {
        let is_target =
            takes_targets && (meta.path.is_ident("ops") || meta.path.is_ident("traits"));
        if meta.path.is_ident("crate") {
            found.core = meta.value()?.call(Path::parse_mod_style)?.into_token_stream();
        } else if takes_targets && meta.path.is_ident("prefix") {
            found.prefix = Some(meta.value()?.parse()?);
        } else if !is_target {
            let keys = if takes_targets {
                "`ops(…)`, `traits(…)`, `prefix = \"name\"` or "
            } else {
                ""
            };
            return Err(meta.error(format!("expected {keys}`crate = path`")));
        } else if found.ops.is_some() || found.traits.is_some() {
            return Err(meta.error("give one list: `ops(…)` or `traits(…)`"));
        } else if meta.path.is_ident("ops") {
            found.ops = list(meta.input)?;
            if found.ops.as_ref().is_some_and(Vec::is_empty) {
                return Err(meta.error("name at least one op"));
            }
        } else {
            found.traits = list(meta.input)?;
        }
        Ok(())
    });
    errors.keep(parser.parse2(input));
    found
}

pub(crate) fn interface(input: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let core = arguments(input, false, &mut errors).core;
    let Some(mut item) = syn::parse2::<ItemTrait>(item.clone()).ok().filter(is_plain) else {
        errors.push(Error::new(Span::call_site(), "an interface is a trait with no generics"));
        return errors.before(item);
    };
    // `Listed<dyn Trait>` cannot itself be a supertrait, since that would be a cycle.
    let guard = format_ident!("Listed{}", item.ident);
    item.supertraits.push(parse_quote!(#guard));
    let ItemTrait { vis, ident, .. } = &item;
    let lints = lints(&item.attrs);
    errors.before(quote! {
        #item

        #[doc(hidden)]
        #[diagnostic::on_unimplemented(
            message = "passes would never find this `impl` for `{Self}`",
            label = "not registered",
            note = "put `#[ir_core::attach]` on it, or list the interface under `implements` in `op!`"
        )]
        #vis trait #guard {}

        #lints
        #[diagnostic::do_not_recommend]
        impl<__T: #core::__private::op::Listed<dyn #ident>> #guard for __T {}

        #lints
        #[diagnostic::do_not_recommend]
        impl #core::__private::op::Interface for dyn #ident {}
    })
}

fn is_plain(item: &ItemTrait) -> bool {
    item.generics.params.is_empty()
}

pub(crate) fn attach(input: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let arguments = arguments(input, true, &mut errors);
    let parsed = syn::parse2(item.clone());
    if let Some(prefix) = arguments.prefix.as_ref().filter(|_| !matches!(parsed, Ok(Item::Fn(_)))) {
        errors.at(prefix, "only the function of a pattern takes a `prefix`");
    }
    let registration = match parsed {
        Ok(Item::Impl(item)) => attach_interface(&arguments, &item).map(|it| (it, item.attrs)),
        Ok(Item::Fn(item)) => attach_pattern(&arguments, &item).map(|it| (it, item.attrs)),
        Ok(Item::Static(item)) => attach_rules(&arguments, &item.ident).map(|it| (it, item.attrs)),
        _ => Err(Error::new(
            Span::call_site(),
            "`attach` goes on the `impl` of an interface, the function of a pattern, or a table of rules",
        )),
    };
    let Some((registration, attributes)) = errors.keep(registration) else {
        return errors.before(item);
    };
    let core = &arguments.core;
    let lints = lints(&attributes);
    errors.before(quote! {
        #item

        #lints
        const _: () = {
            use #core::__private::op as __op;
            #registration
        };
    })
}

/// Each target, with the code that makes of `__this` what the author's code takes.
fn targets(arguments: &Arguments, default: &impl ToTokens) -> Vec<(TokenStream, TokenStream)> {
    let one_op = |op: &dyn ToTokens| {
        let target = quote!(__op::Recipients::Op(<#op as __op::OpType>::OP_NAME));
        (target, quote!(<#op as __op::OpType>::from_op_unchecked(__this)))
    };
    match (&arguments.ops, &arguments.traits) {
        (Some(ops), _) => ops.iter().map(|op| one_op(op)).collect(),
        (_, Some(traits)) => {
            let traits = quote!(__op::Traits::NONE #(.and(__op::Traits::#traits))*);
            vec![(quote!(__op::Recipients::Having(#traits)), quote!(__this))]
        }
        _ => vec![one_op(default)],
    }
}

fn attach_interface(arguments: &Arguments, item: &ItemImpl) -> syn::Result<TokenStream> {
    let ty = &item.self_ty;
    let Some((interface, ..)) = &item.trait_ else {
        return Err(Error::new_spanned(ty, "expected `impl Interface for …`"));
    };
    if !item.generics.params.is_empty() {
        let message =
            "an attached `impl` has no generics; name its ops with `ops(…)` or `traits(…)`";
        return Err(Error::new_spanned(&item.generics, message));
    }
    let is_wrapper = arguments.ops.is_some() || arguments.traits.is_some();
    let name = interface.segments.last().map(|segment| segment.ident.to_string());
    let origin = origin(ty.span());
    let attachments = targets(arguments, ty).into_iter().map(|(target, op)| {
        let value = if is_wrapper { quote!(#ty(::core::convert::Into::into(#op))) } else { op };
        let implementation = implementation(interface, &value);
        quote!(__op::submit!(__op::Attachment::new(#origin, #target, #name, #implementation));)
    });
    let listing = listing(interface, ty);
    Ok(quote!(#listing #(#attachments)*))
}

fn attach_rules(arguments: &Arguments, table: &Ident) -> syn::Result<TokenStream> {
    if arguments.ops.is_some() || arguments.traits.is_some() {
        return Err(Error::new_spanned(table, "rules name their ops themselves; give no list"));
    }
    let origin = origin(table.span());
    Ok(quote!(__op::submit!(__op::AttachedPattern(#origin, __op::Attached::Rules(&#table)));))
}

fn attach_pattern(arguments: &Arguments, item: &ItemFn) -> syn::Result<TokenStream> {
    let function = &item.sig.ident;
    let Some(FnArg::Typed(first)) = item.sig.inputs.first() else {
        let message = "a pattern is a free `fn(op, &mut Builder) -> Option<()>`";
        return Err(Error::new_spanned(function, message));
    };
    let crate_name = || std::env::var("CARGO_CRATE_NAME").unwrap_or_else(|_| "crate".into());
    let prefix = arguments.prefix.as_ref().map_or_else(crate_name, LitStr::value);
    let name = format!("{prefix}.{function}");
    let origin = origin(function.span());
    let attachments = targets(arguments, &first.ty).into_iter().map(|(target, op)| {
        let call =
            quote!(|__this, __builder| #function(::core::convert::Into::into(#op), __builder));
        quote!(__op::submit!(__op::AttachedPattern(#origin, __op::Attached::Function(#target, #name, #call)));)
    });
    Ok(attachments.collect())
}
