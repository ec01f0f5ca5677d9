//! The attributes of the dialect, each one of a few keywords.

use ir_core::ensure;
use ir_core::ir::{Attribute, AttributeSyntax, AttributeValue, Type, VerifyResult};
use ir_core::text::{ParseResult, Parser, Printer};

use crate::types::is_integer;

fn parse(p: &mut Parser, keywords: &[&str]) -> ParseResult<Vec<Attribute>> {
    p.expect("<")?;
    let index = p.one_of(keywords)?;
    p.expect(">")?;
    Ok(vec![parameter(index)])
}

fn print(p: &mut Printer, parameters: &[Attribute], keywords: &[&str]) {
    p.text("<");
    p.text(choose(parameters, keywords).unwrap_or_default());
    p.text(">");
}

fn parameter(index: usize) -> Attribute {
    Attribute::integer(Type::I32, index as i64)
}

fn choose<T: Copy>(parameters: &[Attribute], choices: &[T]) -> Option<T> {
    choices.get(parameters.first()?.as_i64()? as usize).copied()
}

macro_rules! keyword_attribute {
    ($(#[$doc:meta])* $name:ident, $definition:ident = $key:literal {
        $($(#[$variant_doc:meta])* $variant:ident = $keyword:literal,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }

        ir_core::define_attribute! {
            static $definition = $key {
                parse: |p| parse(p, $name::KEYWORDS),
                print: |p, parameters| print(p, parameters, $name::KEYWORDS),
            }
        }

        impl $name {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            const KEYWORDS: &[&str] = &[$($keyword),*];

            /// How the variant is written.
            pub fn keyword(self) -> &'static str {
                Self::KEYWORDS[self as usize]
            }
        }

        impl AttributeValue for $name {
            const DESCRIPTION: &str = concat!("a #", $key);
            const SYNTAX: AttributeSyntax = AttributeSyntax::Body(&$definition);

            fn from_attribute(attribute: Attribute) -> Option<Self> {
                choose(attribute.parameters(&$definition)?, Self::ALL)
            }

            fn to_attribute(self) -> Attribute {
                $definition.attribute([parameter(self as usize)])
            }
        }
    };
}

keyword_attribute! {
    /// How a reduction makes one element of two: `#vector.kind<add>`.
    CombiningKind, KIND = "vector.kind" {
        /// The sum.
        Add = "add",
        /// The product.
        Mul = "mul",
        /// The lesser unsigned integer.
        MinUI = "minui",
        /// The lesser signed integer.
        MinSI = "minsi",
        /// The lesser float, or the one that is not NaN.
        MinNumF = "minnumf",
        /// The greater unsigned integer.
        MaxUI = "maxui",
        /// The greater signed integer.
        MaxSI = "maxsi",
        /// The greater float, or the one that is not NaN.
        MaxNumF = "maxnumf",
        /// The bits that both have.
        And = "and",
        /// The bits that either has.
        Or = "or",
        /// The bits that only one has.
        XOr = "xor",
        /// The lesser float, or NaN if either is.
        MinimumF = "minimumf",
        /// The greater float, or NaN if either is.
        MaximumF = "maximumf",
    }
}

impl CombiningKind {
    /// Whether it combines scalars of this type.
    pub fn supports(self, ty: Type) -> bool {
        match self {
            Self::Add | Self::Mul => is_integer(ty) || ty.is_float(),
            Self::MinNumF | Self::MaxNumF | Self::MinimumF | Self::MaximumF => ty.is_float(),
            _ => is_integer(ty),
        }
    }

    pub(crate) fn verify(self, ty: Type) -> VerifyResult {
        ensure!(self.supports(ty), "cannot do '{}' on '{ty}'", self.keyword());
        Ok(())
    }
}

keyword_attribute! {
    /// What a contraction does along one of its loops: `#vector.iterator_type<parallel>`.
    IteratorType, ITERATOR_TYPE = "vector.iterator_type" {
        /// Each step has its own element of the result.
        Parallel = "parallel",
        /// All steps are combined.
        Reduction = "reduction",
    }
}

keyword_attribute! {
    /// What is printed after a value: `#vector.punctuation<comma>`.
    Punctuation, PUNCTUATION = "vector.punctuation" {
        /// Nothing.
        None = "no_punctuation",
        /// A line break.
        Newline = "newline",
        /// A comma and a space.
        Comma = "comma",
        /// An opening parenthesis and a space.
        Open = "open",
        /// A space and a closing parenthesis.
        Close = "close",
    }
}
