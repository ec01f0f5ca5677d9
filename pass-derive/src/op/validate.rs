//! The rules of an op's declaration, so that its mistakes are compile errors and not lost text.

use syn::ext::IdentExt;
use syn::{Ident, LitStr};

use super::model::{Arity, Body, Field, Kind, Op};
use crate::errors::Errors;

/// Checks all but the op's `syntax`, and takes out what is wrong, so that the rest still compiles.
pub(super) fn check(op: &mut Op, errors: &mut Errors) {
    check_name(&op.name, "an op's", errors);
    let body = &mut op.body;
    check_field_names(body, errors);
    check_derivations(body, errors);
    check_effects(body, errors);
    check_omissions(body, &["build", "op"], errors);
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
    for setting in [&body.terminator, &body.after_parse].into_iter().flatten() {
        if body.syntax.is_none() && !body.is_incomplete {
            errors.at(setting, "this setting is part of `syntax`, which the op lacks");
        }
    }
    if let Some(terminator) = body.terminator.as_ref().filter(|_| body.has_trait("ISOLATED")) {
        errors.at(terminator, "an isolated op cannot leave out its terminators");
    }
    if let Some(infer) = body.infer.as_ref().filter(|_| body.has_trait("ISOLATED")) {
        errors.at(infer, "an isolated op cannot have `infer`; derive its results' types with `=`");
    }
}

pub(super) fn check_name(name: &LitStr, whose: &str, errors: &mut Errors) {
    let dotted = name.value().split_once('.').is_some_and(|(a, b)| !a.is_empty() && !b.is_empty());
    errors.require(dotted, name.span(), format!("{whose} name is `dialect.name`"));
}

pub(super) fn check_field_names(body: &mut Body, errors: &mut Errors) {
    for field in std::mem::take(&mut body.fields) {
        let has_its_key = |other: &Field| other.is_attribute() && other.key() == field.key();
        if body.find(&field.name()).is_some() {
            errors.at(&field.ident, "there is already a field of this name");
            continue;
        }
        if field.is_attribute() && body.fields.iter().any(has_its_key) {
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

pub(super) fn check_omissions(body: &Body, others: &[&str], errors: &mut Errors) {
    for method in &body.omitted {
        let name = method.unraw().to_string();
        let field = body.find(&name).or_else(|| body.find(name.strip_prefix("set_")?));
        let known = field.is_some() || others.contains(&&*name) || body.is_incomplete;
        errors.require(
            known,
            method.span(),
            format!("name an accessor, or one of: {}", others.join(", ")),
        );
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
