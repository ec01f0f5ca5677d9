//! Extension points: places in a named pipeline to which other crates contribute passes.

use std::collections::BTreeSet;

use super::{Element, Nesting, Pipeline};
use crate::diagnostic::Diagnostic;

impl Pipeline {
    /// Appends each pass and named pipeline of the registry that `extends` this point, by `rank` and
    /// then by argument. One with another anchor is nested under it.
    ///
    /// It is for the `build` of a named pipeline that `offers` the point.
    ///
    /// ```
    /// use ir_core::prelude::*;
    ///
    /// #[derive(NamedPipeline)]
    /// #[pipeline(offers = "before-codegen")]
    /// struct Backend;
    ///
    /// impl Build for Backend {
    ///     fn build(&self, pipeline: &mut Pipeline) -> PassResult {
    ///         pipeline.extension_point("before-codegen").map(drop)
    ///     }
    /// }
    ///
    /// // In any other crate:
    /// #[derive(Pass)]
    /// #[pass(extends = "before-codegen", unit = dyn Unit)]
    /// struct Harden;
    /// # impl Run for Harden {
    /// #     fn run(&mut self, _: &mut dyn Unit, _: &mut PassContext) -> PassResult { Ok(()) }
    /// # }
    ///
    /// assert_eq!(Pipeline::parse("any(backend)")?.to_string(), "any(harden)");
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn extension_point(&mut self, point: &str) -> Result<&mut Self, Diagnostic> {
        // Only the declaration can tell a misspelt contribution from one to a pipeline not in use.
        if !self.points.contains(point) {
            let error = Diagnostic::error(format!("the extension point '{point}' is not declared"));
            return Err(error.suggest(point, self.points.iter().copied()).note(format!(
                "write `#[pipeline(offers = \"{point}\")]`, and call this on the pipeline that \
                 `build` gets or on one from its `nest`"
            )));
        }
        let registry = self.registry()?.for_author(false);
        let mut contributions: Vec<_> = registry.contributors().collect();
        contributions.retain(|it| it.extends().contains(&point));
        contributions.sort_by(|a, b| (a.rank(), a.argument()).cmp(&(b.rank(), b.argument())));

        let mut added = self.sibling();
        added.set_registry(&registry).set_nesting(Nesting::Implicit);
        for definition in contributions {
            let argument = definition.argument();
            added.append(argument).map_err(|error| {
                error.note_at(definition.position(), format!("'{argument}' extends '{point}'"))
            })?;
        }
        self.adopt(added);
        Ok(self)
    }

    /// A warning for each contribution to a point that no named pipeline offers.
    pub(in crate::pass) fn stray_contributions(&self) -> Vec<Diagnostic> {
        let nested = self.walk().filter_map(Element::nested);
        let mut offered: BTreeSet<_> =
            nested.chain([self]).flat_map(|it| &it.points).copied().collect();
        // Passes that Rust code has put together owe nothing to a registry.
        if self.registry.is_none() && offered.is_empty() {
            return Vec::new();
        }
        let registry = self.registry().unwrap_or_default();
        offered.extend(registry.extension_points());

        let mut warnings = Vec::new();
        for definition in registry.contributors() {
            let argument = definition.argument();
            for point in definition.extends().iter().filter(|&point| !offered.contains(point)) {
                let message = format!("'{argument}' extends '{point}', which no pipeline offers");
                let warning = Diagnostic::warning(message).at(definition.position());
                warnings.push(warning.suggest(point, offered.iter().copied()));
            }
        }
        warnings
    }
}
