//! The notation of rules.

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{
    Attribute, Error, Expr, Ident, LitStr, Path, Result, Token, Type, Visibility, braced,
    bracketed, parenthesized, token,
};

use crate::errors::Errors;
use crate::op::conditions::is_kept;
use crate::op::outline::{is_braces, is_semicolon, split};
use crate::op::parse::code;
use crate::op::tokens::keep_grouping;

/// `pub static NAME = "prefix" { … }`
pub(super) struct Table {
    pub(super) attributes: Vec<Attribute>,
    pub(super) visibility: Visibility,
    pub(super) ident: Ident,
    pub(super) prefix: LitStr,
    pub(super) entries: Vec<Entry>,
}

pub(super) enum Entry {
    Rule(Box<Rule>),
    Table(Path),
}

pub(super) struct Rule {
    pub(super) name: Ident,
    pub(super) shape: Shape,
    pub(super) guard: Option<TokenStream>,
    pub(super) replacement: Replacement,
}

pub(super) enum Shape {
    Any(Option<Ident>),
    Same(Ident),
    Number(TokenStream),
    Int(Ident),
    Float(Ident),
    Attribute(Ident, Box<Type>),
    /// With no list, the operands are anything.
    Op {
        name: Option<Ident>,
        ops: Path,
        operands: Option<Vec<Shape>>,
    },
}

pub(super) enum Replacement {
    /// A term's name, or a block.
    Code(TokenStream),
    Constant(TokenStream),
    Op(Head, Vec<Replacement>),
}

pub(super) enum Head {
    Op(Path),
    Code(TokenStream),
}

pub(super) fn tables(input: TokenStream, errors: &mut Errors) -> Vec<Table> {
    let read = |tokens: Vec<TokenTree>| {
        let (mut table, content) = errors.keep(heading.parse2(tokens.into_iter().collect()))?;
        is_kept(&mut table.attributes).then_some(())?;
        for tokens in split(content, is_semicolon) {
            let entry = errors.keep(entry.parse2(tokens.into_iter().collect())).flatten();
            let before = errors.count();
            if let Some(Entry::Rule(rule)) = &entry {
                check(rule, &table.entries, errors);
            }
            table.entries.extend(entry.filter(|_| errors.count() == before));
        }
        Some(table)
    };
    split(input, is_braces).into_iter().filter_map(read).collect()
}

fn heading(input: ParseStream) -> Result<(Table, TokenStream)> {
    let attributes = input.call(Attribute::parse_outer)?;
    let visibility = input.parse()?;
    input.parse::<Token![static]>()?;
    let ident = input.parse()?;
    input.parse::<Token![=]>()?;
    let prefix = input.parse()?;
    let content;
    braced!(content in input);
    Ok((Table { attributes, visibility, ident, prefix, entries: Vec::new() }, content.parse()?))
}

fn entry(input: ParseStream) -> Result<Option<Entry>> {
    let mut attributes = input.call(Attribute::parse_outer)?;
    let entry = if input.parse::<Option<Token![..]>>()?.is_some() {
        Entry::Table(input.parse()?)
    } else {
        let name = input.parse()?;
        input.parse::<Token![:]>()?;
        let shape = input.parse()?;
        let guard =
            input.parse::<Option<Token![if]>>()?.map(|_| code::<Expr>(input)).transpose()?;
        input.parse::<Token![=>]>()?;
        Entry::Rule(Box::new(Rule { name, shape, guard, replacement: input.parse()? }))
    };
    input.parse::<Option<Token![;]>>()?;
    Ok(is_kept(&mut attributes).then_some(entry))
}

fn check(rule: &Rule, earlier: &[Entry], errors: &mut Errors) {
    let has_its_name =
        |entry: &Entry| matches!(entry, Entry::Rule(other) if other.name == rule.name);
    let span = rule.name.span();
    errors.require(!earlier.iter().any(has_its_name), span, "another rule has this name");
    errors.require(
        matches!(rule.shape, Shape::Op { .. }),
        span,
        "a rule's shape is an op: `(Op …)`",
    );
    check_names(&rule.shape, &mut Vec::new(), errors);
}

/// A name that came twice would hide the first, and not ask for equal values as it seems to.
fn check_names<'a>(shape: &'a Shape, bound: &mut Vec<&'a Ident>, errors: &mut Errors) {
    match shape {
        Shape::Any(Some(name))
        | Shape::Int(name)
        | Shape::Float(name)
        | Shape::Attribute(name, _)
        | Shape::Op { name: Some(name), .. } => {
            let message = format!("`{name}` is named twice; for an equal value write `(= {name})`");
            errors.require(!bound.contains(&name), name.span(), message);
            bound.push(name);
        }
        Shape::Same(name) => {
            errors.require(bound.contains(&name), name.span(), "name an earlier term of the shape");
        }
        _ => {}
    }
    if let Shape::Op { operands: Some(operands), .. } = shape {
        operands.iter().for_each(|operand| check_names(operand, bound, errors));
    }
}

impl Parse for Shape {
    fn parse(input: ParseStream) -> Result<Self> {
        let content;
        if input.parse::<Option<Token![_]>>()?.is_some() {
            Ok(Self::Any(None))
        } else if input.peek(Ident) {
            Ok(Self::Any(Some(input.parse()?)))
        } else if input.peek(token::Bracket) {
            bracketed!(content in input);
            constant(&content)
        } else if input.peek(token::Paren) {
            parenthesized!(content in input);
            op_shape(&content)
        } else {
            Err(input.error("expected a shape: `x`, `_`, `[constant]`, `(= x)` or `(Op …)`"))
        }
    }
}

fn constant(input: ParseStream) -> Result<Shape> {
    if !input.peek(Ident) {
        return code::<Expr>(input).map(Shape::Number);
    }
    let name: Ident = input.parse()?;
    if input.parse::<Option<Token![:]>>()?.is_some() {
        Ok(Shape::Attribute(name, input.parse()?))
    } else if input.is_empty() {
        Ok(Shape::Int(name))
    } else if name == "float" {
        input.parse().map(Shape::Float)
    } else {
        Err(Error::new(name.span(), "expected `[1]`, `[a]`, `[float a]` or `[a: Type]`"))
    }
}

fn op_shape(input: ParseStream) -> Result<Shape> {
    if input.parse::<Option<Token![=]>>()?.is_some() {
        return input.parse().map(Shape::Same);
    }
    let name = input.peek2(Token![@]).then(|| input.parse()).transpose()?;
    input.parse::<Option<Token![@]>>()?;
    let ops = input.call(Path::parse_mod_style)?;
    let is_open = input.parse::<Option<Token![..]>>()?.is_some();
    Ok(Shape::Op { name, ops, operands: (!is_open).then(|| rest(input)).transpose()? })
}

fn rest<T: Parse>(input: ParseStream) -> Result<Vec<T>> {
    std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse())).collect()
}

impl Parse for Replacement {
    fn parse(input: ParseStream) -> Result<Self> {
        let content;
        if input.peek(Ident) {
            code::<Ident>(input).map(Self::Code)
        } else if input.peek(token::Brace) {
            block(input).map(Self::Code)
        } else if input.peek(token::Bracket) {
            bracketed!(content in input);
            code::<Expr>(&content).map(Self::Constant)
        } else if input.peek(token::Paren) {
            parenthesized!(content in input);
            let head = match content.peek(token::Brace) {
                true => Head::Code(block(&content)?),
                false => Head::Op(content.call(Path::parse_mod_style)?),
            };
            Ok(Self::Op(head, rest(&content)?))
        } else {
            Err(input.error("expected a replacement: `x`, `[constant]`, `(Op …)` or `{ code }`"))
        }
    }
}

/// The code in braces of ours, since a lint would call the author's needless.
fn block(input: ParseStream) -> Result<TokenStream> {
    let content;
    braced!(content in input);
    let code = keep_grouping(content.parse()?);
    Ok(quote::quote!({ #code }))
}
