//! The one runner that surrounds every pass: instruments, analyses, verification and blame.
//!
//! Read it from the top: a pipeline is a loop over steps, and a step is a pass, a nested run
//! or a batch.
//! With no instrument on, running a pass neither allocates nor locks until it fails.

use std::any::TypeId;
use std::borrow::Cow;
use std::{mem, slice};

use super::anchors;
use super::cursor::Cursor;
use super::failure::{Failure, Outcome};
use super::settings::Settings;
use super::steps::{BatchStep, PassStep, Step, Steps};
use crate::diagnostic::Diagnostic;
use crate::pass::analysis::{Ancestor, Cache, Preserved, Revision};
use crate::pass::instrument::Frame;
use crate::pass::output::{Entry, Log};
use crate::pass::{
    Analyses, Cancelled, DynPass, Element, Output, PassContext, PassResult, Pipeline, StageChange,
    Staged, Unit, UnitName,
};

/// The place of a pass's verification among the pipelines that the pass ran.
const LAST_POSITION: usize = usize::MAX;

/// Runs things on one thread.
pub(in crate::pass) struct Runner<'a> {
    pub(in crate::pass) settings: &'a Settings,
    /// The execution that this runner works inside, for instruments.
    pub(super) frame: Option<&'a Frame<'a>>,
    pub(in crate::pass) ancestors: Option<&'a Ancestor<'a>>,
    pub(super) log: Log<'a>,
}

/// What the runner knows of the unit that a pipeline is on.
pub(super) struct UnitState<'a> {
    pub(super) anchor: Cow<'a, str>,
    pub(super) unit_type: TypeId,
    /// As of the end of the last step.
    pub(super) revision: Revision,
    pub(super) cache: &'a mut Cache,
}

impl Runner<'_> {
    /// Runs a pipeline on one unit. `keeps_analyses` says whether anything could use them afterwards.
    pub(super) fn run_pipeline(
        &mut self,
        pipeline: &mut Pipeline,
        steps: &mut Steps,
        cursor: &mut Cursor,
        cache: &mut Cache,
        mut frame: Frame,
        keeps_analyses: bool,
    ) -> Outcome {
        steps.has_run.set();
        let _scope = cursor.with(|unit| unit.scope());
        self.before(&mut frame, &mut |hook, event| {
            cursor.show(hook, |unit| hook.before_pipeline(pipeline, unit, event));
        });
        self.between_steps(&mut frame, cursor);
        let outcome = self.run_steps(pipeline, steps, cursor, cache, &mut frame, keeps_analyses);
        self.between_steps(&mut frame, cursor);
        let failure = outcome.as_ref().err();
        self.after(&mut frame, &mut |hook, event| {
            cursor.show(hook, |unit| hook.after_pipeline(pipeline, unit, failure, event));
        });
        outcome
    }

    fn run_steps(
        &mut self,
        pipeline: &mut Pipeline,
        steps: &mut Steps,
        cursor: &mut Cursor,
        cache: &mut Cache,
        frame: &mut Frame,
        keeps_analyses: bool,
    ) -> Outcome {
        let anchor = match &pipeline.anchor {
            Some(anchor) => Cow::Borrowed(anchor.as_str()),
            None => cursor.with(|unit| unit.anchor().to_owned()).into(),
        };
        let revision = cursor.with(|unit| Revision::of(unit));
        cache.retain_valid(revision, &Preserved::default());
        let unit_type = cursor.with(|unit| unit.__address().type_id);
        let state = &mut UnitState { anchor, unit_type, revision, cache };

        let mut changed = false;
        let mut position = 0;
        for step in &mut steps.list {
            let mut runner = self.within(frame);
            match (step, &mut pipeline.elements[position..]) {
                (Step::Pass(step), [Element::Pass(pass), ..]) => {
                    changed |= runner.run_pass(&mut **pass, step, position, cursor, state)?;
                    if step.stage_change.is_some() {
                        frame.rename(cursor.with(|unit| UnitName::of(unit)));
                    }
                    position += 1;
                }
                (Step::Nested(step), rest) => {
                    let (nested, later) = rest.split_at_mut(step.pipelines.len());
                    let keeps = keeps_analyses || !later.is_empty();
                    changed |= runner.run_nested(nested, step, position, cursor, state, keeps)?;
                    position += nested.len();
                }
                (Step::Batch(step), _) => {
                    changed |= runner.run_batch(step, position, cursor, state)?;
                    position += step.apart.len();
                }
                _ => unreachable!("the steps are those of the pipeline"),
            }
        }
        Ok(changed)
    }

    /// Runs batch passes as one pass, or one by one if an instrument looks at passes.
    #[cold]
    fn run_batch(
        &mut self,
        step: &mut BatchStep,
        position: usize,
        cursor: &mut Cursor,
        state: &mut UnitState,
    ) -> Outcome {
        let batches = match self.settings.looks_at_passes() {
            true => &mut step.apart[..],
            false => slice::from_mut(&mut step.joined),
        };
        let mut changed = false;
        for (index, batch) in batches.iter_mut().enumerate() {
            changed |=
                self.run_pass(batch, &PassStep::default(), position + index, cursor, state)?;
        }
        Ok(changed)
    }

    #[inline(always)]
    fn run_pass(
        &mut self,
        pass: &mut dyn DynPass,
        step: &PassStep,
        position: usize,
        cursor: &mut Cursor,
        state: &mut UnitState,
    ) -> Outcome {
        if self.settings.is_cancelled() {
            return Err(Failure::cancelled());
        }
        if !step.takes(&state.anchor, state.unit_type) && !cursor.with(|unit| pass.accepts(unit)) {
            return Err(cursor.with(|unit| self.fail(anchors::refusal(pass, unit), unit)));
        }
        if self.settings.instruments.is_empty() {
            if state.has_finished(step) {
                return Ok(false);
            }
            return cursor.with(|unit| self.execute(pass, step, unit, state));
        }
        self.execute_watched(pass, step, position, cursor, state)
    }

    /// Runs a pass between the hooks of the instruments, unless one of them vetoes it.
    #[inline(never)]
    fn execute_watched(
        &mut self,
        pass: &mut dyn DynPass,
        step: &PassStep,
        position: usize,
        cursor: &mut Cursor,
        state: &mut UnitState,
    ) -> Outcome {
        let mut frame = self.new_frame(position);
        if !pass.is_required() {
            let mut is_allowed = true;
            self.before(&mut frame, &mut |hook, event| {
                cursor.show(hook, |unit| {
                    is_allowed = is_allowed && hook.allows_pass(pass, unit, event);
                });
            });
            if !is_allowed {
                return Ok(false);
            }
        }
        frame.wants_remarks = self.settings.instruments.iter().any(|it| it.wants_remarks(pass));
        frame.is_skipped = state.has_finished(step);
        self.between_steps(&mut frame, cursor);
        self.before(&mut frame, &mut |hook, event| {
            cursor.show(hook, |unit| hook.before_pass(pass, unit, event));
        });
        let outcome = match frame.is_skipped {
            true => Ok(false),
            false => cursor.with(|unit| self.within(&frame).execute(pass, step, unit, state)),
        };
        self.after(&mut frame, &mut |hook, event| {
            cursor.show(hook, |unit| match outcome {
                Ok(_) => hook.after_pass(pass, unit, event),
                Err(_) => hook.after_failure(pass, unit, event),
            });
        });
        self.between_steps(&mut frame, cursor);
        outcome
    }

    /// Runs the pass, drops the analyses that it spoilt, and verifies what it changed.
    pub(super) fn execute(
        &mut self,
        pass: &mut dyn DynPass,
        step: &PassStep,
        unit: &mut dyn Unit,
        state: &mut UnitState,
    ) -> Outcome {
        let settings = self.settings;
        let analyses = Analyses::new(self.reborrow(), state.cache, unit.__address());
        let mut cx = PassContext::new(analyses, &state.anchor, &step.reads);
        let result = settings.catch(|| pass.run(unit, &mut cx));
        if cx.failure.is_some() || !matches!(result, Ok(Ok(()))) {
            let earlier = cx.failure.take();
            drop(cx);
            return Err(self.blame(pass, result, earlier, unit));
        }
        let left_by_pass = Revision::of(unit);
        let is_unchanged = left_by_pass.is_same_as(state.revision).unwrap_or(cx.says_unchanged);
        let finished = step.fingerprint.filter(|_| !cx.says_unfinished);
        if is_unchanged && step.stage_change.is_none() {
            drop(cx);
            state.note_finished(finished);
            return Ok(false);
        }

        let preserved = mem::take(&mut cx.analyses.preserved);
        let next_stage = cx.next_stage.take();
        drop(cx);
        let accepted = self.accept_change(step, next_stage, &preserved, unit, state);
        accepted.map_err(|error| {
            let culprit = format!("pass '{}'", pass.argument());
            self.fail(error, unit).blaming(&culprit, "left invalid IR in", unit)
        })?;
        // The unit may have added to the change, in a way that gives the pass new work.
        let finished = finished.filter(|_| state.revision.is_same_as(left_by_pass) != Some(false));
        if settings.verify_idempotence && finished.is_some() {
            self.verify_idempotence(pass, unit, state)?;
        }
        state.note_finished(finished);
        Ok(true)
    }

    /// Apart, so that the way of a pass that changed nothing stays short.
    #[inline(never)]
    fn accept_change(
        &mut self,
        step: &PassStep,
        next_stage: Option<Staged<'static>>,
        preserved: &Preserved,
        unit: &mut dyn Unit,
        state: &mut UnitState,
    ) -> PassResult {
        if let Some(change) = &step.stage_change {
            enter_stage(change, next_stage, unit, state)?;
        }
        self.note_change(unit, state, preserved)?;
        self.verify_change(LAST_POSITION, &mut || unit.verify_all())
    }

    /// Lets a changed unit finish the change, and drops the analyses that it has outdated.
    pub(super) fn note_change(
        &self,
        unit: &mut dyn Unit,
        state: &mut UnitState,
        preserved: &Preserved,
    ) -> PassResult {
        self.settings.catch(|| unit.after_nested()).flatten()?;
        if state.anchor != unit.anchor() {
            state.anchor = unit.anchor().to_owned().into();
        }
        state.revision = Revision::of(unit);
        state.cache.retain_valid(state.revision, preserved);
        Ok(())
    }

    pub(super) fn verify_change(&mut self, position: usize, check: &mut Check) -> PassResult {
        if self.settings.verify_each { self.verify(position, check) } else { Ok(()) }
    }

    pub(super) fn verify(&mut self, position: usize, check: &mut Check) -> PassResult {
        let settings = self.settings;
        self.phase("Verifier", position, || settings.catch(check).flatten())
    }

    /// The failure of a pass that panicked, returned an error, or had a failure `earlier`.
    #[cold]
    fn blame(
        &mut self,
        pass: &dyn DynPass,
        result: Result<PassResult, Diagnostic>,
        earlier: Option<Failure>,
        unit: &dyn Unit,
    ) -> Failure {
        let deed = if result.is_ok() { "failed on" } else { "panicked on" };
        // A pass that hands on the error of a pipeline that it ran has nothing new to report.
        let is_news = |error: &Diagnostic| earlier.clone().is_none_or(|it| *error != it.into());
        let returned = result.flatten().err().filter(is_news).map(|error| self.fail(error, unit));
        let failure = earlier.or(returned).expect("the pass has failed in some way");
        failure.blaming(&format!("pass '{}'", pass.argument()), deed, unit)
    }

    /// Reports an error and those that it carries, at the unit if they have no better place.
    pub(super) fn fail(&mut self, error: Diagnostic, unit: &dyn Unit) -> Failure {
        if error.downcast_ref::<Cancelled>().is_some() {
            return Failure::cancelled();
        }
        let mut first = None;
        for mut error in error.all() {
            if error.position().is_none() {
                error = error.at(unit.position());
            }
            first.get_or_insert_with(|| error.clone());
            self.emit(Output::Diagnostic(error));
        }
        Failure::new(first.expect("an error is among its own"))
    }

    pub(in crate::pass) fn emit(&mut self, output: Output) {
        if let Output::Diagnostic(diagnostic) = &output {
            self.announce(diagnostic);
        }
        self.log.push(Entry::Output(output));
    }

    /// A runner for what happens inside a pipeline, a pass or an analysis.
    #[inline]
    pub(in crate::pass) fn within<'b>(&'b mut self, frame: &'b Frame) -> Runner<'b> {
        Runner { frame: Some(frame), ..self.reborrow() }
    }

    #[inline]
    pub(in crate::pass) fn reborrow(&mut self) -> Runner<'_> {
        let Self { settings, frame, ancestors, .. } = *self;
        Runner { settings, frame, ancestors, log: self.log.reborrow() }
    }
}

/// A call of a verifier.
pub(super) type Check<'a> = dyn FnMut() -> PassResult + 'a;

/// Takes the unit to the stage that a pass has made. No analysis is true of that.
fn enter_stage(
    change: &StageChange,
    next: Option<Staged<'static>>,
    unit: &mut dyn Unit,
    state: &mut UnitState,
) -> PassResult {
    if let Some(next) = next {
        if !unit.__is_staged() {
            return Err("only a `Staged` root can be replaced by its next stage".into());
        }
        unit.__advance(next);
    }
    *state.cache = Cache::default();
    state.unit_type = unit.__address().type_id;
    if unit.anchor() != change.to.anchor {
        return Err(format!("the stage is '{}', not '{}'", unit.anchor(), change.to.anchor).into());
    }
    Ok(())
}
