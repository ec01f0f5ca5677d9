//! Compiling an op's `syntax` string into steps. The string reads as the op is printed.

use super::model::{Arity, Body, Field, Kind};

pub(super) enum Step<'a> {
    Text(String),
    Field(&'a Field),
    Types(&'a Field),
    Signature(&'a Field, &'a Field),
    Mixed(&'a Field, &'a Field),
    Dictionary { keyword: bool },
    Optional(Vec<Step<'a>>),
}

impl<'a> Step<'a> {
    /// Whether the step writes the field's types.
    pub(super) fn has_type_of(&self, field: &Field) -> bool {
        match self {
            Self::Types(only) => only.ident == field.ident,
            Self::Signature(one, other) => one.ident == field.ident || other.ident == field.ident,
            _ => false,
        }
    }

    /// The steps, with the content of each optional group after the group.
    pub(super) fn flatten<'s>(steps: &'s [Self]) -> Vec<&'s Self> {
        let inner =
            |step: &'s Self| if let Self::Optional(inner) = step { &inner[..] } else { &[] };
        steps.iter().flat_map(|step| [vec![step], Self::flatten(inner(step))].concat()).collect()
    }

    /// The fields whose content the step writes.
    pub(super) fn written(&self) -> Vec<&'a Field> {
        match *self {
            Self::Field(field) => vec![field],
            Self::Mixed(operands, numbers) => vec![operands, numbers],
            _ => vec![],
        }
    }

    /// The field whose presence decides whether a group is printed.
    pub(super) fn anchor(steps: &[Self]) -> Option<&'a Field> {
        steps.iter().find_map(|step| match *step {
            Self::Field(field) | Self::Types(field) => Some(field),
            _ => None,
        })
    }
}

pub(super) fn compile<'a>(syntax: &str, body: &'a Body) -> Result<Vec<Step<'a>>, String> {
    let attached = syntax.is_empty()
        || syntax.starts_with('[')
        || (syntax.starts_with('(') && optional_group(syntax).is_none());
    steps(syntax, if attached { "" } else { " " }, body)
}

fn steps<'a>(mut rest: &str, prefix: &str, body: &'a Body) -> Result<Vec<Step<'a>>, String> {
    let (mut steps, mut text) = (Vec::new(), prefix.to_owned());
    while let Some(next) = rest.chars().next() {
        let Some((step, length)) = directive(rest, &mut text, body)? else {
            let length = word_length(rest).max(next.len_utf8());
            text.push_str(&rest[..length]);
            rest = &rest[length..];
            continue;
        };
        steps.extend((!text.is_empty()).then(|| Step::Text(std::mem::take(&mut text))));
        steps.push(step);
        rest = &rest[length..];
    }
    steps.extend((!text.is_empty()).then_some(Step::Text(text)));
    Ok(steps)
}

/// The step at the start of `rest`, and its length. One that may print nothing takes over the space
/// at the end of `text`.
fn directive<'a>(
    rest: &str,
    text: &mut String,
    body: &'a Body,
) -> Result<Option<(Step<'a>, usize)>, String> {
    let field = |name: &str| {
        let name = name.trim();
        let found = name.strip_prefix('$').and_then(|name| body.find(name));
        found.ok_or_else(|| format!("`{name}` is not `$` and the name of one of the op's fields"))
    };
    let call = |name: &str| rest.strip_prefix(name)?.split_once(')').map(|(inside, _)| inside);
    let mut take_space =
        || if text.ends_with(' ') { text.split_off(text.len() - 1) } else { String::new() };
    let dictionary =
        ["attr-dict-with-keyword", "attr-dict"].into_iter().find(|d| rest.starts_with(d));
    Ok(Some(if let Some(name) = rest.strip_prefix('$') {
        let length = 1 + word_length(name);
        (Step::Field(field(&rest[..length])?), length)
    } else if let Some(inside) = call("type(") {
        (Step::Types(field(inside)?), "type()".len() + inside.len())
    } else if let Some(inside) = call("signature(") {
        let (inputs, results) =
            inside.split_once(',').ok_or("write `signature($inputs, $results)`")?;
        (Step::Signature(field(inputs)?, field(results)?), "signature()".len() + inside.len())
    } else if let Some(inside) = call("mixed(") {
        const USAGE: &str = "write `mixed($operands, $numbers)`: a list of operands and a `Shape`";
        let (operands, numbers) = inside.split_once(',').ok_or(USAGE)?;
        let (operands, numbers) = (field(operands)?, field(numbers)?);
        let kinds = (operands.kind, operands.arity, numbers.kind);
        if kinds != (Kind::Operand, Arity::Many, Kind::Attribute) {
            return Err(USAGE.into());
        }
        (Step::Mixed(operands, numbers), "mixed()".len() + inside.len())
    } else if let Some(word) = dictionary {
        take_space();
        (Step::Dictionary { keyword: word != "attr-dict" }, word.len())
    } else if let Some(inside) = optional_group(rest) {
        (Step::Optional(steps(inside, &take_space(), body)?), "()?".len() + inside.len())
    } else {
        return Ok(None);
    }))
}

/// What is inside the `(…)?` at the start of `text`.
fn optional_group(text: &str) -> Option<&str> {
    let (inside, mut depth) = (text.strip_prefix('(')?, 1);
    let end = inside.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    })?;
    inside[end..].starts_with(")?").then_some(&inside[..end])
}

fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())
}

/// The keywords and punctuation that the parser expects for fixed text.
pub(super) fn tokens(text: &str) -> Vec<&str> {
    let (mut rest, mut tokens) = (text.trim_start(), Vec::new());
    while let Some(next) = rest.chars().next() {
        // As for the parser, a dot continues a keyword.
        let in_keyword = |c: char| c.is_ascii_alphanumeric() || "_.".contains(c);
        let length = match next {
            '-' if rest.starts_with("->") => 2,
            _ if word_length(rest) > 0 => rest.find(|c| !in_keyword(c)).unwrap_or(rest.len()),
            _ => next.len_utf8(),
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}
