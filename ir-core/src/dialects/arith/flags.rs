//! The sets of flags that loosen what integer and float arithmetic promises.

use std::ops::{BitAnd, BitOr};
use std::sync::OnceLock;

use crate::ir::{Attribute, Sign, Type, ValueDefinition};
use crate::text::{ParseResult, Parser, Printer};

/// The keyword of each flag and its bits, with `none` first and a group before its members.
type Keywords = [(&'static str, u8)];

fn parse(parser: &mut Parser, keywords: &Keywords) -> ParseResult<Vec<Attribute>> {
    let mut bits = 0;
    parser.expect("<")?;
    parser.separated(|parser| {
        let Some((_, flag)) = keywords.iter().find(|(keyword, _)| parser.eat(keyword)) else {
            let all: Vec<_> = keywords.iter().map(|&(keyword, _)| keyword).collect();
            return Err(parser.expected(&format!("one of {}", all.join(", "))));
        };
        bits |= flag;
        Ok(())
    })?;
    parser.expect(">")?;
    Ok(vec![parameter(bits)])
}

fn print(printer: &mut Printer, bits: u8, keywords: &Keywords, separator: &str) {
    let mut left = bits;
    let mut before = "<";
    for &(keyword, flag) in keywords {
        if left & flag == flag && (flag != 0 || bits == 0) {
            printer.text(before);
            printer.text(keyword);
            (left, before) = (left & !flag, separator);
        }
    }
    printer.text(">");
}

fn parameter(bits: u8) -> Attribute {
    Attribute::integer(Type::I8, bits.into())
}

fn bits_of(parameters: &[Attribute]) -> u8 {
    parameters.first().and_then(|bits| bits.as_i64()).unwrap_or(0) as u8
}

macro_rules! flags {
    ($(#[$doc:meta])* $flags:ident, $definition:ident = $name:literal, separator $separator:literal {
        $($(#[$flag_doc:meta])* $flag:ident = $keyword:literal $bits:literal,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $flags(u8);

        crate::define_attribute! {
            static $definition = $name {
                parse: |parser| parse(parser, $flags::KEYWORDS),
                print: |printer, found| print(printer, bits_of(found), $flags::KEYWORDS, $separator),
            }
        }

        impl $flags {
            $($(#[$flag_doc])* pub const $flag: Self = Self($bits);)*

            /// The definition of the attribute that holds these flags.
            pub const DEFINITION: &'static ValueDefinition = &$definition;

            const KEYWORDS: &'static Keywords = &[$(($keyword, $bits)),*];

            /// The flags that an attribute holds, if it is of this kind.
            #[inline]
            pub fn from_attribute(attribute: Attribute) -> Option<Self> {
                attribute.parameters(Self::DEFINITION).map(bits_of).map(Self)
            }

            /// The attribute that holds these flags.
            #[inline]
            pub fn to_attribute(self) -> Attribute {
                const COUNT: usize = (0 $(| $bits)*) + 1;
                static CACHE: [OnceLock<Attribute>; COUNT] = [const { OnceLock::new() }; COUNT];
                let make = || Self::DEFINITION.attribute([parameter(self.0)]);
                *CACHE[usize::from(self.0) % COUNT].get_or_init(make)
            }

            /// Whether all of `other` are set.
            pub fn contains(self, other: Self) -> bool {
                self & other == other
            }
        }

        impl crate::ir::AttributeValue for $flags {
            const DESCRIPTION: &'static str = concat!("a set of ", stringify!($flags), " flags");
            const SYNTAX: crate::ir::AttributeSyntax = crate::ir::AttributeSyntax::Body(Self::DEFINITION);

            fn from_attribute(attribute: Attribute) -> Option<Self> {
                Self::from_attribute(attribute)
            }

            fn to_attribute(self) -> Attribute {
                self.to_attribute()
            }
        }

        impl BitOr for $flags {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitAnd for $flags {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }
    };
}

flags! {
    /// The kinds of wrapping that make an integer op's result poison: `#arith.overflow<nsw, nuw>`.
    Overflow, OVERFLOW = "arith.overflow", separator ", " {
        /// The result wraps.
        NONE = "none" 0,
        /// No signed wrap.
        NSW = "nsw" 1,
        /// No unsigned wrap.
        NUW = "nuw" 2,
    }
}

impl Overflow {
    /// The flag against wrapping when the bits are read with this sign.
    pub(super) fn of(sign: Sign) -> Self {
        if sign == Sign::Signed { Self::NSW } else { Self::NUW }
    }
}

flags! {
    /// What a float op may assume or approximate: `#arith.fastmath<nnan,ninf>`.
    FastMath, FAST_MATH = "arith.fastmath", separator "," {
        /// Nothing.
        NONE = "none" 0,
        /// All of the others.
        FAST = "fast" 127,
        /// Operations may be regrouped.
        REASSOC = "reassoc" 1,
        /// No operand or result is NaN.
        NNAN = "nnan" 2,
        /// No operand or result is infinite.
        NINF = "ninf" 4,
        /// The sign of a zero does not matter.
        NSZ = "nsz" 8,
        /// A division may multiply by the reciprocal.
        ARCP = "arcp" 16,
        /// Operations may be fused, as into a multiply-add.
        CONTRACT = "contract" 32,
        /// Functions may be approximated.
        AFN = "afn" 64,
    }
}
