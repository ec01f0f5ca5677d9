//! What `pipeline!` expands to.

use super::names::hash;
use crate::diagnostic::Diagnostic;
use crate::pass::{DynPass, PassResult, Pipeline, Step};

/// An anchor as a number, which a type can carry where it cannot carry a string.
pub const fn anchor_key(anchor: &str) -> u64 {
    hash(0, anchor)
}

/// A step that fits a pipeline whose anchor has this key.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not run on the anchor of this pipeline",
    label = "anchored on another kind of unit",
    note = "nest it under the anchor in its `#[pass(anchor = …)]`, as in `\"func.func\" => [pass]`"
)]
pub trait RunsOn<const ANCHOR: u64> {}

#[diagnostic::do_not_recommend]
impl<const ANCHOR: u64> RunsOn<ANCHOR> for Pipeline {}

#[diagnostic::do_not_recommend]
impl<const ANCHOR: u64> RunsOn<ANCHOR> for Box<dyn DynPass> {}

#[diagnostic::do_not_recommend]
impl<const ANCHOR: u64> RunsOn<ANCHOR> for &str {}

/// Lets a step through if it fits the anchor.
pub fn fitting<const ANCHOR: u64, S: RunsOn<ANCHOR>>(step: S) -> S {
    step
}

/// A pipeline that `pipeline!` is building, or the first error in it.
pub struct Builder(Result<Pipeline, Diagnostic>);

#[allow(missing_docs)]
impl Builder {
    pub fn new(anchor: &str) -> Self {
        Self(Ok(Pipeline::new(anchor)))
    }

    #[must_use]
    pub fn step(self, step: impl Step) -> Self {
        Self(self.0.and_then(|mut pipeline| step.__add_to(&mut pipeline).map(|()| pipeline)))
    }

    pub fn finish(self) -> Result<Pipeline, Diagnostic> {
        self.0
    }
}

impl Step for Builder {
    fn __add_to(self, pipeline: &mut Pipeline) -> PassResult {
        self.0?.__add_to(pipeline)
    }
}
