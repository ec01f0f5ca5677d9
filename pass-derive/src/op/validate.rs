//! The rules of an op's declaration, so that its mistakes are compile errors and not lost text.

use syn::{Error, Ident, LitStr};

use super::model::{Arity, Body, Field, Kind, Op};
use super::syntax::{self, Step};
use crate::errors::Errors;

/// Checks all but the op's `syntax`.
pub(super) fn check(op: &Op, errors: &mut Errors) {
    let body = &op.body;
    let dotted =
        op.name.value().split_once('.').is_some_and(|(a, b)| !a.is_empty() && !b.is_empty());
    errors.require(dotted, op.name.span(), "an op's name is `dialect.name`");
    check_fields(body, errors);
    check_effects(body, errors);
    let message = "give both `parse` and `print`, or `syntax`, or none of them";
    let paired = body.parse.is_some() == body.print.is_some();
    errors.require(
        paired && !(body.parse.is_some() && body.syntax.is_some()),
        op.ident.span(),
        message,
    );
}

/// Checks the op's `syntax`, if it has one, and gives its steps.
pub(super) fn steps<'a>(body: &'a Body, errors: &mut Errors) -> Option<Vec<Step<'a>>> {
    let text = body.syntax.as_ref()?;
    let steps = syntax::compile(&text.value(), body);
    let steps = errors.keep(steps.map_err(|message| Error::new(text.span(), message)))?;
    check_syntax(body, &steps, text, errors);
    check_groups(&steps, text, errors);
    Some(steps)
}

fn check_fields(body: &Body, errors: &mut Errors) {
    for (index, field) in body.fields.iter().enumerate() {
        let (span, earlier) = (field.ident.span(), &body.fields[..index]);
        let fresh = earlier.iter().all(|other| other.name() != field.name());
        errors.require(fresh, span, "the op already has a field of this name");
        if let Some((source, _)) = &field.derived {
            let typed = |other: &Field| other.is_value() || other.kind == Kind::Attribute;
            // A later field that is derived too could lead back here.
            let later = body.fields[index..].iter().filter(|other| other.derived.is_none());
            let mut sources = earlier.iter().chain(later);
            let known = sources.any(|other| other.ident == *source && typed(other));
            let message = "name an operand, result or attribute that is earlier or not derived";
            errors.require(known, source.span(), message);
        }
        let lists =
            matches!(field.kind, Kind::Region | Kind::Successor) && field.arity == Arity::Many;
        let message = "an op can have only one list of regions, and one of successors";
        errors.require(!lists || body.varying(field.kind) == 1, span, message);
    }
}

fn check_effects(body: &Body, errors: &mut Errors) {
    for (effect, target) in &body.effects {
        let known = ["read", "write", "allocate", "free"].iter().any(|name| effect == name);
        errors.require(known, effect.span(), "the effects are read, write, allocate and free");
        let pure = ["PURE", "NO_EFFECTS", "CONSTANT"].iter().any(|name| body.has_trait(name));
        errors.require(!pure, effect.span(), "the op's traits say that it has no effects");
        let is_value = |name: &Ident| body.fields.iter().any(|f| f.ident == *name && f.is_value());
        if let Some(target) = target {
            errors.require(is_value(target), target.span(), "name an operand or a result");
        }
    }
}

/// All that the op has must be in its text, in an order that can be read back.
fn check_syntax(body: &Body, steps: &[Step], text: &LitStr, errors: &mut Errors) {
    let mut require = |holds, message: String| errors.require(holds, text.span(), message);
    let all = Step::flatten(steps);
    let place =
        |field: &Field| all.iter().position(|s| s.written().iter().any(|f| f.ident == field.ident));
    let type_place = |field: &Field| all.iter().position(|step| step.has_type_of(field));
    let dictionaries = all.iter().filter(|step| matches!(step, Step::Dictionary { .. })).count();
    require(dictionaries == 1, "write `attr-dict` once, where further attributes go".into());
    for field in &body.fields {
        let name = field.name();
        match field.kind {
            Kind::Result => require(place(field).is_none(), format!("write `type(${name})`")),
            Kind::Attribute => {}
            _ => require(place(field).is_some(), format!("`${name}` is missing")),
        }
        let written = type_place(field).is_some();
        require(field.is_value() || !written, format!("`{name}` is no operand or result"));
        let may_be_fixed = field.has_fixed_type() || field.own_constraint().is_some();
        let implied = (field.derived.is_some() || may_be_fixed)
            && (field.kind == Kind::Operand || field.arity == Arity::One);
        require(!field.is_value() || written || implied, format!("`type(${name})` is missing"));
        if field.kind == Kind::Operand && field.arity != Arity::One && written {
            require(place(field) < type_place(field), format!("put `${name}` before its types"));
        }
    }
    for kind in [Kind::Region, Kind::Successor] {
        let message = "write regions and successors in the order that they are declared";
        require(body.of_kind(kind).filter_map(place).is_sorted(), message.into());
    }
}

/// What may be absent must decide whether a group is written, and nothing else may go with it.
fn check_groups(steps: &[Step], text: &LitStr, errors: &mut Errors) {
    let mut require = |holds, message: String| errors.require(holds, text.span(), message);
    for step in steps {
        match step {
            Step::Field(field) if field.kind == Kind::Attribute => {
                let has_text = field.arity == Arity::One || field.default.is_some();
                let name = field.name();
                require(has_text, format!("`${name}` may be absent, so put it in `(…)?`"));
            }
            Step::Optional(inner) => {
                let may_lack = |f: &&Field| {
                    f.arity != Arity::One || f.default.is_some() || f.kind == Kind::Region
                };
                let Some(anchor) = Step::anchor(inner).filter(may_lack) else {
                    let message =
                        "the first field in `(…)?` must be optional, a list or have a default";
                    require(false, message.into());
                    continue;
                };
                let goes_with_it = |step: &Step| match step {
                    Step::Text(_) => true,
                    Step::Field(field) | Step::Types(field) => field.ident == anchor.ident,
                    _ => false,
                };
                let name = anchor.name();
                let message = format!(
                    "without `${name}` the rest of its `(…)?` would be lost; move that out"
                );
                require(inner.iter().all(goes_with_it), message);
            }
            _ => {}
        }
    }
}
