//! Pipelines as option values.

use std::any::TypeId;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::named::expanding;
use super::{Pipeline, parse};
use crate::diagnostic::Diagnostic;
use crate::pass::option::{Scope, Source, cast, is_special};
use crate::pass::registry::BUILT_IN;
use crate::pass::{OptionText, OptionValue, PassResult, Printed, Registry};

/// The type of an option that holds passes with no anchor around them, as in
/// `default-pipeline=cse,sccp`. It may be empty, and dereferences to an `any` pipeline.
///
/// A list made from a string, as by `#[option(default = "canonicalize")]`, gets its passes by the
/// time that the pass which holds it is initialized.
#[derive(Clone, Default)]
pub struct PassList {
    pipeline: Pipeline,
    /// The list as it was written, which is how MLIR prints it too; but never with an old name.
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
        let outdated = text.source.outdated_names.get();
        parse::elements_into(&mut pipeline, text)?;
        let has_old_names = text.source.outdated_names.get() > outdated;
        let text =
            if has_old_names { pipeline.elements_text().into() } else { text.as_str().into() };
        Ok(Self { pipeline, text, unresolved: false })
    }

    fn print(&self) -> Printed {
        let bare = !self.text.is_empty() && !self.text.contains(is_special);
        if bare { Printed::word(self) } else { Printed::braced(self) }
    }

    fn __finish(&mut self, scope: Scope<'_>) -> PassResult {
        if self.unresolved {
            self.resolve(scope)?;
        }
        if scope.visit(&mut self.pipeline)? {
            self.text = self.elements_text().into();
        }
        Ok(())
    }
}

impl PassList {
    fn resolve(&mut self, scope: Scope<'_>) -> PassResult {
        let registry = cast::<Registry>(scope.registry).over_global().for_author(scope.is_built_in);
        let source = Source::new(&self.text, registry);
        let value = source.whole().of_option("passes");
        *self = expanding(self.text.to_string(), TypeId::of::<Self>(), || Self::parse(value))?;
        // A user's pass has one of these names, so the text as written would read back as that.
        if self.passes().any(|pass| pass.argument().starts_with(BUILT_IN)) {
            self.text = self.elements_text().into();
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
        Printed::raw(self.to_string())
    }

    fn __finish(&mut self, scope: Scope<'_>) -> PassResult {
        scope.visit(self).map(drop)
    }
}
