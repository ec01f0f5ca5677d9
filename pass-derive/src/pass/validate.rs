//! The rules that a model must meet beyond its syntax.

use std::collections::HashSet;

use heck::ToKebabCase;
use syn::{Expr, ExprLit, Lit, LitStr, Type};

use super::Errors;
use super::attributes::nearest;
use super::model::{Anchor, Derive, Field, Item, Label, Name, Role, Shape};
use super::syntax::{bare, item_type, type_name};

pub(super) fn item(item: &Item<'_>, errors: &mut Errors) {
    match item.derive {
        Derive::OptionValue if item.partner.is_some() => return,
        Derive::OptionValue => struct_keys(item, errors),
        _ => step(item, errors),
    }
    if let Some(lifetime) = item.input.generics.lifetimes().next() {
        let advice = "own the data, or use `Arc`";
        errors.at(lifetime, format!("a pipeline owns this type, so it cannot borrow; {advice}"));
    }
    for field in item.fields(Role::Option).filter(|field| field.is_sound) {
        option(field, errors);
        rules(item, field, errors);
    }
    for field in &item.fields {
        default(item, field, errors);
    }
    let options = item.fields(Role::Option).filter(|field| !field.is_flattened);
    distinct(options.map(|field| &field.label), "option", errors);
    distinct(item.fields(Role::Statistic).map(|field| &field.label), "statistic", errors);
    let variants = item.variants.iter().filter(|variant| !variant.is_skipped);
    distinct(variants.map(|variant| &variant.label), "value", errors);
}

/// The keys on a pass or a named pipeline.
fn step(item: &Item<'_>, errors: &mut Errors) {
    arguments(&item.label, errors);
    stages(item, errors);
    if let Some(alias) = item.label.aliases.first().filter(|_| item.is_generic()) {
        let example = "`register_pass!(Type, \"name\", alias = \"old\")`";
        errors.at(alias, format!("each instance of a generic type has its own names: {example}"));
    }
    if let Some(Name::Literal(name)) = &item.title {
        title(name, errors);
    }
    if let Some(Anchor::Name(Name::Literal(name))) = &item.anchor {
        if name.value() == "any" {
            errors.at(name, "to run on any unit, leave `anchor` out");
        } else {
            anchor(name, item.derive == Derive::Pass && item.unit.is_none(), errors);
        }
    }
}

fn stages(item: &Item<'_>, errors: &mut Errors) {
    match (&item.from, &item.to) {
        (Some(from), None) => errors.at(from, "`from` goes with `to`; name the next stage too"),
        (None, Some(to)) => errors.at(to, "`to` goes with `from`; name the earlier stage too"),
        (Some(from), Some(_)) if item.anchor.is_some() => {
            errors.at(from, "this stage gives the pass its anchor; remove `anchor`");
        }
        _ => {}
    }
}

/// An enum or a newtype has no `Default` and no setters to turn off.
fn struct_keys(item: &Item<'_>, errors: &mut Errors) {
    if matches!(item.shape, Shape::Enum | Shape::Newtype) {
        for key in item.manual_default.iter().chain(&item.no_setters) {
            errors.at(key, format!("`{key}` is for a struct with named fields; remove it"));
        }
    }
}

/// An argument is a flag too, and must not read as an anchor.
pub(super) fn arguments(label: &Label, errors: &mut Errors) {
    for name in label.names().filter_map(Name::literal) {
        if name.value() == "any" {
            errors.at(name, "`any` is an anchor in pipeline text; choose another `argument`");
        }
        flag_name(name, "an argument", errors);
    }
    distinct([label].into_iter(), "pass", errors);
}

/// `name = "my-pass"` is meant as the argument, and would silently leave the pass under another name.
fn title(title: &LitStr, errors: &mut Errors) {
    let text = title.value();
    if text.contains('-') && !text.contains(char::is_uppercase) {
        let advice = format!("for the name in pipelines, write `argument = \"{text}\"`");
        errors.at(title, format!("`name` is a title for reports, such as \"CSE\"; {advice}"));
    }
}

fn flag_name(name: &LitStr, what: &str, errors: &mut Errors) {
    let text = name.value();
    if text.starts_with(char::is_alphanumeric)
        && text.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
    {
        return;
    }
    let advice = match text.to_kebab_case() {
        kebab if kebab.is_empty() => String::new(),
        kebab => format!("; write \"{kebab}\""),
    };
    errors.at(name, format!("{what} is a word of letters and digits, with `-` inside{advice}"));
}

/// An anchor is one word of pipeline text; an op's name also starts with its dialect.
pub(super) fn anchor(name: &LitStr, is_op: bool, errors: &mut Errors) {
    let text = name.value();
    let is_word = |part: &str| {
        !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || "_-$".contains(c))
    };
    if !text.split('.').all(is_word) || (is_op && !text.contains('.')) {
        let other_ir = if is_word(&text) { "; for another IR, add `unit = YourType`" } else { "" };
        errors.at(
            name,
            format!("an anchor is the full name of one op, such as \"func.func\"{other_ir}"),
        );
    }
}

fn option(field: &Field<'_>, errors: &mut Errors) {
    for name in field.label.names().filter_map(Name::literal) {
        if !field.is_flattened {
            flag_name(name, "an option's name", errors);
        } else if !name.value().is_empty() {
            flag_name(name, "a prefix", errors);
        }
    }
    if let (Some(_), Some(hidden)) = (&field.required, &field.label.hidden) {
        errors.at(hidden, "users must know of a `required` option; remove `hidden`");
    }
    if field.parse.is_none() {
        nested_option(&field.ty, errors);
    }
}

/// `None` is written as nothing, which a list or another `Option` cannot tell from having no item.
///
/// `ir-core` refuses the same behind an alias, but only once code is generated.
fn nested_option(ty: &Type, errors: &mut Errors) {
    let Some(item) = item_type(ty, &["Option", "Vec", "BTreeSet", "HashSet"]) else { return };
    if item_type(item, &["Option"]).is_none() {
        return nested_option(item, errors);
    }
    let why = "pipeline text cannot tell this `None` from an absent value";
    errors.at(item, format!("{why}; remove this `Option`, or use an enum with a variant for it"));
}

/// `conflicts_with` and `requires` name other options of the struct, and leave a way to use each.
fn rules(item: &Item<'_>, field: &Field<'_>, errors: &mut Errors) {
    let conflicts = field.conflicts_with.iter().map(|sibling| (sibling, true));
    for (sibling, is_conflict) in conflicts.chain(field.requires.iter().map(|it| (it, false))) {
        let name = sibling.value();
        let Some(other) = item.fields.iter().find(|other| other.is(sibling)) else {
            let fields: Vec<_> = item
                .fields(Role::Option)
                .filter_map(|it| it.ident)
                .map(ToString::to_string)
                .collect();
            let fields: Vec<_> = fields.iter().map(String::as_str).collect();
            let advice = nearest(&name, &fields).map(|it| format!("; did you mean `{it}`?"));
            errors.at(
                sibling,
                format!("this struct has no field `{name}`{}", advice.unwrap_or_default()),
            );
            continue;
        };
        let excludes = |a: &Field<'_>, b: &Field<'_>| a.conflicts_with.iter().any(|it| b.is(it));
        let fault = if other.ident == field.ident {
            "is this option itself; name another"
        } else if other.role != Role::Option {
            "is not an option; mark it `#[option]`"
        } else if other.is_flattened {
            "is a flattened struct; a rule is between options of one struct"
        } else if is_conflict && (field.required.is_some() || other.required.is_some()) {
            "or this option is `required`, so the other could never be given"
        } else if !is_conflict && (excludes(field, other) || excludes(other, field)) {
            "also conflicts with this option, which could then never be given"
        } else {
            continue;
        };
        errors.at(sibling, format!("`{name}` {fault}"));
    }
}

/// A default that could never be used is a mistake.
fn default(item: &Item<'_>, field: &Field<'_>, errors: &mut Errors) {
    if let (Some(required), Some(_)) = (&field.required, &field.default) {
        errors.at(required, "a `required` option cannot have a `default`; remove one of them");
    } else if let (Some(_), Some(omit)) = (&field.required, &field.omit_default) {
        errors.at(omit, "a `required` option has no default to omit; remove one of them");
    } else if let Some(zero) = field.default.as_ref().filter(|value| is_zero(value))
        && type_name(item_type(&field.ty, &["Option"]).unwrap_or(&field.ty)).starts_with("NonZero")
    {
        errors.at(zero, "the default of a `NonZero` cannot be zero");
    } else if let Some(default) = &field.default
        && item.manual_default.is_some()
        && field.role != Role::Scratch
    {
        errors.at(default, "with `manual_default`, this value belongs in your `impl Default`");
    }
}

fn is_zero(value: &Expr) -> bool {
    matches!(bare(value), Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) if number.base10_digits() == "0")
}

fn distinct<'a>(labels: impl Iterator<Item = &'a Label>, what: &str, errors: &mut Errors) {
    let mut seen = HashSet::new();
    for label in labels {
        for (index, name) in label.names().enumerate() {
            let Some(text) = name.literal().map(LitStr::value) else { continue };
            if seen.insert(text.clone()) {
                continue;
            }
            errors.at(
                name,
                match index {
                    0 => {
                        format!("another {what} is named `{text}`; rename one with `name = \"…\"`")
                    }
                    _ => format!("`{text}` already names this or another {what}; remove the alias"),
                },
            );
        }
    }
}
