//! A parallel pass manager for any IR, and an MLIR-compatible IR to run it on.

// Lets the macros' absolute paths resolve inside this crate too.
extern crate self as ir_core;

pub mod diagnostic;
#[cfg(feature = "ir")]
pub mod dialects;
#[cfg(feature = "ir")]
pub mod ir;
pub mod pass;
#[cfg(feature = "ir")]
pub mod text;

/// What the author of a pass needs, in one import.
pub mod prelude {
    pub use crate::diagnostic::Diagnostic;
    pub use crate::pass::{Analyses, Analysis, AnalysisKey, PassManager, Plan};
    pub use crate::pass::{Build, InitContext, NamedPipeline, OptionValue, PassList};
    pub use crate::pass::{Counter, Pass, PassContext, PassResult, Pipeline, Run, Unit};
    pub use crate::{pipeline, register_pass};
}

/// What generated code calls. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::pass::support as pass;
    pub use inventory;

    #[cfg(feature = "ir")]
    pub use crate::text::dialect::{RegisteredValue, ValueSyntax};
}
