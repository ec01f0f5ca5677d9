//! Generating an op's typed getters, setters and builder.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::Ident;

use super::model::{Arity, Body, Field, Kind, Op};

/// All are `#[inline]`, so that only those which a program calls are compiled and linked.
pub(super) fn methods(op: &Op) -> TokenStream {
    let Op { visibility, body, .. } = op;
    let accessors = body.fields.iter().map(|field| {
        let (ident, docs, name) = (&field.ident, &field.docs, field.name());
        let plain_doc = docs.is_empty().then(|| format!("The op's `{name}`.")).into_iter();
        let (ty, value) = getter(body, field);
        let setter = setter(body, field).map(|(ty, statement)| {
            let (setter, doc) =
                (format_ident!("set_{name}"), format!("Replaces the op's `{name}`."));
            quote! {
                #[doc = #doc]
                #[inline]
                #visibility fn #setter(self, ir: &mut __op::IsolatedOp, value: #ty) { #statement }
            }
        });
        quote! {
            #(#docs)* #(#[doc = #plain_doc])*
            #[inline]
            #visibility fn #ident(self, ir: &__op::IsolatedOp) -> #ty { #value }
            #setter
        }
    });
    let build = builder(body);
    quote! {
        /// The op without its type.
        #[inline]
        #visibility fn op(self) -> __op::Op { self.0 }

        /// Makes the op, with empty regions and no optional attributes, and inserts it.
        #[inline]
        #[track_caller]
        #visibility #build

        #(#accessors)*
    }
}

fn getter(body: &Body, field: &Field) -> (TokenStream, TokenStream) {
    let (one, many, get, range) = match field.kind {
        Kind::Attribute => return attribute_getter(field),
        Kind::Operand => (quote!(Value), quote!(Values), quote!(operand), quote!(operand_range)),
        Kind::Result => (quote!(Value), quote!(Values), quote!(result), quote!(result_range)),
        Kind::Region => {
            (quote!(Region), quote!(Vec<__op::Region>), quote!(region), quote!(region_range))
        }
        Kind::Successor => {
            (quote!(Block), quote!(Vec<__op::Block>), quote!(successor), quote!(successor_range))
        }
    };
    let index = body.index(field);
    let items = quote!(__op::#range(ir, self.0, #index).map(|index| ir.#get(self.0, index)));
    match field.arity {
        Arity::One => {
            let position = position(body, field, &range);
            (quote!(__op::#one), quote!(ir.#get(self.0, #position)))
        }
        Arity::Optional => (quote!(__op::Option<__op::#one>), quote!(#items.next())),
        Arity::Many => (quote!(__op::#many), quote!(#items.collect())),
    }
}

/// Where a single item is in the op's flat list: a constant, unless a list comes before it.
fn position(body: &Body, field: &Field, range: &TokenStream) -> TokenStream {
    let index = body.index(field);
    let fixed = body.of_kind(field.kind).take(index).all(|earlier| earlier.arity == Arity::One);
    if fixed { quote!(#index) } else { quote!(__op::#range(ir, self.0, #index).start) }
}

fn attribute_getter(field: &Field) -> (TokenStream, TokenStream) {
    let key = field.key();
    let optional = quote!(__op::optional_attribute(ir, self.0, #key));
    match (&field.ty, &field.default, field.arity) {
        (None, ..) => (quote!(bool), quote!(ir.attributes(self.0).get(#key).is_some())),
        (Some(ty), Some(default), _) => (quote!(#ty), quote!(#optional.unwrap_or(#default))),
        (Some(ty), None, Arity::One) => {
            (quote!(#ty), quote!(__op::required_attribute(ir, self.0, #key)))
        }
        (Some(ty), None, _) => (quote!(__op::Option<#ty>), optional),
    }
}

fn setter(body: &Body, field: &Field) -> Option<(TokenStream, TokenStream)> {
    let (index, key) = (body.index(field), field.key());
    let convert = quote!(__op::AttributeValue::to_attribute);
    let set = |value| quote!(ir.set_attribute(self.0, #key, #value););
    Some(match (field.kind, field.arity) {
        (Kind::Operand, Arity::One) => {
            let position = position(body, field, &quote!(operand_range));
            (quote!(__op::Value), quote!(ir.set_operand(self.0, #position, value);))
        }
        (Kind::Operand, _) => {
            let (ty, slice) = parameter(field, &quote!(Value), &format_ident!("value"));
            (ty, quote!(__op::set_operand_group(ir, self.0, #index, #slice);))
        }
        (Kind::Attribute, arity) => (
            attribute_getter(field).0,
            match &field.ty {
                None => set(quote!(value.then(|| #convert(())))),
                Some(_) if arity == Arity::One || field.default.is_some() => {
                    set(quote!(#convert(value)))
                }
                Some(_) => set(quote!(value.map(#convert))),
            },
        ),
        _ => return None,
    })
}

/// The type of a parameter for a field, and the expression that makes a slice of it.
fn parameter(field: &Field, item: &TokenStream, name: &Ident) -> (TokenStream, TokenStream) {
    match field.arity {
        Arity::One => (quote!(__op::#item), quote!(&[#name])),
        Arity::Optional => (quote!(__op::Option<__op::#item>), quote!(#name.as_slice())),
        Arity::Many => (quote!(&[__op::#item]), quote!(#name)),
    }
}

/// `fn build`, which takes what cannot be inferred, in the order of the declaration.
fn builder(body: &Body) -> TokenStream {
    let [builder, state] = ["builder", "state"].map(|name| Ident::new(name, Span::mixed_site()));
    let (mut parameters, mut statements) = (Vec::new(), Vec::new());
    let (mut operands, mut results) = (Vec::new(), Vec::new());
    for field in &body.fields {
        let ident = &field.ident;
        let mut take = |item| {
            let (ty, slice) = parameter(field, &item, ident);
            parameters.push(quote!(#ident: #ty));
            slice
        };
        let add_region = quote!(#state.regions.push(#builder.create_region()););
        match (field.kind, field.arity) {
            (Kind::Operand, _) => operands.push(take(quote!(Value))),
            (Kind::Result, Arity::One) if field.derived.is_some() || field.has_fixed_type() => {
                results.push(quote!(__op::None));
            }
            (Kind::Result, _) => {
                let types = take(quote!(Type));
                results.push(quote!(__op::Some(#types)));
            }
            (Kind::Successor, _) => {
                let blocks = take(quote!(Block));
                statements.push(quote!(#state.successors.extend_from_slice(#blocks);));
            }
            (Kind::Attribute, Arity::One) if field.default.is_none() => {
                let (key, ty) = (field.key(), &field.ty);
                parameters.push(quote!(#ident: #ty));
                statements
                    .push(quote!(#state.set(#key, __op::AttributeValue::to_attribute(#ident));));
            }
            (Kind::Attribute, _) => {}
            (Kind::Region, Arity::One) => statements.push(add_region),
            (Kind::Region, _) => {
                parameters.push(quote!(#ident: usize));
                statements.push(quote!(for _ in 0..#ident { #add_region }));
            }
        }
    }
    quote! {
        fn build(#builder: &mut __op::Builder, #(#parameters),*) -> Self {
            #[allow(unused_mut)]
            let mut #state = #builder.state(__DEFINITION.op_name());
            #(#statements)*
            Self(__op::build(#builder, #state, &[#(#operands),*], &[#(#results),*]))
        }
    }
}
