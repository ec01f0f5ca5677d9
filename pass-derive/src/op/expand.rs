//! Generating an op's type, its definition and its registration.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::accessors;
use super::model::{Arity, Body, Field, Kind, Op};
use super::syntax::{Step, tokens};

/// Has the compiler check that each type which the syntax leaves out is the only one allowed.
pub(super) fn fixed_type_checks(body: &Body, steps: &[Step]) -> TokenStream {
    let all = Step::flatten(steps);
    let check = |field: &Field| {
        let is_open = field.derived.is_none() && !all.iter().any(|step| step.has_type_of(field));
        let path = field.own_constraint().filter(|_| is_open)?;
        let message = format!("`type(${})` is missing from the syntax", field.name());
        Some(quote::quote_spanned! {field.ident.span()=>
            const _: () = ::core::assert!(#path.exact().is_some(), #message);
        })
    };
    body.fields.iter().filter_map(check).collect()
}

pub(super) fn newtype(op: &Op) -> TokenStream {
    let Op { attributes, visibility, ident, name, .. } = op;
    let doc = format!("This is `{}`.", name.value());
    quote! {
        #(#attributes)*
        #[doc = ""]
        #[doc = #doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #visibility struct #ident(::ir_core::ir::Op);
    }
}

pub(super) fn op(op: &Op, steps: Option<&[Step]>) -> TokenStream {
    let Op { ident, name, body, .. } = op;
    let (newtype, definition, methods) =
        (newtype(op), definition(op, steps), accessors::methods(op));
    let anchor = body.has_trait("ISOLATED").then(
        || quote!(impl ::ir_core::pass::Anchor for #ident { const NAME: &'static str = #name; }),
    );
    quote! {
        #newtype

        const _: () = {
            use ::ir_core::__private::op as __op;

            static __DEFINITION: __op::OpDefinition = #definition;

            ::ir_core::__private::inventory::submit!(__op::Registration(&__DEFINITION));

            impl __op::OpType for #ident {
                const NAME: &'static str = #name;

                #[inline]
                fn op_name() -> __op::OpName {
                    __DEFINITION.op_name()
                }

                #[inline]
                fn from_op_unchecked(op: __op::Op) -> Self {
                    Self(op)
                }
            }

            impl ::core::convert::From<#ident> for __op::Op {
                #[inline]
                fn from(op: #ident) -> Self {
                    op.0
                }
            }

            #anchor

            #[allow(dead_code, clippy::too_many_arguments, clippy::wrong_self_convention)]
            impl #ident {
                #methods
            }
        };
    }
}

fn definition(op: &Op, steps: Option<&[Step]>) -> TokenStream {
    let Op { ident, name, body, .. } = op;
    let Body { traits, parents, implements, .. } = body;
    let [operands, results] = [Kind::Operand, Kind::Result]
        .map(|kind| body.of_kind(kind).map(|field| value_field(body, field)));
    let [regions, successors] =
        [Kind::Region, Kind::Successor].map(|k| body.of_kind(k).map(plain_field));
    let attributes = body.of_kind(Kind::Attribute).map(attribute_field);
    let segmented = body.varying(Kind::Operand) > 1;
    let fixed = body.varying(Kind::Operand) + body.varying(Kind::Result) == 0;
    let effects = body.effects.iter().map(|(effect, target)| {
        let effect = format_ident!("{}", effect.to_string().to_uppercase());
        let target = target.as_ref().and_then(|name| body.fields.iter().find(|f| f.ident == *name));
        let target = option(target.map(|field| body.reference(field)));
        quote!(__op::EffectField { effects: __op::Effects::#effect, target: #target })
    });
    let verify = option(body.verify.as_ref().map(|verify| hook(op, verify, &quote!(__ir))));
    let fold = option(body.fold.as_ref().map(|fold| {
        let call = call(op, fold, &quote!(__ir, __constants));
        quote!(|__this, __ir, __constants| #call.map(::core::convert::Into::into))
    }));
    let interfaces = implements.iter().map(|interface| {
        let ty = quote!(__op::Implementation::<dyn #interface>);
        (ty.clone(), quote!(#ty(|__this| __op::Box::new(#ident(__this)))))
    });
    let extensions = std::iter::once((quote!(__op::Syntax), syntax(op, steps)))
        .chain(patterns(op).map(|patterns| (quote!(__op::CanonicalPatterns), patterns)))
        .chain(interfaces)
        .map(
            |(ty, value)| quote!(__op::Extension { id: __op::TypeId::of::<#ty>(), value: &#value }),
        );
    quote! {
        __op::OpDefinition {
            name: #name,
            declared_at: __op::Some((::core::file!(), ::core::line!())),
            traits: __op::Traits::NONE #(.and(__op::Traits::#traits))*,
            operands: &[#(#operands),*],
            segmented: #segmented,
            fixed: #fixed,
            results: &[#(#results),*],
            attributes: &[#(#attributes),*],
            regions: &[#(#regions),*],
            successors: &[#(#successors),*],
            parents: &[#(<#parents as __op::OpType>::NAME),*],
            effects: &[#(#effects),*],
            verify: #verify,
            fold: #fold,
            extensions: &[#(#extensions),*],
        }
    }
}

fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(quote!(__op::None), |value| quote!(__op::Some(#value)))
}

/// A call of the author's function, which takes the typed op or, to serve several, a plain one.
fn call(op: &Op, function: &impl ToTokens, arguments: &TokenStream) -> TokenStream {
    let ident = &op.ident;
    let argument = quote!(::core::convert::Into::into(#ident(__this)));
    quote!((#function)(#argument, #arguments))
}

fn hook(op: &Op, function: &Expr, arguments: &TokenStream) -> TokenStream {
    let call = call(op, function, arguments);
    quote!(|__this, #arguments| #call)
}

fn plain_field(field: &Field) -> TokenStream {
    let name = field.name();
    let arity = match field.arity {
        Arity::One => quote!(One),
        Arity::Optional => quote!(Optional),
        Arity::Many => quote!(Many),
    };
    quote!(__op::Field { name: #name, arity: __op::Arity::#arity })
}

fn value_field(body: &Body, field: &Field) -> TokenStream {
    let constraint = match &field.constraint {
        Some(path) if field.own_constraint().is_none() => quote!(__op::TypeConstraint::#path),
        Some(path) => quote!(#path),
        None => quote!(__op::TypeConstraint::ANY),
    };
    let derived = option(field.derived.as_ref().and_then(|(source, map)| {
        let from = body.reference(body.fields.iter().find(|other| other.ident == *source)?);
        let map =
            option(map.as_ref().map(|map| quote!(|__ty| ::core::convert::Into::into(#map(__ty)))));
        Some(quote!(__op::Derivation { from: #from, map: #map }))
    }));
    let field = plain_field(field);
    quote!(__op::ValueField { field: #field, constraint: #constraint, derived: #derived })
}

fn attribute_field(field: &Field) -> TokenStream {
    let (key, ty) = (field.key(), field.ty.as_ref().map_or(quote!(()), ToTokens::to_token_stream));
    let presence = match (field.arity, &field.default) {
        (Arity::One, None) => quote!(Required),
        (Arity::One, Some(_)) => quote!(Defaulted),
        _ => quote!(Optional),
    };
    let default = field.default.as_ref();
    let default =
        option(default.map(|value| quote!(|| <#ty as __op::AttributeValue>::to_attribute(#value))));
    quote_spanned!(ty.span()=> __op::AttributeField::new::<#ty>(#key, __op::Presence::#presence, #default))
}

fn syntax(op: &Op, steps: Option<&[Step]>) -> TokenStream {
    let body = &op.body;
    let form = match (steps, &body.parse, &body.print) {
        (Some(steps), ..) => {
            let written = Step::flatten(steps).into_iter().flat_map(Step::written);
            let written = written.filter(|field| field.kind == Kind::Attribute).map(Field::key);
            let steps = steps.iter().map(|step| self::step(body, step));
            quote!(Declared { steps: &[#(#steps),*], written: &[#(#written),*] })
        }
        (None, Some(parse), Some(print)) => {
            let print = hook(op, print, &quote!(__ir, __printer));
            quote!(Custom { parse: #parse, print: #print })
        }
        _ => quote!(GenericOnly),
    };
    let dialect = body.default_dialect.as_ref().map_or(quote!(""), ToTokens::to_token_stream);
    let names =
        option(body.result_name.as_ref().map(|f| hook(op, f, &quote!(__ir, __index, __name))));
    quote!(__op::Syntax { form: __op::Form::#form, default_dialect: #dialect, result_name: #names })
}

fn step(body: &Body, step: &Step) -> TokenStream {
    let reference = |field| body.reference(field);
    let variant = match step {
        Step::Text(text) => {
            let tokens = tokens(text);
            quote!(Text(#text, &[#(#tokens),*]))
        }
        Step::Field(field) => {
            let field = reference(field);
            quote!(Field(#field))
        }
        Step::Types(field) => {
            let field = reference(field);
            quote!(Types(#field))
        }
        Step::Signature(inputs, results) => {
            let (inputs, results) = (reference(inputs), reference(results));
            quote!(Signature(#inputs, #results))
        }
        Step::Mixed(operands, numbers) => {
            let (operands, numbers) = (body.index(operands), body.index(numbers));
            quote!(Mixed { operands: #operands, numbers: #numbers })
        }
        Step::Dictionary { keyword } => quote!(Dictionary { keyword: #keyword }),
        Step::Optional(inner) => {
            let anchor = Step::anchor(inner).map(reference);
            let inner = inner.iter().map(|step| self::step(body, step));
            quote!(Optional(#anchor, &[#(#inner),*]))
        }
    };
    quote!(__op::Step::#variant)
}

fn patterns(op: &Op) -> Option<TokenStream> {
    let patterns = op.body.patterns.iter().map(|path| {
        let name = path.segments.last().map(|segment| segment.ident.to_string());
        let call = call(op, path, &quote!(__builder));
        quote!((#name, |__this, __builder| #call))
    });
    (patterns.len() > 0).then(|| quote!(__op::CanonicalPatterns(&[#(#patterns),*])))
}
