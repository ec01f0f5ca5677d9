//! Small helpers for generated code.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, Expr, Ident, Visibility};

/// The group with other content.
pub(super) fn refill(group: &Group, content: TokenStream) -> TokenTree {
    let mut new = Group::new(group.delimiter(), content);
    new.set_span(group.span());
    new.into()
}

/// The author's code with `Self` spelt out, since it ends up outside of any `impl`.
pub(super) fn replace_self(code: &mut TokenStream, name: &Ident) {
    let replace = |token| match token {
        TokenTree::Ident(ident) if ident == "Self" => {
            let mut name = name.clone();
            name.set_span(ident.span());
            name.into()
        }
        TokenTree::Group(group) => {
            let mut content = group.stream();
            replace_self(&mut content, name);
            refill(&group, content)
        }
        other => other,
    };
    *code = std::mem::take(code).into_iter().map(replace).collect();
}

/// Puts operations from `macro_rules` in parentheses, since the compiler ignores their invisible
/// groups in a macro's output: `2 * $sum` would multiply only the first term.
pub(super) fn keep_grouping(code: TokenStream) -> TokenStream {
    let keep = |token| {
        let TokenTree::Group(group) = &token else { return token };
        let content = keep_grouping(group.stream());
        let is_operation = group.delimiter() == Delimiter::None
            && matches!(
                syn::parse2(group.stream()),
                Ok(Expr::Binary(_) | Expr::Cast(_) | Expr::Range(_) | Expr::Unary(_))
            );
        match is_operation {
            true => Group::new(Delimiter::Parenthesis, content).into(),
            false => refill(group, content),
        }
    };
    code.into_iter().map(keep).collect()
}

pub(super) fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(quote!(__op::None), |value| quote!(__op::Some(#value)))
}

/// Where a definition is, for the registry.
pub(super) fn origin(span: Span) -> TokenStream {
    let span = span.unwrap();
    let file = span.file();
    let line = span.line() as u32;
    let column = span.column() as u32;
    quote!(__op::Origin::new(::core::module_path!(), #file, #line, #column))
}

/// The name marked as generated, which lints pass over. An `allow` would clash with a `forbid`.
pub(super) fn generated(name: &Ident) -> Ident {
    let mut name = name.clone();
    name.set_span(name.span().resolved_at(Span::call_site()));
    name
}

/// The same for a visibility, since an item counts as written where its first token is.
pub(super) fn generated_visibility(visibility: &Visibility) -> Visibility {
    let mut visibility = visibility.clone();
    match &mut visibility {
        Visibility::Public(token) => token.span = Span::call_site(),
        Visibility::Restricted(restricted) => restricted.pub_token.span = Span::call_site(),
        Visibility::Inherited => {}
    }
    visibility
}

/// What of an item's attributes must also cover the code that is generated for it.
pub(super) fn lints(attributes: &[Attribute]) -> TokenStream {
    let lint = |attribute: &Attribute| {
        let is = |name| attribute.path().is_ident(name);
        if is("allow") || is("expect") {
            let names = &attribute.meta.require_list().ok()?.tokens;
            Some(quote!(#[allow(#names)]))
        } else {
            is("deprecated").then(|| quote!(#[allow(deprecated)]))
        }
    };
    attributes.iter().filter_map(lint).collect()
}

/// Makes these names free for parameters. A constant or a unit struct of the author's would turn
/// a parameter of its name into a pattern, but a function gives way.
pub(super) fn free_names<'a>(
    core: &TokenStream,
    own: &[&str],
    fields: impl Iterator<Item = &'a Ident>,
) -> TokenStream {
    let mut names: Vec<Ident> = own.iter().map(|it| Ident::new(it, Span::call_site())).collect();
    for field in fields {
        if !names.contains(field) {
            names.push(generated(field));
        }
    }
    quote!(use #core::__private::op::{#(local as #names),*};)
}

/// What a handle such as an op's type derives.
pub(super) fn handle_derives() -> TokenStream {
    quote! {
        #[derive(
            ::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug,
            ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash,
        )]
    }
}
