//! Warnings for nested pipelines that ran on nothing, where that looks like a mistake.

use super::anchors::{self, nest, sole_anchor};
use super::barrier;
use super::steps::Steps;
use crate::diagnostic::{Diagnostic, nearest};
use crate::pass::{AnchorKind, Element, Pipeline, Unit};
use crate::stack::with_room;

/// Looks back on a run, and forgets it.
pub(super) fn warnings(pipeline: &Pipeline, steps: &Steps, root: &mut dyn Unit) -> Vec<Diagnostic> {
    let mut search = Search { root, path: Vec::new(), warnings: Vec::new() };
    search.visit(pipeline, steps);
    search.warnings
}

struct Search<'a> {
    root: &'a mut dyn Unit,
    /// The anchors from the root down to the pipeline at hand, with `None` for `any`.
    path: Vec<Option<&'a str>>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Search<'a> {
    fn visit(&mut self, pipeline: &'a Pipeline, steps: &Steps) {
        let earlier = self.warnings.len();
        let mut nested_steps = steps.nested();
        for element in &pipeline.elements {
            match element {
                // What was warned of so far ran on a stage that is gone, so the advice is wrong.
                Element::Pass(pass) if pass.stage_change().is_some() => {
                    self.warnings.truncate(earlier);
                }
                Element::Pass(_) => {}
                // Only a batch pass knows which units it has found.
                _ if barrier::is_barrier(element) => {}
                Element::Nested(nested) => {
                    let steps = nested_steps.next().expect("the steps are those of the pipeline");
                    self.visit_nested(nested, steps);
                }
            }
        }
    }

    fn visit_nested(&mut self, pipeline: &'a Pipeline, steps: &Steps) {
        let was_offered = steps.was_offered.take();
        self.path.push(sole_anchor(pipeline));
        if steps.has_run.take() {
            self.visit(pipeline, steps);
        } else if let (Some(anchor), false) = (sole_anchor(pipeline), was_offered) {
            let warning = self.explain(anchor);
            self.warnings.extend(warning);
        }
        self.path.pop();
    }

    fn explain(&mut self, anchor: &str) -> Option<Diagnostic> {
        let root = &mut *self.root;
        if has_unit_at(root, &self.path) {
            let warning = warning(anchor, "only a later pass made such units");
            return Some(warning.note("move it after that pass"));
        }
        if let Some(mut found) = root.path_to(anchor).or((root.anchor() == anchor).then(Vec::new)) {
            found.insert(0, root.anchor().to_owned());
            let is_unit =
                |it| matches!(root.classify_anchor(it), AnchorKind::Unit | AnchorKind::Unsure);
            let advice = match found.iter().find(|it| !is_unit(it)) {
                Some(barrier) => format!("it is in '{barrier}', which pipelines cannot nest under"),
                None => format!("use {}", nest(&found, "...".to_owned())),
            };
            return Some(warning(anchor, "the input has it at another depth").note(advice));
        }
        if root.classify_anchor(anchor) != AnchorKind::Unsure {
            return explain_unknown(anchor, root);
        }
        let mut present = Vec::new();
        anchors_in(root, &mut present);
        let meant = nearest(anchor, present.iter().map(String::as_str))?;
        Some(warning(anchor, "the input has none").note(format!("did you mean '{meant}'?")))
    }
}

fn has_unit_at(unit: &mut dyn Unit, path: &[Option<&str>]) -> bool {
    let Some((anchor, rest)) = path.split_first() else { return true };
    let mut is_found = false;
    unit.for_each_unit(|nested| {
        let leads_on = !is_found && anchor.is_none_or(|anchor| anchor == nested.anchor());
        is_found |= leads_on && has_unit_at(nested, rest);
    });
    is_found
}

fn anchors_in(unit: &mut dyn Unit, anchors: &mut Vec<String>) {
    unit.for_each_unit(|nested| {
        if !anchors.iter().any(|anchor| anchor == nested.anchor()) {
            anchors.push(nested.anchor().to_owned());
        }
        with_room(|| anchors_in(nested, anchors));
    });
}

/// Checks the anchors of the pipelines that passes run themselves, which have no steps to look at.
pub(super) fn check_inner(
    inner: &[String],
    sample: &dyn Unit,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    inner.iter().try_for_each(|anchor| anchors::check_unit(anchor, sample))?;
    Ok(inner.iter().filter_map(|anchor| explain_unknown(anchor, sample)).collect())
}

fn explain_unknown(anchor: &str, sample: &dyn Unit) -> Option<Diagnostic> {
    let AnchorKind::Unknown { nearest } = sample.classify_anchor(anchor) else { return None };
    let warning = warning(anchor, "the name is unknown");
    Some(match nearest {
        Some(nearest) => warning.note(format!("did you mean '{nearest}'?")),
        None => warning,
    })
}

fn warning(anchor: &str, why: &str) -> Diagnostic {
    Diagnostic::warning(format!("'{anchor}(...)' ran on nothing: {why}"))
}
