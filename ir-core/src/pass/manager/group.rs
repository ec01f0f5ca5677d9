//! Running nested pipelines on sibling units, in parallel and with the same result as in turn.
//!
//! Each unit writes to a buffer of its own, and the buffers are replayed in the units' order.

use std::cmp::Reverse;
use std::iter;
use std::sync::{Mutex, PoisonError};

use super::anchors;
use super::plan::{self, Layout};
use super::runner::{Outcome, Place, Runner, Visit};
use crate::pass::analysis::{Cache, Fact};
use crate::pass::output::Entry;
use crate::pass::parallel_map;
use crate::pass::{AnalysisKey, Pipeline, Unit};

/// Enough batches that no worker waits long for the last, and few enough to make taking one free.
const BATCHES_PER_WORKER: usize = 64;

/// Adjacent nested pipelines of which no two take the same unit, so that they can run as one.
pub(in crate::pass) struct Group {
    pub(super) layouts: Vec<Layout>,
    /// The analyses of the parent that the passes declare.
    pub(in crate::pass) reads: Vec<AnalysisKey>,
    workers: Vec<Worker>,
}

/// One thread's clones of a group's pipelines.
type Worker = Vec<(Pipeline, Layout)>;

/// What the siblings get from their parent.
pub(in crate::pass) struct Crew<'a> {
    pub(in crate::pass) cache: &'a mut Cache,
    pub(in crate::pass) parent: &'a [Fact],
    /// Of the group's first pipeline among the elements around it.
    pub(in crate::pass) position: usize,
    pub(in crate::pass) keeps_analyses: bool,
}

/// One unit's share of a parallel run.
struct Job<'a> {
    unit: &'a mut dyn Unit,
    /// Which of the group's pipelines takes it.
    member: usize,
    size: usize,
    cache: Cache,
    log: Vec<Entry>,
    outcome: Outcome,
}

impl Group {
    pub(super) fn of<'p>(pipelines: impl IntoIterator<Item = &'p Pipeline>) -> Self {
        let mut group = Self { layouts: Vec::new(), reads: Vec::new(), workers: Vec::new() };
        for pipeline in pipelines {
            group.layouts.push(Layout::of(pipeline));
            group.reads.extend(plan::parent_analyses(pipeline));
        }
        group
    }

    /// A copy for another worker.
    pub(super) fn fork(&self) -> Self {
        let layouts = self.layouts.iter().map(Layout::fork).collect();
        Self { layouts, reads: self.reads.clone(), workers: Vec::new() }
    }

    /// Runs on each unit the pipeline that takes it. One unit's failure does not stop the others.
    pub(in crate::pass) fn run_on_each(
        &mut self,
        pipelines: &mut [&mut Pipeline],
        units: &mut dyn Iterator<Item = &mut dyn Unit>,
        runner: &mut Runner,
        mut crew: Crew,
    ) -> Outcome {
        if runner.settings.threads() > 1 {
            return self.run_in_parallel(pipelines, units, runner, crew);
        }
        combine(
            units.map(|unit| self.run_on_one(pipelines, &mut Place::of(unit), runner, &mut crew)),
        )
    }

    /// Runs on the units in `parent` in turn, letting go of each between passes.
    pub(super) fn run_from_root(
        &mut self,
        pipelines: &mut [&mut Pipeline],
        parent: &mut Place,
        runner: &mut Runner,
        mut crew: Crew,
    ) -> Outcome {
        combine((0..parent.unit().nested().len()).map(|index| {
            let mut place = Place { top: parent.top, path: &[parent.path, &[index]].concat() };
            self.run_on_one(pipelines, &mut place, runner, &mut crew)
        }))
    }

    fn run_on_one(
        &mut self,
        pipelines: &mut [&mut Pipeline],
        place: &mut Place,
        runner: &mut Runner,
        crew: &mut Crew,
    ) -> Outcome {
        let Some(member) = member_for(pipelines, place.unit()) else { return Ok(false) };
        let mut cache = crew.cache.take_nested(place.unit());
        let visit = crew.visit(member, &mut cache);
        let outcome =
            runner.run_pipeline(pipelines[member], &mut self.layouts[member], place, visit);
        if crew.keeps_analyses {
            crew.cache.keep_nested(place.unit(), cache);
        }
        outcome
    }

    fn run_in_parallel<'u>(
        &mut self,
        pipelines: &[&mut Pipeline],
        units: &mut dyn Iterator<Item = &'u mut dyn Unit>,
        runner: &mut Runner,
        crew: Crew,
    ) -> Outcome {
        let job = |unit: &'u mut dyn Unit| {
            let (member, size) = (member_for(pipelines, unit)?, unit.size().max(1));
            let cache = crew.cache.take_nested(unit);
            Some(Job { unit, member, size, cache, log: Vec::new(), outcome: Ok(false) })
        };
        let mut jobs: Vec<Job> = units.filter_map(job).collect();

        let count = runner.settings.threads().min(jobs.len());
        while self.workers.len() < count {
            let clones = pipelines.iter().map(|pipeline| Pipeline::clone(pipeline));
            self.workers.push(clones.zip(self.layouts.iter().map(Layout::fork)).collect());
        }

        let (settings, frame) = (runner.settings, runner.frame);
        let mut largest_first: Vec<&mut Job> = jobs.iter_mut().collect();
        // Units of about one size stay in order, as they probably are in memory.
        largest_first.sort_by_key(|job| Reverse(job.size.ilog2()));
        let queue = Mutex::new(batches(&mut largest_first, count).into_iter());
        let next_batch = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        parallel_map(&mut self.workers[..count], 1, |worker| {
            for job in iter::from_fn(next_batch).flatten() {
                let (pipeline, layout) = &mut worker[job.member];
                let mut runner = Runner { settings, frame, log: &mut |entry| job.log.push(entry) };
                let visit = crew.visit(job.member, &mut job.cache);
                job.outcome =
                    runner.run_pipeline(pipeline, layout, &mut Place::of(job.unit), visit);
                if !crew.keeps_analyses {
                    job.cache = Cache::default();
                }
            }
        });

        combine(jobs.into_iter().map(|job| {
            job.log.into_iter().for_each(&mut *runner.log);
            crew.cache.keep_nested(job.unit, job.cache);
            job.outcome
        }))
    }
}

impl Crew<'_> {
    fn visit<'v>(&'v self, member: usize, cache: &'v mut Cache) -> Visit<'v> {
        let Self { parent, position, keeps_analyses, .. } = *self;
        Visit { cache, parent, position: position + member, keeps_analyses, is_new_unit: true }
    }
}

fn member_for(pipelines: &[&mut Pipeline], unit: &dyn Unit) -> Option<usize> {
    pipelines.iter().position(|pipeline| anchors::matches(pipeline, unit))
}

/// Cuts the jobs into runs of about equal work.
fn batches<'a, 'j, 'u>(
    mut jobs: &'a mut [&'j mut Job<'u>],
    workers: usize,
) -> Vec<&'a mut [&'j mut Job<'u>]> {
    let total = jobs.iter().fold(0, |sum: usize, job| sum.saturating_add(job.size));
    let share = total / (workers * BATCHES_PER_WORKER).max(1);
    // The first job is about the largest of its batch.
    iter::from_fn(|| {
        let length = (share / jobs.first()?.size).clamp(1, jobs.len());
        jobs.split_off_mut(..length)
    })
    .collect()
}

/// The outcome of siblings together. The first failure in their order is the one that counts.
fn combine(outcomes: impl Iterator<Item = Outcome>) -> Outcome {
    let mut together = Ok(false);
    for outcome in outcomes {
        match (&mut together, outcome) {
            (Ok(changed), Ok(also)) => *changed |= also,
            (Ok(_), failure) => together = failure,
            (Err(first), Err(other)) => first.count_in(&other),
            (Err(_), Ok(_)) => {}
        }
    }
    together
}
