//! Passes, pipelines and the manager that runs them.
//!
//! Nothing here knows an IR: the manager sees one only through [`Unit`].

mod context;
mod definition;
mod pipeline;
mod statistic;
mod unit;

pub use context::PassContext;
pub use definition::{DynPass, Pass, PassResult, Run};
pub use pipeline::{Element, Pipeline};
pub use statistic::{Counter, Statistic};
pub use unit::{AnchorKind, PrintScope, Unit};
