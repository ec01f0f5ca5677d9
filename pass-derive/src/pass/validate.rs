//! The rules that a model must meet beyond its syntax.

use heck::ToKebabCase;
use syn::{GenericArgument, LitStr, PathArguments, PathSegment, Type};

use super::Errors;
use super::model::{Anchor, Derive, Field, Item, Name, Role};

pub(super) fn item(item: &Item<'_>, errors: &mut Errors) {
    if item.derive != Derive::OptionValue {
        argument(&item.name, errors);
    }
    if item.derive == Derive::Pass {
        title(item, errors);
    }
    if let Some(Anchor::Name(name)) = &item.anchor {
        if name.value() == "any" {
            errors.at(name, "to run on any unit, leave `anchor` out");
        } else {
            anchor(name, item.derive == Derive::Pass && item.unit.is_none(), errors);
        }
    }
    generics(item, errors);
    for field in item.fields(Role::Option) {
        flag_name(&field.name, "an option's name", errors);
        nested_option(field.ty, false, errors);
    }
    for field in &item.fields {
        default(item, field, errors);
    }
    distinct(item.fields(Role::Option).map(|field| &field.name), "option", errors);
    distinct(item.fields(Role::Statistic).map(|field| &field.name), "statistic", errors);
    distinct(item.variants.iter().map(|variant| &variant.name), "value", errors);
}

/// An argument is a flag too, and must not read as an anchor.
pub(super) fn argument(name: &Name, errors: &mut Errors) {
    if name.value() == "any" {
        errors.at(name, "`any` is an anchor in pipeline text; choose another `argument`");
    }
    flag_name(name, "an argument", errors);
}

/// `name = "my-pass"` is meant as the argument, and would silently leave the pass under another name.
fn title(item: &Item<'_>, errors: &mut Errors) {
    let text = item.title.value();
    if text.contains('-') && !text.contains(char::is_uppercase) {
        let advice = format!("for the name in pipelines, write `argument = \"{text}\"`");
        errors.at(&item.title, format!("`name` is a title for reports, such as \"CSE\"; {advice}"));
    }
}

fn flag_name(name: &Name, what: &str, errors: &mut Errors) {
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

fn generics(item: &Item<'_>, errors: &mut Errors) {
    let generics = &item.input.generics;
    if let Some(lifetime) = generics.lifetimes().next() {
        errors.at(
            lifetime,
            "a pipeline owns this type, so it cannot borrow; own the data, or use `Arc`",
        );
    } else if item.derive == Derive::NamedPipeline && item.is_generic() {
        errors.at(generics, "a named pipeline cannot be generic; use an option in its place");
    }
}

/// `None` is written as nothing, which a list or another `Option` cannot tell from having no item.
///
/// `ir-core` refuses the same behind an alias, but only once code is generated.
fn nested_option(ty: &Type, is_item: bool, errors: &mut Errors) {
    let Type::Path(path) = ty else { return };
    let Some(PathSegment { ident, arguments: PathArguments::AngleBracketed(list) }) =
        path.path.segments.last()
    else {
        return;
    };
    if is_item && ident == "Option" {
        let why = "pipeline text cannot tell this `None` from an absent value";
        errors.at(ty, format!("{why}; remove this `Option`, or use an enum with a variant for it"));
    } else if (ident == "Option" || ident == "Vec")
        && let Some(GenericArgument::Type(item)) = list.args.first()
    {
        nested_option(item, true, errors);
    }
}

/// A default that could never be used is a mistake.
fn default(item: &Item<'_>, field: &Field<'_>, errors: &mut Errors) {
    if let (Some(required), Some(_)) = (&field.required, &field.default) {
        errors.at(required, "a `required` option cannot have a `default`; remove one of them");
    } else if let (Some(_), Some(omit)) = (&field.required, &field.omit_default) {
        errors.at(omit, "a `required` option has no default to omit; remove one of them");
    } else if let (true, Some(omit)) = (item.manual_default, &field.omit_default) {
        errors.at(omit, "`omit_default` needs the derived `Default`; remove `manual_default`");
    } else if let (true, Some(default)) = (item.manual_default, &field.default)
        && field.role != Role::Scratch
    {
        errors.at(default, "with `manual_default`, this value belongs in your `impl Default`");
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a Name>, what: &str, errors: &mut Errors) {
    let mut seen = std::collections::HashSet::new();
    for name in names.filter(|name| !seen.insert(name.value())) {
        let text = name.value();
        errors
            .at(name, format!("another {what} is named `{text}`; rename one with `name = \"…\"`"));
    }
}
