//! Reading ops, with their regions and the names of their values.

mod affine;
mod declared;
mod excerpts;
mod file;
mod generic;
mod lines;
mod memo;
mod name_table;
mod parser;
mod pieces;
#[doc(hidden)]
pub(crate) mod reading;
mod region;
mod scope;

pub use affine::AffineOperands;
pub use file::{ParseOptions, parse};
pub use parser::OpParser;
pub(super) use parser::Scratch;
pub use region::Argument;
pub use scope::Operand;
