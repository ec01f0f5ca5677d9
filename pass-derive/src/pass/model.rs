//! What a derive's input says, with the author's tokens kept for errors.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Attribute, DeriveInput, Expr, Ident, LitStr, Path, Type};

/// Which derive is running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Derive {
    Pass,
    NamedPipeline,
    OptionValue,
}

/// The struct or enum under a derive.
pub(super) struct Item<'a> {
    pub(super) input: &'a DeriveInput,
    pub(super) derive: Derive,
    /// For `OptionValue`, the other derive on the struct, which describes the fields for both.
    pub(super) partner: Option<Derive>,
    pub(super) shape: Shape,
    /// Its name is the argument, or what help calls an option's type.
    pub(super) label: Label,
    /// The value of the key `name`, which dumps and reports call a pass.
    pub(super) title: Option<Name>,
    /// The path to `ir-core`, if it is not the usual one.
    pub(super) core: Option<Path>,
    pub(super) anchor: Option<Anchor>,
    pub(super) unit: Option<Type>,
    pub(super) accepts: Option<Expr>,
    pub(super) required: bool,
    pub(super) idempotent: bool,
    /// The properties and extension points under each key, which is a field of `PassInfo` too.
    pub(super) lists: [(&'static str, Vec<Name>); 5],
    pub(super) rank: Option<Expr>,
    pub(super) from: Option<Type>,
    pub(super) to: Option<Type>,
    pub(super) unregistered: bool,
    pub(super) manual_default: Option<Ident>,
    /// This derive implements `Default`.
    pub(super) derives_default: bool,
    pub(super) no_setters: Option<Ident>,
    pub(super) fields: Vec<Field<'a>>,
    pub(super) variants: Vec<Variant<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Struct,
    /// A struct with one unnamed field.
    Newtype,
    Enum,
    /// One that the derive does not take.
    Refused,
}

/// What all things that pipeline text can name have.
pub(super) struct Label {
    pub(super) name: Name,
    /// An expression for the doc comment, or for the key `help`.
    pub(super) help: TokenStream,
    pub(super) aliases: Vec<Name>,
    pub(super) deprecated: Option<Expr>,
    pub(super) hidden: Option<Ident>,
}

impl Label {
    pub(super) fn names(&self) -> impl Iterator<Item = &Name> {
        [&self.name].into_iter().chain(&self.aliases)
    }
}

/// A name in pipeline text.
#[derive(Clone)]
pub(super) enum Name {
    /// Spanned at the literal, or at the identifier that it was made from.
    Literal(LitStr),
    /// A constant or a macro call, which only rustc can check.
    Constant(Box<Expr>),
}

impl Name {
    pub(super) fn literal(&self) -> Option<&LitStr> {
        if let Self::Literal(text) = self { Some(text) } else { None }
    }
}

impl ToTokens for Name {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Literal(text) => text.to_tokens(tokens),
            Self::Constant(value) => value.to_tokens(tokens),
        }
    }
}

pub(super) enum Anchor {
    Name(Name),
    Type(Box<Type>),
}

pub(super) struct Field<'a> {
    /// None in a newtype.
    pub(super) ident: Option<&'a Ident>,
    pub(super) attributes: &'a [Attribute],
    pub(super) ty: Type,
    pub(super) role: Role,
    /// The name of a flattened field is its prefix.
    pub(super) label: Label,
    pub(super) default: Option<Expr>,
    pub(super) required: Option<Ident>,
    pub(super) omit_default: Option<Ident>,
    pub(super) validate: Option<Expr>,
    pub(super) is_flattened: bool,
    pub(super) conflicts_with: Vec<Sibling>,
    pub(super) requires: Vec<Sibling>,
    pub(super) parse: Option<Expr>,
    pub(super) print: Option<Expr>,
    pub(super) has_setter: bool,
    /// Its attributes were understood, so its type can be held to them.
    pub(super) is_sound: bool,
}

/// Another field of the same struct, by its identifier or by its option's name.
pub(super) type Sibling = LitStr;

impl Field<'_> {
    pub(super) fn is(&self, sibling: &Sibling) -> bool {
        let wanted = sibling.value();
        self.ident.is_some_and(|ident| syn::ext::IdentExt::unraw(ident) == wanted)
            || self.label.name.literal().is_some_and(|name| name.value() == wanted)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Option,
    Statistic,
    State,
    Scratch,
}

pub(super) struct Variant<'a> {
    pub(super) ident: &'a Ident,
    pub(super) attributes: &'a [Attribute],
    pub(super) label: Label,
    pub(super) is_skipped: bool,
}

impl Item<'_> {
    pub(super) fn fields(&self, role: Role) -> impl Iterator<Item = &Field<'_>> {
        self.fields.iter().filter(move |field| field.role == role)
    }

    pub(super) fn is_generic(&self) -> bool {
        !self.input.generics.params.is_empty()
    }
}
