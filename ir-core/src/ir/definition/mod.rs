//! What the IR knows about each kind of op, all from one declaration with [`op!`](crate::op), and
//! the registries of dialects, ops, types and attributes.

pub(crate) mod attach;
mod attribute_value;
mod check;
mod constraint;
mod dialect;
#[doc(hidden)]
pub(crate) mod fields;
#[doc(hidden)]
pub(crate) mod generated;
pub(crate) mod infer;
mod name;
pub(crate) mod origin;
mod table;
mod traits;
pub(crate) mod values;

pub use attach::Interface;
pub use attribute_value::{
    AttributeSyntax, AttributeValue, DictionaryArray, FlatSymbolRef, SymbolName,
};
pub use constraint::TypeConstraint;
pub use dialect::Dialect;
pub use infer::Inputs;
pub use name::{Extension, Implementation, OpDefinition, OpName, OpType, Registration};
pub use table::OpTable;
pub use traits::Traits;
