//! What the IR knows about each kind of op, all from one declaration with [`op!`](crate::op).

mod attribute_value;
mod constraint;
mod dialect;
#[doc(hidden)]
pub(crate) mod fields;
mod name;
mod traits;

pub use attribute_value::{
    AttributeSyntax, AttributeValue, DictionaryArray, FlatSymbolRef, SymbolName,
};
pub use constraint::TypeConstraint;
pub use dialect::Dialect;
pub use name::{Extension, Implementation, OpDefinition, OpName, OpType, Registration};
pub use traits::Traits;
