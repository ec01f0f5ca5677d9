//! The IR's types and attributes as the values of options.

use crate::diagnostic::Diagnostic;
use crate::ir::{Attribute, Type};
use crate::pass::support::{FromLiteral, Placeholder};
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

impl Placeholder for Type {
    fn placeholder() -> Self {
        Self::NONE
    }
}

impl Placeholder for Attribute {
    fn placeholder() -> Self {
        Self::unit()
    }
}

/// For `default = "tensor<4xf32>"`.
#[diagnostic::do_not_recommend]
impl FromLiteral for Type {
    #[track_caller]
    fn from_literal(text: &'static str) -> Self {
        text.parse().expect("the default of an option is a valid type")
    }
}
