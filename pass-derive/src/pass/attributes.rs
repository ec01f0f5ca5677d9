//! Reading `#[name(key, key = value)]` and doc comments.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Expr, ExprLit, Ident, Lit, LitStr, Meta, Path, Token, Type};

use super::Errors;
use super::model::Anchor;

/// What follows a key.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Flag,
    Text,
    Expr,
    Type,
    Path,
    Anchor,
}

/// The keys that an attribute takes.
pub(super) type Schema = &'static [(&'static str, Shape)];

/// The keys that were given, each with the tokens of a value of its shape.
#[derive(Default)]
pub(super) struct Keys(Vec<(Ident, TokenStream)>);

impl Keys {
    /// Reads all of `attributes`, going on after each mistake.
    pub(super) fn read<'a>(
        attributes: impl IntoIterator<Item = &'a Attribute>,
        schema: Schema,
        errors: &mut Errors,
    ) -> Self {
        let mut keys = Self::default();
        for attribute in attributes {
            let name = attribute.path().to_token_stream().to_string();
            match &attribute.meta {
                Meta::Path(_) => {}
                Meta::NameValue(_) => {
                    let key = schema[0].0;
                    errors.at(attribute, format!("keys go in parentheses: `#[{name}({key} = …)]`"));
                }
                Meta::List(list) => {
                    let read = |input: ParseStream| {
                        while !input.is_empty() {
                            if errors.keep(keys.read_one(input, &name, schema)).is_none() {
                                skip_past_comma(input)?;
                            }
                        }
                        Ok(())
                    };
                    let result = list.parse_args_with(read);
                    errors.keep(result);
                }
            }
        }
        keys
    }

    fn read_one(&mut self, input: ParseStream, attribute: &str, schema: Schema) -> syn::Result<()> {
        if !input.peek(Ident::peek_any) {
            let key = schema[0].0;
            return Err(input.error(format!("expected a key, as in `#[{attribute}({key} = …)]`")));
        }
        let key = input.call(Ident::parse_any)?;
        let fail = |message: String| Err(syn::Error::new(key.span(), message));
        let Some(&(name, shape)) = schema.iter().find(|(name, _)| key == name) else {
            return fail(unknown_key(&key.to_string(), attribute, schema));
        };
        if self.flag(name).is_some() {
            return fail(format!("`{name}` is given twice; remove one"));
        }
        let value = match (shape, input.parse::<Option<Token![=]>>()?) {
            (Shape::Flag, None) => TokenStream::new(),
            (Shape::Flag, Some(_)) => {
                return fail(format!("`{name}` takes no value; write it alone"));
            }
            (_, None) => return fail(format!("`{name}` needs a value: `{name} = …`")),
            (Shape::Text, _) if !input.peek(LitStr) => {
                return Err(input.error(format!("expected a string: `{name} = \"…\"`")));
            }
            (Shape::Text | Shape::Anchor, _) if input.peek(LitStr) => {
                input.parse::<LitStr>()?.into_token_stream()
            }
            (Shape::Anchor, _) if input.peek(Lit) => {
                return Err(input.error("expected an op's name as a string, or an op's type"));
            }
            (Shape::Type | Shape::Path, _) if input.peek(LitStr) => {
                return Err(input.error(format!("write the value of `{name}` without quotes")));
            }
            (Shape::Expr, _) => input.parse::<Expr>()?.into_token_stream(),
            (Shape::Path, _) => input.call(Path::parse_mod_style)?.into_token_stream(),
            _ => input.parse::<Type>()?.into_token_stream(),
        };
        self.0.push((key, value));
        match shape {
            _ if input.is_empty() => Ok(()),
            Shape::Anchor if input.peek(Token![.]) => {
                self.0.pop();
                Err(input.error("an op's name goes in quotes: `anchor = \"func.func\"`"))
            }
            _ => input.parse::<Token![,]>().map(drop),
        }
    }

    /// The key, if it was given.
    pub(super) fn flag(&self, name: &str) -> Option<Ident> {
        self.0.iter().find(|(key, _)| key == name).map(|(key, _)| key.clone())
    }

    /// The key's value, if it was given.
    pub(super) fn value<T: syn::parse::Parse>(&self, name: &str) -> Option<T> {
        let (_, tokens) = self.0.iter().find(|(key, _)| key == name)?;
        T::parse.parse2(tokens.clone()).ok()
    }

    pub(super) fn anchor(&self) -> Option<Anchor> {
        self.value("anchor").map(Anchor::Name).or_else(|| self.value("anchor").map(Anchor::Type))
    }
}

fn skip_past_comma(input: ParseStream) -> syn::Result<()> {
    while !input.is_empty() && input.parse::<Option<Token![,]>>()?.is_none() {
        input.parse::<TokenTree>()?;
    }
    Ok(())
}

fn unknown_key(key: &str, attribute: &str, schema: Schema) -> String {
    let names = schema.iter().map(|(name, _)| *name);
    let nearest = names.clone().map(|name| (strsim::osa_distance(key, name), name)).min();
    let advice = match nearest {
        _ if ["description", "summary", "help", "doc"].contains(&key) => {
            "write a doc comment, which becomes the help".to_owned()
        }
        Some((distance, name)) if distance <= key.len() / 3 => format!("did you mean `{name}`?"),
        _ => format!("the keys are `{}`", names.collect::<Vec<_>>().join("`, `")),
    };
    format!("`#[{attribute}]` has no key `{key}`; {advice}")
}

/// An expression for the doc comment, with each paragraph of prose on one line.
pub(super) fn help(attributes: &[Attribute]) -> TokenStream {
    let docs = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => Some(&doc.value),
        _ => None,
    });
    let literal = |doc: &Expr| match doc {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    };
    match docs.clone().map(literal).collect::<Option<Vec<_>>>() {
        Some(comments) => tidy(&comments.join("\n")).into_token_stream(),
        // Only rustc can read `#[doc = include_str!(…)]`.
        None => quote!(::core::concat!(#(#docs, "\n"),*)),
    }
}

/// What starts a line whose place matters: code, a list, a table, a heading or a quotation.
const MARKERS: [&str; 8] = ["```", " ", "- ", "* ", "1. ", "|", "#", ">"];

fn tidy(comment: &str) -> String {
    let lines = comment.lines().map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end());
    let text = lines.collect::<Vec<_>>().join("\n");
    let mut is_code = false;
    let reflow = |paragraph: &str| {
        let starts_block = |line: &str| MARKERS.iter().any(|marker| line.starts_with(marker));
        let is_prose = !is_code && !paragraph.lines().any(starts_block);
        is_code ^= paragraph.matches("```").count() % 2 == 1;
        if is_prose { paragraph.replace('\n', " ") } else { paragraph.to_owned() }
    };
    let (summary, rest) = text.trim().split_once("\n\n").unwrap_or((&text, ""));
    let summary = summary.split_whitespace().collect::<Vec<_>>().join(" ");
    let rest = rest.split("\n\n").map(reflow).collect::<Vec<_>>().join("\n\n");
    format!("{summary}\n\n{rest}").trim_end().to_owned()
}
