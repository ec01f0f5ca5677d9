//! Passes, pipelines and the manager that runs them.
//!
//! Nothing here knows an IR: the manager sees one only through [`Unit`].

mod cli;
mod context;
mod definition;
mod derived;
mod macros;
mod option;
mod pipeline;
mod registry;
mod statistic;
#[doc(hidden)]
pub mod support;
mod unit;

pub use cli::PipelineArgs;
pub use context::PassContext;
pub use definition::{Anchor, DynPass, InitContext, Pass, PassResult, Run, UnitType};
pub use option::{Choice, OptionText, OptionValue, PassList, Printed};
pub use pass_derive::{NamedPipeline, OptionValue, Pass};
pub use pipeline::{Build, Element, NamedPipeline, Nesting, Pipeline, Step};
pub use registry::{Definition, OptionHelp, Registry};
pub use statistic::{Counter, Statistic};
pub use unit::{AnchorKind, PrintScope, Unit};
