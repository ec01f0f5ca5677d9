//! Reading `#[name(key, key = value)]`.

use proc_macro2::TokenTree;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Expr, Ident, Lit, LitStr, Meta, Path, Token, Type};

use super::Errors;
use super::model::{Anchor, Name, Sibling};
use super::syntax::{bare, bare_type, is_upper_case, keep_grouping, string_literal};

/// What follows a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Takes {
    Nothing,
    Text,
    /// One text or a list of them; the key may be repeated.
    Texts,
    /// One field or a list of them; the key may be repeated.
    Fields,
    Expr,
    Type,
    Path,
    Anchor,
}

/// The keys that an attribute takes, in groups that several attributes share.
pub(super) type Schema = &'static [&'static [(&'static str, Takes)]];

enum Value {
    Nothing,
    Name(Name),
    Expr(Box<Expr>),
    Type(Box<Type>),
    Path(Path),
}

/// The keys that were given. Asking for a value takes it out.
#[derive(Default)]
pub(super) struct Keys(Vec<(&'static str, Ident, Value)>);

impl Keys {
    /// Reads all of `attributes`, going on after each mistake.
    pub(super) fn read<'a>(
        attributes: impl IntoIterator<Item = &'a Attribute>,
        schema: Schema,
        errors: &mut Errors,
    ) -> Self {
        let mut keys = Self::default();
        for attribute in attributes {
            let name = || attribute.path().to_token_stream().to_string();
            match &attribute.meta {
                Meta::Path(_) => {}
                Meta::NameValue(_) => {
                    let example = format!("`#[{}({} = …)]`", name(), schema[0][0].0);
                    errors.at(attribute, format!("keys go in parentheses: {example}"));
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
                    let result = read.parse2(keep_grouping(list.tokens.clone()));
                    errors.keep(result);
                }
            }
        }
        keys
    }

    fn read_one(
        &mut self,
        input: ParseStream,
        attribute: &dyn Fn() -> String,
        schema: Schema,
    ) -> syn::Result<()> {
        if !input.peek(Ident::peek_any) {
            let example = format!("`#[{}({} = …)]`", attribute(), schema[0][0].0);
            return Err(input.error(format!("expected a key, as in {example}")));
        }
        let key = input.call(Ident::parse_any)?;
        let written = key.to_string();
        let fail = |message: String| Err(syn::Error::new(key.span(), message));
        let Some(&(name, takes)) = schema.iter().copied().flatten().find(|it| it.0 == written)
        else {
            return fail(unknown_key(&written, &attribute(), schema));
        };
        if self.key(name).is_some() && !matches!(takes, Takes::Texts | Takes::Fields) {
            return fail(format!("`{name}` is given twice; remove one"));
        }
        let values = match (takes, input.parse::<Option<Token![=]>>()?) {
            (Takes::Nothing, None) => vec![Value::Nothing],
            (Takes::Nothing, _) => return fail(format!("`{name}` takes no value; write it alone")),
            (_, Some(_)) if !input.is_empty() && !input.peek(Token![,]) => {
                values(input, name, takes)?
            }
            _ => return fail(format!("`{name}` needs a value: `{name} = …`")),
        };
        if takes == Takes::Anchor && input.peek(Token![.]) {
            return Err(input.error("an op's name goes in quotes: `anchor = \"func.func\"`"));
        }
        self.0.extend(values.into_iter().map(|value| (name, key.clone(), value)));
        if input.is_empty() { Ok(()) } else { input.parse::<Token![,]>().map(drop) }
    }

    /// The key, if it was given.
    pub(super) fn key(&self, name: &str) -> Option<Ident> {
        self.0.iter().find(|(given, ..)| *given == name).map(|(_, key, _)| key.clone())
    }

    /// The keys that were given, but for these.
    pub(super) fn other_than(&self, names: &[&str]) -> impl Iterator<Item = &Ident> {
        let firsts = self.0.chunk_by(|a, b| a.0 == b.0).map(|values| &values[0]);
        firsts.filter(|(name, ..)| !names.contains(name)).map(|(_, key, _)| key)
    }

    fn take(&mut self, name: &str) -> Option<Value> {
        let index = self.0.iter().position(|(given, ..)| *given == name)?;
        Some(self.0.remove(index).2)
    }

    pub(super) fn name(&mut self, key: &str) -> Option<Name> {
        if let Value::Name(name) = self.take(key)? { Some(name) } else { None }
    }

    pub(super) fn names(&mut self, key: &str) -> Vec<Name> {
        std::iter::from_fn(|| self.name(key)).collect()
    }

    pub(super) fn siblings(&mut self, key: &str) -> Vec<Sibling> {
        self.names(key).iter().filter_map(Name::literal).cloned().collect()
    }

    pub(super) fn expression(&mut self, key: &str) -> Option<Expr> {
        match self.take(key)? {
            Value::Expr(value) | Value::Name(Name::Constant(value)) => Some(*value),
            Value::Name(Name::Literal(text)) => Some(syn::parse_quote!(#text)),
            _ => None,
        }
    }

    pub(super) fn ty(&mut self, key: &str) -> Option<Type> {
        if let Value::Type(ty) = self.take(key)? { Some(*ty) } else { None }
    }

    pub(super) fn path(&mut self, key: &str) -> Option<Path> {
        if let Value::Path(path) = self.take(key)? { Some(path) } else { None }
    }

    pub(super) fn anchor(&mut self) -> Option<Anchor> {
        match self.take("anchor")? {
            Value::Name(name) => Some(Anchor::Name(name)),
            Value::Type(ty) => Some(Anchor::Type(ty)),
            _ => None,
        }
    }
}

fn values(input: ParseStream, key: &str, takes: Takes) -> syn::Result<Vec<Value>> {
    let value = match takes {
        Takes::Type | Takes::Path if input.peek(LitStr) => {
            return Err(input.error(format!("write the value of `{key}` without quotes")));
        }
        Takes::Type => Value::Type(input.parse()?),
        Takes::Path => Value::Path(input.call(Path::parse_mod_style)?),
        Takes::Anchor => match anchor(input)? {
            Anchor::Name(name) => Value::Name(name),
            Anchor::Type(ty) => Value::Type(ty),
        },
        Takes::Text => Value::Name(name(&input.parse()?, key)?),
        Takes::Texts | Takes::Fields => {
            let given: Expr = input.parse()?;
            let items = match bare(&given) {
                Expr::Array(list) => list.elems.iter().collect(),
                one => vec![one],
            };
            let read = if takes == Takes::Texts { name } else { sibling };
            return items.into_iter().map(|item| read(item, key).map(Value::Name)).collect();
        }
        Takes::Expr | Takes::Nothing => Value::Expr(input.parse()?),
    };
    Ok(vec![value])
}

/// A string, or what may be a constant one. A word in lower case is a string that lacks its quotes.
pub(super) fn name(value: &Expr, key: &str) -> syn::Result<Name> {
    let is_constant = match bare(value) {
        Expr::Path(path) => path.path.get_ident().is_none_or(is_upper_case),
        other => matches!(other, Expr::Macro(_) | Expr::Call(_) | Expr::Index(_) | Expr::Field(_)),
    };
    match string_literal(value) {
        Some(text) => Ok(Name::Literal(text.clone())),
        None if is_constant => Ok(Name::Constant(Box::new(bare(value).clone()))),
        None => Err(syn::Error::new_spanned(value, format!("expected a string: `{key} = \"…\"`"))),
    }
}

fn sibling(value: &Expr, key: &str) -> syn::Result<Name> {
    if let Expr::Path(path) = bare(value)
        && let Some(ident) = path.path.get_ident()
    {
        return Ok(Name::Literal(LitStr::new(&ident.unraw().to_string(), ident.span())));
    }
    let message = format!("expected a field of this struct: `{key} = field` or `{key} = [a, b]`");
    let text = string_literal(value).ok_or_else(|| syn::Error::new(value.span(), message))?;
    Ok(Name::Literal(text.clone()))
}

/// A string, a type, or a constant: a macro call, or a name of four or more capitals.
pub(super) fn anchor(input: ParseStream) -> syn::Result<Anchor> {
    if input.peek(LitStr) {
        return Ok(Anchor::Name(Name::Literal(input.parse()?)));
    } else if input.peek(Lit) {
        return Err(input.error("expected an op's name as a string, or an op's type"));
    }
    let ty: Type = input.parse()?;
    let is_constant = match bare_type(&ty) {
        Type::Path(path) => path.path.segments.last().is_some_and(|last| {
            last.arguments.is_none()
                && is_upper_case(&last.ident)
                && last.ident.to_string().len() > 3
        }),
        other => matches!(other, Type::Macro(_)),
    };
    match is_constant {
        true => Ok(Anchor::Name(Name::Constant(syn::parse2(ty.into_token_stream())?))),
        false => Ok(Anchor::Type(Box::new(ty))),
    }
}

fn skip_past_comma(input: ParseStream) -> syn::Result<()> {
    while !input.is_empty() && input.parse::<Option<Token![,]>>()?.is_none() {
        input.parse::<TokenTree>()?;
    }
    Ok(())
}

/// What clap, serde and TableGen call our keys.
const SYNONYMS: [(&[&str], &str); 8] = [
    (&["description", "summary", "doc", "about", "long_help"], "help"),
    (&["default_value", "default_value_t"], "default"),
    (&["rename", "long"], "name"),
    (&["aliases", "visible_alias"], "alias"),
    (&["hide"], "hidden"),
    (&["value_parser", "parser", "parse_with", "with"], "parse"),
    (&["range", "validator"], "validate"),
    (&["conflicts", "conflicts_with_all"], "conflicts_with"),
];

fn unknown_key(key: &str, attribute: &str, schema: Schema) -> String {
    let names: Vec<_> = schema.iter().copied().flatten().map(|(name, _)| *name).collect();
    let synonym =
        SYNONYMS.iter().find(|(theirs, ours)| theirs.contains(&key) && names.contains(ours));
    let advice = match synonym.map(|(_, ours)| *ours).or_else(|| nearest(key, &names)) {
        Some("help") => "write a doc comment, which becomes the help, or `help = \"…\"`".into(),
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the keys are `{}`", names.join("`, `")),
    };
    format!("`#[{attribute}]` has no key `{key}`; {advice}")
}

/// The name that `word` is a misspelling of.
pub(super) fn nearest<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    let (distance, name) =
        names.iter().map(|name| (strsim::osa_distance(word, name), *name)).min()?;
    (distance <= word.len() / 3).then_some(name)
}
