//! The standard passes, and the driver that runs them from a command line.

mod composite;
pub mod driver;
mod print_ir;

pub use composite::CompositeFixedPointPass;
pub use print_ir::PrintIr;
