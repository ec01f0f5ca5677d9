//! Generating the steps that the parser and the printer follow for an op.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::compile::tokens;
use super::step::{Custom, Group, Parameter, Part, Step, Typed};
use crate::op::accessors::Access;
use crate::op::model::{Arity, Body, Field, Kind};
use crate::op::tokens::option;

struct Expander<'s, 'a> {
    body: &'a Body,
    all: Vec<&'s Step<'a>>,
}

/// The op's `Form`.
pub(in crate::op) fn form<'a>(body: &'a Body, steps: &[Step<'a>]) -> TokenStream {
    let expander = Expander { body, all: Step::flatten(steps) };
    let parts = Step::all_parts(steps);
    let written = parts.iter().filter(|it| it.0.is_attribute()).map(|it| it.0.key());
    let infers = body.infer.is_some() && parts.iter().all(|it| it.0.kind != Kind::Result);
    let may_not_fit = expander.all.iter().any(|step| may_not_fit(step));
    let has_directives = expander.all.iter().any(|step| matches!(step, Step::Custom(_)));
    let terminator = body.terminator.as_ref();
    let terminator = option(terminator.map(|op| quote!(<#op as __op::OpType>::op_name)));
    let after_parse = option(body.after_parse.as_ref());
    let steps = expander.steps(steps);
    quote! {
        Declared(__op::Format {
            steps: #steps,
            written: &[#(#written),*],
            infers: #infers,
            may_not_fit: #may_not_fit,
            has_directives: #has_directives,
            terminator: #terminator,
            after_parse: #after_parse,
        })
    }
}

/// Whether the step takes something for granted that the declaration does not promise.
fn may_not_fit(step: &Step) -> bool {
    let is_shared =
        |group: &Group| !group.only_in(true).is_empty() || !group.only_in(false).is_empty();
    match step {
        Step::Types(types) | Step::Arrow { types, .. } => matches!(types, Typed::Both(..)),
        Step::BlockArguments { .. } | Step::Assignments { .. } => true,
        other => other.groups().iter().any(is_shared),
    }
}

/// Fixed text: as it is printed, and as the tokens that are expected.
pub(in crate::op) fn text(text: &str) -> TokenStream {
    let tokens = tokens(text);
    quote!(Text(#text, &[#(#tokens),*]))
}

impl<'a> Expander<'_, 'a> {
    fn steps(&self, steps: &[Step<'a>]) -> TokenStream {
        let steps = steps.iter().map(|step| self.step(step));
        quote!(&[#(__op::Step::#steps),*])
    }

    fn step(&self, step: &Step<'a>) -> TokenStream {
        let body = self.body;
        match *step {
            Step::Text(ref content) => text(content),
            Step::Newline => quote!(Newline),
            Step::Field(field) if self.has_named_arguments(field) => {
                let index = body.index(field);
                quote!(NamedRegion(#index))
            }
            Step::Field(field) => {
                let field = body.reference(field);
                quote!(Field(#field))
            }
            Step::Qualified(field) => {
                let index = body.index(field);
                quote!(Qualified(#index))
            }
            Step::Types(Typed::One(field)) => {
                let field = body.reference(field);
                quote!(Types(#field))
            }
            Step::Types(ref types) => {
                let types = self.typed(types);
                quote!(TypeList(#types))
            }
            Step::Arrow { ref types, is_list } => {
                let types = self.typed(types);
                quote!(Arrow { types: #types, is_list: #is_list })
            }
            Step::Signature(ref inputs, ref results) => {
                let inputs = self.typed(inputs);
                let results = self.typed(results);
                quote!(Signature(#inputs, #results))
            }
            Step::Mixed { operands, numbers } => {
                let operands = body.index(operands);
                let numbers = body.index(numbers);
                quote!(Mixed { operands: #operands, numbers: #numbers })
            }
            Step::BlockArguments { region, like } => {
                let arguments = self.arguments(region, None);
                let like = option(like.map(|field| body.reference(field)));
                quote!(BlockArguments(#arguments, #like))
            }
            Step::Assignments { region, operands } => {
                let arguments = self.arguments(region, Some(operands));
                let is_first = self.assigned(region).next() == Some(operands)
                    && !self.all.iter().any(|step| step.writes(region, Part::Arguments));
                let operands = body.index(operands);
                quote!(Assignments { arguments: #arguments, operands: #operands, is_first: #is_first })
            }
            Step::Dictionary { keyword } => quote!(Dictionary { keyword: #keyword }),
            Step::Group(ref group) => {
                let group = self.group(group);
                quote!(Group(#group))
            }
            Step::AnyOrder(ref clauses) => {
                let clauses = clauses.iter().map(|clause| self.group(clause));
                quote!(AnyOrder(&[#(#clauses),*]))
            }
            Step::Custom(ref custom) => self.custom(custom),
            Step::KeyValues(_) => unreachable!("the checks refuse it in an op"),
        }
    }

    fn typed(&self, types: &Typed) -> TokenStream {
        let reference = |field| self.body.reference(field);
        match *types {
            Typed::One(field) => {
                let field = reference(field);
                quote!(__op::Typed::One(#field))
            }
            Typed::Both(one, other) => {
                let fields = [one, other].map(reference);
                quote!(__op::Typed::Both(#(#fields),*))
            }
            Typed::All(Kind::Operand, _) => quote!(__op::Typed::Operands),
            Typed::All(..) => quote!(__op::Typed::Results),
        }
    }

    fn group(&self, group: &Group<'a>) -> TokenStream {
        let anchor = group.anchor.map(|field| self.body.reference(field));
        let [only_then, only_otherwise] = [true, false].map(|is_then| {
            group.only_in(is_then).into_iter().map(|field| self.body.reference(field))
        });
        let then = self.steps(&group.then);
        let otherwise = self.steps(&group.otherwise);
        quote! {
            __op::Group {
                anchor: #anchor,
                then: #then,
                otherwise: #otherwise,
                only_then: &[#(#only_then),*],
                only_otherwise: &[#(#only_otherwise),*],
            }
        }
    }

    /// The operand fields that a region's last arguments start as.
    fn assigned(&self, of: &Field) -> impl Iterator<Item = &'a Field> {
        self.all.iter().filter_map(move |step| match **step {
            Step::Assignments { region, operands } if region == of => Some(operands),
            _ => None,
        })
    }

    fn has_named_arguments(&self, region: &Field) -> bool {
        self.assigned(region).next().is_some()
            || self.all.iter().any(|step| step.writes(region, Part::Arguments))
    }

    /// Those of a region's arguments that end with the ones for `last`, or before all assigned ones.
    fn arguments(&self, region: &Field, last: Option<&Field>) -> TokenStream {
        let done = self.assigned(region).position(|it| Some(it) == last).map_or(0, |at| at + 1);
        let later = self.assigned(region).skip(done).map(|field| self.body.index(field));
        let region = self.body.index(region);
        quote!(__op::Arguments { region: #region, later: &[#(#later),*] })
    }

    fn custom(&self, Custom { path, is_spaced, parameters }: &Custom<'a>) -> TokenStream {
        let mut known = Vec::new();
        let mut names = Vec::new();
        let mut stores = Vec::new();
        for (index, &parameter) in parameters.iter().enumerate() {
            let name = format_ident!("__{index}");
            stores.push(match parameter {
                Parameter::Written(field, part) => self.store(field, part, quote!(#name)),
                Parameter::Dictionary => quote!(__op::store_dictionary(__state, #name)),
                Parameter::Known(field, part) => {
                    known.push(self.recall(field, part));
                    continue;
                }
                Parameter::Op => continue,
            });
            names.push(name);
        }
        let pattern = if names.len() == 1 { quote!(#(#names)*) } else { quote!((#(#names),*)) };
        let printed = parameters.iter().map(|&parameter| self.printed(parameter));
        let [parse, print] = [quote!(parse), quote!(print)]
            .map(|function| quote_spanned!(path.span()=> #path::#function));
        quote! {
            Custom {
                is_spaced: #is_spaced,
                parse: |__parser, __read, __state| {
                    let #pattern = #parse(__parser #(, #known)*)?;
                    #(#stores;)*
                    ::core::result::Result::Ok(())
                },
                print: |__this, __ir, __printer| {
                    let __outside = __printer.outside(__this);
                    #print(__printer #(, #printed)*)
                },
            }
        }
    }

    /// Code that adds what a directive has read to the op.
    fn store(&self, field: &Field, part: Part, value: TokenStream) -> TokenStream {
        let index = self.body.index(field);
        let reference = self.body.reference(field);
        let key = field.key();
        let items = if field.arity == Arity::One { quote!([#value]) } else { quote!(#value) };
        match (part, field.kind, &field.ty) {
            (Part::Arguments, ..) => quote!(__read.store_arguments(#index, #value)),
            (Part::Types, ..) => quote!(__read.store_types(#reference, #items)),
            (_, Kind::Operand, _) => quote!(__read.store_operands(#index, #items)),
            (_, Kind::Region, _) => quote!(__op::extend(&mut __state.regions, #items)),
            (_, Kind::Successor, _) => quote!(__op::extend(&mut __state.successors, #items)),
            (.., None) => quote!(__op::store_flag(__state, #key, #value)),
            (.., Some(ty)) if field.default.is_some() => {
                quote!(__op::store_attribute::<#ty>(__state, #key, [#value]))
            }
            (.., Some(ty)) => quote!(__op::store_attribute::<#ty>(__state, #key, #items)),
        }
    }

    /// Code that gives the parser what was read earlier, as the printer will get it.
    fn recall(&self, field: &Field, part: Part) -> TokenStream {
        let key = field.key();
        let reference = self.body.reference(field);
        let found = match (part, &field.ty) {
            (Part::Types, _) if field.arity == Arity::Many => {
                return quote!(__read.types(#reference));
            }
            (Part::Types, _) => quote!(__read.types(#reference).first().copied()),
            (_, None) => return quote!(__op::recall::<()>(__state, #key).is_some()),
            (_, Some(ty)) => quote!(__op::recall::<#ty>(__state, #key)),
        };
        match field.default_function() {
            Some(default) => quote!(#found.unwrap_or_else(#default)),
            None if field.arity == Arity::Optional => found,
            None => quote!(__op::require(#found, __parser, __state, #reference)?),
        }
    }

    fn printed(&self, parameter: Parameter) -> TokenStream {
        let (field, part) = match parameter {
            Parameter::Written(field, part) | Parameter::Known(field, part) => (field, part),
            Parameter::Op => return quote!(__this),
            Parameter::Dictionary => return quote!(__op::unwritten(__ir, __this)),
        };
        let reference = self.body.reference(field);
        let types = quote!(__op::field_types(__outside, #reference));
        match (part, field.arity) {
            (Part::Arguments, _) => {
                let arguments = self.arguments(field, None);
                quote!(&#arguments.values(__ir, __this, __outside))
            }
            (Part::Types, Arity::One) => quote!(#types[0]),
            (Part::Types, Arity::Optional) => quote!(#types.first().copied()),
            (Part::Types, Arity::Many) => quote!(&#types),
            (Part::Content, arity) => {
                let access = Access { ir: quote!(__ir), op: quote!(__this) };
                let (ty, value) = access.getter(self.body, field);
                if arity == Arity::Many {
                    quote!(&{ let __all: #ty = #value; __all })
                } else {
                    value
                }
            }
        }
    }
}
