//! Getting a pipeline ready to run: merging, initializing, and finding what can run together.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt, mem};

use super::group::Group;
use super::runner::{Outcome, Place, Runner, Visit};
use super::{anchors, panic};
use crate::diagnostic::Diagnostic;
use crate::pass::analysis::{Cache, Fact};
use crate::pass::{AnalysisKey, Element, InitContext, Output, PassResult, Pipeline, Unit};

/// A pipeline that is initialized once and then run many times, with the clones for its workers.
///
/// A pass that runs pipelines keeps each in a `Plan`, and hands that to
/// [`PassContext::run_pipeline`](crate::pass::PassContext::run_pipeline).
///
/// ```
/// use ir_core::pass::{PassList, Plan};
/// use ir_core::prelude::*;
///
/// /// Runs passes on small units only.
/// #[derive(Pass)]
/// #[pass(unit = dyn Unit)]
/// struct IfSmall {
///     #[option]
///     passes: PassList,
///     plan: Plan,
/// }
///
/// impl Run for IfSmall {
///     fn initialize(&mut self, cx: &mut InitContext) -> PassResult {
///         self.plan = Plan::new(Pipeline::clone(&self.passes));
///         self.plan.initialize(cx)
///     }
///
///     fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
///         if unit.size() < 100 { cx.run_pipeline(&mut self.plan, unit) } else { Ok(()) }
///     }
/// }
/// ```
pub struct Plan {
    pipeline: Pipeline,
    /// The pipeline as a group of one, once its passes are initialized.
    group: Option<Group>,
    are_anchors_checked: bool,
    /// From parsing and initializing, until someone shows them.
    pub(super) warnings: Vec<Diagnostic>,
}

impl Plan {
    /// A plan whose passes are not yet initialized.
    pub fn new(pipeline: Pipeline) -> Self {
        Self { pipeline, group: None, are_anchors_checked: false, warnings: Vec::new() }
    }

    /// The pipeline, in which adjacent nested pipelines merge on initialization.
    pub fn pipeline(&self) -> &Pipeline {
        &self.pipeline
    }

    /// The pipeline, to change it. Its passes will be initialized again.
    pub fn pipeline_mut(&mut self) -> &mut Pipeline {
        (self.group, self.are_anchors_checked) = (None, false);
        &mut self.pipeline
    }

    /// Initializes the passes, unless that is done.
    ///
    /// The first run would do so too, but a pass that calls this from its own `initialize` has it
    /// done once for all of its clones, has any warning shown once and not at each run, and has a
    /// misspelt anchor reported.
    pub fn initialize(&mut self, cx: &mut InitContext) -> PassResult {
        self.initialized()?;
        cx.warnings.append(&mut self.warnings);
        anchors::list(&self.pipeline, cx.anchors);
        Ok(())
    }

    /// Whether the anchor takes this unit, as that of a nested pipeline would.
    pub fn matches(&self, unit: &dyn Unit) -> bool {
        anchors::matches(&self.pipeline, unit)
    }

    /// What the passes read of their unit's parent. A pass that runs them on its own unit must
    /// declare the same.
    pub fn parent_analyses(&self) -> Vec<AnalysisKey> {
        parent_analyses(&self.pipeline)
    }

    fn initialized(&mut self) -> Result<(&mut Pipeline, &mut Group), Diagnostic> {
        let group = match self.group.take() {
            Some(group) => group,
            None => {
                self.warnings = self.pipeline.warnings().cloned().collect();
                merge(&mut self.pipeline);
                initialize(&mut self.pipeline, &mut self.warnings)?;
                Group::of([&self.pipeline])
            }
        };
        Ok((&mut self.pipeline, self.group.insert(group)))
    }

    /// Gets ready to run on units of the same IR as `sample`.
    pub(in crate::pass) fn prepare(
        &mut self,
        sample: &dyn Unit,
        runner: &mut Runner,
    ) -> Result<(&mut Pipeline, &mut Group), Diagnostic> {
        if !self.are_anchors_checked {
            anchors::check_isolated(&self.pipeline, sample)?;
            self.initialized()?;
            if runner.frame.is_none() {
                anchors::check_inner(&self.pipeline, sample, &mut self.warnings)?;
            }
            self.are_anchors_checked = true;
        }
        self.warnings.iter().for_each(|warning| runner.emit(Output::Diagnostic(warning.clone())));
        self.initialized()
    }

    pub(in crate::pass) fn check_anchor(&self, unit: &mut dyn Unit) -> PassResult {
        anchors::check_outermost(&self.pipeline, unit)
    }

    /// Runs on the unit of the pass that holds this plan.
    pub(in crate::pass) fn run_in_place(
        &mut self,
        runner: &mut Runner,
        unit: &mut dyn Unit,
        cache: &mut Cache,
        parent: &[Fact],
    ) -> Result<Outcome, Diagnostic> {
        let (pipeline, group) = self.prepare(unit, runner)?;
        let visit = Visit { cache, parent, position: 0, keeps_analyses: true, is_new_unit: false };
        Ok(runner.run_pipeline(pipeline, &mut group.layouts[0], &mut Place::of(unit), visit))
    }
}

/// The clone of an initialized plan is initialized too.
impl Clone for Plan {
    fn clone(&self) -> Self {
        let (pipeline, group) = (self.pipeline.clone(), self.group.as_ref().map(Group::fork));
        Self { pipeline, group, warnings: self.warnings.clone(), ..*self }
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Plan").field(&self.pipeline).finish()
    }
}

/// An empty pipeline on any unit.
impl Default for Plan {
    fn default() -> Self {
        Self::new(Pipeline::any())
    }
}

/// What is worked out once about a pipeline's elements.
pub(super) struct Layout {
    pub(super) stages: Vec<Stage>,
    /// Shared with the clones.
    has_run: Arc<AtomicBool>,
}

/// One pass, or as many nested pipelines as run together.
pub(super) enum Stage {
    Pass { reads: Vec<AnalysisKey> },
    Nested(Group),
}

impl Layout {
    pub(super) fn of(pipeline: &Pipeline) -> Self {
        let mut stages = Vec::new();
        let mut group: Vec<&Pipeline> = Vec::new();
        for element in &pipeline.elements {
            let nested = element.nested();
            let joins = nested.is_some_and(|it| group.iter().all(|other| commutes(other, it)));
            if !joins && !group.is_empty() {
                stages.push(Stage::Nested(Group::of(group.drain(..))));
            }
            match element {
                Element::Pass(pass) => stages.push(Stage::Pass { reads: pass.parent_analyses() }),
                Element::Nested(nested) => group.push(nested),
            }
        }
        if !group.is_empty() {
            stages.push(Stage::Nested(Group::of(group)));
        }
        Self { stages, has_run: Arc::default() }
    }

    /// A copy for another worker.
    pub(super) fn fork(&self) -> Self {
        let stages = self.stages.iter().map(|stage| match stage {
            Stage::Pass { reads } => Stage::Pass { reads: reads.clone() },
            Stage::Nested(group) => Stage::Nested(group.fork()),
        });
        Self { stages: stages.collect(), has_run: self.has_run.clone() }
    }

    pub(super) fn note_run(&self) {
        // Writing only once keeps the workers from fighting over the cache line.
        if !self.has_run.load(Ordering::Relaxed) {
            self.has_run.store(true, Ordering::Relaxed);
        }
    }

    /// Whether the pipeline has run on any unit since this was last asked.
    pub(super) fn take_has_run(&self) -> bool {
        self.has_run.swap(false, Ordering::Relaxed)
    }

    /// The layouts of the nested pipelines, in order.
    pub(super) fn nested(&self) -> impl Iterator<Item = &Self> {
        self.stages.iter().flat_map(|stage| match stage {
            Stage::Pass { .. } => &[][..],
            Stage::Nested(group) => &group.layouts,
        })
    }
}

pub(super) fn parent_analyses(pipeline: &Pipeline) -> Vec<AnalysisKey> {
    anchors::passes(pipeline).flat_map(|pass| pass.parent_analyses()).collect()
}

/// Whether `later` does the same if it does not wait for `earlier`.
fn commutes(earlier: &Pipeline, later: &Pipeline) -> bool {
    anchors::are_disjoint(earlier, later) && parent_analyses(later).is_empty()
}

/// Joins nested pipelines of one anchor, so that a unit goes through them while it is in cache.
fn merge(pipeline: &mut Pipeline) {
    for element in mem::take(&mut pipeline.elements) {
        let target = element.nested().and_then(|later| merge_target(&mut pipeline.elements, later));
        match (target, element) {
            (Some(earlier), Element::Nested(later)) => earlier.elements.extend(later.elements),
            (_, element) => pipeline.elements.push(element),
        }
    }
    for element in &mut pipeline.elements {
        if let Element::Nested(nested) = element {
            merge(nested);
        }
    }
}

fn merge_target<'a>(before: &'a mut [Element], later: &Pipeline) -> Option<&'a mut Pipeline> {
    let mut overtaken = before.iter_mut().rev();
    match overtaken.find(|element| !element.nested().is_some_and(|it| commutes(it, later)))? {
        Element::Nested(earlier) if later.anchor.is_some() && earlier.anchor == later.anchor => {
            parent_analyses(later).is_empty().then_some(earlier)
        }
        _ => None,
    }
}

fn initialize(pipeline: &mut Pipeline, warnings: &mut Vec<Diagnostic>) -> PassResult {
    pipeline.elements.iter_mut().try_for_each(|element| match element {
        Element::Nested(nested) => initialize(nested, warnings),
        Element::Pass(pass) => {
            // What a pass makes here must outlast the run.
            let _outside = crate::pass::ambient::enter(None);
            let result = panic::catch(|| pass.initialize()).flatten();
            warnings.extend(pass.take_warnings());
            result.map_err(|it| it.note(format!("pass '{}' failed to initialize", pass.argument())))
        }
    })
}
