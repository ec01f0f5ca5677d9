//! What a running pass can reach besides its unit.

use std::any::TypeId;
use std::sync::Arc;

use super::analysis::{Address, Fact};
use super::manager::{Crew, Failure};
use super::{Analyses, Analysis, AnalysisKey, Output, PassResult, Plan, PrintScope, Unit};
use crate::diagnostic::{Diagnostic, Severity};

/// A running pass's way to analyses, diagnostics, output and further pipelines.
///
/// What a pass says through its context comes out in the order of the module, which is not true of
/// `println!`.
///
/// ```
/// use ir_core::prelude::*;
///
/// /// Prints how many units are nested in this one.
/// #[derive(Pass)]
/// #[pass(unit = dyn Unit)]
/// struct Census;
///
/// impl Run for Census {
///     fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
///         match unit.nested().len() {
///             0 => cx.emit(Diagnostic::warning("nothing is nested here").at(unit.position())),
///             count => cx.print(format!("{count} units\n")),
///         }
///         Ok(())
///     }
/// }
///
/// assert_eq!(ir_core::testing::run("module {} module {}", Census).printed, "2 units\n");
/// ```
pub struct PassContext<'a> {
    pub(super) analyses: Analyses<'a>,
    pub(super) parent: &'a [Fact],
    /// The analyses of the parent that the pass declares.
    pub(super) reads: &'a [AnalysisKey],
    /// The first error that the pass emitted, or that ended a pipeline that it ran.
    pub(super) failure: Option<Failure>,
}

impl PassContext<'_> {
    /// The analysis `A` of the pass's unit, or of a unit nested in it.
    ///
    /// It is computed on first use, and again if the unit's revision has moved since; for a unit
    /// with no revision, not before the next pass. The result does not borrow the unit, so the pass
    /// can hold it while it makes changes.
    pub fn analysis<A: Analysis>(&mut self, unit: &A::Unit) -> Result<Arc<A>, Diagnostic> {
        self.analyses.get(unit)
    }

    /// The analysis `A` of the unit's parent, as it was before the nested pipeline started.
    ///
    /// The pass must list it in [`Run::parent_analyses`](super::Run::parent_analyses).
    pub fn parent_analysis<A: Analysis>(&self) -> Result<Arc<A>, Diagnostic> {
        let name = A::name();
        if !self.reads.iter().any(AnalysisKey::is::<A>) {
            let error = format!("the pass does not declare that it reads '{name}' of its parent");
            return Err(Diagnostic::error(error)
                .note(format!("return `AnalysisKey::of::<{name}>()` from `parent_analyses`")));
        }
        Fact::find(self.parent).ok_or_else(|| {
            Diagnostic::error(format!("there is no analysis '{name}' of a parent to read"))
                .note("nest the pass; a pass that runs it itself must first ask for the analysis")
        })
    }

    /// Promises that the pass's changes leave `A` true of its unit.
    pub fn preserve<A: Analysis>(&mut self) {
        let (id, preserved) = (TypeId::of::<A>(), &mut self.analyses.preserved.some);
        if !preserved.contains(&id) {
            preserved.push(id);
        }
    }

    /// Promises that the pass's changes leave every analysis true of its unit.
    pub fn preserve_all(&mut self) {
        self.analyses.preserved.all = true;
    }

    /// Reports a diagnostic and goes on. An error makes the pass fail when it returns.
    pub fn emit(&mut self, diagnostic: Diagnostic) {
        if diagnostic.severity() == Severity::Error {
            self.failure.get_or_insert_with(|| Failure::new(diagnostic.clone()));
        }
        self.analyses.runner.emit(Output::Diagnostic(diagnostic));
    }

    /// Prints a result, as to standard output. No newline is added.
    pub fn print(&mut self, text: impl Into<String>) {
        self.analyses.runner.emit(Output::Stdout(text.into()));
    }

    /// Prints a log, as to standard error. No newline is added.
    pub fn eprint(&mut self, text: impl Into<String>) {
        self.analyses.runner.emit(Output::Stderr(text.into()));
    }

    /// The text of a unit as dumps show it, ending in a newline.
    pub fn text_of(&self, unit: &dyn Unit) -> String {
        self.analyses.runner.settings.text_of(unit, PrintScope::Local)
    }

    /// How many threads the run may use. Rayon keeps to the user's choice without being told.
    pub fn threads(&self) -> usize {
        self.analyses.runner.settings.threads()
    }

    /// Whether the manager verifies what the pass changes.
    #[cfg(feature = "ir")]
    pub(crate) fn verifies_each(&self) -> bool {
        self.analyses.runner.settings.verify_each
    }

    /// Runs a pipeline on the pass's own unit, or on one nested in it.
    ///
    /// If that fails, so does this pass.
    pub fn run_pipeline(&mut self, plan: &mut Plan, unit: &mut dyn Unit) -> PassResult {
        plan.check_anchor(unit)?;
        if Address::of(unit) != self.analyses.owner {
            return self.run_pipeline_on_each(plan, [unit]);
        }
        let Analyses { runner, cache, .. } = &mut self.analyses;
        let outcome = plan.run_in_place(runner, unit, cache, self.parent)?;
        self.record(outcome.err())
    }

    /// Runs a pipeline, in parallel, on those of these nested units that its anchor matches.
    ///
    /// Their output comes in the order given. The cost does not depend on the units left out, and
    /// the plan keeps its workers' clones for the next call. If one unit fails, so does this pass.
    pub fn run_pipeline_on_each<'u>(
        &mut self,
        plan: &mut Plan,
        units: impl IntoIterator<Item = &'u mut dyn Unit>,
    ) -> PassResult {
        let mut units = units.into_iter().peekable();
        let Some(first) = units.peek() else { return Ok(()) };
        let Analyses { runner, cache, .. } = &mut self.analyses;
        let (pipeline, group) = plan.prepare(&**first, runner)?;
        let parent = cache.share(&group.reads);
        let crew = Crew { cache, parent: &parent, position: 0, keeps_analyses: true };
        let outcome = group.run_on_each(&mut [pipeline], &mut units, runner, crew);
        self.record(outcome.err())
    }

    fn record(&mut self, failure: Option<Failure>) -> PassResult {
        failure.map_or(Ok(()), |failure| Err(self.failure.get_or_insert(failure).clone().into()))
    }
}
