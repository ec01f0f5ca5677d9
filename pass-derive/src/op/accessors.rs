//! Generating an op's typed getters, setters and builder.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Ident, Visibility};

use super::model::{Arity, Body, Field, Kind, Op};
use super::tokens::{free_names, generated, generated_visibility};

/// All are `#[inline]`, so that only those which a program calls are compiled and linked.
pub(super) fn methods(core: &TokenStream, op: &Op) -> TokenStream {
    let Op { ident, body, .. } = op;
    let visibility = generated_visibility(&op.visibility);
    let getters = body.fields.iter().filter(|field| !body.omits(&field.name())).map(|field| {
        let heading = getter_heading(field, &visibility, "op");
        let (ty, value) = Access::in_method().getter(body, field);
        quote!(#heading(self, ir: &__op::IsolatedOp) -> #ty { #value })
    });
    let setters = body.fields.iter().filter_map(|field| {
        let name = format!("set_{}", field.name());
        let (ty, statement) = setter(body, field).filter(|_| body.generates(&name))?;
        let name = Ident::new(&name, Span::call_site());
        let doc = format!("Replaces the op's `{}`.", field.name());
        let deprecated = field.attributes.iter().filter(|it| it.path().is_ident("deprecated"));
        Some(quote! {
            #[doc = #doc]
            #(#deprecated)*
            #[inline]
            #visibility fn #name(self, ir: &mut __op::IsolatedOp, value: #ty) { #statement }
        })
    });
    let plain = body.generates("op").then(|| {
        quote! {
            /// The op without its type.
            #[inline]
            #visibility fn op(self) -> __op::Op { self.0 }
        }
    });
    let build = (!body.omits("build")).then(|| builder(body, &visibility));
    let fields = body.fields.iter().map(|field| &field.ident);
    let names = free_names(core, &["ir", "value", "builder"], fields);
    quote! {
        const _: () = {
            #names
            impl #ident {
                #plain
                #build
                #(#getters)*
                #(#setters)*
            }
        };
    }
}

/// A getter up to its parameters.
pub(super) fn getter_heading(field: &Field, visibility: &Visibility, owner: &str) -> TokenStream {
    let name = generated(&field.ident);
    // An `expect` holds for the declaration as a whole, so it has become an `allow` around it.
    let attributes = field.attributes.iter().filter(|it| !it.path().is_ident("expect"));
    let is_documented = field.attributes.iter().any(|it| it.path().is_ident("doc"));
    let doc = (!is_documented).then(|| format!("The {owner}'s `{}`.", field.name())).into_iter();
    quote!(#(#attributes)* #(#[doc = #doc])* #[inline] #visibility fn #name)
}

/// How generated code names the storage and the op.
pub(super) struct Access {
    pub(super) ir: TokenStream,
    pub(super) op: TokenStream,
}

impl Access {
    fn in_method() -> Self {
        Self { ir: quote!(ir), op: quote!(self.0) }
    }

    /// The type of a field, and the code that reads it.
    pub(super) fn getter(&self, body: &Body, field: &Field) -> (TokenStream, TokenStream) {
        let Self { ir, op } = self;
        let (one, many, get, range) = match field.kind {
            Kind::Attribute => return self.attribute_getter(field),
            Kind::Operand => {
                (quote!(Value), quote!(Values), quote!(operand), quote!(operand_range))
            }
            Kind::Result => (quote!(Value), quote!(Values), quote!(result), quote!(result_range)),
            Kind::Region => {
                (quote!(Region), quote!(Vec<__op::Region>), quote!(region), quote!(region_range))
            }
            Kind::Successor => (
                quote!(Block),
                quote!(Vec<__op::Block>),
                quote!(successor),
                quote!(successor_range),
            ),
        };
        let index = body.index(field);
        let items = quote!(__op::#range(#ir, #op, #index), |__at| #ir.#get(#op, __at));
        match field.arity {
            Arity::One => {
                let position = self.position(body, field, &range);
                (quote!(__op::#one), quote!(#ir.#get(#op, #position)))
            }
            Arity::Optional => (quote!(__op::Option<__op::#one>), quote!(__op::first(#items))),
            Arity::Many => (quote!(__op::#many), quote!(__op::all(#items))),
        }
    }

    /// Where a single item is in the op's flat list: a constant, unless a list comes before it.
    fn position(&self, body: &Body, field: &Field, range: &TokenStream) -> TokenStream {
        let Self { ir, op } = self;
        let index = body.index(field);
        let fixed = body.of_kind(field.kind).take(index).all(|earlier| earlier.arity == Arity::One);
        if fixed { quote!(#index) } else { quote!(__op::#range(#ir, #op, #index).start) }
    }

    fn attribute_getter(&self, field: &Field) -> (TokenStream, TokenStream) {
        let Self { ir, op } = self;
        let key = field.key();
        let optional = quote!(__op::optional_attribute(#ir, #op, #key));
        match (&field.ty, field.default_function(), field.arity) {
            (None, ..) => (quote!(__op::bool), quote!(#ir.attributes(#op).get(#key).is_some())),
            (Some(ty), Some(default), _) => {
                (quote!(#ty), quote!(#optional.unwrap_or_else(#default)))
            }
            (Some(ty), None, Arity::One) => {
                (quote!(#ty), quote!(__op::required_attribute(#ir, #op, #key)))
            }
            (Some(ty), None, _) => (quote!(__op::Option<#ty>), optional),
        }
    }
}

fn setter(body: &Body, field: &Field) -> Option<(TokenStream, TokenStream)> {
    let index = body.index(field);
    let key = field.key();
    let convert = quote!(__op::AttributeValue::to_attribute);
    let set = |value| quote!(ir.set_attribute(self.0, #key, #value););
    Some(match (field.kind, field.arity) {
        (Kind::Operand, Arity::One) => {
            let position = Access::in_method().position(body, field, &quote!(operand_range));
            (quote!(__op::Value), quote!(ir.set_operand(self.0, #position, value);))
        }
        (Kind::Operand, _) => {
            let (ty, slice) = parameter(field, &quote!(Value), &format_ident!("value"));
            (ty, quote!(__op::set_operand_group(ir, self.0, #index, #slice);))
        }
        (Kind::Attribute, arity) => (
            Access::in_method().attribute_getter(field).0,
            match &field.ty {
                None => set(quote!(value.then(__op::Attribute::unit))),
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
fn builder(body: &Body, visibility: &Visibility) -> TokenStream {
    let name = format_ident!("{}", if body.generates("build") { "build" } else { "build_op" });
    let builder = Ident::new("builder", Span::mixed_site());
    let state = Ident::new("__state", Span::mixed_site());
    let mut parameters = Vec::new();
    let mut statements = Vec::new();
    let mut operands = Vec::new();
    let mut results = Vec::new();
    for field in &body.fields {
        let ident = &generated(&field.ident);
        let mut take = |item| {
            let (ty, slice) = parameter(field, &item, ident);
            parameters.push(quote!(#ident: #ty));
            slice
        };
        let add_region = quote!(#state.regions.push(#builder.create_region()););
        match (field.kind, field.arity) {
            (Kind::Operand, _) => operands.push(take(quote!(Value))),
            (Kind::Result, _) if body.infer.is_some() => {}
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
                let key = field.key();
                let ty = &field.ty;
                parameters.push(quote!(#ident: #ty));
                statements
                    .push(quote!(#state.set(#key, __op::AttributeValue::to_attribute(#ident));));
            }
            (Kind::Attribute, _) => {}
            (Kind::Region, Arity::One) => statements.push(add_region),
            (Kind::Region, _) => {
                parameters.push(quote!(#ident: __op::usize));
                statements.push(quote!(for _ in 0..#ident { #add_region }));
            }
        }
    }
    // Only where clippy would complain, since `forbid` refuses any `allow`.
    let allow = (parameters.len() > 6).then(|| quote!(#[allow(clippy::too_many_arguments)]));
    quote! {
        #allow
        /// Makes the op, with empty regions and no optional attributes, and inserts it.
        #[inline]
        #[track_caller]
        #visibility fn #name(#builder: &mut __op::Builder<'_>, #(#parameters),*) -> Self {
            let mut #state = #builder.state(__DEFINITION.op_name());
            #(#statements)*
            Self(__op::build(#builder, &mut #state, &[#(#operands),*], &[#(#results),*]))
        }
    }
}
