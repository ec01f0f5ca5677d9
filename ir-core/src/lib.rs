#![doc = include_str!("../README.md")]

// Lets the macros' absolute paths resolve inside this crate too.
extern crate self as ir_core;

mod built_in;
#[cfg(feature = "ir")]
pub mod conversion;
#[cfg(feature = "ir")]
pub mod dataflow;
pub mod diagnostic;
#[cfg(feature = "ir")]
pub mod dialects;
#[cfg(feature = "ir")]
pub mod ir;
#[cfg(feature = "ir")]
mod macros;
#[cfg(feature = "ir")]
mod option_values;
pub mod pass;
#[cfg(feature = "ir")]
pub mod rewrite;
pub mod stack;
pub mod testing;
#[cfg(feature = "ir")]
pub mod text;
#[cfg(feature = "ir")]
mod unit;

#[cfg(feature = "ir")]
pub use macros::{attach, interface};

/// What the author of a pass needs, in one import.
pub mod prelude {
    pub use crate::diagnostic::Diagnostic;
    #[cfg(feature = "ir")]
    pub use crate::dialects::{arith, builtin, cf, func, memref, scf, ub};
    #[cfg(feature = "ir")]
    pub use crate::ir::{
        Attribute, Block, Builder, InsertPoint, IsolatedOp, Op, OpType, Region, Traits, Type, Value,
    };
    pub use crate::pass::{
        Build, Counter, InitContext, NamedPipeline, OptionValue, Pass, PassContext, PassManager,
        PassResult, Pipeline, Run, Unit,
    };
    pub use crate::pipeline;
}

/// What generated code calls. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::built_in::BuiltInCrate;
    pub use crate::pass::support as pass;
    pub use inventory;

    #[cfg(feature = "ir")]
    pub use crate::ir::IsolatedOp as DefaultUnit;

    /// Without the IR, a pass that names no unit gets an error that says what to do.
    #[cfg(not(feature = "ir"))]
    pub enum DefaultUnit {}

    #[cfg(feature = "ir")]
    pub use crate::macros::support as op;
}
