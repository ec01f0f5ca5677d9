//! `--run-reproducer`: the run that a reproducer describes in its `{-# ... #-}` section.

use ir_core::diagnostic::Diagnostic;
use ir_core::ir::{IsolatedOp, Resource};
use ir_core::pass::{Pipeline, Registry};

const GROUP: &str = "mlir_reproducer";

/// `disable_threading` is not among these, since threads never change what a run does.
pub(super) struct Replay {
    pub(super) pipeline: Pipeline,
    pub(super) verify_each: bool,
}

impl Replay {
    /// Takes the description out of the input, so that it is not printed with the result.
    pub(super) fn take_from(
        root: &mut IsolatedOp,
        registry: &Registry,
    ) -> Result<Self, Diagnostic> {
        let resources = &mut root.metadata_mut().external_resources;
        let Some(Resource::String(pipeline)) = resources.get(GROUP, "pipeline") else {
            return Err(Diagnostic::error("the input is no reproducer: it holds no pipeline")
                .note("--mlir-generate-reproducer=FILE writes one"));
        };
        let pipeline = registry.parse(&String::from_utf8_lossy(pipeline.as_bytes()))?;
        let verify_each = resources.get(GROUP, "verify_each") != Some(&Resource::Bool(false));
        resources.remove_group(GROUP);
        Ok(Self { pipeline, verify_each })
    }
}
