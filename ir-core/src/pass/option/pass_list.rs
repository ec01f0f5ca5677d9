//! Pipelines as option values.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::{OptionText, OptionValue, Printed, Source};
use crate::diagnostic::Diagnostic;
use crate::pass::pipeline::{expanding, parse};
use crate::pass::{PassResult, Pipeline, Registry};

/// The type of an option that holds passes with no anchor around them, as in
/// `default-pipeline=cse,sccp`. It may be empty, and dereferences to an `any` pipeline.
///
/// A list made from a string, as by `#[option(default = "canonicalize")]`, gets its passes by the
/// time that the pass which holds it is initialized.
#[derive(Clone, Default)]
pub struct PassList {
    pipeline: Pipeline,
    /// The list as it was written, which is how MLIR prints it too.
    text: Arc<str>,
    unresolved: bool,
}

impl From<&str> for PassList {
    fn from(text: &str) -> Self {
        Self { pipeline: Pipeline::any(), text: text.trim().into(), unresolved: true }
    }
}

/// Takes the pipeline's elements and drops its anchor.
impl From<Pipeline> for PassList {
    fn from(mut pipeline: Pipeline) -> Self {
        pipeline.anchor = None;
        Self { text: pipeline.elements_text().into(), pipeline, unresolved: false }
    }
}

impl Deref for PassList {
    type Target = Pipeline;

    fn deref(&self) -> &Pipeline {
        &self.pipeline
    }
}

impl fmt::Display for PassList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for PassList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl OptionValue for PassList {
    const __HOLDS_PASSES: bool = true;

    fn type_name() -> String {
        "passes".into()
    }

    fn parse(text: OptionText<'_>) -> Result<Self, Diagnostic> {
        let text = text.parts()?.trim();
        let mut pipeline = Pipeline::any();
        parse::elements_into(&mut pipeline, text)?;
        Ok(Self { pipeline, text: text.as_str().into(), unresolved: false })
    }

    fn print(&self) -> Printed {
        let bare = !self.text.is_empty() && !self.text.contains(super::is_special);
        if bare { Printed::word(self) } else { Printed::braced(self) }
    }

    fn __finish(&mut self, registry: &Registry) -> PassResult {
        if self.unresolved {
            // The author wrote this text, and may name passes that the host did not choose.
            let source = Source::new(&self.text, registry.over_global());
            *self = expanding(self.text.to_string(), || Self::parse(source.whole()))?;
        }
        Ok(())
    }
}

/// A pipeline with its anchor, as in `op-pipelines=func.func(cse)`.
impl OptionValue for Pipeline {
    const __HOLDS_PASSES: bool = true;

    fn type_name() -> String {
        "pipeline".into()
    }

    fn parse(text: OptionText<'_>) -> Result<Self, Diagnostic> {
        parse::anchored(text.parts()?, "any")
    }

    fn print(&self) -> Printed {
        Printed(self.to_string())
    }
}
