//! The rules of an op's declaration, so that its mistakes are compile errors and not lost text.

use syn::ext::IdentExt;
use syn::{Error, Ident, LitStr};

use super::model::{Arity, Body, Field, Kind, Op};
use super::syntax::{self, Step};
use crate::errors::Errors;

/// Checks all but the op's `syntax`, and takes out what is wrong, so that the rest still compiles.
pub(super) fn check(op: &mut Op, errors: &mut Errors) {
    check_name(&op.name, "an op's", errors);
    let body = &mut op.body;
    check_field_names(body, errors);
    check_derivations(body, errors);
    check_effects(body, errors);
    check_omissions(body, errors);
    for kind in [Kind::Region, Kind::Successor] {
        for field in body.of_kind(kind).filter(|field| field.arity == Arity::Many).skip(1) {
            errors
                .at(&field.ident, "an op can have only one list of regions, and one of successors");
        }
    }
    let paired = body.parse.is_some() == body.print.is_some();
    if !(body.is_incomplete || (paired && (body.parse.is_none() || body.syntax.is_none()))) {
        errors.at(&op.ident, "give both `parse` and `print`, or `syntax`, or none of them");
    }
    if let Some(infer) = body.infer.as_ref().filter(|_| body.has_trait("ISOLATED")) {
        errors.at(infer, "an isolated op cannot have `infer`; derive its results' types with `=`");
    }
}

pub(super) fn check_name(name: &LitStr, whose: &str, errors: &mut Errors) {
    let dotted = name.value().split_once('.').is_some_and(|(a, b)| !a.is_empty() && !b.is_empty());
    errors.require(dotted, name.span(), format!("{whose} name is `dialect.name`"));
}

/// Checks the op's `syntax`, and gives its steps if it has one that is right.
pub(super) fn steps<'a>(body: &'a Body, errors: &mut Errors) -> Option<Vec<Step<'a>>> {
    let text = body.syntax.as_ref().filter(|_| !body.is_incomplete)?;
    let before = errors.count();
    let steps = syntax::compile(&text.value(), body);
    let steps = errors.keep(steps.map_err(|message| Error::new(text.span(), message)))?;
    check_syntax(body, &steps, text, errors);
    check_groups(&steps, text, errors);
    (errors.count() == before).then_some(steps)
}

pub(super) fn check_field_names(body: &mut Body, errors: &mut Errors) {
    for field in std::mem::take(&mut body.fields) {
        let is_attribute = |field: &Field| field.kind == Kind::Attribute;
        let has_its_key = |other: &Field| is_attribute(other) && other.key() == field.key();
        if body.find(&field.name()).is_some() {
            errors.at(&field.ident, "there is already a field of this name");
            continue;
        }
        if is_attribute(&field) && body.fields.iter().any(has_its_key) {
            errors
                .at(&field.ident, format!("another attribute is already named `{}`", field.key()));
        }
        body.fields.push(field);
    }
}

fn check_derivations(body: &Body, errors: &mut Errors) {
    for (index, field) in body.fields.iter().enumerate() {
        let Some((source, _)) = &field.derived else { continue };
        let typed = |other: &Field| other.is_value() || other.kind == Kind::Attribute;
        // A later field that is derived too could lead back here.
        let later = body.fields[index..].iter().filter(|other| other.derived.is_none());
        let mut sources = body.fields[..index].iter().chain(later);
        let known = sources.any(|other| other.ident == *source && typed(other));
        let message = "name an operand, result or attribute that is earlier or not derived";
        errors.require(known || body.is_incomplete, source.span(), message);
    }
}

pub(super) fn check_omissions(body: &Body, errors: &mut Errors) {
    for method in &body.omitted {
        let name = method.unraw().to_string();
        let field = body.find(&name).or_else(|| body.find(name.strip_prefix("set_")?));
        let known = field.is_some() || name == "build" || name == "op" || body.is_incomplete;
        errors.require(known, method.span(), "name `build`, `op`, a getter or a setter");
    }
}

fn check_effects(body: &mut Body, errors: &mut Errors) {
    let before = errors.count();
    for (effect, target) in &body.effects {
        let known = ["read", "write", "allocate", "free"].iter().any(|name| effect == name);
        errors.require(known, effect.span(), "the effects are read, write, allocate and free");
        let pure = ["PURE", "NO_EFFECTS", "CONSTANT"].iter().any(|name| body.has_trait(name));
        errors.require(!pure, effect.span(), "the op's traits say that it has no effects");
        let is_value = |name: &Ident| body.fields.iter().any(|f| f.ident == *name && f.is_value());
        if let Some(target) = target {
            let known = is_value(target) || body.is_incomplete;
            errors.require(known, target.span(), "name an operand or a result");
        }
    }
    if errors.count() > before {
        body.effects.clear();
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
        let implied = implied || (field.kind == Kind::Result && body.infer.is_some());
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
