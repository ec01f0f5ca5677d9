//! How a dialect declares its types and attributes.

use super::parse::KEYWORD;
use super::{ParseResult, Parser, Printer};
use crate::ir::definition::origin::Origin;
use crate::ir::definition::values;
use crate::ir::{Attribute, Dialect, ValueDefinition};

#[doc = include_str!("../define_type.md")]
#[macro_export]
macro_rules! define_type {
    ($(#[$meta:meta])* $visibility:vis static $($rest:tt)*) => {
        $crate::__define_value!('!' $(#[$meta])* $visibility static $($rest)*);
    };
    ($($declarations:tt)*) => { $crate::__private::op::define_type! { $crate $($declarations)* } };
}

/// Declares attributes of a dialect, as [`define_type!`] does types.
///
/// In an op's syntax, a field of such a type is written without its name, unless it is in
/// `qualified(…)`.
///
/// ```
/// ir_core::define_attribute! {
///     /// How far to unroll a loop.
///     pub Unroll = "hint.unroll" {
///         parameter factor: i64;
///         parameter peel: bool = false;
///     }
/// }
///
/// assert_eq!(Unroll::new(4, false).to_string(), "#hint.unroll<factor = 4>");
/// let read = Unroll::of("#hint.unroll<peel = true, factor = 2>".parse()?).unwrap();
/// assert!(read.peel());
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[macro_export]
macro_rules! define_attribute {
    ($(#[$meta:meta])* $visibility:vis static $($rest:tt)*) => {
        $crate::__define_value!('#' $(#[$meta])* $visibility static $($rest)*);
    };
    ($($declarations:tt)*) => {
        $crate::__private::op::define_attribute! { $crate $($declarations)* }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __define_value {
    ($sigil:literal $(#[$meta:meta])* $visibility:vis static $item:ident = $name:literal;) => {
        $crate::__define_value!($sigil $(#[$meta])* $visibility static $item = $name {
            parse: |_| ::std::result::Result::Ok(::std::vec::Vec::new()),
            print: |_, _| {},
        });
    };
    ($sigil:literal $(#[$meta:meta])* $visibility:vis static $item:ident = $name:literal {
        parse: $parse:expr, print: $print:expr $(,)?
    }) => {
        $(#[$meta])*
        $visibility static $item: $crate::ir::ValueDefinition = {
            $crate::__private::op::submit!($crate::__private::op::RegisteredValue(&$item));
            static __SYNTAX: $crate::__private::op::ValueSyntax =
                $crate::__private::op::ValueSyntax { parse: $parse, print: $print };
            __SYNTAX.define($sigil, $name, $crate::__origin!())
        };
    };
}

/// How the parameters of a dialect's type or attribute are written.
pub struct ValueSyntax {
    /// Reads what follows the name.
    pub parse: fn(&mut Parser<'_>) -> ParseResult<Vec<Attribute>>,
    /// Writes what follows the name.
    pub print: fn(&mut Printer<'_>, &[Attribute]),
}

impl ValueSyntax {
    /// The definition that has this syntax.
    pub const fn define(
        &'static self,
        sigil: char,
        name: &'static str,
        origin: Origin,
    ) -> ValueDefinition {
        let mut dot = 0;
        while dot < name.len() && name.as_bytes()[dot] != b'.' {
            dot += 1;
        }
        assert!(dot > 0 && dot + 1 < name.len(), "expected a name such as \"dialect.name\"");
        ValueDefinition { name, sigil, origin, syntax: self }
    }
}

pub(super) fn syntax(definition: &ValueDefinition) -> &'static ValueSyntax {
    let syntax: &'static dyn std::any::Any = definition.syntax;
    syntax.downcast_ref().expect("only `ValueSyntax::define` makes definitions")
}

/// Whether the program has a dialect of this name, or a type or attribute of it.
pub(super) fn is_linked(dialect: &str) -> bool {
    Dialect::find(dialect).is_some() || values::has_any(dialect)
}

/// Whether `#dialect<content>` can be spelt `#dialect.content`.
pub(super) fn fits_after_dot(content: &[u8]) -> bool {
    let name = content.iter().take_while(|&&byte| KEYWORD.contains(byte) && byte != b'$').count();
    content.first().is_some_and(u8::is_ascii_alphabetic)
        && matches!(content[name..], [] | [b'<', .., b'>'])
}
