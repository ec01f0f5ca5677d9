//! Looking at the author's expressions and types, and passing them on unharmed.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, ExprLit, GenericArgument, Generics, Lit, LitStr, PathArguments, Type};

/// Puts parentheses where a `macro_rules` fragment is an expression with an operator.
///
/// Such a fragment comes in invisible delimiters, which rustc ignores in a macro's output.
pub(super) fn keep_grouping(tokens: TokenStream) -> TokenStream {
    let regroup = |token| {
        let TokenTree::Group(group) = token else { return token };
        let inside = keep_grouping(group.stream());
        let is_operation = group.delimiter() == Delimiter::None
            && syn::parse2(inside.clone()).is_ok_and(|fragment| has_operator(&fragment));
        let delimiter = if is_operation { Delimiter::Parenthesis } else { group.delimiter() };
        let mut regrouped = Group::new(delimiter, inside);
        regrouped.set_span(if is_operation { generated(group.span()) } else { group.span() });
        regrouped.into()
    };
    tokens.into_iter().map(regroup).collect()
}

fn has_operator(expression: &Expr) -> bool {
    use Expr::{Binary, Cast, Closure, Range, Reference, Unary};
    matches!(expression, Binary(_) | Cast(_) | Closure(_) | Range(_) | Reference(_) | Unary(_))
}

/// The same place, as the derive's own code, which draws no lints.
pub(super) fn generated(span: Span) -> Span {
    span.resolved_at(Span::call_site())
}

/// The same tokens, for which rustc blames the place of `span`.
pub(super) fn located_at(tokens: TokenStream, span: Span) -> TokenStream {
    respan(tokens, |own| own.located_at(span))
}

/// The author's tokens as the derive's own code.
pub(super) fn as_generated(tokens: impl ToTokens) -> TokenStream {
    respan(tokens.into_token_stream(), generated)
}

/// `$crate` stays as it is, since its span says which crate it means.
fn respan(tokens: TokenStream, new: impl Fn(Span) -> Span) -> TokenStream {
    let moved = |mut token: TokenTree| {
        if !matches!(&token, TokenTree::Ident(ident) if ident == "$crate") {
            token.set_span(new(token.span()));
        }
        token
    };
    tokens.into_iter().map(moved).collect()
}

/// The author's identifier as the derive's own code, so that `#[deprecated]` on it draws no warning.
pub(super) fn quietly(ident: &Ident) -> Ident {
    let mut ident = ident.clone();
    ident.set_span(generated(ident.span()));
    ident
}

/// The expression without parentheses around it, visible or not.
pub(super) fn bare(expression: &Expr) -> &Expr {
    match expression {
        Expr::Group(group) => bare(&group.expr),
        Expr::Paren(parentheses) => bare(&parentheses.expr),
        _ => expression,
    }
}

pub(super) fn bare_type(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => bare_type(&group.elem),
        Type::Paren(parentheses) => bare_type(&parentheses.elem),
        _ => ty,
    }
}

pub(super) fn string_literal(expression: &Expr) -> Option<&LitStr> {
    match bare(expression) {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text),
        _ => None,
    }
}

/// Whether a name is written as constants are.
pub(super) fn is_upper_case(name: &Ident) -> bool {
    !name.to_string().contains(char::is_lowercase)
}

/// The last name in a type's path, such as `Vec`; or nothing.
pub(super) fn type_name(ty: &Type) -> String {
    let Type::Path(path) = bare_type(ty) else { return String::new() };
    path.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}

/// The `T` of `Container<T>`, for one of these containers.
pub(super) fn item_type<'a>(ty: &'a Type, containers: &[&str]) -> Option<&'a Type> {
    let Type::Path(path) = bare_type(ty) else { return None };
    let last = path.path.segments.last()?;
    let PathArguments::AngleBracketed(list) = &last.arguments else { return None };
    let GenericArgument::Type(item) = list.args.first()? else { return None };
    containers.iter().any(|name| last.ident == name).then_some(item)
}

/// Whether any identifier in the tokens is such.
pub(super) fn mentions(tokens: impl ToTokens, is_such: &dyn Fn(&Ident) -> bool) -> bool {
    tokens.into_token_stream().into_iter().any(|token| match token {
        TokenTree::Group(group) => mentions(group.stream(), is_such),
        TokenTree::Ident(ident) => is_such(&ident),
        _ => false,
    })
}

pub(super) fn is_parameter(ident: &Ident, generics: &Generics) -> bool {
    generics.type_params().any(|parameter| parameter.ident == *ident)
        || generics.const_params().any(|parameter| parameter.ident == *ident)
}

/// The name of a view's type: `Function<'static>` for `Function<'_>`.
pub(super) fn with_static_lifetimes(ty: &Type) -> TokenStream {
    let mut follows_quote = false;
    let rename = |token| {
        let is_quote = matches!(&token, TokenTree::Punct(mark) if mark.as_char() == '\'');
        match (std::mem::replace(&mut follows_quote, is_quote), token) {
            (true, TokenTree::Ident(name)) if name == "_" => {
                Ident::new("static", name.span()).into()
            }
            (_, token) => token,
        }
    };
    bare_type(ty).to_token_stream().into_iter().map(rename).collect()
}
