//! `define_type!` and `define_attribute!`: read the declarations, check them, expand.

mod expand;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::ParseStream;
use syn::{Expr, Ident, LitStr, Result, Token, Type, bracketed, token};

use super::model::{Arity, Body, Field, Kind, Op};
use super::outline::{self, Declaration, Entry};
use super::parse::{attribute_type, code, list, read_entries, unknown_key};
use super::{syntax, validate};
use crate::errors::Errors;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueKind {
    Type,
    Attribute,
}

pub(super) fn declare(
    kind: ValueKind,
    core: &TokenStream,
    input: TokenStream,
    errors: &mut Errors,
) -> TokenStream {
    let declarations = outline::declarations(input, errors);
    let expand = |declaration| {
        let value = read(declaration, errors)?;
        let body = &value.body;
        let default = || LitStr::new(&default_syntax(body), value.ident.span());
        let text = body.syntax.clone().unwrap_or_else(default);
        let steps = syntax::steps(&text, "", body, syntax::check_value, errors);
        Some(expand::value(kind, core, &value, &steps.unwrap_or_default()))
    };
    declarations.into_iter().filter_map(expand).collect()
}

fn read(declaration: Declaration, errors: &mut Errors) -> Option<Op> {
    let Declaration { attributes, visibility, ident, name, template, content } = declaration;
    let Some(name) = name.filter(|_| template.is_none()) else {
        errors.at(template.unwrap_or(ident), "only ops have templates");
        return None;
    };
    validate::check_name(&name, "the", errors);
    let before = errors.count();
    let mut body = Body::default();
    read_entries(content, &mut body, errors, parameter, setting);
    body.is_incomplete = errors.count() > before;
    body.replace_self(&ident);
    validate::check_field_names(&mut body, errors);
    validate::check_omissions(&body, &["new", "try_new", "of", "ty", "attribute"], errors);
    Some(Op { attributes, visibility, ident, name, body })
}

fn parameter(entry: &Entry, input: ParseStream) -> Result<Field> {
    if entry.key != "parameter" {
        return Err(unknown_key(&entry.key, "kind of field", &["parameter"]));
    }
    let mut field =
        Field::new(entry.attributes.clone(), input.parse()?, Kind::Attribute, Arity::Many);
    if input.peek2(token::Bracket) {
        input.parse::<Token![:]>()?;
        let content;
        bracketed!(content in input);
        field.ty = Some(content.parse::<Type>()?.into_token_stream());
        return Ok(field);
    }
    attribute_type(input, &mut field)?;
    if let Some(default) = field.default.as_ref().filter(|_| field.arity == Arity::Optional) {
        return Err(syn::Error::new_spanned(
            default,
            "a parameter with a default needs no `Option`",
        ));
    }
    Ok(field)
}

fn setting(key: &Ident, input: ParseStream, body: &mut Body) -> Result<()> {
    match key.to_string().as_str() {
        "syntax" => body.syntax = Some(input.parse()?),
        "verify" => body.verify = Some(code::<Expr>(input)?),
        "omit" => body.omitted.extend(list(input, <Ident as syn::parse::Parse>::parse)?),
        _ => return Err(unknown_key(key, "setting", &["syntax", "verify", "omit"])),
    }
    Ok(())
}

/// The parameters in order, or by name if any may be left out.
fn default_syntax(body: &Body) -> String {
    let names: Vec<String> = body.fields.iter().map(|field| format!("${}", field.name())).collect();
    let names = names.join(", ");
    let is_optional = |field: &Field| field.arity == Arity::Optional || field.default.is_some();
    match body.fields.iter().any(is_optional) {
        _ if names.is_empty() => names,
        true => format!("<key-values({names})>"),
        false => format!("<{names}>"),
    }
}
