//! The passes that work on every IR.

mod composite;
mod print_ir;

pub use composite::CompositeFixedPointPass;
pub use print_ir::PrintIr;
