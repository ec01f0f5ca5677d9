//! The dialect's attributes, which are keywords, and the strides of a sliding window.

use std::sync::OnceLock;

use ir_core::ir::{Attribute, AttributeValue, DenseElements, Type};
use ir_core::text::{ParseResult, Parser, Printer};

fn parse(p: &mut Parser, keywords: &[&str]) -> ParseResult<Vec<Attribute>> {
    p.expect("<")?;
    let number = p.one_of(keywords)?;
    p.expect(">")?;
    Ok(vec![parameter(number)])
}

fn print(p: &mut Printer, parameters: &[Attribute], keywords: &[&str]) {
    p.text("<");
    p.text(choose(parameters, keywords).unwrap_or_default());
    p.text(">");
}

fn parameter(number: usize) -> Attribute {
    Attribute::integer(Type::I32, number as i64)
}

fn choose<T: Copy>(parameters: &[Attribute], choices: &[T]) -> Option<T> {
    choices.get(usize::try_from(parameters.first()?.as_i64()?).ok()?).copied()
}

/// Declares enums that are stored as `#linalg.name<keyword>`.
macro_rules! keyword_attributes {
    ($($(#[$doc:meta])* $enum:ident = $name:literal { $($variant:ident $keyword:literal)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $enum {
            $(#[doc = concat!("`#", $name, "<", $keyword, ">`.")] $variant),*
        }

        impl $enum {
            /// Every variant.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            const KEYWORDS: &'static [&'static str] = &[$($keyword),*];

            /// How the variant is written.
            pub fn keyword(self) -> &'static str {
                Self::KEYWORDS[self as usize]
            }
        }

        const _: () = {
            ir_core::define_attribute! {
                static DEFINITION = $name {
                    parse: |p| parse(p, $enum::KEYWORDS),
                    print: |p, parameters| print(p, parameters, $enum::KEYWORDS),
                }
            }

            impl AttributeValue for $enum {
                const DESCRIPTION: &'static str = concat!("a #", $name);

                fn from_attribute(attribute: Attribute) -> Option<Self> {
                    choose(attribute.parameters(&DEFINITION)?, Self::ALL)
                }

                fn to_attribute(self) -> Attribute {
                    const COUNT: usize = $enum::ALL.len();
                    static CACHE: [OnceLock<Attribute>; COUNT] = [const { OnceLock::new() }; COUNT];
                    let number = self as usize;
                    *CACHE[number].get_or_init(|| DEFINITION.attribute([parameter(number)]))
                }
            }
        };
    )*};
}

keyword_attributes! {
    /// Whether the steps of a loop are independent, or add up to one element.
    IteratorType = "linalg.iterator_type" { Parallel "parallel" Reduction "reduction" }

    /// How integers are read where an input is converted to the type of the output.
    TypeFn = "linalg.type_fn" { CastSigned "cast_signed" CastUnsigned "cast_unsigned" }

    /// A function of one float.
    UnaryFn = "linalg.unary_fn" {
        Exp "exp" Log "log" Abs "abs" Ceil "ceil" Floor "floor" NegF "negf" Reciprocal "reciprocal"
        Round "round" Sqrt "sqrt" Rsqrt "rsqrt" Square "square" Tanh "tanh" Erf "erf"
    }

    /// A function of two numbers of one type.
    BinaryFn = "linalg.binary_fn" {
        Add "add" Sub "sub" Mul "mul" Div "div" DivUnsigned "div_unsigned" MaxSigned "max_signed"
        MinSigned "min_signed" MaxUnsigned "max_unsigned" MinUnsigned "min_unsigned" PowF "powf"
    }

    /// A function of three values.
    TernaryFn = "linalg.ternary_fn" { Select "select" }

    /// What an [`Elementwise`](crate::Elementwise) computes: each [`UnaryFn`], [`BinaryFn`] and
    /// [`TernaryFn`], in that order.
    ElementwiseKind = "linalg.elementwise_kind" {
        Exp "exp" Log "log" Abs "abs" Ceil "ceil" Floor "floor" NegF "negf" Reciprocal "reciprocal"
        Round "round" Sqrt "sqrt" Rsqrt "rsqrt" Square "square" Tanh "tanh" Erf "erf"
        Add "add" Sub "sub" Mul "mul" Div "div" DivUnsigned "div_unsigned" MaxSigned "max_signed"
        MinSigned "min_signed" MaxUnsigned "max_unsigned" MinUnsigned "min_unsigned" PowF "powf"
        Select "select"
    }
}

/// The strides or the dilations of a window that slides in `N` dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Steps<const N: usize>(pub [i64; N]);

impl<const N: usize> AttributeValue for Steps<N> {
    const DESCRIPTION: &'static str = "dense elements with an i64 for each dimension of the window";

    fn from_attribute(attribute: Attribute) -> Option<Self> {
        let elements = attribute.as_dense_elements()?;
        if elements.ty().shape()? != [N as i64] || elements.ty().element()? != Type::I64 {
            return None;
        }
        let mut steps = [0; N];
        for (step, element) in steps.iter_mut().zip(elements.values()) {
            *step = element.as_i64()?;
        }
        Some(Self(steps))
    }

    fn to_attribute(self) -> Attribute {
        let steps = self.0.map(|step| Attribute::integer(Type::I64, step));
        let elements = DenseElements::new(Type::tensor(&[N as i64], Type::I64), steps);
        Attribute::new(ir_core::ir::AttributeKind::DenseElements(elements.expect("they fit")))
    }
}
