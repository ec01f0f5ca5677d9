//! Generating a table of rules: for each its shape as data, and the code that matches it.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::Ident;

use super::parse::{Entry, Head, Replacement, Rule, Shape, Table};

/// How many operands a site looks up ahead.
const EARLY_OPERANDS: usize = 3;

pub(super) fn table(core: &TokenStream, table: &Table) -> TokenStream {
    let Table { attributes, visibility, ident, prefix, entries } = table;
    let rules = quote!(#core::rewrite::rules);
    let prefix = prefix.value();
    let group = format!("{prefix}.{}", ident.to_string().to_lowercase());
    let entries = entries.iter().map(|entry| match entry {
        Entry::Table(path) => quote!(#rules::Entry::Table(&#path)),
        Entry::Rule(rule) => {
            let name = format!("{prefix}.{}", rule.name);
            let shape = shape(&rules, &rule.shape);
            let attempt = attempt(core, &rules, rule);
            quote!(#rules::Entry::Rule(#rules::Rule::new(#name, #shape, #attempt)))
        }
    });
    quote! {
        #(#attributes)*
        #visibility static #ident: #rules::Rules = {
            static __ENTRIES: &[#rules::Entry] = &[#(#entries),*];
            #rules::Rules::new(#group, __ENTRIES)
        };
    }
}

fn shape(rules: &TokenStream, of: &Shape) -> TokenStream {
    let text = |name: Option<&Ident>| name.map_or("_".to_owned(), Ident::to_string);
    let any = |name| {
        let name = text(name);
        quote!(#rules::Shape::Any(#name))
    };
    match of {
        Shape::Any(name) => any(name.as_ref()),
        Shape::Same(name) => any(Some(name)),
        Shape::Op { name, ops, operands: None } => {
            let name = text(name.as_ref());
            quote!(#rules::Shape::Open(#name, #rules::Ops::of::<#ops>()))
        }
        Shape::Op { ops, operands: Some(operands), .. } => {
            let operands = operands.iter().map(|operand| shape(rules, operand));
            quote!(#rules::Shape::Op(#rules::Ops::of::<#ops>(), &[#(#operands),*]))
        }
        _ => quote!(#rules::Shape::Constant),
    }
}

fn attempt(core: &TokenStream, rules: &TokenStream, rule: &Rule) -> TokenStream {
    let option = quote!(::core::option::Option);
    let guard = rule.guard.iter();
    let replacement = replacement(rules, &rule.replacement);
    let then = quote! {
        let __attempt = || {
            #(let true = (#guard) else { return #option::None };)*
            #option::Some(#replacement)
        };
        if let __found @ #option::Some(_) = __attempt() {
            return __found;
        }
    };
    let site = Ident::new("__site", Span::mixed_site());
    let matching = Matcher { core, rules }.matching(&site, &rule.shape, 0, then);
    quote!(|#site| { #matching #option::None })
}

struct Matcher<'a> {
    core: &'a TokenStream,
    rules: &'a TokenStream,
}

impl Matcher<'_> {
    /// Code that runs `then` for each way in which a term has a shape.
    fn matching(
        &self,
        term: &Ident,
        shape: &Shape,
        depth: usize,
        then: TokenStream,
    ) -> TokenStream {
        let Self { core, rules } = self;
        let some = quote!(::core::option::Option::Some);
        let bind = |name: &Option<Ident>| {
            name.as_ref().map(|it| quote!(let #it: &#rules::Term<'_> = #term;))
        };
        match shape {
            Shape::Any(name) => {
                let binding = bind(name);
                quote!(#binding #then)
            }
            Shape::Same(name) => quote!(if #term.equals(#name) { #then }),
            Shape::Number(number) => quote!(if #term.is_number(#number) { #then }),
            Shape::Int(name) => quote!(if let #some(#name) = #term.int() { #then }),
            Shape::Float(name) => quote!(if let #some(#name) = #term.float() { #then }),
            Shape::Attribute(name, ty) => quote! {
                if let #some(#name) =
                    #term.constant().and_then(<#ty as #core::ir::AttributeValue>::from_attribute)
                { #then }
            },
            Shape::Op { name, ops, operands } => {
                let binding = bind(name);
                let count = operands.iter().map(Vec::len);
                let then =
                    self.operands(term, operands.as_deref().unwrap_or_default(), depth, then);
                quote!(if #term.is::<#ops>() #(&& #term.num_operands() == #count)* { #binding #then })
            }
        }
    }

    fn operands(
        &self,
        term: &Ident,
        shapes: &[Shape],
        depth: usize,
        mut then: TokenStream,
    ) -> TokenStream {
        let local = |stem: &str| Ident::new(&format!("{term}_{stem}"), Span::mixed_site());
        let swap = local("swap");
        for (index, shape) in shapes.iter().enumerate().rev() {
            if let Shape::Any(None) = shape {
                continue;
            }
            let operand = local(&index.to_string());
            let place = if shapes.len() == 2 { quote!(#index ^ #swap) } else { quote!(#index) };
            let get = match depth == 0 && index < EARLY_OPERANDS {
                true => quote!(#term.early_operand(#place)),
                false => quote!(&#term.operand(#place)),
            };
            let matching = self.matching(&operand, shape, depth + 1, then);
            then = quote!(let #operand = #get; #matching);
        }
        if shapes.len() != 2 {
            return then;
        }
        quote!(for #swap in 0..if #term.commutes() { 2_usize } else { 1 } { #then })
    }
}

pub(super) fn replacement(rules: &TokenStream, of: &Replacement) -> TokenStream {
    let from = quote!(::core::convert::From::from);
    match of {
        Replacement::Code(code) => {
            quote!(::core::convert::Into::<#rules::Replacement>::into(#code))
        }
        Replacement::Constant(code) => quote!(#rules::Replacement::Constant(#from(#code))),
        Replacement::Op(head, operands) => {
            let head = match head {
                Head::Op(path) => quote!(#rules::Head::of::<#path>()),
                Head::Code(code) => quote!(#from(#code)),
            };
            let operands = operands.iter().map(|operand| replacement(rules, operand));
            quote!(#rules::Replacement::Op(#head, ::std::vec![#(#operands),*]))
        }
    }
}
