//! The pass manager, driven over a tiny IR that is not ours.

mod analyses;
mod batches;
mod control;
mod dumps;
mod dynamic;
mod host;
mod idempotent;
mod instruments;
mod overhead;
mod pipelines;
mod reduce;
mod remarks;
mod report;
mod rules;
mod shapes;
mod stages;
mod toy;
