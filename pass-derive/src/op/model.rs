//! An op's declaration, as written.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, Expr, Ident, LitStr, Path, Type, Visibility};

const BUILT_IN_CONSTRAINTS: [&str; 9] = [
    "ANY",
    "I1",
    "INDEX",
    "INTEGER",
    "INTEGER_LIKE",
    "BOOL_LIKE",
    "FLOAT_LIKE",
    "FUNCTION",
    "MEMREF",
];

pub(super) struct Op {
    pub(super) attributes: Vec<Attribute>,
    pub(super) visibility: Visibility,
    pub(super) ident: Ident,
    pub(super) name: LitStr,
    pub(super) body: Body,
}

/// What is between an op's braces, after that of the templates that it names.
#[derive(Clone, Default)]
pub(super) struct Body {
    pub(super) fields: Vec<Field>,
    pub(super) traits: Vec<Ident>,
    pub(super) parents: Vec<Path>,
    /// The kind of each effect, and the field that it is on.
    pub(super) effects: Vec<(Ident, Option<Ident>)>,
    pub(super) implements: Vec<Path>,
    pub(super) patterns: Vec<Path>,
    pub(super) syntax: Option<LitStr>,
    pub(super) default_dialect: Option<LitStr>,
    pub(super) parse: Option<Expr>,
    pub(super) print: Option<Expr>,
    pub(super) result_name: Option<Expr>,
    pub(super) verify: Option<Expr>,
    pub(super) fold: Option<Expr>,
}

#[derive(Clone)]
pub(super) struct Field {
    pub(super) docs: Vec<Attribute>,
    pub(super) ident: Ident,
    pub(super) kind: Kind,
    pub(super) arity: Arity,
    /// An operand's or result's types.
    pub(super) constraint: Option<Path>,
    /// The field whose type gives this one's, and the function between them.
    pub(super) derived: Option<(Ident, Option<Path>)>,
    /// An attribute's name in the IR, if that is not `ident`.
    pub(super) rename: Option<LitStr>,
    /// An attribute's Rust type; `None` for a flag.
    pub(super) ty: Option<Type>,
    pub(super) default: Option<Expr>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Operand,
    Result,
    Attribute,
    Region,
    Successor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arity {
    One,
    Optional,
    Many,
}

impl Body {
    pub(super) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Field> + Clone {
        self.fields.iter().filter(move |field| field.kind == kind)
    }

    pub(super) fn find(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name() == name)
    }

    /// A field's index among those of its kind.
    pub(super) fn index(&self, field: &Field) -> usize {
        self.of_kind(field.kind).take_while(|other| other.ident != field.ident).count()
    }

    pub(super) fn reference(&self, field: &Field) -> TokenStream {
        let index = self.index(field);
        let variant = match field.kind {
            Kind::Operand => quote!(Operand),
            Kind::Result => quote!(Result),
            Kind::Attribute => quote!(Attribute),
            Kind::Region => quote!(Region),
            Kind::Successor => quote!(Successor),
        };
        quote!(::ir_core::__private::op::FieldRef::#variant(#index))
    }

    /// How many fields of a kind vary in size.
    pub(super) fn varying(&self, kind: Kind) -> usize {
        self.of_kind(kind).filter(|field| field.arity != Arity::One).count()
    }

    pub(super) fn has_trait(&self, name: &str) -> bool {
        self.traits.iter().any(|ident| ident == name)
    }
}

impl Field {
    pub(super) fn name(&self) -> String {
        self.ident.unraw().to_string()
    }

    /// An attribute's name in the IR.
    pub(super) fn key(&self) -> String {
        self.rename.as_ref().map_or_else(|| self.name(), LitStr::value)
    }

    pub(super) fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Operand | Kind::Result)
    }

    /// Whether the constraint is one of the built-in ones that allow a single type.
    pub(super) fn has_fixed_type(&self) -> bool {
        self.constraint.as_ref().is_some_and(|path| path.is_ident("INDEX") || path.is_ident("I1"))
    }

    /// The constraint, if it is the author's own. Only the compiler can tell what that allows.
    pub(super) fn own_constraint(&self) -> Option<&Path> {
        let is_built_in = |path: &Path| BUILT_IN_CONSTRAINTS.iter().any(|name| path.is_ident(name));
        self.constraint.as_ref().filter(|path| !is_built_in(path))
    }
}
