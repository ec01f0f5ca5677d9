//! Generating an op's type, its definition and its registration.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::accessors;
use super::model::{Arity, Body, Field, Kind, Op};
use super::syntax::{self, Part, Step};
use super::tokens::{handle_derives, lints, option, origin};

pub(super) fn op(core: &TokenStream, op: &Op, steps: Option<&[Step]>) -> TokenStream {
    let Op { attributes, visibility, ident, name, body } = op;
    let doc = format!("This is `{}`.", name.value());
    let derives = handle_derives();
    let lints = all_lints(attributes, body);
    let definition = definition(op, steps);
    let defaults = defaults(body);
    let checks = steps.map(|steps| fixed_type_checks(body, steps));
    let methods = accessors::methods(core, op);
    let listings = interfaces(body).into_iter().map(|interface| listing(interface, ident));
    let anchor = body.has_trait("ISOLATED").then(
        || quote!(impl #core::pass::Anchor for #ident { const NAME: &'static __op::str = #name; }),
    );
    quote! {
        #(#attributes)*
        #[doc = ""]
        #[doc = #doc]
        #derives
        #visibility struct #ident(#core::ir::Op);

        #lints
        const _: () = {
            use #core::__private::op as __op;

            static __DEFINITION: __op::OpDefinition = #definition;

            __op::submit!(__op::Registration(&__DEFINITION));

            impl __op::OpType for #ident {
                const NAME: &'static __op::str = #name;
                const OP_NAME: __op::OpName = __DEFINITION.op_name();

                #[inline]
                fn from_op_unchecked(__this: __op::Op) -> Self {
                    Self(__this)
                }
            }

            impl ::core::convert::From<#ident> for __op::Op {
                #[inline]
                fn from(__this: #ident) -> Self {
                    __this.0
                }
            }

            #(#listings)*
            #anchor
            #defaults
            #checks
            #methods
        };
    }
}

/// What the declaration, its fields and its settings allow. They share one generated table.
pub(super) fn all_lints(attributes: &[syn::Attribute], body: &Body) -> TokenStream {
    let of_fields = body.fields.iter().map(|field| lints(&field.attributes));
    of_fields.chain([lints(attributes), body.lints.clone()]).collect()
}

/// A function for each default, where none of our names is in the way of the author's.
pub(super) fn defaults(body: &Body) -> TokenStream {
    let function = |field: &Field| {
        let name = field.default_function()?;
        let Field { ty, default, .. } = field;
        Some(quote!(#[inline] fn #name() -> #ty { #default }))
    };
    body.fields.iter().filter_map(function).collect()
}

/// The interfaces, each once, though a template may list the same.
fn interfaces(body: &Body) -> Vec<&TokenStream> {
    let mut interfaces: Vec<&TokenStream> = body.implements.iter().collect();
    interfaces.sort_by_cached_key(|path| path.to_string());
    interfaces.dedup_by_key(|path| path.to_string());
    interfaces
}

/// Has the compiler check that each type which the syntax leaves out is the only one allowed.
fn fixed_type_checks(body: &Body, steps: &[Step]) -> TokenStream {
    let all = Step::flatten(steps);
    let check = |field: &Field| {
        let is_inferred = field.kind == Kind::Result && body.computes_results();
        let is_open =
            field.derived.is_none() && !all.iter().any(|step| step.writes(field, Part::Types));
        let path = field.own_constraint().filter(|_| is_open && !is_inferred)?;
        let message = format!("`type(${})` is missing from the syntax", field.name());
        Some(quote_spanned! {field.ident.span()=>
            const _: () = ::core::assert!(#path.exact().is_some(), #message);
        })
    };
    body.fields.iter().filter_map(check).collect()
}

fn definition(op: &Op, steps: Option<&[Step]>) -> TokenStream {
    let Op { ident, name, body, .. } = op;
    let Body { traits, parents, .. } = body;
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
    let verify = option(verifier(op));
    let fold = option(body.fold.as_ref().map(|fold| {
        let call = call(op, fold, &quote!(__ir, __constants));
        quote!(|__this, __ir, __constants| __op::folds(#call))
    }));
    let infer = option(body.infer.as_ref().map(|f| quote!(|__it| __op::inferred((#f)(__it)))));
    let interfaces = interfaces(body)
        .into_iter()
        .map(|interface| implementation(interface, &quote!(#ident(__this))));
    let syntax = syntax(op, steps);
    let patterns = patterns(op).into_iter();
    let origin = origin(ident.span());
    quote! {
        __op::OpDefinition {
            name: #name,
            origin: __op::Some(#origin),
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
            infer: #infer,
            extensions: &[__op::Extension::new(&#syntax) #(, __op::Extension::new(&#patterns))*],
            own_interfaces: &[#(#interfaces),*],
            interfaces: __op::OnceLock::new(),
            number: __op::AtomicU32::new(0),
        }
    }
}

/// What allows the `impl` of an interface for a type. It fails at the trait's name if that is none.
pub(super) fn listing(interface: &impl ToTokens, ty: &impl ToTokens) -> TokenStream {
    quote::quote_spanned!(interface.span()=> impl __op::Listed<dyn #interface> for #ty {})
}

/// The entry for an interface, given the code that makes its implementation of `__this`.
pub(super) fn implementation(interface: &impl ToTokens, value: &TokenStream) -> TokenStream {
    quote! {
        __op::Extension::new(&__op::Implementation::<dyn #interface>(|__this| __op::Box::new(#value)))
    }
}

fn verifier(op: &Op) -> Option<TokenStream> {
    let inferred = op.body.infer.as_ref().map(|_| quote!(__op::check_inferred(__this, __ir)));
    let own = op.body.inherited_verify.iter().chain(&op.body.verify);
    let own = own.map(|verify| call(op, verify, &quote!(__ir)));
    let mut checks: Vec<TokenStream> = inferred.into_iter().chain(own).collect();
    let last = checks.pop()?;
    Some(quote!(|__this, __ir| { #(#checks?;)* #last }))
}

/// A call of the author's function, which takes the typed op or, to serve several, a plain one.
fn call(op: &Op, function: &impl ToTokens, arguments: &TokenStream) -> TokenStream {
    let ident = &op.ident;
    let argument = quote!(::core::convert::Into::into(#ident(__this)));
    quote!((#function)(#argument, #arguments))
}

fn hook(op: &Op, function: &TokenStream, arguments: &TokenStream) -> TokenStream {
    let call = call(op, function, arguments);
    quote!(|__this, #arguments| #call)
}

fn plain_field(field: &Field) -> TokenStream {
    let name = field.name();
    let arity = field.arity.reference();
    quote!(__op::Field { name: #name, arity: #arity })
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

pub(super) fn attribute_field(field: &Field) -> TokenStream {
    let key = field.key();
    let ty = field.ty.clone().unwrap_or(quote!(()));
    let presence = match (field.arity, &field.default) {
        (Arity::One, None) => quote!(Required),
        (Arity::One, Some(_)) => quote!(Defaulted),
        _ => quote!(Optional),
    };
    let default = field.default_function();
    let default =
        option(default.map(|make| quote!(|| __op::AttributeValue::to_attribute(#make()))));
    quote_spanned!(ty.span()=> __op::AttributeField::new::<#ty>(#key, __op::Presence::#presence, #default))
}

fn syntax(op: &Op, steps: Option<&[Step]>) -> TokenStream {
    let body = &op.body;
    let form = match (steps, &body.parse, &body.print) {
        (Some(steps), ..) => syntax::form(body, steps),
        (None, Some(parse), Some(print)) => {
            let print = hook(op, print, &quote!(__ir, __printer));
            quote!(Custom { parse: #parse, print: #print })
        }
        _ => quote!(GenericOnly),
    };
    let dialect = body.default_dialect.as_ref().map_or(quote!(""), ToTokens::to_token_stream);
    let names =
        option(body.result_name.as_ref().map(|f| hook(op, f, &quote!(__ir, __index, __name))));
    let argument_name = body.argument_name.as_ref();
    let argument_name = option(argument_name.map(|f| hook(op, f, &quote!(__ir, __value, __name))));
    let attributes = option(body.generic_attributes.as_ref().map(|f| hook(op, f, &quote!(__ir))));
    quote!(__op::Syntax {
        form: __op::Form::#form,
        default_dialect: #dialect,
        result_name: #names,
        argument_name: #argument_name,
        generic_attributes: #attributes,
    })
}

fn patterns(op: &Op) -> Option<TokenStream> {
    let patterns = op.body.patterns.iter().map(|(name, path)| {
        let name = format!("{}.{name}", op.name.value().split('.').next().unwrap_or_default());
        let call = call(op, path, &quote!(__builder));
        quote!((#name, |__this, __builder| #call))
    });
    (patterns.len() > 0).then(|| quote!(__op::CanonicalPatterns(&[#(#patterns),*])))
}
