#![doc = include_str!("../README.md")]

mod errors;
mod op;
mod pass;
mod view;

use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Describes a pass: its name, anchor, options and statistics. Also implements `Default`, and adds
/// a `with_…` method for each option.
///
/// | On the struct: `#[pass(…)]` | |
/// |---|---|
/// | `argument = "name"` | The name in pipelines; by default the struct's, in kebab case |
/// | `name = "Name"` | The name in dumps and reports; by default the struct's |
/// | `anchor = "func.func"` or `anchor = Func` | The only kind of unit that it runs on |
/// | `accepts = predicate` | A `fn(&Unit) -> bool` that a unit must meet |
/// | `unit = Type` | The type of the unit; by default `IsolatedOp` |
/// | `from = Stage, to = Stage` | It turns one IR into another; `run` returns the new one |
/// | `required` | Bisection never skips it |
/// | `unregistered` | Leaves it out of the global registry |
/// | `manual_default`, `no_setters` | Leave `Default` or the `with_…` methods to the author |
/// | `crate = path` | The path to `ir-core`, if it is renamed |
///
/// | On a field | |
/// |---|---|
/// | `#[option(default = …, name = "…", required, validate = …, omit_default)]` | An option |
/// | `#[option(conflicts_with = field, requires = field)]` | Rules between options |
/// | `#[option(flatten, prefix = "…")]` | The options of a struct, as if they were declared here |
/// | `#[option(parse = function, print = function)]` | An option of any type |
/// | `#[option(no_setter)]` | An option without a `with_…` method |
/// | `#[statistic(name = "…")]` | A `Counter` |
/// | none, or `#[state(default = …)]` | State that each clone copies |
/// | `#[scratch(default = …)]` | State that starts fresh in each clone |
///
/// | On the struct and on an option | |
/// |---|---|
/// | `help = "…"` | The help, in place of the doc comment |
/// | `alias = "old"` | An old name, which reads with a warning |
/// | `deprecated = "advice"` | Draws a warning when text uses it |
/// | `hidden` | Leaves it out of help and suggestions |
#[proc_macro_derive(Pass, attributes(pass, option, statistic, state, scratch))]
pub fn derive_pass(input: TokenStream) -> TokenStream {
    pass::derive(&parse_macro_input!(input), pass::Derive::Pass).into()
}

/// Describes a named pipeline, whose fields are its options. Also implements `Default`.
///
/// `#[pipeline(…)]` takes the keys of `#[pass(…)]` but for `name` and those about running. Each field
/// is an option, and takes `#[option(…)]` as in a pass; `#[option(skip)]` makes it plain state.
#[proc_macro_derive(NamedPipeline, attributes(pipeline, option))]
pub fn derive_named_pipeline(input: TokenStream) -> TokenStream {
    pass::derive(&parse_macro_input!(input), pass::Derive::NamedPipeline).into()
}

/// Makes an enum, a struct or a newtype the type of an option.
///
/// An enum's values are its variants in kebab case, or as `#[option(name = "…")]` says. A struct
/// is written `{name=value name=value}`; its fields take `#[option(…)]` as a pass's do, and the
/// derive implements `Default` for it. A newtype is written as its field is.
///
/// A variant also takes `help`, `alias`, `deprecated`, `hidden` and `skip`.
#[proc_macro_derive(OptionValue, attributes(option))]
pub fn derive_option_value(input: TokenStream) -> TokenStream {
    pass::derive(&parse_macro_input!(input), pass::Derive::OptionValue).into()
}

/// Lets a type that borrows, or is not `Send`, be a unit. Implement `Unit<View>` for it too.
///
/// It can have two lifetimes, of which one outlives the other, as in `&'a mut Function<'ir>`.
/// `#[view(crate = path)]` gives the path to `ir-core`, if that is renamed.
#[proc_macro_derive(View, attributes(view))]
pub fn derive_view(input: TokenStream) -> TokenStream {
    view::derive(&parse_macro_input!(input)).unwrap_or_else(syn::Error::into_compile_error).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn pipeline(input: TokenStream) -> TokenStream {
    pass::pipeline(input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn register(input: TokenStream) -> TokenStream {
    pass::register(input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn keyword_enum(input: TokenStream) -> TokenStream {
    op::keyword_enum(input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn define_type(input: TokenStream) -> TokenStream {
    op::define_value(op::ValueKind::Type, input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn define_attribute(input: TokenStream) -> TokenStream {
    op::define_value(op::ValueKind::Attribute, input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn rules(input: TokenStream) -> TokenStream {
    op::declare_rules(input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn replacement(input: TokenStream) -> TokenStream {
    op::replacement(input.into()).into()
}

/// Use it as `ir_core::interface`.
#[proc_macro_attribute]
pub fn interface(input: TokenStream, item: TokenStream) -> TokenStream {
    op::interface(input.into(), item.into()).into()
}

/// Use it as `ir_core::attach`.
#[proc_macro_attribute]
pub fn attach(input: TokenStream, item: TokenStream) -> TokenStream {
    op::attach(input.into(), item.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn op(input: TokenStream) -> TokenStream {
    op::declare(input.into()).into()
}
