//! Pipelines as values.

use super::DynPass;

/// Passes and nested pipelines, to be run in order on one kind of unit.
pub struct Pipeline {
    /// `None` stands for `any`.
    pub(crate) anchor: Option<String>,
    pub(crate) elements: Vec<Element>,
}

/// One step of a pipeline.
pub enum Element {
    /// A pass on the pipeline's own unit.
    Pass(Box<dyn DynPass>),
    /// A pipeline on each matching unit directly inside.
    Nested(Pipeline),
}
