//! From a derive's input to its model.

use heck::ToKebabCase;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Attribute, Data, DataEnum, DeriveInput, Fields, Ident, LitStr, parse_quote};

use super::Errors;
use super::attributes::{Keys, Schema, Shape, help};
use super::model::{Derive, Field, Item, Name, Role, Variant};

const PASS: Schema = &[
    ("argument", Shape::Text),
    ("name", Shape::Text),
    ("anchor", Shape::Anchor),
    ("accepts", Shape::Expr),
    ("unit", Shape::Type),
    ("unregistered", Shape::Flag),
    ("manual_default", Shape::Flag),
    ("crate", Shape::Path),
];
const PIPELINE: Schema = &[
    ("argument", Shape::Text),
    ("anchor", Shape::Anchor),
    ("unregistered", Shape::Flag),
    ("crate", Shape::Path),
];
const VALUE: Schema = &[("name", Shape::Text), ("crate", Shape::Path)];
const OPTION: Schema = &[
    ("default", Shape::Expr),
    ("name", Shape::Text),
    ("required", Shape::Flag),
    ("validate", Shape::Expr),
    ("omit_default", Shape::Flag),
];
const NAME: Schema = &[("name", Shape::Text)];
const DEFAULT: Schema = &[("default", Shape::Expr)];

const ROLES: [(&str, Role, Schema); 4] = [
    ("option", Role::Option, OPTION),
    ("statistic", Role::Statistic, NAME),
    ("state", Role::State, DEFAULT),
    ("scratch", Role::Scratch, DEFAULT),
];

pub(super) fn item<'a>(input: &'a DeriveInput, derive: Derive, errors: &mut Errors) -> Item<'a> {
    let (attribute, schema) = match derive {
        Derive::Pass => ("pass", PASS),
        Derive::NamedPipeline => ("pipeline", PIPELINE),
        Derive::OptionValue => ("option", VALUE),
    };
    let keys = Keys::read(named(&input.attrs, attribute), schema, errors);
    if derive == Derive::Pass {
        for stray in ROLES.iter().flat_map(|(name, ..)| named(&input.attrs, name)) {
            errors.at(stray, "this attribute belongs on a field of the pass");
        }
    }
    let mut item = Item {
        input,
        derive,
        name: name(keys.value(schema[0].0), &input.ident),
        title: keys.value("name").unwrap_or_else(|| as_written(&input.ident)),
        help: help(&input.attrs),
        core: keys.value("crate").unwrap_or_else(|| parse_quote!(::ir_core)),
        anchor: keys.anchor(),
        unit: keys.value("unit"),
        accepts: keys.value("accepts"),
        unregistered: keys.flag("unregistered").is_some(),
        manual_default: keys.flag("manual_default").is_some(),
        fields: Vec::new(),
        variants: Vec::new(),
    };
    let wanted = match derive {
        Derive::Pass => "a pass is a struct with named fields, or a unit struct",
        Derive::NamedPipeline => "a named pipeline is a struct with named fields, or a unit struct",
        Derive::OptionValue => {
            "`OptionValue` is derived for an enum, or a struct with named fields"
        }
    };
    match &input.data {
        Data::Struct(data) if matches!(data.fields, Fields::Unnamed(_)) => {
            errors.at(&data.fields, format!("{wanted}; give these fields names"));
        }
        Data::Struct(data) => {
            item.fields = data.fields.iter().filter_map(|f| field(f, derive, errors)).collect();
        }
        Data::Enum(data) if derive == Derive::OptionValue => item.variants = variants(data, errors),
        Data::Enum(data) => errors.at(
            data.enum_token,
            format!("{wanted}; for an enum that is an option's type, derive `OptionValue`"),
        ),
        Data::Union(data) => errors.at(data.union_token, format!("{wanted}, not a union")),
    }
    item
}

fn named<'a>(attributes: &'a [Attribute], name: &str) -> impl Iterator<Item = &'a Attribute> {
    attributes.iter().filter(move |attribute| attribute.path().is_ident(name))
}

/// The name that was given, or else the identifier in kebab case.
fn name(given: Option<LitStr>, ident: &Ident) -> Name {
    given.unwrap_or_else(|| LitStr::new(&ident.unraw().to_string().to_kebab_case(), ident.span()))
}

fn as_written(ident: &Ident) -> LitStr {
    LitStr::new(&ident.unraw().to_string(), ident.span())
}

fn field<'a>(field: &'a syn::Field, derive: Derive, errors: &mut Errors) -> Option<Field<'a>> {
    let ident = field.ident.as_ref()?;
    let earlier_errors = errors.count();
    if let Some((_, value)) = &field.default {
        errors.at(value, "give the default in the field's attribute: `#[option(default = …)]`");
    }
    for stray in ["pass", "pipeline"].iter().flat_map(|name| named(&field.attrs, name)) {
        errors.at(stray, "this attribute belongs on the struct; a field takes `#[option]`");
    }
    // Only a pass has fields that are not options.
    let (roles, plain) = if derive == Derive::Pass { (&ROLES[..], 2) } else { (&ROLES[..1], 0) };
    let mut marks = field.attrs.iter().filter_map(|attribute| {
        Some((attribute, roles.iter().find(|(name, ..)| attribute.path().is_ident(name))?))
    });
    let &(mark, role, schema) = marks.next().map_or(&roles[plain], |(_, role)| role);
    for (other, _) in marks.filter(|(_, (name, ..))| *name != mark) {
        let name = other.path().to_token_stream();
        errors.at(other, format!("a field cannot be both `#[{mark}]` and `#[{name}]`; keep one"));
    }
    let keys = Keys::read(named(&field.attrs, mark), schema, errors);
    Some(Field {
        ident,
        ty: &field.ty,
        role,
        name: name(keys.value("name"), ident),
        help: help(&field.attrs),
        default: keys.value("default"),
        required: keys.flag("required"),
        omit_default: keys.flag("omit_default"),
        validate: keys.value("validate"),
        is_sound: errors.count() == earlier_errors,
    })
}

fn variants<'a>(data: &'a DataEnum, errors: &mut Errors) -> Vec<Variant<'a>> {
    if data.variants.is_empty() {
        errors.at(data.enum_token, "an option needs at least one value; add a variant");
    }
    let variant = |variant: &'a syn::Variant| {
        if !matches!(variant.fields, Fields::Unit) {
            let message = "a variant of an option's type cannot have fields; \
                           make them options of their own, or implement `OptionValue` by hand";
            errors.at(&variant.fields, message);
        }
        let keys = Keys::read(named(&variant.attrs, "option"), NAME, errors);
        let ident = &variant.ident;
        Variant { ident, name: name(keys.value("name"), ident), help: help(&variant.attrs) }
    };
    data.variants.iter().map(variant).collect()
}
