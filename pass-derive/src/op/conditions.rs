//! `#[cfg]` inside a macro's input.
//!
//! A macro cannot evaluate a condition, so it expands to two calls of itself: one for when the
//! condition holds, with `all()` in its place, and one for when it does not, with `any()`.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::{Attribute, MetaList};

/// The two calls, if the input has a condition that is still open.
pub(super) fn branch(wrapper: &TokenStream, input: &TokenStream) -> Option<TokenStream> {
    let condition = first_open(input.clone())?;
    let text = condition.to_string();
    let holds = decide(input.clone(), &text, &quote!(all()));
    let fails = decide(input.clone(), &text, &quote!(any()));
    Some(quote! {
        #[cfg(#condition)]
        #wrapper! { #holds }
        #[cfg(not(#condition))]
        #wrapper! { #fails }
    })
}

/// Removes the decided conditions, and says whether all of them hold.
pub(super) fn is_kept(attributes: &mut Vec<Attribute>) -> bool {
    let mut conditions = attributes.extract_if(.., |attribute| attribute.path().is_ident("cfg"));
    conditions.all(|it| it.meta.require_list().is_ok_and(|it| decision(&it.tokens) != Some(false)))
}

fn decision(condition: &TokenStream) -> Option<bool> {
    match condition.to_string().replace(' ', "").as_str() {
        "all()" => Some(true),
        "any()" => Some(false),
        _ => None,
    }
}

/// The condition in `[cfg(…)]`.
fn condition_in(group: &Group) -> Option<TokenStream> {
    (group.delimiter() == Delimiter::Bracket).then_some(())?;
    let list: MetaList = syn::parse2(group.stream()).ok()?;
    let mut tokens: Vec<TokenTree> = list.tokens.into_iter().collect();
    tokens.pop_if(|last| matches!(last, TokenTree::Punct(comma) if comma.as_char() == ','));
    list.path.is_ident("cfg").then(|| tokens.into_iter().collect())
}

fn first_open(input: TokenStream) -> Option<TokenStream> {
    input.into_iter().find_map(|token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
            first_open(group.stream())
        }
        TokenTree::Group(group) => condition_in(&group).filter(|it| decision(it).is_none()),
        _ => None,
    })
}

fn decide(input: TokenStream, condition: &str, decision: &TokenStream) -> TokenStream {
    let rewrite = |token| {
        let TokenTree::Group(group) = &token else { return token };
        let content = if group.delimiter() == Delimiter::Brace {
            decide(group.stream(), condition, decision)
        } else if condition_in(group).is_some_and(|found| found.to_string() == condition) {
            quote!(cfg(#decision))
        } else {
            return token;
        };
        super::tokens::refill(group, content)
    };
    input.into_iter().map(rewrite).collect()
}
