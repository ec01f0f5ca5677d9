//! The IR's types and attributes as the values of options.

use crate::diagnostic::Diagnostic;
use crate::ir::{Attribute, Type};
use crate::pass::{OptionText, OptionValue, Printed};

macro_rules! option_values {
    ($($type:ty: $name:literal),*) => {$(
        /// Written as in the IR, in quotes or braces if it has a space.
        impl OptionValue for $type {
            fn type_name() -> String {
                $name.into()
            }

            fn parse(text: OptionText<'_>) -> Result<Self, Diagnostic> {
                // The quotes or braces may be the value's own, as in `"word"` and `{a = 1}`.
                let parsed = text.unquoted().parse();
                let parsed = parsed.or_else(|error| text.as_str().parse().or(Err(error)));
                parsed.map_err(|error: Diagnostic| text.error(error.message()))
            }

            fn print(&self) -> Printed {
                Printed::word(self)
            }
        }
    )*};
}

option_values!(Type: "type", Attribute: "attribute");
