//! `pipeline!`, `register_pass!` and `register_pipeline!`. `ir-core` wraps each, to put its own path in front.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, Ident, Path, Token, Type, bracketed};

use super::attributes::{self, Keys, Takes};
use super::expand::checked;
use super::model::{Anchor, Label, Name};
use super::syntax::keep_grouping;
use super::{Errors, validate};

/// The path to the support module, spanned at `span` as a whole.
fn support(core: &Path, span: Span) -> TokenStream {
    let core = core.to_token_stream().into_iter().map(|mut token| {
        token.set_span(token.span().located_at(span));
        token
    });
    quote_spanned!(span=> #(#core)*::__private::pass)
}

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
    let anchor = attributes::anchor(input);
    let (Ok(anchor), Ok(_)) = (anchor, input.parse::<Token![=>]>()) else {
        let message = "expected an anchor and its passes: `\"builtin.module\" => [pass, …]`";
        return Err(syn::Error::new(start, message));
    };
    let is_any = match &anchor {
        Anchor::Name(name) => name.literal().is_some_and(|name| name.value() == "any"),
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
        if let Some(Anchor::Name(Name::Literal(name))) = &self.anchor {
            validate::anchor(name, false, errors);
        }
        let name = self.anchor.as_ref().map(|anchor| match anchor {
            Anchor::Name(name) => name.to_token_stream(),
            Anchor::Type(ty) => quote!(<#ty as #core::pass::Anchor>::NAME),
        });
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
        let name = name.unwrap_or(quote!("any"));
        let support = support(core, Span::call_site());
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
    let output = parser.parse2(keep_grouping(input)).unwrap_or_else(syn::Error::into_compile_error);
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

/// Reads `constructor; Type, "argument", alias = "old"`.
pub(crate) fn register(input: TokenStream) -> TokenStream {
    with_core(input, |core, input, errors| {
        let constructor: Ident = input.parse()?;
        input.parse::<Token![;]>()?;
        let ty: Type = input.parse()?;
        input.parse::<Token![,]>()?;
        let name = attributes::name(&input.parse()?, "argument")?;
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        let rest: TokenStream = input.parse()?;
        let attribute = syn::parse_quote!(#[register(#rest)]);
        let aliases =
            Keys::read([&attribute], &[&[("alias", Takes::Texts)]], errors).names("alias");
        let label =
            Label { name, help: TokenStream::new(), aliases, deprecated: None, hidden: None };
        validate::arguments(&label, errors);

        let support = support(core, Span::call_site());
        let name = checked(&label.name, &support, "checked_argument");
        let aliases =
            label.aliases.iter().map(|alias| checked(alias, &support, "checked_argument"));
        let definition = quote!(#support::Definition::#constructor::<#ty>());
        Ok(quote!(#support::submit!(#definition.named_with_aliases(#name, &[#(#aliases),*]));))
    })
}
