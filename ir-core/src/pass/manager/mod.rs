//! The pass manager: it verifies the input, runs a pipeline, and says who is to blame.
//!
//! Start with `runner`. Each file imports only those below it.
//!
//! | File | Job |
//! |---|---|
//! | `plan` | Initializes a pipeline, and starts it on the root or for a pass |
//! | `nested` | Runs nested pipelines on sibling units, in parallel |
//! | `hooks` | Calls the instruments |
//! | `idempotent` | Remembers which passes can be skipped |
//! | `runner` | Runs a pipeline on one unit, and surrounds each pass |
//! | `idle`, `stages` | Explain pipelines that ran on nothing, or whose stages do not fit |
//! | `steps` | Merges nested pipelines, and finds those that can run together |
//! | `barrier` | Cuts nested pipelines at the passes that take the whole root |
//! | `anchors` | Matches pipelines with units |
//! | `cursor`, `failure`, `settings` | What the others share |

mod anchors;
mod barrier;
mod cursor;
mod failure;
mod hooks;
mod idempotent;
mod idle;
mod nested;
mod plan;
mod runner;
mod settings;
mod stages;
mod steps;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::time::Duration;

pub(super) use anchors::nest;
pub use failure::Failure;
pub use plan::Plan;
pub(super) use runner::Runner;
pub(super) use settings::Settings;

use super::analysis::Cache;
use super::instrument::{Clock, Frame};
use super::output::{Entry, Log};
use super::{
    AnalysisCache, Cancellation, Cancelled, Instrument, Output, Pipeline, PrintScope, Sink,
    Threads, Unit, budget, panic, threads,
};
use crate::diagnostic::{Diagnostic, Severity};
use crate::stack;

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
    analyses: Option<AnalysisCache>,
    settings: Settings,
}

impl PassManager {
    /// A manager that verifies its input and each change, and uses rayon's global pool.
    pub fn new(pipeline: Pipeline) -> Self {
        Self {
            plan: Plan::new(pipeline),
            threads: Threads::global(),
            verify_input: true,
            analyses: None,
            settings: Settings::default(),
        }
    }

    /// The pipeline. On the first run adjacent nested pipelines merge, and are cut at
    /// [batch passes](super::BatchPass).
    pub fn pipeline(&self) -> &Pipeline {
        self.plan.pipeline()
    }

    /// The pipeline, to change it. The next run initializes its passes again.
    pub fn pipeline_mut(&mut self) -> &mut Pipeline {
        self.plan.pipeline_mut()
    }

    /// Gives passes and analyses a value of the host's; see [`Pipeline::set_session`]. The next run
    /// initializes the passes again.
    pub fn set_session<T: Any + Send + Sync>(&mut self, session: Arc<T>) -> &mut Self {
        self.pipeline_mut().set_session(session);
        self
    }

    /// Says which named properties every input has, for the passes that
    /// [need](super::DynPass::needs) them. By default it has none.
    pub fn set_input_properties(
        &mut self,
        properties: impl IntoIterator<Item = impl Into<String>>,
    ) -> &mut Self {
        self.settings.input_properties = properties.into_iter().map(Into::into).collect();
        // The next run must check the pipeline again.
        self.plan.pipeline_mut();
        self
    }

    /// Chooses the threads to run on.
    pub fn set_threads(&mut self, threads: Threads) -> &mut Self {
        self.threads = threads;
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

    /// Whether a unit is verified after each pass that changes it.
    pub fn verifies_each(&self) -> bool {
        self.settings.verify_each
    }

    /// Chooses whether the input is verified. Turn that off only if it has just been done.
    pub fn set_verify_input(&mut self, verify: bool) -> &mut Self {
        self.verify_input = verify;
        self
    }

    /// Chooses whether each [idempotent](super::DynPass::is_idempotent) pass that changes a unit
    /// runs again, and fails if it changes more. This is for tests.
    pub fn set_verify_idempotence(&mut self, verify: bool) -> &mut Self {
        self.settings.verify_idempotence = verify;
        self
    }

    /// Chooses whether the panic of a pass is an error, as it is by default. If not, it unwinds out
    /// of the run with its payload, as Salsa's cancellation must, and the panic hook is left alone.
    pub fn set_catch_panics(&mut self, catch: bool) -> &mut Self {
        self.settings.catch_panics = catch;
        self
    }

    /// Lets the holder of a clone of `cancellation` stop the runs from now on.
    pub fn set_cancellation(&mut self, cancellation: Cancellation) -> &mut Self {
        self.settings.cancellation = Some(cancellation);
        self
    }

    /// Has runs start with the analyses in `cache`, and leave theirs in it.
    pub fn set_analysis_cache(&mut self, cache: AnalysisCache) -> &mut Self {
        self.analyses = Some(cache);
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

    /// Replaces the system's clocks in timing and traces. `now` gives the time since any fixed
    /// moment. A host on `wasm32-unknown-unknown`, which has no clock, passes `performance.now`.
    pub fn set_clock(&mut self, now: impl Fn() -> Duration + Send + Sync + 'static) -> &mut Self {
        self.settings.clock = Clock::Host(Box::new(now));
        self
    }

    /// Sets the note that tells the user how this tool replays a crash reproducer.
    pub fn set_replay_hint(&mut self, hint: impl Into<String>) -> &mut Self {
        self.settings.replay_hint = Some(hint.into());
        self
    }

    /// Adds an instrument, whose hooks run inside those of the instruments added before.
    pub fn add_instrument(&mut self, instrument: impl Instrument) -> &mut Self {
        self.settings.schedule = self.settings.schedule.max(instrument.schedule());
        self.settings.instruments.push(Box::new(instrument));
        self
    }

    /// Initializes the passes and gives their warnings. The first run would do so too; this lets a
    /// tool refuse bad options before it reads its input.
    pub fn initialize(&mut self) -> Result<Vec<Diagnostic>, Diagnostic> {
        let session = self.pipeline().session.clone();
        self.plan.initialize_once(&session)?;
        self.plan.check_needs(&self.settings.input_properties)?;
        Ok(self.plan.take_warnings())
    }

    /// Runs the pipeline, with diagnostics, dumps and reports on the process's own streams.
    pub fn run<Shape>(&mut self, unit: &mut (impl Unit<Shape> + ?Sized)) -> Result<(), Failure> {
        self.run_with(unit, Output::print)
    }

    /// The same, and gives the values of type `T` that passes have
    /// [produced](super::PassContext::produce), in the order of the module.
    pub fn collect<T: Any + Send + Sync, Shape>(
        &mut self,
        unit: &mut (impl Unit<Shape> + ?Sized),
    ) -> Result<Vec<T>, Failure> {
        let mut values = Vec::new();
        self.run_with(unit, |output| match output {
            Output::Product(product) => values.extend(product.downcast().ok()),
            other => other.print(),
        })?;
        Ok(values)
    }

    /// Runs the pipeline, with diagnostics, dumps, reports and products going to `sink`.
    pub fn run_with<Shape>(
        &mut self,
        unit: &mut (impl Unit<Shape> + ?Sized),
        mut sink: impl Sink,
    ) -> Result<(), Failure> {
        let result = self.run_unreported(unit, &mut sink);
        result.and(self.report(sink))
    }

    /// Runs the pipeline and holds back the reports, such as timing, so that one
    /// [`report`](Self::report) can cover several inputs and the [phases](Self::phase) around them.
    pub fn run_unreported<Shape>(
        &mut self,
        unit: &mut (impl Unit<Shape> + ?Sized),
        mut sink: impl Sink,
    ) -> Result<(), Failure> {
        self.run_erased(&mut *unit.__erase_mut(), &mut sink)
    }

    /// Does work outside the pipeline, such as parsing, on the manager's threads and as a row of
    /// the timing report and trace.
    pub fn phase<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        let log = Log::Local(&mut |entry| deliver(entry).into_iter().for_each(Output::print));
        let mut runner = Runner { settings: &self.settings, frame: None, ancestors: None, log };
        self.threads.install(|| runner.phase(name, 0, work))
    }

    /// Has each instrument report what it saw since the last report.
    pub fn report(&mut self, mut sink: impl Sink) -> Result<(), Failure> {
        with_runner(&self.settings, &mut sink, &mut |runner| {
            let mut frame = runner.new_frame(0);
            runner.after(&mut frame, &mut |instrument, event| instrument.report(event));
            Ok(())
        })
    }

    fn run_erased(&mut self, root: &mut dyn Unit, sink: &mut dyn Sink) -> Result<(), Failure> {
        self.settings.session = self.pipeline().session.clone();
        let Self { plan, threads, verify_input, analyses, settings } = self;
        let mut run = |runner: &mut Runner, root: &mut dyn Unit| {
            verify_and_run(runner, plan, root, *verify_input, analyses.as_ref())
        };
        threads.install(|| {
            with_runner(settings, sink, &mut |runner| {
                let mut frame = Frame::of_run();
                runner.before(&mut frame, &mut |instrument, event| instrument.before_run(event));
                on_chosen_threads(&mut runner.within(&frame), root, &mut run)
            })
        })
    }
}

fn verify_and_run(
    runner: &mut Runner,
    plan: &mut Plan,
    root: &mut dyn Unit,
    verify_input: bool,
    kept: Option<&AnalysisCache>,
) -> Result<(), Failure> {
    if verify_input && let Err(error) = runner.verify(0, &mut || root.verify_all()) {
        return Err(runner.fail(error, root));
    }
    let session = &runner.settings.session;
    let mut cache = kept.map_or_else(Cache::default, |kept| kept.take(root, session));
    // The root may take over from its scope in `after_run`.
    let _scope = root.scope();
    let outcome = plan.run_on_root(runner, root, &mut cache, kept.is_some());
    if let Some(kept) = kept {
        kept.keep(root, session, cache);
    }
    if outcome.as_ref().is_err_and(Failure::is_cancelled) {
        runner.emit(Output::Diagnostic(Cancelled.into()));
    }
    outcome?;
    root.after_run().map_err(|error| runner.fail(error, root))
}

/// A whole run on a root.
type Run<'a> = dyn FnMut(&mut Runner, &mut dyn Unit) -> Result<(), Failure> + Send + 'a;

/// Moves the run into the host's pool if the root can go there, so that a pass on the root has that
/// pool's stack, and keeps to it when it calls rayon itself. A pool on demand is not started for
/// that, and the run gets a stack as large.
fn on_chosen_threads(
    runner: &mut Runner,
    root: &mut dyn Unit,
    run: &mut Run,
) -> Result<(), Failure> {
    if threads::is_on_demand() {
        return stack::with_size(threads::LARGE_STACK, || run(runner, root));
    }
    let sendable = root.__try_send().filter(|_| threads::is_outside_chosen_pool());
    let Some(mut sendable) = sendable else { return run(runner, root) };
    let Runner { settings, frame, ancestors, .. } = *runner;
    let mut result = Ok(());
    runner.log.share(&mut |log| {
        let mut runner = Runner { settings, frame, ancestors, log: Log::Shared(log) };
        result = run(&mut runner, &mut *sendable.erase());
    });
    result
}

/// Gives `work` a runner that writes to `sink`. An instrument's error fails the work too.
fn with_runner(
    settings: &Settings,
    sink: &mut dyn Sink,
    work: &mut dyn FnMut(&mut Runner) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if settings.catch_panics {
        panic::install_hook();
    }
    let mut first_error: Option<Diagnostic> = None;
    let mut sink_panic = None;
    let log = Log::Local(&mut |entry| {
        // Whose account this thread has now depends on the schedule.
        let _account = budget::enter(None);
        let Some(output) = deliver(entry) else { return };
        if let Output::Diagnostic(diagnostic) = &output
            && diagnostic.severity() == Severity::Error
        {
            first_error.get_or_insert_with(|| diagnostic.clone());
        }
        if !settings.catch_panics {
            sink(output);
        } else if sink_panic.is_none() {
            // The panic is the host's, so it must not unwind through a pass, which would be blamed.
            sink_panic =
                panic::outside_pass(|| catch_unwind(AssertUnwindSafe(|| sink(output)))).err();
        }
    });
    let result = work(&mut Runner { settings, frame: None, ancestors: None, log });
    if let Some(payload) = sink_panic {
        resume_unwind(payload);
    }
    result?;
    first_error.map_or(Ok(()), |error| Err(Failure::new(error)))
}

/// Carries out an entry whose turn has come, and returns what is left to say.
fn deliver(entry: Entry) -> Option<Output> {
    match entry {
        Entry::Output(output) => Some(output),
        Entry::Effect(effect) => effect().err().map(Output::Diagnostic),
    }
}
