//! The `syntax` string of an op, a type or an attribute, which reads as that is printed.

mod check;
mod compile;
mod expand;
mod step;

use syn::LitStr;

use super::model::Body;
use crate::errors::Errors;

pub(super) use check::{check_op, check_value};
pub(super) use expand::{form, text};
pub(super) use step::{Custom, Group, Parameter, Part, Step};

type Check = for<'a> fn(&'a Body, &[Step<'a>], &mut Vec<String>);

/// The steps of the syntax, unless it has mistakes.
pub(super) fn steps<'a>(
    text: &LitStr,
    prefix: &str,
    body: &'a Body,
    check: Check,
    errors: &mut Errors,
) -> Option<Vec<Step<'a>>> {
    if body.is_incomplete {
        return None;
    }
    let (steps, mut mistakes) = compile::compile(text, prefix, body);
    if mistakes.is_empty() {
        check(body, &steps, &mut mistakes);
    }
    for (index, mistake) in mistakes.iter().enumerate() {
        errors.require(mistakes[..index].contains(mistake), text.span(), mistake);
    }
    mistakes.is_empty().then_some(steps)
}
