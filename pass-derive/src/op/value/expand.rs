//! Generating the Rust type of a dialect's type or attribute, its syntax and its registration.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::ValueKind;
use crate::op::accessors::getter_heading;
use crate::op::expand::{all_lints, attribute_field, defaults};
use crate::op::model::{Arity, Body, Field, Op};
use crate::op::syntax::{self, Custom, Group, Parameter, Part, Step};
use crate::op::tokens::{free_names, generated, generated_visibility, handle_derives, origin};

impl ValueKind {
    /// The sigil, the name of the untyped handle, and that of the method which gives it.
    fn names(self) -> (char, TokenStream, &'static str) {
        match self {
            Self::Type => ('!', quote!(Type), "ty"),
            Self::Attribute => ('#', quote!(Attribute), "attribute"),
        }
    }
}

pub(super) fn value(
    kind: ValueKind,
    core: &TokenStream,
    value: &Op,
    steps: &[Step],
) -> TokenStream {
    let Op { attributes, visibility, ident, name, body } = value;
    let (sigil, handle, make) = kind.names();
    let make = format_ident!("{make}");
    let doc = format!("This is `{sigil}{}`.", name.value());
    let description = format!("a {sigil}{}", name.value());
    let derives = handle_derives();
    let lints = all_lints(attributes, body);
    let origin = origin(ident.span());
    let parameters = body.fields.iter().map(|field| {
        let arity = field.arity.reference();
        let field = attribute_field(field);
        quote!(__op::Parameter { field: #field, arity: #arity })
    });
    let steps = self::steps(body, steps);
    let verify = body.verify.iter();
    let defaults = defaults(body);
    let methods = methods(kind, core, value, &description);
    let (syntax, unwrapped, wrapped) = match kind {
        ValueKind::Type => (
            quote!(Full),
            quote!(__it.as_type()?),
            quote!(__op::AttributeValue::to_attribute(self.0)),
        ),
        ValueKind::Attribute => (quote!(Body(&__DEFINITION)), quote!(__it), quote!(self.0)),
    };
    quote! {
        #(#attributes)*
        #[doc = ""]
        #[doc = #doc]
        #derives
        #visibility struct #ident(#core::ir::#handle);

        #lints
        const _: () = {
            use #core::__private::op as __op;

            static __FORMAT: __op::ValueFormat =
                __op::ValueFormat { parameters: &[#(#parameters),*], steps: #steps };
            static __SYNTAX: __op::ValueSyntax = __op::ValueSyntax {
                parse: |__parser| __FORMAT.parse(__parser, |__it| __checked(__it).map(|_| ())),
                print: |__printer, __parameters| __FORMAT.print(__printer, __parameters),
            };
            static __DEFINITION: __op::ValueDefinition = __SYNTAX.define(#sigil, #name, #origin);

            __op::submit!(__op::RegisteredValue(&__DEFINITION));

            fn __checked(__parameters: &[__op::Attribute]) -> __op::Result<#ident, __op::Diagnostic> {
                let __this = #ident(__DEFINITION.#make(__parameters.to_vec()));
                #(__op::verify_value(__this, &__DEFINITION, #verify)?;)*
                __op::Result::Ok(__this)
            }

            impl ::core::convert::From<#ident> for __op::#handle {
                #[inline]
                fn from(__this: #ident) -> Self {
                    __this.0
                }
            }

            impl ::core::fmt::Display for #ident {
                #[inline]
                fn fmt(&self, __out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    ::core::fmt::Display::fmt(&self.0, __out)
                }
            }

            impl __op::AttributeValue for #ident {
                const DESCRIPTION: &'static __op::str = #description;
                const SYNTAX: __op::AttributeSyntax = __op::AttributeSyntax::#syntax;

                #[inline]
                fn from_attribute(__it: __op::Attribute) -> __op::Option<Self> {
                    let __it = #unwrapped;
                    __it.parameters(&__DEFINITION).map(|_| Self(__it))
                }

                #[inline]
                fn to_attribute(self) -> __op::Attribute {
                    #wrapped
                }
            }

            #defaults
            #methods
        };
    }
}

fn methods(kind: ValueKind, core: &TokenStream, value: &Op, description: &str) -> TokenStream {
    let Op { ident, body, .. } = value;
    let visibility = generated_visibility(&value.visibility);
    let (_, handle, plain) = kind.names();
    let owner = handle.to_string().to_lowercase();
    let getters = body.fields.iter().filter(|field| !body.omits(&field.name())).map(|field| {
        let heading = getter_heading(field, &visibility, &owner);
        let ty = rust_type(field);
        let value =
            decoded(body, field, &quote!(self.0.parameters(&__DEFINITION).unwrap_or_default()));
        quote!(#heading(self) -> #ty { #value })
    });
    let parameters = body.fields.iter().map(|field| {
        let name = generated(&field.ident);
        let item = &field.ty;
        match field.arity {
            Arity::Many => quote!(#name: impl ::core::iter::IntoIterator<Item = #item>),
            _ => {
                let ty = rust_type(field);
                quote!(#name: #ty)
            }
        }
    });
    let parameters = quote!(#(#parameters),*);
    let encoded = body.fields.iter().map(|field| encoded(field, &generated(&field.ident)));
    let checked = quote!(__checked(&[#(#encoded),*]));
    let method = |name: &str, doc: &str, rest: TokenStream| {
        let ident = format_ident!("{name}");
        body.generates(name)
            .then(|| quote!(#[doc = #doc] #[inline] #[track_caller] #visibility fn #ident #rest))
    };
    let methods = [
        method(
            "new",
            "The one with these parameters.\n\n# Panics\n\nIf its verifier refuses them.",
            quote!((#parameters) -> Self { __op::valid(#checked) }),
        ),
        method(
            "try_new",
            "The one with these parameters, or the error of its verifier.",
            quote!((#parameters) -> __op::Result<Self, __op::Diagnostic> { #checked }),
        ),
        method(
            "of",
            &format!("The same {owner}, if it is of this kind."),
            quote!((value: __op::#handle) -> __op::Option<Self> {
                value.parameters(&__DEFINITION).map(|_| Self(value))
            }),
        ),
        method(
            plain,
            &format!("The {owner} without its kind."),
            quote!((self) -> __op::#handle { self.0 }),
        ),
    ];
    let constraint = (kind == ValueKind::Type).then(|| {
        quote! {
            /// Lets an operand or a result ask for a type of this kind.
            #visibility const CONSTRAINT: __op::TypeConstraint =
                __op::TypeConstraint::new(#description, |__it| __it.parameters(&__DEFINITION).is_some());
        }
    });
    let names = free_names(core, &["value"], body.fields.iter().map(|field| &field.ident));
    quote! {
        const _: () = {
            #names
            impl #ident {
                #constraint
                #(#methods)*
                #(#getters)*
            }
        };
    }
}

fn rust_type(field: &Field) -> TokenStream {
    let ty = &field.ty;
    match field.arity {
        Arity::One => quote!(#ty),
        Arity::Optional => quote!(__op::Option<#ty>),
        Arity::Many => quote!(__op::Vec<#ty>),
    }
}

/// An optional parameter is stored as an array, as a list is.
fn encoded(field: &Field, value: &syn::Ident) -> TokenStream {
    let ty = &field.ty;
    match field.arity {
        Arity::One => quote!(<#ty as __op::AttributeValue>::to_attribute(#value)),
        _ => quote!(__op::encode_all::<#ty>(#value)),
    }
}

fn decoded(body: &Body, field: &Field, parameters: &TokenStream) -> TokenStream {
    let index = body.index(field);
    let ty = &field.ty;
    match field.arity {
        Arity::One => quote!(__op::decode::<#ty>(#parameters[#index])),
        Arity::Optional => quote!(__op::decode::<__op::Vec<#ty>>(#parameters[#index]).pop()),
        Arity::Many => quote!(__op::decode::<__op::Vec<#ty>>(#parameters[#index])),
    }
}

fn steps(body: &Body, steps: &[Step]) -> TokenStream {
    let steps = steps.iter().map(|step| match step {
        Step::Text(text) => syntax::text(text),
        Step::Field(field) | Step::Qualified(field) => {
            let index = body.index(field);
            let is_qualified = matches!(step, Step::Qualified(_));
            quote!(Parameter { index: #index, is_qualified: #is_qualified })
        }
        Step::KeyValues(fields) => {
            let indices = fields.iter().map(|field| body.index(field));
            quote!(KeyValues(&[#(#indices),*]))
        }
        Step::Group(Group { anchor, then, otherwise }) => {
            let anchor = anchor.map(|field| body.index(field));
            let then = self::steps(body, then);
            let otherwise = self::steps(body, otherwise);
            quote!(Group { anchor: #anchor, then: #then, otherwise: #otherwise })
        }
        Step::Custom(directive) => custom(body, directive),
        _ => unreachable!("the checks refuse other steps"),
    });
    quote!(&[#(__op::ValueStep::#steps),*])
}

fn custom(body: &Body, Custom { path, is_spaced, parameters }: &Custom) -> TokenStream {
    let fields = parameters.iter().filter_map(|parameter| match *parameter {
        Parameter::Written(field, Part::Content) => Some(field),
        _ => None,
    });
    let names: Vec<_> = (0..parameters.len()).map(|index| format_ident!("__{index}")).collect();
    let pattern = if names.len() == 1 { quote!(#(#names)*) } else { quote!((#(#names),*)) };
    let indices = fields.clone().map(|field| body.index(field));
    let encoded = fields.clone().zip(&names).map(|(field, name)| encoded(field, name));
    let decoded = fields.map(|field| {
        let value = decoded(body, field, &quote!(__parameters));
        if field.arity == Arity::Many { quote!(&#value) } else { value }
    });
    quote! {
        Custom {
            is_spaced: #is_spaced,
            parse: |__parser, __read| {
                let #pattern = #path::parse(__parser)?;
                #(__read[#indices] = __op::Some(#encoded);)*
                __op::Result::Ok(())
            },
            print: |__printer, __parameters| #path::print(__printer #(, #decoded)*),
        }
    }
}
