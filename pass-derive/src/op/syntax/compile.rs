//! Reading a `syntax` string.

use std::mem::take;

use proc_macro2::Span;
use syn::LitStr;

use super::step::{Custom, Group, Parameter, Part, Step, Typed};
use crate::op::model::{Arity, Body, Field, Kind};

type Result<T> = std::result::Result<T, String>;

/// The directives that are written `name(…)`.
const CALLS: [&str; 10] = [
    "type",
    "signature",
    "mixed",
    "qualified",
    "arrow-types",
    "arrow-list",
    "block-args",
    "block-inits",
    "key-values",
    "any-order",
];

struct Compiler<'a> {
    body: &'a Body,
    span: Span,
    mistakes: Vec<String>,
}

/// The steps, and the mistakes. `prefix` comes first unless the syntax starts with a bracket.
pub(super) fn compile<'a>(
    text: &LitStr,
    prefix: &str,
    body: &'a Body,
) -> (Vec<Step<'a>>, Vec<String>) {
    let syntax = text.value();
    let is_attached = syntax.is_empty()
        || syntax.starts_with('[')
        || syntax.starts_with("``")
        || (syntax.starts_with('(') && group(&syntax).is_none());
    let mut compiler = Compiler { body, span: text.span(), mistakes: Vec::new() };
    let steps = compiler.steps(&syntax, if is_attached { "" } else { prefix }, None);
    (steps, compiler.mistakes)
}

impl<'a> Compiler<'a> {
    /// In a group, `anchor` gets the field that is marked with `^`.
    fn steps(
        &mut self,
        mut rest: &str,
        prefix: &str,
        mut anchor: Option<&mut Option<&'a Field>>,
    ) -> Vec<Step<'a>> {
        let mut steps = Vec::new();
        let mut text = prefix.to_owned();
        while let Some(next) = rest.chars().next() {
            if let Some(after) = rest.strip_prefix("``") {
                rest = after;
                continue;
            }
            let Some((step, after)) = self.directive(rest, &mut text) else {
                let (word, after) = rest.split_at(word_length(rest).max(next.len_utf8()));
                text.push_str(word);
                rest = after;
                continue;
            };
            rest = after;
            let Ok(step) = step.map_err(|mistake| self.mistakes.push(mistake)) else { continue };
            if let Some(anchor) = &mut anchor
                && let Some(after) = rest.strip_prefix('^')
            {
                if anchor.is_some() {
                    self.mistakes.push("a group has only one `^`".into());
                }
                **anchor = step.parts().first().map(|&(field, _)| field);
                rest = after;
            }
            steps.extend((!text.is_empty()).then(|| Step::Text(take(&mut text))));
            steps.push(step);
        }
        steps.extend((!text.is_empty()).then_some(Step::Text(text)));
        steps
    }

    /// The step at the start of `rest`, and what follows it. One that may print nothing takes over
    /// the space at the end of `text`.
    fn directive<'t>(
        &mut self,
        rest: &'t str,
        text: &mut String,
    ) -> Option<(Result<Step<'a>>, &'t str)> {
        if let Some(name) = rest.strip_prefix('$') {
            let (name, after) = rest.split_at(1 + word_length(name));
            return Some((self.field(name).map(Step::Field), after));
        }
        if let Some(after) = rest.strip_prefix('\n') {
            return Some((Ok(Step::Newline), after));
        }
        for (word, keyword) in [("attr-dict-with-keyword", true), ("attr-dict", false)] {
            if let Some(after) = rest.strip_prefix(word) {
                take_space(text);
                return Some((Ok(Step::Dictionary { keyword }), after));
            }
        }
        if let Some((then, otherwise, after)) = group(rest) {
            return Some((Ok(Step::Group(self.group(then, otherwise, take_space(text)))), after));
        }
        if let Some(inside) = rest.strip_prefix("custom<").filter(|it| !it.starts_with('$'))
            && let Some(end) = inside.find(">(")
            && let Some((parameters, after)) = parenthesized(&inside[end + 1..])
        {
            let is_spaced = !take_space(text).is_empty();
            return Some((self.custom(&inside[..end], parameters, is_spaced), after));
        }
        CALLS.into_iter().find_map(|name| {
            let (inside, after) = parenthesized(rest.strip_prefix(name)?)?;
            Some((self.call(name, inside, text), after))
        })
    }

    fn call(&mut self, name: &str, inside: &str, text: &mut String) -> Result<Step<'a>> {
        let is_list = |field: &Field| field.kind == Kind::Operand && field.arity == Arity::Many;
        let is_region = |field: &Field| field.kind == Kind::Region && field.arity == Arity::One;
        match name {
            "type" => return self.typed(inside).map(Step::Types),
            "arrow-types" | "arrow-list" => {
                take_space(text);
                return Ok(Step::Arrow {
                    types: self.typed(inside)?,
                    is_list: name == "arrow-list",
                });
            }
            "signature" => {
                let usage = "write `signature($inputs, $results)`";
                let (inputs, results) = inside.split_once(',').ok_or(usage)?;
                return Ok(Step::Signature(self.typed(inputs)?, self.typed(results)?));
            }
            "any-order" => {
                take_space(text);
                let clauses = split(inside, '|').into_iter().map(|it| self.group(it, "", " "));
                return Ok(Step::AnyOrder(clauses.collect()));
            }
            _ => {}
        }
        let fields = split(inside, ',').into_iter().map(|name| self.field(name));
        let fields = fields.collect::<Result<Vec<&Field>>>()?;
        Ok(match (name, &fields[..]) {
            ("mixed", &[operands, numbers]) if is_list(operands) && numbers.is_attribute() => {
                Step::Mixed { operands, numbers }
            }
            ("mixed", _) => {
                Err("write `mixed($operands, $numbers)`: a list of operands and a `Shape`")?
            }
            ("qualified", &[field]) if field.is_attribute() => Step::Qualified(field),
            ("qualified", _) => Err("write `qualified($attribute)`")?,
            ("block-args", &[region]) if is_region(region) => {
                Step::BlockArguments { region, like: None }
            }
            ("block-args", &[region, like]) if is_region(region) && like.is_value() => {
                Step::BlockArguments { region, like: Some(like) }
            }
            ("block-args", _) => {
                Err("write `block-args($region)` or `block-args($region, $like)`")?
            }
            ("block-inits", &[region, operands]) if is_region(region) && is_list(operands) => {
                Step::Assignments { region, operands }
            }
            ("block-inits", _) => Err("write `block-inits($region, $operands)`, with a list")?,
            _ => Step::KeyValues(fields),
        })
    }

    fn group(&mut self, then: &str, otherwise: &str, prefix: &str) -> Group<'a> {
        let mut anchor = None;
        let then = self.steps(then, prefix, Some(&mut anchor));
        let prefix = if otherwise.trim().is_empty() { "" } else { prefix };
        let otherwise = self.steps(otherwise, prefix, None);
        let first = || then.iter().flat_map(Step::parts).next().map(|(field, _)| field);
        Group { anchor: anchor.or_else(first), then, otherwise }
    }

    fn custom(&self, path: &str, parameters: &str, is_spaced: bool) -> Result<Step<'a>> {
        let parsed = LitStr::new(path, self.span).parse();
        let path = parsed.map_err(|_| format!("`{path}` in `custom<…>` is not a path"))?;
        let parameters = split(parameters, ',').into_iter().map(|text| self.parameter(text));
        Ok(Step::Custom(Custom { path, is_spaced, parameters: parameters.collect::<Result<_>>()? }))
    }

    fn parameter(&self, text: &str) -> Result<Parameter<'a>> {
        let call = |name: &str| Some(parenthesized(text.strip_prefix(name)?)?.0);
        if let Some(inside) = call("ref") {
            return match self.parameter(inside.trim())? {
                Parameter::Written(field, part) if field.is_attribute() || part == Part::Types => {
                    Ok(Parameter::Known(field, part))
                }
                _ => Err("write `ref($attribute)` or `ref(type($value))`".into()),
            };
        }
        Ok(match (text, call("type"), call("block-args")) {
            ("self", ..) => Parameter::Op,
            ("attr-dict", ..) => Parameter::Dictionary,
            (_, Some(field), _) => Parameter::Written(self.field(field)?, Part::Types),
            (_, _, Some(region)) => Parameter::Written(self.field(region)?, Part::Arguments),
            _ => Parameter::Written(self.field(text)?, Part::Content),
        })
    }

    fn typed(&self, text: &str) -> Result<Typed<'a>> {
        let all = |kind| Typed::All(kind, self.body.of_kind(kind).collect());
        Ok(match split(text, ',')[..] {
            ["operands"] => all(Kind::Operand),
            ["results"] => all(Kind::Result),
            [only] => Typed::One(self.field(only)?),
            [one, other] => Typed::Both(self.field(one)?, self.field(other)?),
            _ => Err("name one field, two that have the same types, `operands` or `results`")?,
        })
    }

    fn field(&self, name: &str) -> Result<&'a Field> {
        let name = name.trim();
        let found = name.strip_prefix('$').and_then(|name| self.body.find(name));
        found.ok_or_else(|| format!("`{name}` is not `$` and the name of one of the fields"))
    }
}

fn take_space(text: &mut String) -> &'static str {
    let has_space = text.ends_with(' ');
    text.truncate(text.len() - usize::from(has_space));
    if has_space { " " } else { "" }
}

/// The two branches of the `(…)?` or `(…^…):(…)?` at the start of `text`, and what follows it.
fn group(text: &str) -> Option<(&str, &str, &str)> {
    let (then, after) = parenthesized(text)?;
    if let Some(after) = after.strip_prefix('?') {
        return Some((then, "", after));
    }
    let (otherwise, after) =
        parenthesized(after.strip_prefix(':').filter(|_| then.contains('^'))?)?;
    Some((then, otherwise, after.strip_prefix('?')?))
}

/// A test for each character in turn: whether it is outside of all parentheses, or closes the last.
fn outermost() -> impl FnMut(char) -> bool {
    let mut depth = 0;
    move |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    }
}

/// What is inside the parentheses at the start of `text`, and what follows them.
fn parenthesized(text: &str) -> Option<(&str, &str)> {
    let end = text.find(outermost()).filter(|_| text.starts_with('('))?;
    Some((&text[1..end], &text[end + 1..]))
}

fn split(text: &str, separator: char) -> Vec<&str> {
    let mut is_outermost = outermost();
    let pieces = text.split(|c| is_outermost(c) && c == separator);
    pieces.map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())
}

/// The keywords and punctuation that the parser expects for fixed text.
pub(super) fn tokens(text: &str) -> Vec<&str> {
    let mut rest = text.trim_start();
    let mut tokens = Vec::new();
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
