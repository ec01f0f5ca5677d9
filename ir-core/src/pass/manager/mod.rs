//! The pass manager: it verifies the input, runs a pipeline, and says who is to blame.
//!
//! | File | Job |
//! |---|---|
//! | `plan` | Merges and initializes a pipeline |
//! | `runner` | Surrounds each pass and pipeline on one unit |
//! | `group` | Spreads sibling units over threads and replays their output in order |
//! | `anchors` | Matches pipelines with units, and explains mismatches |

mod anchors;
mod failure;
mod group;
mod panic;
mod plan;
mod runner;
mod threads;

pub(super) use anchors::nest;
pub use failure::Failure;
pub(super) use group::Crew;
pub use plan::Plan;
pub(super) use runner::Runner;
use runner::{Place, Visit};
pub use threads::Threads;

use super::analysis::Cache;
use super::instrument::Marks;
use super::output::Entry;
use super::{Instrument, Output, Pipeline, PrintScope, Schedule, Sink, Unit};
use crate::diagnostic::{Diagnostic, Severity};

/// Runs a pipeline on a unit, and nested pipelines in parallel on the units in it.
///
/// The IR, the diagnostics and the dumps are the same on any number of threads.
///
/// ```
/// use ir_core::pass::{Failure, PassManager, Pipeline, Unit};
///
/// fn optimize(module: &mut dyn Unit, pipeline: Pipeline) -> Result<(), Failure> {
///     PassManager::new(pipeline).run(module)
/// }
/// ```
pub struct PassManager {
    plan: Plan,
    threads: Threads,
    verify_input: bool,
    settings: Settings,
}

/// What all the threads of a run share.
pub(super) struct Settings {
    instruments: Vec<Box<dyn Instrument>>,
    /// The strictest that an instrument asks for.
    schedule: Schedule,
    is_serial: bool,
    pub(super) verify_each: bool,
    printer: Box<Printer>,
}

type Printer = dyn Fn(&dyn Unit, &mut String, PrintScope) + Send + Sync;

impl PassManager {
    /// A manager that verifies its input and each change, and uses rayon's global pool.
    pub fn new(pipeline: Pipeline) -> Self {
        let settings = Settings {
            instruments: Vec::new(),
            schedule: Schedule::Parallel,
            is_serial: false,
            verify_each: true,
            printer: Box::new(|unit, out, scope| unit.print(out, scope)),
        };
        Self { plan: Plan::new(pipeline), threads: Threads::global(), verify_input: true, settings }
    }

    /// The pipeline, in which adjacent nested pipelines merge on the first run.
    pub fn pipeline(&self) -> &Pipeline {
        self.plan.pipeline()
    }

    /// The pipeline, to change it. The next run initializes its passes again.
    pub fn pipeline_mut(&mut self) -> &mut Pipeline {
        self.plan.pipeline_mut()
    }

    /// Chooses the threads to run on.
    pub fn set_threads(&mut self, threads: Threads) -> &mut Self {
        self.threads = threads;
        self
    }

    /// Chooses whether passes run one at a time and are never cloned. With [`Threads::global`]
    /// they then all run on the calling thread, as callbacks into another language may have to.
    pub fn set_serial(&mut self, serial: bool) -> &mut Self {
        self.settings.is_serial = serial;
        self
    }

    /// The threads that runs use, for the work around them to use too.
    pub fn threads(&self) -> &Threads {
        &self.threads
    }

    /// Chooses whether a unit is verified after each pass that changes it.
    pub fn set_verify_each(&mut self, verify: bool) -> &mut Self {
        self.settings.verify_each = verify;
        self
    }

    /// Chooses whether the input is verified. Turn that off only if it has just been done.
    pub fn set_verify_input(&mut self, verify: bool) -> &mut Self {
        self.verify_input = verify;
        self
    }

    /// Replaces [`Unit::print`] in dumps and reproducers, for an IR whose printer has options.
    pub fn set_printer(
        &mut self,
        print: impl Fn(&dyn Unit, &mut String, PrintScope) + Send + Sync + 'static,
    ) -> &mut Self {
        self.settings.printer = Box::new(print);
        self
    }

    /// Adds an instrument, whose hooks run inside those of the instruments added before.
    pub fn add_instrument(&mut self, instrument: impl Instrument) -> &mut Self {
        self.settings.schedule = self.settings.schedule.max(instrument.schedule());
        self.settings.instruments.push(Box::new(instrument));
        self
    }

    /// Runs the pipeline, with diagnostics, dumps and reports on the process's own streams.
    pub fn run(&mut self, unit: &mut dyn Unit) -> Result<(), Failure> {
        self.run_with(unit, Output::print)
    }

    /// Runs the pipeline, with diagnostics, dumps and reports going to `sink`.
    pub fn run_with(&mut self, unit: &mut dyn Unit, mut sink: impl Sink) -> Result<(), Failure> {
        let result = self.run_unreported(unit, &mut sink);
        result.and(self.report(sink))
    }

    /// Runs the pipeline and holds back the reports, such as timing, so that one
    /// [`report`](Self::report) can cover several inputs and the [phases](Self::phase) around them.
    pub fn run_unreported(
        &mut self,
        unit: &mut dyn Unit,
        mut sink: impl Sink,
    ) -> Result<(), Failure> {
        let Self { plan, threads, verify_input, settings } = self;
        let sink: &mut dyn Sink = &mut sink;
        threads.install(|| settings.with_runner(sink, |it| run(it, plan, unit, *verify_input)))
    }

    /// Does work outside the pipeline, such as parsing, as a row of the timing report and trace.
    pub fn phase<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        let log = &mut |entry| deliver(entry).into_iter().for_each(Output::print);
        Runner { settings: &self.settings, frame: None, log }.phase(name, 0, work)
    }

    /// Has each instrument report what it saw since the last report.
    pub fn report(&mut self, mut sink: impl Sink) -> Result<(), Failure> {
        self.settings.with_runner(&mut sink, |runner| {
            runner.leave(&mut Marks::default(), &mut |instrument, event| instrument.report(event));
            Ok(())
        })
    }
}

fn run(
    runner: &mut Runner,
    plan: &mut Plan,
    unit: &mut dyn Unit,
    verify_input: bool,
) -> Result<(), Failure> {
    if verify_input && let Err(error) = runner.verify(0, || unit.verify_all()) {
        return Err(runner.fail(error, unit));
    }
    let prepared = plan.check_anchor(unit).and_then(|()| plan.prepare(unit, runner));
    let (pipeline, group) = prepared.map_err(|error| {
        runner.emit(Output::Diagnostic(error.clone()));
        Failure::new(error)
    })?;

    let (layout, cache) = (&mut group.layouts[0], &mut Cache::default());
    let visit = Visit { cache, parent: &[], position: 0, keeps_analyses: false, is_new_unit: true };
    let outcome = runner.run_pipeline(pipeline, layout, &mut Place::of(unit), visit);

    let mut warnings = Vec::new();
    anchors::find_idle(pipeline, layout, &mut Vec::new(), unit, &mut warnings);
    plan.warnings.clear();
    outcome?;
    warnings.into_iter().for_each(|warning| runner.emit(Output::Diagnostic(warning)));
    Ok(())
}

impl Settings {
    pub(super) fn threads(&self) -> usize {
        let is_parallel = self.schedule == Schedule::Parallel && !self.is_serial;
        if is_parallel { rayon::current_num_threads() } else { 1 }
    }

    pub(super) fn text_of(&self, unit: &dyn Unit, scope: PrintScope) -> String {
        let mut text = String::new();
        (self.printer)(unit, &mut text, scope);
        text.truncate(text.trim_end_matches('\n').len());
        text + "\n"
    }

    /// Gives `work` a runner that writes to `sink`. An instrument's error fails the work too.
    fn with_runner(
        &self,
        sink: &mut dyn Sink,
        work: impl FnOnce(&mut Runner) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let _watch = panic::Watch::start();
        let mut first_error: Option<Diagnostic> = None;
        let log = &mut |entry| {
            let Some(output) = deliver(entry) else { return };
            if let Output::Diagnostic(diagnostic) = &output
                && diagnostic.severity() == Severity::Error
            {
                first_error.get_or_insert_with(|| diagnostic.clone());
            }
            sink(output);
        };
        work(&mut Runner { settings: self, frame: None, log })?;
        first_error.map_or(Ok(()), |error| Err(Failure::new(error)))
    }
}

/// Carries out an entry whose turn has come, and returns what is left to say.
fn deliver(entry: Entry) -> Option<Output> {
    match entry {
        Entry::Output(output) => Some(output),
        Entry::Effect(effect) => effect().err().map(Output::Diagnostic),
    }
}
