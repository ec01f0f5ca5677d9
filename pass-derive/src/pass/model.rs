//! What a derive's input says, with the author's tokens kept for errors.

use proc_macro2::TokenStream;
use syn::{DeriveInput, Expr, Ident, LitStr, Path, Type};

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
    /// The argument, or what help calls an option's type.
    pub(super) name: Name,
    /// What dumps and reports call a pass.
    pub(super) title: LitStr,
    /// An expression for the doc comment.
    pub(super) help: TokenStream,
    /// The path to `ir-core`.
    pub(super) core: Path,
    pub(super) anchor: Option<Anchor>,
    pub(super) unit: Option<Type>,
    pub(super) accepts: Option<Expr>,
    pub(super) unregistered: bool,
    pub(super) manual_default: bool,
    pub(super) fields: Vec<Field<'a>>,
    pub(super) variants: Vec<Variant<'a>>,
}

/// A name in pipeline text, spanned at the literal or at the identifier that it was made from.
pub(super) type Name = LitStr;

pub(super) enum Anchor {
    Name(LitStr),
    Type(Box<Type>),
}

pub(super) struct Field<'a> {
    pub(super) ident: &'a Ident,
    pub(super) ty: &'a Type,
    pub(super) role: Role,
    pub(super) name: Name,
    pub(super) help: TokenStream,
    pub(super) default: Option<Expr>,
    pub(super) required: Option<Ident>,
    pub(super) omit_default: Option<Ident>,
    pub(super) validate: Option<Expr>,
    /// Its attributes were understood, so its type can be held to them.
    pub(super) is_sound: bool,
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
    pub(super) name: Name,
    pub(super) help: TokenStream,
}

impl Item<'_> {
    pub(super) fn fields(&self, role: Role) -> impl Iterator<Item = &Field<'_>> {
        self.fields.iter().filter(move |field| field.role == role)
    }

    pub(super) fn is_generic(&self) -> bool {
        !self.input.generics.params.is_empty()
    }
}
