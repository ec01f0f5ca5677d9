//! What all structured ops have in common, and the op that spells it out.

mod generic;
mod nest;
pub(crate) mod syntax;
pub(crate) mod verify;

pub use generic::{Generic, Index, Yield};
pub use nest::{IndexingMaps, Iterators, LoopNest, Structured};
pub(crate) use nest::{is_speculatable, projection};

/// Implements the interfaces whose answers follow from an op's nest.
macro_rules! nest_interfaces {
    ($($op:ident)*) => {$(
        impl ir_core::ir::Speculate for $op {
            fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
                $crate::structured::is_speculatable(self.op(), ir)
            }
        }

        impl ir_interpreter::Meaning for $op {
            fn compile(&self, cx: &mut ir_interpreter::Compiler) -> ir_interpreter::Result<ir_interpreter::Step> {
                $crate::compile_structured(cx)
            }
        }

        impl ir_tensor::DestinationStyle for $op {
            fn destination(&self, ir: &IsolatedOp, result: usize) -> Option<Value> {
                $crate::destination::output_of(ir, self.op(), result)
            }
        }
    )*};
}

pub(crate) use nest_interfaces;
