//! `pipeline!` and `register_pass!`. `ir-core` wraps each, to put its own path in front.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, LitStr, Path, Token, Type, bracketed};

use super::expand::{anchor_name, support};
use super::model::Anchor;
use super::{Errors, validate};

/// `anchor => [element, …]`
struct Nested {
    /// `None` stands for `any`.
    anchor: Option<Anchor>,
    elements: Punctuated<Element, Token![,]>,
}

enum Element {
    Step(Box<Expr>),
    Nested(Nested),
}

impl Parse for Nested {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let anchor = anchor(input)?;
        let content;
        bracketed!(content in input);
        Ok(Self { anchor, elements: Punctuated::parse_terminated(&content)? })
    }
}

/// Reads `anchor =>`.
fn anchor(input: ParseStream) -> syn::Result<Option<Anchor>> {
    let start = input.span();
    let anchor = match input.parse::<Option<LitStr>>()? {
        Some(name) => Ok(Anchor::Name(name)),
        None => input.parse().map(Anchor::Type),
    };
    let (Ok(anchor), Ok(_)) = (anchor, input.parse::<Token![=>]>()) else {
        let message = "expected an anchor and its passes: `\"builtin.module\" => [pass, …]`";
        return Err(syn::Error::new(start, message));
    };
    let is_any = match &anchor {
        Anchor::Name(name) => name.value() == "any",
        Anchor::Type(ty) => matches!(&**ty, Type::Path(ty) if ty.path.is_ident("any")),
    };
    Ok((!is_any).then_some(anchor))
}

impl Parse for Element {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if anchor(&input.fork()).is_ok() {
            input.parse().map(Self::Nested)
        } else {
            input.parse().map(Self::Step)
        }
    }
}

impl Nested {
    fn expand(&self, core: &Path, errors: &mut Errors) -> TokenStream {
        if let Some(Anchor::Name(name)) = &self.anchor {
            validate::anchor(name, false, errors);
        }
        let name = self.anchor.as_ref().map(|anchor| anchor_name(anchor, core));
        let steps = self.elements.iter().map(|element| match (element, &name) {
            (Element::Nested(nested), _) => nested.expand(core, errors),
            (Element::Step(step), None) => quote!(#step),
            (Element::Step(step), Some(name)) => {
                let span = step.span();
                let support = support(core, span);
                quote_spanned!(span=> #support::fitting::<{ #support::anchor_key(#name) }, _>(#step))
            }
        });
        let steps: Vec<_> = steps.collect();
        let (name, support) = (name.unwrap_or(quote!("any")), support(core, Span::call_site()));
        quote!(#support::Builder::new(#name) #(.step(#steps))*)
    }
}

/// Parses `core; rest`, and puts the errors of `expand` in front of its output.
fn with_core(
    input: TokenStream,
    expand: impl FnOnce(&Path, ParseStream, &mut Errors) -> syn::Result<TokenStream>,
) -> TokenStream {
    let mut errors = Errors::default();
    let parser = |input: ParseStream| {
        let core = input.call(Path::parse_mod_style)?;
        input.parse::<Token![;]>()?;
        expand(&core, input, &mut errors)
    };
    let output = parser.parse2(input).unwrap_or_else(syn::Error::into_compile_error);
    errors.before(output)
}

pub(crate) fn pipeline(input: TokenStream) -> TokenStream {
    let body = with_core(input, |core, input, errors| {
        let builder = input.parse::<Nested>()?.expand(core, errors);
        input.parse::<Option<Token![,]>>()?;
        Ok(quote!(#builder.finish()))
    });
    quote!({ #body })
}

pub(crate) fn register_pass(input: TokenStream) -> TokenStream {
    with_core(input, |core, input, errors| {
        let ty: Type = input.parse()?;
        input.parse::<Token![,]>()?;
        let argument: LitStr = input.parse()?;
        validate::argument(&argument, errors);
        let definition = quote!(#core::pass::Definition::pass::<#ty>().named(#argument));
        Ok(quote!(#core::__private::inventory::submit!(#definition);))
    })
}
