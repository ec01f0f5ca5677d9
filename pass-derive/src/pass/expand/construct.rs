//! Making the struct: with its defaults, and as a worker's clone.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, Lit, LitFloat, Token, Type};

use super::{Expander, member};
use crate::pass::model::{Field, Role, Shape};
use crate::pass::syntax::{bare, bare_type, item_type, located_at, string_literal, type_name};

impl Expander<'_> {
    pub(super) fn default(&self) -> Option<TokenStream> {
        self.item.derives_default.then(|| {
            let value = self.construct(initial);
            let default = self.implement(
                quote!(__p::Default),
                quote!(#[inline(always)] fn default() -> Self { #value }),
            );
            quote!(#[automatically_derived] #default)
        })
    }

    pub(super) fn construct(&self, value: impl Fn(&Field<'_>) -> TokenStream) -> TokenStream {
        if self.item.shape == Shape::Refused {
            return quote!(__p::rejected());
        }
        let members = self.item.fields.iter().map(member);
        let values = self.item.fields.iter().map(|field| match field.is_sound {
            true => value(field),
            false => quote!(__p::rejected()),
        });
        quote!(Self { #(#members: #values),* })
    }

    /// The value of a field in a clone.
    pub(super) fn copied(&self, field: &Field<'_>) -> TokenStream {
        let ty = &field.ty;
        let member = member(field);
        match probe(field) {
            _ if is_plain(field) => quote!(__p::Clone::clone(&self.#member)),
            Some(probe) if field.role == Role::Option => quote!(#probe.copy(&self.#member)),
            Some(probe) => quote!(#probe.share(&self.#member)),
            None if field.role == Role::Scratch => {
                let initial = initial(field);
                quote!(<#ty as __p::Scratch>::fresh(#initial))
            }
            None => quote!(<#ty as __p::State>::copy(&self.#member)),
        }
    }
}

/// Whether the field's type is a well-known one that meets every requirement. Most are, and need
/// none of the code that keeps a mistake to one error.
pub(super) fn is_plain(field: &Field<'_>) -> bool {
    const TYPES: [&str; 16] = [
        "bool", "f32", "f64", "i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32", "u64",
        "usize", "String", "PathBuf", "PassList",
    ];
    let name = type_name(item_type(&field.ty, &["Option", "Vec"]).unwrap_or(&field.ty));
    match field.role {
        Role::Option | Role::State => TYPES.contains(&&*name),
        Role::Statistic => name == "Counter",
        Role::Scratch => false,
    }
}

/// The way to a field whose type the tables have checked already.
fn probe(field: &Field<'_>) -> Option<TokenStream> {
    let ty = &field.ty;
    match field.role {
        Role::Option if field.parse.is_none() => Some(quote!(__p::Probe::<#ty>::OPTION)),
        Role::Statistic => Some(quote!(__p::Probe::<#ty>::STATISTIC)),
        _ => None,
    }
}

/// The value that a field starts with.
fn initial(field: &Field<'_>) -> TokenStream {
    let ty = &field.ty;
    match (&field.default, probe(field)) {
        (Some(value), _) => converted(value, Some(ty)),
        (None, _) if is_plain(field) => quote!(__p::Default::default()),
        (None, Some(probe)) if field.required.is_some() => {
            let start = located_at(quote!(__p::Probe::<#ty>::START), ty.span());
            quote!(#probe.required::<#ty>(#start))
        }
        (None, Some(probe)) => quote!(#probe.initial::<#ty>()),
        (None, None) => quote!(<#ty as __p::Initial>::initial()),
    }
}

/// A default as the type that it is for, as far as the syntax of both shows what is meant.
///
/// Any other expression stays as it is, so that inference and coercions work as in a `let`.
fn converted(value: &Expr, ty: Option<&Type>) -> TokenStream {
    let value = bare(value);
    let span = value.span();
    if let Some(ty) = ty
        && let Some(inner) = item_type(ty, &["Option"])
    {
        return optional(value, ty, inner);
    }
    let name = ty.map(type_name).unwrap_or_default();
    if is_text(value) {
        return quote_spanned!(span=> __p::FromLiteral::from_literal(#value));
    } else if let Some(items) = items(value) {
        let item = ty.and_then(|ty| match bare_type(ty) {
            Type::Array(array) => Some(&*array.elem),
            _ => item_type(ty, &["Vec", "BTreeSet", "HashSet"]),
        });
        let items = items.iter().map(|value| converted(value, item));
        return quote_spanned!(span=> __p::FromItems::from_items([#(#items),*]));
    }
    match value {
        Expr::Tuple(tuple) => {
            let parts = tuple.elems.iter().map(|part| converted(part, None));
            quote!((#(#parts,)*))
        }
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) if number.suffix().is_empty() => {
            if name == "f32" || name == "f64" {
                LitFloat::new(&format!("{}.0", number.base10_digits()), span).into_token_stream()
            } else if name.starts_with("NonZero") {
                quote_spanned!(span=> const { <#ty>::new(#number).expect("this default cannot be zero") })
            } else {
                number.to_token_stream()
            }
        }
        Expr::Reference(list) if name == "Vec" => converted(&list.expr, ty),
        Expr::Path(_) if matches!(&*name, "String" | "PathBuf" | "PassList" | "Vec") => {
            quote_spanned!(span=> __p::Setting::<#ty>::into_value(#value))
        }
        _ => value.to_token_stream(),
    }
}

/// A default for `ty`, which is an `Option` of `inner`.
fn optional(value: &Expr, ty: &Type, inner: &Type) -> TokenStream {
    let some = |value| {
        let value = converted(value, Some(inner));
        quote!(__p::Some(#value))
    };
    let last_name = |path: &Expr| match bare(path) {
        Expr::Path(path) => path.path.segments.last().map(|last| last.ident.to_string()),
        _ => None,
    };
    let may_be_either = match value {
        Expr::Call(call) => match last_name(&call.func).as_deref() {
            Some("Some") if call.args.len() == 1 => return some(&call.args[0]),
            name => !matches!(name, Some("default" | "from" | "into")),
        },
        Expr::MethodCall(call) => {
            !matches!(&*call.method.to_string(), "into" | "collect" | "unwrap" | "expect")
        }
        Expr::Lit(_) | Expr::Unary(_) | Expr::Array(_) | Expr::Struct(_) => return some(value),
        _ if is_text(value) || items(value).is_some() => return some(value),
        Expr::Path(_) => last_name(value).is_some_and(|name| name != "None"),
        _ => matches!(value, Expr::Binary(_) | Expr::Macro(_) | Expr::Repeat(_)),
    };
    match may_be_either {
        true => quote_spanned!(value.span()=> __p::Setting::<#ty>::into_value(#value)),
        false => value.to_token_stream(),
    }
}

fn is_macro(value: &Expr, names: &[&str]) -> bool {
    let Expr::Macro(call) = value else { return false };
    call.mac.path.segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name))
}

fn is_text(value: &Expr) -> bool {
    string_literal(value).is_some()
        || is_macro(value, &["concat", "env", "include_str", "stringify"])
}

/// What is in `[a, b]`, or in a `vec![…]` of strings.
fn items(value: &Expr) -> Option<Punctuated<Expr, Token![,]>> {
    match value {
        Expr::Array(list) => Some(list.elems.clone()),
        Expr::Macro(call) if is_macro(value, &["vec"]) => {
            let items = call.mac.parse_body_with(Punctuated::parse_terminated).ok()?;
            items.iter().any(is_text).then_some(items)
        }
        _ => None,
    }
}
