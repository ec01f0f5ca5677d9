//! The one runner that surrounds every pass: instruments, analyses, verification and blame.
//!
//! With no instrument on, nothing here allocates or locks until a pass fails.

use super::group::{Crew, Group};
use super::plan::{Layout, Stage};
use super::{Failure, Settings, anchors, panic};
use crate::diagnostic::Diagnostic;
use crate::pass::analysis::{Address, Cache, Fact, Preserved, Stamp};
use crate::pass::instrument::{Frame, Marks};
use crate::pass::output::{Entry, Log};
use crate::pass::{
    Analyses, AnalysisKey, DynPass, Element, Event, Instrument, Output, PassContext, PassResult,
    Pipeline, Schedule, Unit, UnitName,
};

/// Whether the unit may have changed, or why its pipeline stopped.
pub(in crate::pass) type Outcome = Result<bool, Failure>;

/// Runs things on one thread, inside whatever `frame` stands for.
pub(in crate::pass) struct Runner<'a> {
    pub(in crate::pass) settings: &'a Settings,
    pub(super) frame: Option<Frame<'a>>,
    pub(super) log: &'a mut Log<'a>,
}

/// The way to a unit. The path is empty unless an instrument wants to see the root between passes.
pub(super) struct Place<'a> {
    pub(super) top: &'a mut dyn Unit,
    pub(super) path: &'a [usize],
}

impl<'a> Place<'a> {
    pub(super) fn of(unit: &'a mut dyn Unit) -> Self {
        Self { top: unit, path: &[] }
    }

    #[inline]
    pub(super) fn unit(&mut self) -> &mut dyn Unit {
        if self.path.is_empty() {
            return self.top;
        }
        let path = self.path.iter();
        path.fold(self.top, |unit, &index| {
            unit.nested_at(index).expect("the parent has not changed")
        })
    }

    fn seen_by(&mut self, instrument: &dyn Instrument) -> &dyn Unit {
        if instrument.schedule() == Schedule::FromRoot { self.top } else { self.unit() }
    }
}

/// What a pipeline has at hand on one unit.
pub(super) struct Visit<'a> {
    pub(super) cache: &'a mut Cache,
    pub(super) parent: &'a [Fact],
    /// Of the pipeline among the elements around it.
    pub(super) position: usize,
    /// Whether a later pass could use what is in the cache when the pipeline ends.
    pub(super) keeps_analyses: bool,
    /// False where a pass runs a pipeline on its own unit.
    pub(super) is_new_unit: bool,
}

impl Runner<'_> {
    pub(in crate::pass) fn emit(&mut self, output: Output) {
        (self.log)(Entry::Output(output));
    }

    /// A runner for what happens inside the pipeline, pass or analysis that has these marks.
    pub(in crate::pass) fn within<'b>(&'b mut self, marks: &'b Marks) -> Runner<'b> {
        let frame = Some(Frame { outer: self.frame.as_ref(), marks });
        Runner { settings: self.settings, frame, log: self.log }
    }

    /// Calls a hook of each instrument, in the order that they were added.
    pub(in crate::pass) fn enter(&mut self, marks: &mut Marks, hook: &mut Hook) {
        self.notify(0..self.settings.instruments.len(), marks, hook);
    }

    /// Calls a hook of each instrument, the last one first.
    pub(in crate::pass) fn leave(&mut self, marks: &mut Marks, hook: &mut Hook) {
        self.notify((0..self.settings.instruments.len()).rev(), marks, hook);
    }

    fn notify(&mut self, order: impl Iterator<Item = usize>, marks: &mut Marks, hook: &mut Hook) {
        let (settings, outer) = (self.settings, self.frame.as_ref());
        for instrument in order {
            let mut event = Event { settings, outer, marks, instrument, log: self.log };
            // A printer may trip over what a failed pass left, and must not hide that failure.
            if let Err(error) =
                panic::catch(|| hook(&*settings.instruments[instrument], &mut event))
            {
                event.emit(Output::Diagnostic(error.note("this was in an instrument")));
            }
        }
    }

    /// Does work that is no pass, but has a row of its own in reports.
    pub(super) fn phase<T>(&mut self, name: &str, position: usize, work: impl FnOnce() -> T) -> T {
        let mut marks = Marks::at(position);
        self.enter(&mut marks, &mut |hook, event| hook.before_phase(name, event));
        let result = work();
        self.leave(&mut marks, &mut |hook, event| hook.after_phase(name, event));
        result
    }

    pub(super) fn verify(
        &mut self,
        position: usize,
        check: impl FnOnce() -> PassResult,
    ) -> PassResult {
        self.phase("Verifier", position, || panic::catch(check).flatten())
    }

    /// Reports an error, at the unit if it has no better place.
    pub(super) fn fail(&mut self, error: Diagnostic, unit: &dyn Unit) -> Failure {
        let position = error.position().cloned().or_else(|| unit.position());
        let error = error.at(position);
        error.clone().all().for_each(|error| self.emit(Output::Diagnostic(error)));
        Failure::new(error)
    }

    pub(super) fn run_pipeline(
        &mut self,
        pipeline: &mut Pipeline,
        layout: &mut Layout,
        place: &mut Place,
        visit: Visit,
    ) -> Outcome {
        let _scope = place.unit().scope();
        layout.note_run();
        let mut marks = Marks::at(visit.position);
        if visit.is_new_unit && !self.settings.instruments.is_empty() {
            marks.unit = Some(UnitName::of(place.unit()));
        }
        self.enter(&mut marks, &mut |hook, event| {
            hook.before_pipeline(pipeline, place.seen_by(hook), event);
        });
        let outcome = self.within(&marks).run_stages(pipeline, layout, place, visit);
        self.leave(&mut marks, &mut |hook, event| {
            hook.after_pipeline(pipeline, place.seen_by(hook), outcome.as_ref().err(), event);
        });
        outcome
    }

    fn run_stages(
        &mut self,
        pipeline: &mut Pipeline,
        layout: &mut Layout,
        place: &mut Place,
        mut visit: Visit,
    ) -> Outcome {
        let mut stamp = Stamp::of(place.unit());
        visit.cache.settle(stamp, &Preserved::default());
        let (mut elements, mut changed) = (pipeline.elements.iter_mut(), false);
        visit.position = 0;
        for stage in &mut layout.stages {
            match stage {
                Stage::Pass { reads } => {
                    let Some(Element::Pass(pass)) = elements.next() else {
                        unreachable!("the layout is that of the pipeline")
                    };
                    changed |= self.run_pass(&mut **pass, reads, place, &mut visit, &mut stamp)?;
                    visit.position += 1;
                }
                Stage::Nested(group) => {
                    let members = elements.by_ref().take(group.layouts.len());
                    let mut pipelines: Vec<_> = members.filter_map(Element::nested_mut).collect();
                    let crew = Crew {
                        cache: visit.cache,
                        parent: &[],
                        position: visit.position,
                        keeps_analyses: visit.keeps_analyses || elements.len() > 0,
                    };
                    changed |= self.run_nested(&mut pipelines, group, place, crew)?;
                    stamp = Stamp::of(place.unit());
                    visit.position += pipelines.len();
                }
            }
        }
        Ok(changed)
    }

    fn run_pass(
        &mut self,
        pass: &mut dyn DynPass,
        reads: &[AnalysisKey],
        place: &mut Place,
        visit: &mut Visit,
        stamp: &mut Stamp,
    ) -> Outcome {
        if !pass.accepts(place.unit()) {
            let unit = place.unit();
            return Err(self.fail(anchors::refusal(pass, unit), unit));
        }
        if self.settings.instruments.is_empty() {
            return self.execute(pass, reads, place.unit(), visit, stamp);
        }
        let mut marks = Marks::at(visit.position);
        let mut is_allowed = true;
        self.enter(&mut marks, &mut |hook, event| {
            is_allowed = is_allowed && hook.allows_pass(pass, place.seen_by(hook), event);
        });
        if !is_allowed {
            return Ok(false);
        }
        self.enter(&mut marks, &mut |hook, event| {
            hook.before_pass(pass, place.seen_by(hook), event)
        });
        let outcome = self.within(&marks).execute(pass, reads, place.unit(), visit, stamp);
        self.leave(&mut marks, &mut |hook, event| match outcome {
            Ok(_) => hook.after_pass(pass, place.seen_by(hook), event),
            Err(_) => hook.after_failure(pass, place.seen_by(hook), event),
        });
        outcome
    }

    /// Runs the pass, drops the analyses that it spoilt, and verifies what it changed.
    fn execute(
        &mut self,
        pass: &mut dyn DynPass,
        reads: &[AnalysisKey],
        unit: &mut dyn Unit,
        visit: &mut Visit,
        stamp: &mut Stamp,
    ) -> Outcome {
        let analyses = Analyses::new(self.reborrow(), visit.cache, Address::of(unit));
        let mut cx = PassContext { analyses, parent: visit.parent, reads, failure: None };
        let result = panic::catch(|| pass.run(unit, &mut cx));
        let (earlier, preserved) = (cx.failure, cx.analyses.preserved);

        let blame = |failure: Failure, deed: &str, unit: &dyn Unit| {
            failure.blaming(&format!("pass '{}'", pass.argument()), deed, unit)
        };
        let deed = if result.is_ok() { "failed on" } else { "panicked on" };
        // A pass that hands on the error of a pipeline that it ran has nothing new to report.
        let is_news = |error: &Diagnostic| earlier.clone().is_none_or(|it| *error != it.into());
        let returned = result.flatten().err().filter(is_news).map(|error| self.fail(error, unit));
        if let Some(failure) = earlier.or(returned) {
            return Err(blame(failure, deed, unit));
        }

        let before = std::mem::replace(stamp, Stamp::of(unit));
        if stamp.proves_unchanged(before) {
            return Ok(false);
        }
        visit.cache.settle(*stamp, &preserved);
        if self.settings.verify_each
            && let Err(error) = self.verify(usize::MAX, || unit.verify_all())
        {
            return Err(blame(self.fail(error, unit), "left invalid IR in", unit));
        }
        Ok(true)
    }

    fn run_nested(
        &mut self,
        pipelines: &mut [&mut Pipeline],
        group: &mut Group,
        place: &mut Place,
        crew: Crew,
    ) -> Outcome {
        let Crew { cache, position, .. } = crew;
        let unit = place.unit();
        let mut analyses = Analyses::new(self.reborrow(), cache, Address::of(unit));
        if let Err(error) = panic::catch(|| analyses.ensure(&group.reads, unit)).flatten() {
            let culprit = "an analysis that nested passes read";
            drop(analyses);
            return Err(self.fail(error, unit).blaming(culprit, "failed on", unit));
        }
        drop(analyses);

        let parent = cache.share(&group.reads);
        let crew = Crew { cache: &mut *cache, parent: &parent, ..crew };
        let changed = match self.settings.schedule {
            Schedule::FromRoot => group.run_from_root(pipelines, place, self, crew),
            _ => group.run_on_each(pipelines, &mut place.unit().nested().into_iter(), self, crew),
        }?;
        if !changed {
            return Ok(false);
        }

        let unit = place.unit();
        cache.settle(Stamp::of(unit), &Preserved::default());
        if self.settings.verify_each
            && let Err(error) = self.verify(position + pipelines.len() - 1, || unit.verify())
        {
            let texts: Vec<_> = pipelines.iter().map(ToString::to_string).collect();
            let culprit = format!("pipeline '{}'", texts.join(","));
            return Err(self.fail(error, unit).blaming(&culprit, "left invalid IR in", unit));
        }
        Ok(true)
    }

    fn reborrow(&mut self) -> Runner<'_> {
        Runner { settings: self.settings, frame: self.frame, log: self.log }
    }
}

/// A call of one hook on one instrument.
type Hook<'a> = dyn FnMut(&dyn Instrument, &mut Event) + 'a;
