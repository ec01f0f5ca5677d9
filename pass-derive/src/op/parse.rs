//! Reading the fields and settings of the declarations in `op!`.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::{
    Error, Expr, GenericArgument, Ident, Path, PathArguments, Result, Token, Type, parenthesized,
    token,
};

use super::model::{Arity, Body, Field, Kind, Op};
use super::outline::{self, Declaration, Entry};
use super::templates::built_in;
use super::tokens::{keep_grouping, lints};
use crate::errors::Errors;

const FIELDS: &[&str] =
    &["operand", "result", "attribute", "flag", "region", "regions", "successor", "successors"];

const SETTINGS: &[&str] = &[
    "traits",
    "parent",
    "effects",
    "implements",
    "syntax",
    "terminator",
    "after_parse",
    "parse",
    "print",
    "default_dialect",
    "result_name",
    "argument_name",
    "generic_attributes",
    "infer",
    "verify",
    "fold",
    "patterns",
    "omit",
];

pub(super) fn ops(
    core: &TokenStream,
    declarations: Vec<Declaration>,
    errors: &mut Errors,
) -> Vec<Op> {
    let mut ops = Vec::new();
    let mut templates: Vec<(Ident, Body)> = Vec::new();
    for Declaration { attributes, visibility, ident, name, template, content } in declarations {
        let before = errors.count();
        let start = template.and_then(|name| find_template(core, &name, &templates, errors));
        let mut body = start.unwrap_or_default();
        read_over_template(content, &mut body, errors);
        body.is_incomplete |= errors.count() > before;
        match name {
            Some(name) => {
                body.replace_self(&ident);
                ops.push(Op { attributes, visibility, ident, name, body });
            }
            None => templates.push((ident, body)),
        }
    }
    ops
}

fn find_template(
    core: &TokenStream,
    name: &Ident,
    templates: &[(Ident, Body)],
    errors: &mut Errors,
) -> Option<Body> {
    if let Some((_, body)) = templates.iter().find(|(other, _)| other == name) {
        return Some(body.clone());
    }
    let Some((entries, inherited_verify)) = built_in(core, name) else {
        let message = "no template of this name comes earlier in this `op!`, and the built-in \
            ones are FunctionLike, CallLike and ReturnLike";
        errors.at(name, message);
        return None;
    };
    let mut body = Body { inherited_verify, ..Body::default() };
    read_entries(entries, &mut body, errors, field, setting);
    Some(body)
}

/// An op's `syntax` replaces its template's `parse` and `print`, and the other way round.
fn read_over_template(content: TokenStream, body: &mut Body, errors: &mut Errors) {
    let syntax = body.syntax.take();
    let parse = body.parse.take();
    let print = body.print.take();
    read_entries(content, body, errors, field, setting);
    if body.syntax.is_none() {
        body.syntax = syntax.filter(|_| body.parse.is_none() && body.print.is_none());
        body.parse = body.parse.take().or(parse);
        body.print = body.print.take().or(print);
    }
}

/// Adds each entry between a declaration's braces to the body.
pub(super) fn read_entries(
    content: TokenStream,
    body: &mut Body,
    errors: &mut Errors,
    field: fn(&Entry, ParseStream) -> Result<Field>,
    setting: fn(&Ident, ParseStream, &mut Body) -> Result<()>,
) {
    let mut seen = Vec::new();
    for entry in outline::entries(content, errors) {
        let key = &entry.key;
        if !entry.is_setting {
            body.fields.extend(errors.keep(entry.parse(|input| field(&entry, input))));
        } else if seen.contains(key) {
            errors.at(key, format!("`{key}` is given twice; keep one"));
        } else {
            errors.keep(entry.parse(|input| setting(key, input, body)));
            body.lints.extend(lints(&entry.attributes));
            seen.push(key.clone());
        }
    }
}

pub(super) fn unknown_key(key: &Ident, what: &str, known: &[&str]) -> Error {
    let known = known.join(", ");
    Error::new(key.span(), format!("`{key}` is no {what}; those are: {known}"))
}

/// Items with commas between them, and perhaps after them.
pub(super) fn list<T>(input: ParseStream, item: fn(ParseStream) -> Result<T>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    while !input.peek(Token![;]) {
        items.push(item(input)?);
        if input.parse::<Option<Token![,]>>()?.is_none() {
            break;
        }
    }
    Ok(items)
}

/// The tokens of something that must parse as a `T`.
pub(super) fn code<T: Parse + ToTokens>(input: ParseStream) -> Result<TokenStream> {
    input.parse::<T>().map(|code| keep_grouping(code.into_token_stream()))
}

fn setting(key: &Ident, input: ParseStream, body: &mut Body) -> Result<()> {
    let hook = || code::<Expr>(input).map(Some);
    match key.to_string().as_str() {
        "traits" => body.traits.extend(list(input, Ident::parse)?),
        "parent" => body.parents.extend(list(input, code::<Path>)?),
        "effects" => body.effects.extend(list(input, effect)?),
        "implements" => body.implements.extend(list(input, code::<Path>)?),
        "patterns" => body.patterns.extend(list(input, pattern)?),
        "omit" => body.omitted.extend(list(input, Ident::parse)?),
        "syntax" => body.syntax = Some(input.parse()?),
        "terminator" => body.terminator = Some(code::<Path>(input)?),
        "after_parse" => body.after_parse = hook()?,
        "default_dialect" => body.default_dialect = Some(input.parse()?),
        "parse" => body.parse = hook()?,
        "print" => body.print = hook()?,
        "result_name" => body.result_name = hook()?,
        "argument_name" => body.argument_name = hook()?,
        "generic_attributes" => body.generic_attributes = hook()?,
        "infer" => body.infer = hook()?,
        "verify" => body.verify = hook()?,
        "fold" => body.fold = hook()?,
        _ => return Err(unknown_key(key, "setting", SETTINGS)),
    }
    Ok(())
}

fn pattern(input: ParseStream) -> Result<(String, TokenStream)> {
    let path: Path = input.parse()?;
    let name = path.segments.last().map(|segment| segment.ident.to_string());
    Ok((name.unwrap_or_default(), path.into_token_stream()))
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

fn field(entry: &Entry, input: ParseStream) -> Result<Field> {
    let (kind, arity) = match entry.key.to_string().as_str() {
        "operand" => (Kind::Operand, Arity::One),
        "result" => (Kind::Result, Arity::One),
        "attribute" => (Kind::Attribute, Arity::One),
        "flag" => (Kind::Attribute, Arity::Optional),
        "region" => (Kind::Region, Arity::One),
        "regions" => (Kind::Region, Arity::Many),
        "successor" => (Kind::Successor, Arity::One),
        "successors" => (Kind::Successor, Arity::Many),
        _ => return Err(unknown_key(&entry.key, "kind of field", FIELDS)),
    };
    let mut field = Field::new(entry.attributes.clone(), input.parse()?, kind, arity);
    if field.is_value() {
        value_type(input, &mut field)?;
    } else if kind == Kind::Attribute && input.parse::<Option<Token![as]>>()?.is_some() {
        field.rename = Some(input.parse()?);
    }
    if entry.key == "attribute" {
        attribute_type(input, &mut field)?;
    }
    Ok(field)
}

/// `: T` or `: Option<T>`, then perhaps `= default`.
pub(super) fn attribute_type(input: ParseStream, field: &mut Field) -> Result<()> {
    input.parse::<Token![:]>()?;
    let ty: Type = input.parse()?;
    let optional = inside_option(&ty);
    field.arity = if optional.is_some() { Arity::Optional } else { Arity::One };
    field.ty = Some(optional.unwrap_or(&ty).to_token_stream());
    if input.parse::<Option<Token![=]>>()?.is_some() {
        field.default = Some(code::<Expr>(input)?);
    }
    Ok(())
}

/// `: CONSTRAINT`, `: [CONSTRAINT]` or `: Option<CONSTRAINT>`, then `= field` or `= map(field)`.
fn value_type(input: ParseStream, field: &mut Field) -> Result<()> {
    if !input.peek(Token![=]) {
        input.parse::<Token![:]>()?;
        let written: Type = input.parse()?;
        let (arity, constraint) = match (ungrouped(&written), inside_option(&written)) {
            (_, Some(inner)) => (Arity::Optional, inner),
            (Type::Slice(slice), _) => (Arity::Many, &*slice.elem),
            (plain, _) => (Arity::One, plain),
        };
        let Type::Path(constraint) = ungrouped(constraint) else {
            let message = "expected a `TypeConstraint`, such as `ANY`, `[ANY]` or `Option<ANY>`";
            return Err(Error::new_spanned(constraint, message));
        };
        field.arity = arity;
        field.constraint = Some(constraint.to_token_stream());
    }
    if input.parse::<Option<Token![=]>>()?.is_some() {
        let path: Path = input.parse()?;
        field.derived = Some(match argument(input)? {
            Some(source) => (source, Some(path.into_token_stream())),
            None => (path.require_ident()?.clone(), None),
        });
    }
    Ok(())
}

/// A type from `macro_rules` comes in an invisible group.
fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungrouped(&group.elem),
        Type::Paren(paren) => ungrouped(&paren.elem),
        other => other,
    }
}

/// The `T` of `Option<T>`, with or without its path.
fn inside_option(ty: &Type) -> Option<&Type> {
    let Type::Path(path) = ungrouped(ty) else { return None };
    let last = path.path.segments.last().filter(|last| last.ident == "Option")?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    if let GenericArgument::Type(inner) = arguments.args.first()? { Some(inner) } else { None }
}
