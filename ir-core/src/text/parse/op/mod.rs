//! Reading ops, with their regions and the names of their values.

mod declared;
mod deferred;
mod file;
mod parser;
mod region;
mod scope;

pub use file::{ParseOptions, parse};
pub use parser::OpParser;
pub use region::Argument;
pub use scope::Operand;
