//! Cutting a macro's input into declarations and their entries, so that a mistake in one does not
//! hide those in the others.

use proc_macro2::{Delimiter, Punct, Spacing, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, Ident, LitStr, Result, Token, Visibility};

use super::conditions::is_kept;
use crate::errors::Errors;

/// `pub Name = "dialect.name": Template { … }` or `template Name { … }`.
pub(super) struct Declaration {
    pub(super) attributes: Vec<Attribute>,
    pub(super) visibility: Visibility,
    pub(super) ident: Ident,
    /// `None` for a template.
    pub(super) name: Option<LitStr>,
    pub(super) template: Option<Ident>,
    pub(super) content: TokenStream,
}

/// A field, `key rest;`, or a setting, `key: rest;`.
pub(super) struct Entry {
    pub(super) attributes: Vec<Attribute>,
    pub(super) key: Ident,
    pub(super) is_setting: bool,
    rest: TokenStream,
}

impl Entry {
    /// Reads what follows the key, up to the semicolon.
    pub(super) fn parse<T>(&self, parse: impl FnOnce(ParseStream) -> Result<T>) -> Result<T> {
        let whole = |input: ParseStream| {
            let value = parse(input)?;
            input.parse::<Token![;]>()?;
            Ok(value)
        };
        whole.parse2(self.rest.clone())
    }
}

/// The pieces of the input, each ending in a token that passes the test. The last may lack it.
pub(super) fn split(input: TokenStream, is_end: fn(&TokenTree) -> bool) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<TokenTree> = input.into_iter().collect();
    tokens.split_inclusive(is_end).map(<[_]>::to_vec).collect()
}

pub(super) fn is_braces(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

pub(super) fn is_semicolon(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == ';')
}

pub(super) fn declarations(input: TokenStream, errors: &mut Errors) -> Vec<Declaration> {
    let read = |tokens: Vec<TokenTree>| {
        let last = tokens.last()?;
        if !is_braces(last) {
            errors.push(Error::new(last.span(), "a declaration ends in `{ … }`"));
            return None;
        }
        let mut found = errors.keep(declaration.parse2(tokens.into_iter().collect()))?;
        is_kept(&mut found.attributes).then_some(found)
    };
    split(input, is_braces).into_iter().filter_map(read).collect()
}

fn declaration(input: ParseStream) -> Result<Declaration> {
    let attributes = input.call(Attribute::parse_outer)?;
    let visibility = input.parse()?;
    let mut ident: Ident = input.parse()?;
    let mut name = None;
    if ident == "template" && !input.peek(Token![=]) {
        ident = input.parse()?;
    } else {
        input.parse::<Token![=]>()?;
        name = Some(input.parse()?);
    }
    let template = input.parse::<Option<Token![:]>>()?.map(|_| input.parse()).transpose()?;
    let content;
    syn::braced!(content in input);
    Ok(Declaration { attributes, visibility, ident, name, template, content: content.parse()? })
}

pub(super) fn entries(content: TokenStream, errors: &mut Errors) -> Vec<Entry> {
    let read = |mut tokens: Vec<TokenTree>| {
        let last = tokens.last()?;
        if !is_semicolon(last) {
            let mut semicolon = Punct::new(';', Spacing::Alone);
            semicolon.set_span(last.span());
            tokens.push(semicolon.into());
        }
        let mut found = errors.keep(entry.parse2(tokens.into_iter().collect()))?;
        is_kept(&mut found.attributes).then_some(found)
    };
    split(content, is_semicolon).into_iter().filter_map(read).collect()
}

fn entry(input: ParseStream) -> Result<Entry> {
    let attributes = input.call(Attribute::parse_outer)?;
    let key = input.parse()?;
    let is_setting = input.parse::<Option<Token![:]>>()?.is_some();
    Ok(Entry { attributes, key, is_setting, rest: input.parse()? })
}
