//! Passes, pipelines and the manager that runs them.
//!
//! Nothing here knows an IR: the manager sees one only through [`Unit`].
//!
//! | To | Start at |
//! |---|---|
//! | Write a pass | [`Pass`](macro@Pass), [`Run`], [`PassContext`] |
//! | Give an option a type of your own | [`OptionValue`](trait@OptionValue) |
//! | Combine passes | [`Pipeline`], [`pipeline!`](crate::pipeline), [`NamedPipeline`](trait@NamedPipeline) |
//! | Run them | [`PassManager`], or [`Plan`] from inside a pass |
//! | Cache facts about a unit | [`Analysis`] |
//! | Watch a run | [`Switches`], [`Instrument`] |
//! | Shrink a run that fails | [`Reducer`] |
//! | Build a tool | [`PipelineArgs`], [`Registry`] |
//! | Make passes at run time | [`DefinitionBuilder`], [`DynPass`], [`BatchPass`] |
//! | Bring your own IR | [`Unit`], [`View`](enum@View), [`Stage`] |

pub(crate) mod ambient;
mod analysis;
mod batch;
pub(crate) mod budget;
mod cancel;
mod cli;
mod context;
mod definition;
mod derived;
mod doc;
mod erased;
mod info;
mod instrument;
mod macros;
mod manager;
mod option;
mod output;
mod panic;
pub(crate) mod parallel;
mod pipeline;
mod reduce;
mod registry;
mod session;
mod standard;
mod statistic;
#[doc(hidden)]
pub mod support;
mod threads;
mod unit;

pub use analysis::{Analyses, Analysis, AnalysisCache, AnalysisKey, Subject};
pub use batch::{Batch, BatchMember, BatchPass};
pub use cancel::{Cancellation, Cancelled};
pub use cli::PipelineArgs;
pub use context::PassContext;
pub use definition::{Anchor, DynPass, InitContext, Pass, PassResult, Run};
#[cfg(feature = "tracing")]
pub use instrument::Tracing;
pub use instrument::{
    Event, Instrument, PlainSwitches, Replay, ReportFormat, ReportLayout, Schedule, Switches,
    UnitName,
};
pub use manager::{Failure, PassManager, Plan};
pub use option::{Choice, OptionHelp, OptionText, OptionValue, Printed};
pub use output::{Output, Product, Sink};
pub use parallel::parallel_map;
pub use pass_derive::{NamedPipeline, OptionValue, Pass, View};
pub use pipeline::{Build, Element, NamedPipeline, Nesting, PassList, Pipeline, Step};
pub use reduce::{Case, Progress, Reducer, Selection};
pub use registry::{Definition, DefinitionBuilder, Registry};
pub use standard::{CompositeFixedPointPass, PrintIr};
pub use statistic::{Counter, Statistic};
pub use threads::{Threads, thread_count};
pub use unit::{
    AnchorKind, Borrowed, Nested, Owned, PrintScope, Stage, StageChange, StageInfo, Staged, Unit,
    UnitType, View,
};
