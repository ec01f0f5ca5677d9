//! Reading the declarations in `op!`.

use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Ident, Path, Result, Token, braced, bracketed, parenthesized, token};

use super::model::{Arity, Body, Field, Kind, Op};

const KEYS: &str = "operand, result, attribute, flag, region, regions, successor, successors, \
    traits, parent, effects, implements, syntax, parse, print, default_dialect, result_name, \
    verify, fold, patterns";

pub(super) struct Declarations(pub(super) Vec<Op>);

impl Parse for Declarations {
    fn parse(input: ParseStream) -> Result<Self> {
        let (mut ops, mut templates) = (Vec::new(), Vec::new());
        while !input.is_empty() {
            let attributes = input.call(Attribute::parse_outer)?;
            let (visibility, ident) = (input.parse()?, input.parse::<Ident>()?);
            if ident == "template" {
                let template = (input.parse::<Ident>()?, body(input, &templates)?);
                templates.push(template);
            } else {
                input.parse::<Token![=]>()?;
                let (name, body) = (input.parse()?, body(input, &templates)?);
                ops.push(Op { attributes, visibility, ident, name, body });
            }
        }
        Ok(Self(ops))
    }
}

/// `: Template { … }`, where the template is optional.
fn body(input: ParseStream, templates: &[(Ident, Body)]) -> Result<Body> {
    let mut body = Body::default();
    if input.parse::<Option<Token![:]>>()?.is_some() {
        let name: Ident = input.parse()?;
        let found = templates.iter().find(|(other, _)| *other == name);
        let message = "no template of this name comes earlier in this `op!`";
        body = found.ok_or_else(|| Error::new(name.span(), message))?.1.clone();
    }
    let content;
    braced!(content in input);
    let mut seen = Vec::new();
    while !content.is_empty() {
        let docs = content.call(Attribute::parse_outer)?;
        let key: Ident = content.parse()?;
        if content.parse::<Option<Token![:]>>()?.is_none() {
            body.fields.push(field(&content, &key, docs)?);
        } else if seen.contains(&key) {
            return Err(Error::new(key.span(), format!("`{key}` is given twice; keep one")));
        } else {
            setting(&content, &key, &mut body)?;
            seen.push(key);
        }
        content.parse::<Token![;]>()?;
    }
    Ok(body)
}

fn unknown_key(key: &Ident) -> Error {
    Error::new(key.span(), format!("`{key}` is not understood here; the keys are: {KEYS}"))
}

fn list<T>(
    input: ParseStream,
    item: fn(ParseStream) -> Result<T>,
) -> Result<Punctuated<T, Token![,]>> {
    Punctuated::parse_separated_nonempty_with(input, item)
}

fn setting(input: ParseStream, key: &Ident, body: &mut Body) -> Result<()> {
    match key.to_string().as_str() {
        "traits" => body.traits.extend(list(input, Ident::parse)?),
        "parent" => body.parents.extend(list(input, Path::parse)?),
        "effects" => body.effects.extend(list(input, effect)?),
        "implements" => body.implements.extend(list(input, Path::parse)?),
        "patterns" => body.patterns.extend(list(input, Path::parse)?),
        "syntax" => body.syntax = Some(input.parse()?),
        "default_dialect" => body.default_dialect = Some(input.parse()?),
        "parse" => body.parse = Some(input.parse()?),
        "print" => body.print = Some(input.parse()?),
        "result_name" => body.result_name = Some(input.parse()?),
        "verify" => body.verify = Some(input.parse()?),
        "fold" => body.fold = Some(input.parse()?),
        _ => return Err(unknown_key(key)),
    }
    Ok(())
}

/// `read` or `read(field)`.
fn effect(input: ParseStream) -> Result<(Ident, Option<Ident>)> {
    Ok((input.parse()?, argument(input)?))
}

fn argument(input: ParseStream) -> Result<Option<Ident>> {
    if !input.peek(token::Paren) {
        return Ok(None);
    }
    let content;
    parenthesized!(content in input);
    content.parse().map(Some)
}

fn field(input: ParseStream, key: &Ident, docs: Vec<Attribute>) -> Result<Field> {
    let (kind, arity) = match key.to_string().as_str() {
        "operand" => (Kind::Operand, Arity::One),
        "result" => (Kind::Result, Arity::One),
        "attribute" => (Kind::Attribute, Arity::One),
        "flag" => (Kind::Attribute, Arity::Optional),
        "region" => (Kind::Region, Arity::One),
        "regions" => (Kind::Region, Arity::Many),
        "successor" => (Kind::Successor, Arity::One),
        "successors" => (Kind::Successor, Arity::Many),
        _ => return Err(unknown_key(key)),
    };
    let ident = input.parse()?;
    let (constraint, derived, rename, ty, default) = Default::default();
    let mut field = Field { docs, ident, kind, arity, constraint, derived, rename, ty, default };
    if field.is_value() {
        value_type(input, &mut field)?;
    } else if kind == Kind::Attribute && input.parse::<Option<Token![as]>>()?.is_some() {
        field.rename = Some(input.parse()?);
    }
    if key == "attribute" {
        input.parse::<Token![:]>()?;
        field.ty = Some(maybe_optional(input, &mut field.arity)?);
        if input.parse::<Option<Token![=]>>()?.is_some() {
            field.default = Some(input.parse()?);
        }
    }
    Ok(field)
}

/// `: CONSTRAINT`, `: [CONSTRAINT]` or `: Option<CONSTRAINT>`, then `= field` or `= map(field)`.
fn value_type(input: ParseStream, field: &mut Field) -> Result<()> {
    if !input.peek(Token![=]) {
        input.parse::<Token![:]>()?;
        field.constraint = Some(if input.peek(token::Bracket) {
            let content;
            bracketed!(content in input);
            field.arity = Arity::Many;
            content.parse()?
        } else {
            maybe_optional(input, &mut field.arity)?
        });
    }
    if input.parse::<Option<Token![=]>>()?.is_some() {
        let path: Path = input.parse()?;
        field.derived = Some(match argument(input)? {
            Some(source) => (source, Some(path)),
            None => (path.require_ident()?.clone(), None),
        });
    }
    Ok(())
}

/// `T` or `Option<T>`.
fn maybe_optional<T: Parse>(input: ParseStream, arity: &mut Arity) -> Result<T> {
    if !input.fork().call(Ident::parse_any).is_ok_and(|ident| ident == "Option") {
        return input.parse();
    }
    *arity = Arity::Optional;
    input.parse::<Ident>()?;
    input.parse::<Token![<]>()?;
    let inner = input.parse()?;
    input.parse::<Token![>]>()?;
    Ok(inner)
}
