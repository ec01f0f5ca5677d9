//! A pipeline that is ready to run, and the three ways to run one.

use std::{fmt, mem};

use super::cursor::Cursor;
use super::failure::{Failure, Outcome};
use super::nested::Siblings;
use super::runner::Runner;
use super::steps::{self, NestedStep};
use super::{anchors, barrier, idle, stages};
use crate::diagnostic::Diagnostic;
use crate::pass::analysis::{Ancestor, Cache};
use crate::pass::definition::Findings;
use crate::pass::session::Session;
use crate::pass::{
    Analyses, AnalysisKey, Element, InitContext, Nested, Output, PassResult, Pipeline, Unit,
    UnitName, ambient, budget, panic,
};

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
#[derive(Clone)]
pub struct Plan {
    pipeline: Pipeline,
    /// The pipeline as the only one of a step, once its passes are initialized.
    step: Option<NestedStep>,
    /// From parsing and initializing, until someone takes them.
    findings: Findings,
    are_anchors_checked: bool,
    has_changed: bool,
}

impl Plan {
    /// A plan whose passes are not yet initialized.
    pub fn new(pipeline: Pipeline) -> Self {
        Self {
            pipeline,
            step: None,
            findings: Findings::default(),
            are_anchors_checked: false,
            has_changed: false,
        }
    }

    /// The pipeline. On initialization adjacent nested pipelines merge, and are cut at
    /// [batch passes](crate::pass::BatchPass).
    pub fn pipeline(&self) -> &Pipeline {
        &self.pipeline
    }

    /// The pipeline, to change it. Its passes will be initialized again.
    pub fn pipeline_mut(&mut self) -> &mut Pipeline {
        self.step = None;
        self.are_anchors_checked = false;
        &mut self.pipeline
    }

    /// Initializes the passes, unless that is done.
    ///
    /// The first run would do so too, but a pass that calls this from its own `initialize` has it
    /// done once for all of its clones, has any warning shown once and not at each run, has a
    /// misspelt anchor reported, and is required if one of these passes is.
    pub fn initialize(&mut self, cx: &mut InitContext) -> PassResult {
        self.initialize_once(cx.session)?;
        let outer = &mut *cx.findings;
        outer.warnings.append(&mut self.findings.warnings);
        outer.anchors.extend_from_slice(&self.findings.anchors);
        anchors::list(&self.pipeline, &mut outer.anchors);
        outer.batch_pass = outer.batch_pass.take().or(self.findings.batch_pass.clone());
        cx.runs_required_pass |= self.pipeline.passes().any(|pass| pass.is_required());
        Ok(())
    }

    /// Whether the anchor takes this unit, as that of a nested pipeline would.
    pub fn matches(&self, unit: &dyn Unit) -> bool {
        anchors::matches(&self.pipeline, unit)
    }

    /// What the passes read of the units around theirs. A pass that runs them must declare the same.
    pub fn parent_analyses(&self) -> Vec<AnalysisKey> {
        steps::parent_analyses(&self.pipeline)
    }

    /// Whether the last run may have changed anything. It has not if each unit's revision stayed,
    /// or each pass [said so](crate::pass::PassContext::mark_unchanged).
    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    /// Runs as the manager's own pipeline.
    pub(super) fn run_on_root(
        &mut self,
        runner: &mut Runner,
        root: &mut dyn Unit,
        cache: &mut Cache,
        keeps_analyses: bool,
    ) -> Outcome {
        let mut warnings = self.check_root(runner, root).map_err(|error| refuse(runner, error))?;
        for warning in self.take_warnings() {
            runner.emit(Output::Diagnostic(warning));
        }

        let mut frame = runner.new_frame(0);
        frame.rename(UnitName::of(root));
        let (pipeline, step) = self.parts();
        let steps = &mut step.pipelines[0];
        let cursor = &mut Cursor::at(root);
        let outcome = runner.run_pipeline(pipeline, steps, cursor, cache, frame, keeps_analyses);

        warnings.extend(idle::warnings(pipeline, steps, root));
        if outcome.is_ok() {
            warnings.into_iter().for_each(|warning| runner.emit(Output::Diagnostic(warning)));
        }
        outcome
    }

    /// Runs on the unit of the pass that holds this plan.
    pub(in crate::pass) fn run_in_place(
        &mut self,
        analyses: &mut Analyses,
        unit: &mut dyn Unit,
    ) -> Outcome {
        let Analyses { runner, cache, .. } = analyses;
        if runner.ancestors.is_some() {
            self.refuse_batch_pass(runner)?;
        }
        let frame = runner.new_frame(0);
        let (pipeline, step) = self.parts();
        let steps = &mut step.pipelines[0];
        let outcome =
            runner.run_pipeline(pipeline, steps, &mut Cursor::at(unit), cache, frame, true);
        self.has_changed = outcome != Ok(false);
        outcome
    }

    /// Runs on the units that `lend` hands over, for a pass on a unit with this anchor.
    pub(in crate::pass) fn run_on_lent(
        &mut self,
        analyses: &mut Analyses,
        anchor: &str,
        lend: &mut dyn FnMut(&mut Nested),
    ) -> Outcome {
        let Analyses { runner, cache, owner, .. } = analyses;
        self.refuse_batch_pass(runner)?;
        cache.drop_borrowing();
        let (pipeline, step) = self.parts();
        let parent = Ancestor::new(anchor, owner.type_id, cache, &step.reads, runner.ancestors);
        let mut siblings = Siblings {
            runner: Runner { ancestors: Some(&parent), ..runner.reborrow() },
            pipelines: &mut [pipeline],
            step,
            position: 0,
            parent_cache: cache,
            keeps_analyses: true,
            outcome: Ok(false),
        };
        lend(&mut Nested::each(&mut siblings));
        let outcome = siblings.outcome;
        self.has_changed = outcome != Ok(false);
        outcome
    }

    /// Refuses a unit that the pipeline is not for.
    pub(in crate::pass) fn check_anchor(&self, runner: &Runner, unit: &mut dyn Unit) -> PassResult {
        anchors::check_outermost(&self.pipeline, unit, runner.ancestors)
    }

    /// Refuses a pipeline that would change the stage of the unit of the pass that runs it.
    pub(in crate::pass) fn refuse_stage_change(&self) -> PassResult {
        match anchors::own_passes(&self.pipeline).find(|pass| pass.stage_change().is_some()) {
            Some(pass) => {
                let argument = pass.argument();
                Err(format!("'{argument}' changes the stage, so another pass cannot run it").into())
            }
            None => Ok(()),
        }
    }

    /// Refuses to start a batch pass once for each nested unit.
    fn refuse_batch_pass(&self, runner: &mut Runner) -> Result<(), Failure> {
        let Some(argument) = &self.findings.batch_pass else { return Ok(()) };
        Err(refuse(runner, barrier::refusal_inside(argument)))
    }

    /// Gets ready for a pass to run it, on units of the same IR as `sample`.
    pub(in crate::pass) fn prepare_inner(
        &mut self,
        runner: &mut Runner,
        sample: Option<&dyn Unit>,
    ) -> PassResult {
        if let (Some(sample), false) = (sample, self.are_anchors_checked) {
            anchors::check_isolated(&self.pipeline, sample)?;
            self.are_anchors_checked = true;
        }
        self.initialize_once(&runner.settings.session)?;
        // Each worker has a clone of the plan, so showing these once would depend on the threads.
        for warning in &self.findings.warnings {
            runner.emit(Output::Diagnostic(warning.clone()));
        }
        Ok(())
    }

    /// Gives the warnings that hold if the run succeeds.
    fn check_root(
        &mut self,
        runner: &Runner,
        root: &mut dyn Unit,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        stages::check(&self.pipeline, root)?;
        self.check_anchor(runner, root)?;
        if self.are_anchors_checked {
            return Ok(Vec::new());
        }
        anchors::check_isolated(&self.pipeline, root)?;
        let settings = runner.settings;
        settings.catch(|| self.initialize_once(&settings.session)).flatten()?;
        self.check_needs(&settings.input_properties)?;
        self.findings.warnings.extend(self.pipeline.stray_contributions());
        let unknown_anchors = idle::check_inner(&self.findings.anchors, root)?;
        self.are_anchors_checked = true;
        Ok(unknown_anchors)
    }

    /// Refuses a pipeline whose passes lack what they need, on an input with these properties.
    pub(super) fn check_needs(&mut self, properties: &[String]) -> PassResult {
        self.pipeline.check_needs(properties)
    }

    pub(super) fn take_warnings(&mut self) -> Vec<Diagnostic> {
        mem::take(&mut self.findings.warnings)
    }

    pub(super) fn initialize_once(&mut self, session: &Session) -> PassResult {
        if self.step.is_none() {
            let warnings = self.pipeline.warnings().cloned().collect();
            self.findings = Findings { warnings, ..Findings::default() };
            steps::merge(&mut self.pipeline);
            initialize(&mut self.pipeline, session, &mut self.findings)?;
            barrier::cut(&mut self.pipeline)?;
            if let Some(pass) = barrier::find(&self.pipeline) {
                self.findings.batch_pass = Some(pass.argument().to_owned());
            }
            self.step = Some(NestedStep::of(&[&self.pipeline]));
        }
        Ok(())
    }

    fn parts(&mut self) -> (&mut Pipeline, &mut NestedStep) {
        (&mut self.pipeline, self.step.as_mut().expect("the plan is initialized before it runs"))
    }
}

fn refuse(runner: &mut Runner, error: Diagnostic) -> Failure {
    runner.emit(Output::Diagnostic(error.clone()));
    Failure::new(error)
}

fn initialize(pipeline: &mut Pipeline, session: &Session, findings: &mut Findings) -> PassResult {
    pipeline.elements.iter_mut().try_for_each(|element| match element {
        Element::Nested(nested) => {
            let outside = findings.batch_pass.take();
            initialize(nested, session, findings)?;
            let inside = mem::replace(&mut findings.batch_pass, outside);
            inside.map_or(Ok(()), |argument| Err(barrier::refusal_inside(&argument)))
        }
        Element::Pass(pass) => {
            // What a pass makes here must outlast the run.
            let _outside = ambient::enter(None);
            let _account = budget::enter(None);
            let argument = pass.argument().to_owned();
            let mut run = || pass.initialize(&mut InitContext::new(&argument, session, findings));
            // Catching again here lets the note name the pass.
            let result = match panic::is_catching() {
                true => panic::catch(run).unwrap_or_else(|panic| Err(panic.description)),
                false => run(),
            };
            result.map_err(|error| error.note(format!("pass '{argument}' failed to initialize")))
        }
    })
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
