//! From a derive's input to its model.

use heck::ToKebabCase;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Attribute, Data, DataEnum, DeriveInput, Fields, Ident, LitStr, Type};

use super::attributes::{Keys, Schema, Takes};
use super::model::{Derive, Field, Item, Label, Name, Role, Shape, Variant};
use super::syntax::keep_grouping;
use super::{Errors, docs};

type Group = &'static [(&'static str, Takes)];

const NAME: Group = &[("name", Takes::Text)];
const DEFAULT: Group = &[("default", Takes::Expr)];
const HELP: Group = &[("help", Takes::Text)];
const SKIP: Group = &[("skip", Takes::Nothing)];
const HISTORY: Group =
    &[("alias", Takes::Texts), ("deprecated", Takes::Text), ("hidden", Takes::Nothing)];
const STEP: Group =
    &[("argument", Takes::Text), ("anchor", Takes::Anchor), ("unregistered", Takes::Nothing)];
const STRUCT: Group =
    &[("manual_default", Takes::Nothing), ("no_setters", Takes::Nothing), ("crate", Takes::Path)];
const VALIDATE: Group = &[("validate", Takes::Expr)];
const RULES: Group = &[
    ("required", Takes::Nothing),
    ("omit_default", Takes::Nothing),
    ("conflicts_with", Takes::Fields),
    ("requires", Takes::Fields),
    ("flatten", Takes::Nothing),
    ("prefix", Takes::Text),
    ("parse", Takes::Expr),
    ("print", Takes::Expr),
    ("no_setter", Takes::Nothing),
];

const UNIT: Group = &[
    ("accepts", Takes::Expr),
    ("unit", Takes::Type),
    ("from", Takes::Type),
    ("to", Takes::Type),
    ("required", Takes::Nothing),
    ("idempotent", Takes::Nothing),
];

const PROPERTIES: Group =
    &[("needs", Takes::Texts), ("establishes", Takes::Texts), ("destroys", Takes::Texts)];
const OFFERS: Group = &[("offers", Takes::Texts)];
const EXTENDS: Group = &[("extends", Takes::Texts), ("rank", Takes::Expr)];

const PASS: Schema = &[STEP, NAME, UNIT, PROPERTIES, EXTENDS, HELP, HISTORY, STRUCT];
const PIPELINE: Schema = &[STEP, OFFERS, EXTENDS, HELP, HISTORY, STRUCT];
const VALUE: Schema = &[NAME, STRUCT];
const VARIANT: Schema = &[NAME, HELP, HISTORY, SKIP];

/// A field's attribute, what it makes the field, and its keys.
type Mark = (&'static str, Role, Schema);

const OPTION: Mark =
    ("option", Role::Option, &[DEFAULT, NAME, VALIDATE, RULES, HELP, HISTORY, SKIP]);
const NEWTYPE: Mark = ("option", Role::Option, &[DEFAULT, VALIDATE]);
const STATE: Mark = ("state", Role::State, &[DEFAULT]);
const STATISTIC: Mark = ("statistic", Role::Statistic, &[NAME, HELP]);
const SCRATCH: Mark = ("scratch", Role::Scratch, &[DEFAULT]);
/// The first is that of a field with no attribute.
const PASS_MARKS: &[Mark] = &[STATE, OPTION, STATISTIC, SCRATCH];

pub(super) fn item<'a>(input: &'a DeriveInput, derive: Derive, errors: &mut Errors) -> Item<'a> {
    let mut keys = struct_keys(input, derive, errors);
    check_companions(&keys, errors);
    let manual_default = keys.key("manual_default");
    let title = keys.name("name");
    let name = if derive == Derive::OptionValue { title.clone() } else { keys.name("argument") };
    let mut item = Item {
        input,
        derive,
        partner: partner(input).filter(|_| derive == Derive::OptionValue),
        shape: shape(input, derive, errors),
        label: label(name, &input.ident, &input.attrs, &mut keys),
        title,
        core: keys.path("crate"),
        anchor: keys.anchor(),
        unit: keys.ty("unit"),
        from: keys.ty("from"),
        to: keys.ty("to"),
        required: keys.key("required").is_some(),
        idempotent: keys.key("idempotent").is_some(),
        accepts: keys.expression("accepts"),
        lists: ["needs", "establishes", "destroys", "offers", "extends"]
            .map(|key| (key, keys.names(key))),
        rank: keys.expression("rank"),
        unregistered: keys.key("unregistered").is_some(),
        derives_default: manual_default.is_none(),
        manual_default,
        no_setters: keys.key("no_setters"),
        fields: Vec::new(),
        variants: Vec::new(),
    };
    // The partner reports the mistakes in what it reads.
    let mut ignored = Errors::default();
    if let Some(partner) = item.partner {
        let mut theirs = struct_keys(input, partner, &mut ignored);
        item.core = item.core.or(theirs.path("crate"));
        item.derives_default &= theirs.key("manual_default").is_some();
    }
    let errors = if item.partner.is_some() { &mut ignored } else { errors };
    let marks = match (item.shape, item.partner.unwrap_or(derive)) {
        (Shape::Newtype, _) => &[NEWTYPE],
        (_, Derive::Pass) => PASS_MARKS,
        _ => &[OPTION],
    };
    match (&input.data, item.shape) {
        (Data::Struct(data), Shape::Struct | Shape::Newtype) => {
            item.fields =
                data.fields.iter().map(|it| field(it, &input.ident, marks, errors)).collect();
        }
        (Data::Enum(data), Shape::Enum) => item.variants = variants(data, errors),
        _ => {}
    }
    item.derives_default &= match item.shape {
        Shape::Struct => true,
        Shape::Newtype => item.fields[0].default.is_some(),
        Shape::Enum => false,
        Shape::Refused => derive != Derive::OptionValue,
    };
    item
}

fn struct_keys(input: &DeriveInput, derive: Derive, errors: &mut Errors) -> Keys {
    let (attribute, schema) = match derive {
        Derive::Pass => ("pass", PASS),
        Derive::NamedPipeline => ("pipeline", PIPELINE),
        Derive::OptionValue => return Keys::read(named(&input.attrs, "option"), VALUE, errors),
    };
    let keys = Keys::read(named(&input.attrs, attribute), schema, errors);
    // With `manual_default`, `#[option]` may be there to say the same to `OptionValue`.
    let marks = if derive == Derive::Pass { PASS_MARKS } else { &[OPTION] };
    let marks =
        marks.iter().filter(|mark| mark.0 != "option" || keys.key("manual_default").is_none());
    for stray in marks.flat_map(|(name, ..)| named(&input.attrs, name)) {
        errors.at(stray, format!("this attribute belongs on a field of the {attribute}"));
    }
    keys
}

/// A derive cannot see the others in its list, but it can see their attributes.
fn partner(input: &DeriveInput) -> Option<Derive> {
    let Data::Struct(data) = &input.data else { return None };
    let attributes = input.attrs.iter().chain(data.fields.iter().flat_map(|field| &field.attrs));
    attributes.filter_map(|attribute| attribute.path().get_ident()).find_map(|name| {
        match &*name.to_string() {
            "pass" | "statistic" | "scratch" => Some(Derive::Pass),
            "pipeline" => Some(Derive::NamedPipeline),
            _ => None,
        }
    })
}

fn shape(input: &DeriveInput, derive: Derive, errors: &mut Errors) -> Shape {
    let is_value = derive == Derive::OptionValue;
    let wanted = match derive {
        Derive::Pass => "a pass is a struct with named fields, or a unit struct",
        Derive::NamedPipeline => "a named pipeline is a struct with named fields, or a unit struct",
        Derive::OptionValue => {
            "`OptionValue` is derived for an enum, a newtype, or a struct with named fields"
        }
    };
    match &input.data {
        Data::Struct(data) => match &data.fields {
            Fields::Unnamed(fields) if is_value && fields.unnamed.len() == 1 => {
                return Shape::Newtype;
            }
            Fields::Unnamed(fields) => {
                errors.at(fields, format!("{wanted}; give these fields names"))
            }
            _ => return Shape::Struct,
        },
        Data::Enum(_) if is_value => return Shape::Enum,
        Data::Enum(data) => errors.at(
            data.enum_token,
            format!("{wanted}; for an enum that is an option's type, derive `OptionValue`"),
        ),
        Data::Union(data) => errors.at(data.union_token, format!("{wanted}, not a union")),
    }
    Shape::Refused
}

fn named<'a>(attributes: &'a [Attribute], name: &str) -> impl Iterator<Item = &'a Attribute> {
    attributes.iter().filter(move |attribute| attribute.path().is_ident(name))
}

/// The name is the one that was given, or else the identifier in kebab case.
fn label(name: Option<Name>, ident: &Ident, attributes: &[Attribute], keys: &mut Keys) -> Label {
    let kebab = || LitStr::new(&ident.unraw().to_string().to_kebab_case(), ident.span());
    let help = keys.expression("help").map(|help| docs::from_key(&help));
    Label {
        name: name.unwrap_or_else(|| Name::Literal(kebab())),
        help: help.unwrap_or_else(|| docs::text(attributes)),
        aliases: keys.names("alias"),
        deprecated: keys.expression("deprecated"),
        hidden: keys.key("hidden"),
    }
}

fn field<'a>(
    field: &'a syn::Field,
    owner: &Ident,
    marks: &[Mark],
    errors: &mut Errors,
) -> Field<'a> {
    let earlier_errors = errors.count();
    if let Some((_, value)) = &field.default {
        errors.at(value, "give the default in the field's attribute: `#[option(default = …)]`");
    }
    for stray in ["pass", "pipeline"].iter().flat_map(|name| named(&field.attrs, name)) {
        errors.at(stray, "this attribute belongs on the struct; a field takes `#[option]`");
    }
    let mut present = field.attrs.iter().filter_map(|attribute| {
        Some((attribute, marks.iter().find(|(name, ..)| attribute.path().is_ident(name))?))
    });
    let &(mark, role, schema) = present.next().map_or(&marks[0], |(_, mark)| mark);
    for (other, _) in present.filter(|(_, (name, ..))| *name != mark) {
        let name = other.path().to_token_stream();
        errors.at(other, format!("a field cannot be both `#[{mark}]` and `#[{name}]`; keep one"));
    }
    let mut keys = Keys::read(named(&field.attrs, mark), schema, errors);
    check_companions(&keys, errors);

    let ident = field.ident.as_ref().unwrap_or(owner);
    let is_flattened = keys.key("flatten").is_some();
    let no_prefix = || Some(Name::Literal(LitStr::new("", ident.span())));
    let name =
        if is_flattened { keys.name("prefix").or_else(no_prefix) } else { keys.name("name") };
    Field {
        ident: field.ident.as_ref(),
        attributes: &field.attrs,
        ty: grouped(&field.ty),
        role: if keys.key("skip").is_some() { Role::State } else { role },
        label: label(name, ident, &field.attrs, &mut keys),
        default: keys.expression("default"),
        required: keys.key("required"),
        omit_default: keys.key("omit_default"),
        validate: keys.expression("validate"),
        is_flattened,
        conflicts_with: keys.siblings("conflicts_with"),
        requires: keys.siblings("requires"),
        parse: keys.expression("parse"),
        print: keys.expression("print"),
        has_setter: keys.key("no_setter").is_none(),
        is_sound: errors.count() == earlier_errors,
    }
}

/// The type, with the grouping of any expression in it kept, as in `[u8; 2 * $n]`.
fn grouped(ty: &Type) -> Type {
    match ty {
        Type::Path(path) if path.path.get_ident().is_some() => ty.clone(),
        _ => syn::parse2(keep_grouping(ty.to_token_stream())).unwrap_or_else(|_| ty.clone()),
    }
}

/// Refuses the keys that would mean nothing beside another key, or without one.
fn check_companions(keys: &Keys, errors: &mut Errors) {
    if keys.key("skip").is_some() {
        for key in keys.other_than(&["skip", "default"]) {
            errors.at(key, format!("text cannot name what has `skip`; remove `{key}`"));
        }
    } else if keys.key("flatten").is_some() {
        for key in keys.other_than(&["flatten", "prefix", "default", "hidden", "no_setter"]) {
            let advice =
                if key == "name" { "write `prefix`" } else { "put it on one of its fields" };
            errors.at(key, format!("a flattened struct is no option, so has no `{key}`; {advice}"));
        }
    } else {
        for (key, needed) in [("prefix", "flatten"), ("print", "parse"), ("rank", "extends")] {
            if let (Some(key), None) = (keys.key(key), keys.key(needed)) {
                errors.at(&key, format!("`{key}` goes with `{needed}`; add that, or remove this"));
            }
        }
    }
}

fn variants<'a>(data: &'a DataEnum, errors: &mut Errors) -> Vec<Variant<'a>> {
    let variant = |variant: &'a syn::Variant| {
        let mut keys = Keys::read(named(&variant.attrs, "option"), VARIANT, errors);
        check_companions(&keys, errors);
        let is_skipped = keys.key("skip").is_some();
        if !is_skipped && !matches!(variant.fields, Fields::Unit) {
            let message = "a variant of an option's type cannot have fields; make them options of \
                           their own, mark it `#[option(skip)]`, or implement `OptionValue` by hand";
            errors.at(&variant.fields, message);
        }
        let ident = &variant.ident;
        let label = label(keys.name("name"), ident, &variant.attrs, &mut keys);
        Variant { ident, attributes: &variant.attrs, label, is_skipped }
    };
    let variants: Vec<_> = data.variants.iter().map(variant).collect();
    if variants.iter().all(|variant| variant.is_skipped) {
        errors.at(data.enum_token, "an option needs at least one value; add a variant");
    }
    variants
}
