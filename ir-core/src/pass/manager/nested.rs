//! Running nested pipelines on sibling units, in parallel and with the same result as in turn.

use std::cmp::Reverse;
use std::iter;
use std::sync::{Mutex, PoisonError};

use super::anchors;
use super::cursor::Cursor;
use super::failure::{Outcome, combine};
use super::runner::{Runner, UnitState};
use super::steps::{NestedStep, Steps};
use crate::pass::analysis::{Ancestor, Cache, Preserved};
use crate::pass::budget::Shares;
use crate::pass::output::{InOrder, Log};
use crate::pass::unit::Visitor;
use crate::pass::unit::erase::SendUnit;
use crate::pass::{
    Analyses, Element, Nested, PassResult, Pipeline, Schedule, Unit, UnitName, parallel_map,
    threads,
};
use crate::stack::with_room;

/// Enough batches that no worker waits long for the last, and few enough to make taking one free.
const BATCHES_PER_WORKER: usize = 64;

/// With this many jobs of its size for each worker, a job gains nothing from sharing its own work.
const PLENTY_PER_WORKER: usize = 16;

impl Runner<'_> {
    /// Runs the pipelines of one nested step on the units in the cursor's.
    pub(super) fn run_nested(
        &mut self,
        elements: &mut [Element],
        step: &mut NestedStep,
        position: usize,
        cursor: &mut Cursor,
        state: &mut UnitState,
        keeps_analyses: bool,
    ) -> Outcome {
        let mut pipelines: Vec<_> = elements.iter_mut().filter_map(Element::nested_mut).collect();
        cursor.with(|unit| {
            check_anchors(&pipelines, unit).map_err(|error| self.fail(error, unit))?;
            self.compute_for_nested(step, unit, state.cache).map_err(|error| {
                let culprit = "an analysis that nested passes read";
                self.fail(error, unit).blaming(culprit, "failed on", unit)
            })
        })?;

        let parent =
            Ancestor::new(&state.anchor, state.unit_type, state.cache, &step.reads, self.ancestors);
        let mut siblings = Siblings {
            runner: Runner { ancestors: Some(&parent), ..self.reborrow() },
            pipelines: &mut pipelines,
            step,
            position,
            parent_cache: state.cache,
            keeps_analyses,
            outcome: Ok(false),
        };
        match siblings.runner.settings.schedule {
            Schedule::FromRoot => cursor.for_each_nested(|nested| siblings.run_here(nested)),
            _ => cursor.with(|unit| unit.lend(&mut Nested::each(&mut siblings))),
        }
        if !siblings.outcome? {
            return Ok(false);
        }

        // The nested units are verified, but the parent's own rules may be about them.
        cursor.with(|unit| {
            let last = position + pipelines.len() - 1;
            let result = self
                .note_change(unit, state, &Preserved::default())
                .and_then(|()| self.verify_change(last, &mut || unit.verify()));
            result.map(|()| true).map_err(|error| {
                let texts: Vec<_> = pipelines.iter().map(ToString::to_string).collect();
                let culprit = format!("pipeline '{}'", texts.join(","));
                self.fail(error, unit).blaming(&culprit, "left invalid IR in", unit)
            })
        })
    }

    fn compute_for_nested(
        &mut self,
        step: &NestedStep,
        unit: &dyn Unit,
        cache: &mut Cache,
    ) -> PassResult {
        let settings = self.settings;
        let mut analyses = Analyses::new(self.reborrow(), cache, unit.__address());
        settings.catch(|| analyses.ensure(&step.reads, unit)).flatten()
    }

    /// Runs a pipeline on a unit that the execution around it is not on.
    fn run_on_nested(
        &mut self,
        pipeline: &mut Pipeline,
        steps: &mut Steps,
        position: usize,
        cursor: &mut Cursor,
        cache: &mut Cache,
        keeps_analyses: bool,
    ) -> Outcome {
        let mut frame = self.new_frame(position);
        if !self.settings.instruments.is_empty() {
            frame.rename(cursor.with(|unit| UnitName::of(unit)));
        }
        with_room(|| self.run_pipeline(pipeline, steps, cursor, cache, frame, keeps_analyses))
    }
}

fn check_anchors(pipelines: &[&mut Pipeline], parent: &dyn Unit) -> PassResult {
    let mut anchors = pipelines.iter().filter_map(|pipeline| pipeline.anchor());
    anchors.try_for_each(|anchor| parent.check_nested_anchor(anchor))
}

/// Takes the units that a parent lends, and runs on each the pipeline that matches it. One unit's
/// failure does not stop the others.
pub(super) struct Siblings<'a, 'p> {
    pub(super) runner: Runner<'a>,
    pub(super) pipelines: &'a mut [&'p mut Pipeline],
    pub(super) step: &'a mut NestedStep,
    /// Of the first pipeline among the elements around it.
    pub(super) position: usize,
    pub(super) parent_cache: &'a mut Cache,
    pub(super) keeps_analyses: bool,
    pub(super) outcome: Outcome,
}

/// One unit's share of a parallel run.
struct Job<'a> {
    /// Its place in the module's order.
    index: usize,
    /// Its place among all the units that were lent, also those that no pipeline takes.
    place: usize,
    unit: SendUnit<'a>,
    /// Which of the pipelines takes it.
    pipeline: usize,
    size: usize,
    /// `None` if it is empty, as most are: a module may have a great many jobs.
    cache: Option<Box<Cache>>,
    outcome: Outcome,
}

impl Visitor for Siblings<'_, '_> {
    fn one(&mut self, unit: &mut dyn Unit) {
        self.run_here(&mut Cursor::at(unit));
    }

    fn all(&mut self, mut units: Vec<SendUnit>) {
        let shares = Shares::by_data(units.iter_mut().map(|unit| unit.erase().data_bytes()));
        if units.len() < 2 || !self.may_use_threads() {
            for (place, unit) in units.iter_mut().enumerate() {
                shares.run(place, || self.one(&mut *unit.erase()));
            }
            return;
        }
        let mut jobs = self.jobs_for(units);
        self.run_in_parallel(&mut jobs, &shares);
        for mut job in jobs {
            if let Some(cache) = job.cache {
                self.parent_cache.keep_nested(&*job.unit.erase(), *cache);
            }
            combine(&mut self.outcome, job.outcome);
        }
    }
}

impl Siblings<'_, '_> {
    fn run_here(&mut self, cursor: &mut Cursor) {
        let Some(index) = cursor.with(|unit| self.pipeline_for(unit)) else { return };
        let mut cache = cursor.with(|unit| self.parent_cache.take_nested(unit));
        let outcome = self.runner.run_on_nested(
            self.pipelines[index],
            &mut self.step.pipelines[index],
            self.position + index,
            cursor,
            &mut cache,
            self.keeps_analyses,
        );
        if self.keeps_analyses {
            cursor.with(|unit| self.parent_cache.keep_nested(unit, cache));
        }
        combine(&mut self.outcome, outcome);
    }

    fn pipeline_for(&self, unit: &dyn Unit) -> Option<usize> {
        iter::zip(&*self.pipelines, &self.step.pipelines).position(|(pipeline, steps)| {
            let is_match = anchors::matches(pipeline, unit);
            if !is_match && pipeline.anchor.is_none() && !steps.was_offered.is_set() {
                // Its passes refuse the unit, which may still be of the kind that they are for.
                if anchors::sole_anchor(pipeline) == Some(unit.anchor()) {
                    steps.was_offered.set();
                }
            }
            is_match
        })
    }

    /// Dumps must come out while the run goes on, so threads give way if they would prevent that.
    fn may_use_threads(&self) -> bool {
        let Runner { settings, log, .. } = &self.runner;
        settings.threads() > 1 && (settings.schedule == Schedule::Parallel || log.can_stream())
    }

    fn jobs_for<'u>(&mut self, units: Vec<SendUnit<'u>>) -> Vec<Job<'u>> {
        let mut jobs = Vec::with_capacity(units.len());
        for (place, mut unit) in units.into_iter().enumerate() {
            let erased = unit.erase();
            let Some(pipeline) = self.pipeline_for(&*erased) else { continue };
            let size = erased.size().max(1);
            let cache = self.parent_cache.take_nested(&*erased);
            let cache = (!cache.is_empty()).then(|| Box::new(cache));
            drop(erased);
            let index = jobs.len();
            jobs.push(Job { index, place, unit, pipeline, size, cache, outcome: Ok(false) });
        }
        jobs
    }

    fn run_in_parallel(&mut self, jobs: &mut [Job], shares: &Shares) {
        let Runner { settings, frame, ancestors, .. } = self.runner;
        let Self { position, keeps_analyses, .. } = *self;
        let job_count = jobs.len();
        let worker_count = settings.threads().min(job_count);
        let NestedStep { pipelines: steps, clones, .. } = &mut *self.step;
        while clones.len() < worker_count {
            let pipelines = self.pipelines.iter().map(|pipeline| Pipeline::clone(pipeline));
            clones.push(pipelines.zip(steps.clone()).collect());
        }

        let total = jobs.iter().fold(0, |sum: usize, job| sum.saturating_add(job.size));
        let small = total / (worker_count * PLENTY_PER_WORKER).max(1);
        let mut jobs: Vec<&mut Job> = jobs.iter_mut().collect();
        let batches = match settings.schedule {
            Schedule::Parallel => largest_first(&mut jobs, total, worker_count),
            _ => jobs.chunks_mut(1).collect(),
        };
        let queue = Mutex::new(batches.into_iter());
        let next_batch = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();

        self.runner.log.share(&mut |log| {
            let in_order = InOrder::new(log, job_count);
            parallel_map(&mut clones[..worker_count], 1, |clones| {
                let mut run = |job: &mut Job| {
                    let log = Log::Shared(&|entries| in_order.push(job.index, entries));
                    let (pipeline, steps) = &mut clones[job.pipeline];
                    let mut cache = job.cache.take().map_or_else(Cache::default, |cache| *cache);
                    job.outcome = Runner { settings, frame, ancestors, log }.run_on_nested(
                        pipeline,
                        steps,
                        position + job.pipeline,
                        &mut Cursor::at(&mut *job.unit.erase()),
                        &mut cache,
                        keeps_analyses,
                    );
                    in_order.finish(job.index);
                    job.cache = (keeps_analyses && !cache.is_empty()).then(|| Box::new(cache));
                };
                for job in iter::from_fn(next_batch).flatten() {
                    shares.run(job.place, || {
                        if job.size <= small { threads::on_caller(|| run(job)) } else { run(job) }
                    });
                }
            });
        });
    }
}

/// Sorts the jobs, and cuts them into runs of about equal work.
fn largest_first<'a, 'j, 'u>(
    mut jobs: &'a mut [&'j mut Job<'u>],
    total: usize,
    workers: usize,
) -> Vec<&'a mut [&'j mut Job<'u>]> {
    let share = total / (workers * BATCHES_PER_WORKER).max(1);
    // Small units, and those of about one size, stay in order, as they probably are in memory.
    jobs.sort_by_key(|job| Reverse(job.size.max(share / 4).ilog2()));
    iter::from_fn(|| {
        let mut work = 0_usize;
        let fits = |job: &&&mut Job| {
            work = work.saturating_add(job.size);
            work <= share
        };
        let length = jobs.iter().take_while(fits).count().max(1);
        jobs.split_off_mut(..length)
    })
    .collect()
}
