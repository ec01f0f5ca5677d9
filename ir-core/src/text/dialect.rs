//! How a dialect declares its types and attributes.

use super::parse::KEYWORD;
use super::{ParseResult, Parser, Printer};
use crate::ir::definition::origin::Origin;
use crate::ir::definition::values;
use crate::ir::{Attribute, Dialect, ValueDefinition};

/// Declares and registers a type of a dialect.
///
/// An instance is told from others by a list of attributes, its parameters. `parse` reads them from
/// what follows the type's name, and `print` writes them there. A type with no parameters needs
/// neither.
///
/// ```
/// use ir_core::ir::{Attribute, Type};
///
/// ir_core::define_type! {
///     /// A row of qubits, such as `!quantum.register<4>`.
///     pub static REGISTER = "quantum.register" {
///         parse: |parser| {
///             parser.expect("<")?;
///             let size = parser.attribute_of_type(Type::I64)?;
///             parser.expect(">")?;
///             Ok(vec![size])
///         },
///         print: |printer, parameters| {
///             printer.text("<");
///             printer.attribute_without_type(parameters[0]);
///             printer.text(">");
///         },
///     }
/// }
///
/// let four = Attribute::integer(Type::I64, 4);
/// let register = REGISTER.ty([four]);
/// assert_eq!(register.to_string(), "!quantum.register<4>");
/// assert_eq!(register.parameters(&REGISTER), Some(&[four][..]));
/// ```
#[macro_export]
macro_rules! define_type {
    ($($declaration:tt)*) => { $crate::__define_value!('!' $($declaration)*); };
}

/// Declares and registers an attribute of a dialect, as [`define_type!`] does a type.
///
/// ```
/// ir_core::define_attribute! {
///     /// Marks an op that must stay.
///     pub static PINNED = "quantum.pinned";
/// }
///
/// assert_eq!(PINNED.attribute([]).to_string(), "#quantum.pinned");
/// ```
#[macro_export]
macro_rules! define_attribute {
    ($($declaration:tt)*) => { $crate::__define_value!('#' $($declaration)*); };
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
