//! Options: the types that they can have, and how they are read, checked, printed and described.
//!
//! Nothing here knows registries or pipelines. Values that hold passes reach them through a
//! [`Scope`].

mod check;
mod collections;
mod derived;
mod describe;
mod given;
mod label;
mod newtype;
mod print;
mod printed;
mod read;
mod scalars;
mod schema;
mod set;
mod table;
mod text;
mod validation;
mod value;

pub(crate) use check::Owner;
pub use derived::{
    HasOptions, choose_variant, finish_struct, parse_struct, print_struct, print_variant,
    struct_choices, variant_choices,
};
pub use describe::OptionHelp;
pub(crate) use given::Given;
pub use label::Label;
pub use newtype::Newtype;
pub use printed::Printed;
pub(crate) use set::OptionSet;
pub(crate) use table::cast_mut;
pub use table::{Fields, OptionInfo, Options, Parsed, StructType, cast, no_such_field};
pub use text::OptionText;
pub(crate) use text::{Source, is_special};
pub use validation::Validation;
pub(crate) use value::Visitor;
pub use value::{Choice, Form, OptionValue, Scope};
