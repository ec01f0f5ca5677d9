//! The tables of options and statistics, and the way from their indices to the fields.

use heck::ToKebabCase;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident};

use super::{Expander, member};
use crate::pass::model::{Field, Label, Name, Role, Sibling};
use crate::pass::syntax::{bare, is_upper_case, item_type, located_at, quietly, type_name};

/// A name, which rustc passes through `check` if the macro could not check it.
pub(in crate::pass) fn checked(name: &Name, support: &TokenStream, check: &str) -> TokenStream {
    match name {
        Name::Literal(text) => text.to_token_stream(),
        Name::Constant(value) => {
            let check = Ident::new(check, value.span());
            let support = located_at(support.clone(), value.span());
            quote_spanned!(value.span()=> #support::#check(#value))
        }
    }
}

/// An expression for a label, whose constant names go through `check`, if there is one.
pub(super) fn label(label: &Label, check: Option<&str>) -> TokenStream {
    let Label { name, help, aliases, deprecated, hidden } = label;
    let spell = |name: &Name| match check {
        Some(check) => checked(name, &quote!(__p), check),
        None => name.to_token_stream(),
    };
    let name = spell(name);
    let plain = quote!(__p::Label::new(#name, #help));
    if aliases.is_empty() && deprecated.is_none() && hidden.is_none() {
        return plain;
    }
    let aliases = aliases.iter().map(spell);
    let deprecated = deprecated.iter();
    let is_hidden = hidden.is_some();
    quote! {
        __p::Label {
            aliases: &[#(#aliases),*],
            #(deprecated: __p::Some(#deprecated),)*
            is_hidden: #is_hidden,
            ..#plain
        }
    }
}

pub(super) fn has_constant(label: &Label) -> bool {
    label.names().any(|name| name.literal().is_none())
}

impl Expander<'_> {
    /// Whether the options have names that only rustc can compare.
    pub(super) fn has_unseen_names(&self) -> bool {
        !self.stub && self.fields(Role::Option).any(|it| it.is_flattened || has_constant(&it.label))
    }

    /// An expression for the table of options.
    pub(super) fn options(&self) -> TokenStream {
        let fields = self.fields(Role::Option).map(|field| self.option(field));
        let needs_default = self.fields(Role::Option).any(|field| field.omit_default.is_some());
        let default = match self.item.derives_default || needs_default {
            true => quote!(__p::Some(__p::boxed_default::<Self>)),
            false => quote!(__p::Probe::<Self>::DEFAULT),
        };
        let options = quote!(__p::Options { fields: &[#(#fields),*], default: #default });
        if !self.has_unseen_names() {
            return options;
        }
        quote_spanned!(self.item.input.ident.span()=> __p::distinct_options(#options))
    }

    /// Makes rustc evaluate a table, and so check its names, even if nothing uses it.
    pub(super) fn evaluate(&self, owner: TokenStream, table: TokenStream) -> Option<TokenStream> {
        let ident = quietly(&self.item.input.ident);
        let has_checks = self.has_unseen_names() || has_constant(&self.item.label);
        (has_checks && !self.stub && !self.item.is_generic())
            .then(|| quote!(const _: () = _ = <#ident as #owner>::#table;))
    }

    fn option(&self, field: &Field<'_>) -> TokenStream {
        let ty = &field.ty;
        let label = label(&field.label, Some("checked_name"));
        let mut keys = quote!(label: #label,);
        keys.extend(field.required.is_some().then(|| quote!(is_required: true,)));
        keys.extend(field.default.is_some().then(|| quote!(has_default: true,)));
        keys.extend(field.omit_default.is_some().then(|| quote!(omit_default: true,)));
        keys.extend(self.indices(&field.conflicts_with).map(|it| quote!(conflicts_with: #it,)));
        keys.extend(self.indices(&field.requires).map(|it| quote!(requires: #it,)));
        if let Some(validator) = &field.validate {
            let call = validation(validator, &quote!(__p::cast::<#ty>(__field)));
            keys.extend(quote!(validate: __p::Some(|__field, __validation| #call),));
        }
        let base = match &field.parse {
            Some(parse) => parsed(field, parse),
            None if field.is_flattened => quote!(<#ty as __p::IsFlat>::INFO),
            None => quote!(<#ty as __p::IsOption>::INFO),
        };
        quote!(__p::OptionInfo { #keys ..#base })
    }

    fn indices(&self, siblings: &[Sibling]) -> Option<TokenStream> {
        let index = |sibling| self.fields(Role::Option).position(|field| field.is(sibling));
        let indices = siblings.iter().filter_map(index);
        (!siblings.is_empty()).then(|| quote!(&[#(#indices),*]))
    }

    /// An expression for the table of statistics, if there are any.
    pub(super) fn statistics(&self) -> Option<TokenStream> {
        let row = |Field { ty, label: Label { name, help, .. }, .. }: &Field<'_>| quote!(__p::Label { name: #name, help: #help, ..<#ty as __p::IsCounter>::LABEL });
        let rows: Vec<_> = self.fields(Role::Statistic).map(row).collect();
        (!rows.is_empty()).then(|| quote!(&[#(#rows),*]))
    }

    /// `impl Fields`.
    pub(super) fn field_access(&self) -> TokenStream {
        let header = self.header(self.item.input.generics.clone(), quote!(__p::Fields for));
        let members = self.fields(Role::Option).chain(self.fields(Role::Statistic)).map(member);
        let members: Vec<_> = members.collect();
        if members.is_empty() || self.item.input.generics.lifetimes().next().is_some() {
            return quote!(#header {});
        }
        let indices: Vec<_> = (0..members.len()).map(Literal::usize_unsuffixed).collect();
        quote! {
            #header {
                #[inline(always)]
                fn __field(&self, __index: __p::usize) -> &dyn __p::Any {
                    match __index { #(#indices => &self.#members,)* _ => __p::no_such_field() }
                }
                #[inline(always)]
                fn __field_mut(&mut self, __index: __p::usize) -> &mut dyn __p::Any {
                    match __index { #(#indices => &mut self.#members,)* _ => __p::no_such_field() }
                }
            }
        }
    }
}

/// Runs `validator` on `value`, for `__validation`.
pub(super) fn validation(validator: &Expr, value: &TokenStream) -> TokenStream {
    match bare(validator) {
        range @ Expr::Range(_) => {
            let value = located_at(value.clone(), range.span());
            quote!(__validation.range(#range, #value))
        }
        Expr::Path(path)
            if path.path.segments.last().is_some_and(|it| is_upper_case(&it.ident)) =>
        {
            quote!(__validation.constant(#value, #path))
        }
        function => {
            let function = callable(function);
            quote!(__validation.function(#value, #function))
        }
    }
}

/// A closure as it is, or else one that calls the function, so that a `String` can go to a `&str`.
fn callable(function: &Expr) -> TokenStream {
    match bare(function) {
        closure @ Expr::Closure(_) => closure.to_token_stream(),
        function => {
            let argument = quote_spanned!(function.span()=> __value);
            quote!(|#argument| #function(#argument))
        }
    }
}

/// The table row of a field that has `parse`, which applies to the items of an `Option` or a `Vec`.
fn parsed(field: &Field<'_>, parse: &Expr) -> TokenStream {
    let ty = &field.ty;
    let optional = item_type(ty, &["Option"]).map(|item| (item, "optional", "optional "));
    let list = item_type(ty, &["Vec"]).map(|item| (item, "list", "list of "));
    let (item, shape, prefix) = optional.or(list).unwrap_or((ty, "one", ""));
    let name = match type_name(item).to_kebab_case() {
        name if name.is_empty() => format!("{prefix}value"),
        name => format!("{prefix}{name}"),
    };
    let parse_shape = format_ident!("parse_{shape}");
    let print_shape = format_ident!("print_{shape}");
    let parse = callable(parse);
    let print = match field.print.as_ref().map(bare) {
        Some(closure @ Expr::Closure(_)) => closure.to_token_stream(),
        // What a function gives may borrow from the value.
        Some(function) => quote!(|__value| __p::parsers::Printable::print(&#function(__value))),
        None => quote!(|__value| <#item as __p::parsers::Printable>::print(__value)),
    };
    quote! {
        __p::OptionInfo::new(&__p::Parsed::<#ty> {
            name: #name,
            parse: |__text| __p::parsers::#parse_shape::<#item, _>(__text, #parse),
            print: |__field| __p::parsers::#print_shape::<#item, _>(__field, #print),
        })
    }
}
