//! Rewriting the IR with patterns, until none applies.
//!
//! Give your [`Pattern`]s to a [`Greedy`] driver, which has an example, and run that from a pass.
//! With [`Pattern::canonical`] among them it does all that `canonicalize` does.
//!
//! A pattern changes the IR through a plain [`Builder`](crate::ir::Builder). The storage journals
//! each change, so the driver's worklist stays right whatever a pattern does.

#[doc(hidden)]
pub(crate) mod canonical;
mod constants;
mod folded_data;
mod greedy;
mod identical_blocks;
mod liveness;
mod options;
mod order;
mod pattern;
mod regions;
mod repeated_folds;
pub mod rules;
mod run;
mod steps;
mod watch;
mod worklist;

pub use constants::constant_home;
pub use greedy::Greedy;
pub use options::{GreedyOptions, Outcome};
pub use order::ops_in_flow_order;
pub use pattern::{Pattern, PatternName};
pub use regions::{RegionSimplify, simplify_regions};
pub use watch::PatternWatch;
