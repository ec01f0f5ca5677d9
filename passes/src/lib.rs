//! The standard passes, and the driver that runs them from a command line.

mod canonicalize;
mod composite;
mod cse;
pub mod driver;
mod print_ir;

pub use canonicalize::Canonicalize;
pub use composite::CompositeFixedPointPass;
pub use cse::Cse;
pub use print_ir::PrintIr;
