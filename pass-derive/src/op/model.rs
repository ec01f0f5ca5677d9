//! An op's declaration, as written.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Ident, LitStr, Visibility};

use super::tokens::replace_self;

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

/// An op, or a type or attribute with its parameters as attributes.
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
    pub(super) parents: Vec<TokenStream>,
    /// The kind of each effect, and the field that it is on.
    pub(super) effects: Vec<(Ident, Option<Ident>)>,
    pub(super) implements: Vec<TokenStream>,
    /// The name and the path of each.
    pub(super) patterns: Vec<(String, TokenStream)>,
    /// The methods that the author writes, or does not want.
    pub(super) omitted: Vec<Ident>,
    pub(super) syntax: Option<LitStr>,
    pub(super) default_dialect: Option<LitStr>,
    pub(super) parse: Option<TokenStream>,
    pub(super) print: Option<TokenStream>,
    pub(super) result_name: Option<TokenStream>,
    pub(super) argument_name: Option<TokenStream>,
    pub(super) generic_attributes: Option<TokenStream>,
    pub(super) verify: Option<TokenStream>,
    pub(super) fold: Option<TokenStream>,
    pub(super) infer: Option<TokenStream>,
    pub(super) after_parse: Option<TokenStream>,
    pub(super) terminator: Option<TokenStream>,
    /// The verifier of a built-in template, which runs before the op's own.
    pub(super) inherited_verify: Option<TokenStream>,
    /// What the settings allow.
    pub(super) lints: TokenStream,
    /// Whether a part was left out for a mistake, so that checks of the whole would mislead.
    pub(super) is_incomplete: bool,
}

#[derive(Clone)]
pub(super) struct Field {
    pub(super) attributes: Vec<Attribute>,
    pub(super) ident: Ident,
    pub(super) kind: Kind,
    pub(super) arity: Arity,
    /// An operand's or result's types.
    pub(super) constraint: Option<TokenStream>,
    /// The field whose type gives this one's, and the function between them.
    pub(super) derived: Option<(Ident, Option<TokenStream>)>,
    /// An attribute's name in the IR, if that is not `ident`.
    pub(super) rename: Option<LitStr>,
    /// An attribute's Rust type; `None` for a flag.
    pub(super) ty: Option<TokenStream>,
    pub(super) default: Option<TokenStream>,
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

impl Arity {
    pub(super) fn reference(self) -> TokenStream {
        match self {
            Self::One => quote!(__op::Arity::One),
            Self::Optional => quote!(__op::Arity::Optional),
            Self::Many => quote!(__op::Arity::Many),
        }
    }
}

/// The fields of one declaration have distinct names.
impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.ident == other.ident
    }
}

impl Body {
    /// Whether a function of the author's gives the results that the syntax leaves out.
    pub(super) fn computes_results(&self) -> bool {
        self.infer.is_some() || self.after_parse.is_some()
    }

    pub(super) fn replace_self(&mut self, name: &Ident) {
        let hooks = [
            &mut self.parse,
            &mut self.print,
            &mut self.result_name,
            &mut self.argument_name,
            &mut self.generic_attributes,
            &mut self.verify,
            &mut self.fold,
            &mut self.infer,
            &mut self.after_parse,
            &mut self.terminator,
        ];
        let in_fields = self.fields.iter_mut().flat_map(|field| {
            let map = field.derived.as_mut().and_then(|(_, map)| map.as_mut());
            [field.constraint.as_mut(), field.ty.as_mut(), field.default.as_mut(), map]
        });
        let patterns = self.patterns.iter_mut().map(|(_, path)| path);
        let lists = self.parents.iter_mut().chain(patterns);
        let all = hooks.into_iter().flatten().chain(in_fields.flatten()).chain(lists);
        all.for_each(|code| replace_self(code, name));
    }

    /// Whether a method other than a getter is generated. A getter of its name comes first.
    pub(super) fn generates(&self, method: &str) -> bool {
        self.find(method).is_none() && !self.omits(method)
    }

    pub(super) fn omits(&self, method: &str) -> bool {
        self.omitted.iter().any(|name| name.unraw() == method)
    }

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
        quote!(__op::FieldRef::#variant(#index))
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
    pub(super) fn new(attributes: Vec<Attribute>, ident: Ident, kind: Kind, arity: Arity) -> Self {
        Self {
            attributes,
            ident,
            kind,
            arity,
            constraint: None,
            derived: None,
            rename: None,
            ty: None,
            default: None,
        }
    }

    /// The generated function that gives an attribute's default.
    pub(super) fn default_function(&self) -> Option<Ident> {
        self.default.as_ref().map(|_| format_ident!("__default_{}", self.name()))
    }

    pub(super) fn name(&self) -> String {
        self.ident.unraw().to_string()
    }

    /// An attribute's name in the IR.
    pub(super) fn key(&self) -> String {
        self.rename.as_ref().map_or_else(|| self.name(), LitStr::value)
    }

    pub(super) fn is_attribute(&self) -> bool {
        self.kind == Kind::Attribute
    }

    pub(super) fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Operand | Kind::Result)
    }

    /// Whether the constraint is one of the built-in ones that allow a single type.
    pub(super) fn has_fixed_type(&self) -> bool {
        self.constraint.as_ref().is_some_and(|path| matches!(&*path.to_string(), "INDEX" | "I1"))
    }

    /// The constraint, if it is the author's own. Only the compiler can tell what that allows.
    pub(super) fn own_constraint(&self) -> Option<&TokenStream> {
        self.constraint.as_ref().filter(|path| !BUILT_IN_CONSTRAINTS.contains(&&*path.to_string()))
    }
}
