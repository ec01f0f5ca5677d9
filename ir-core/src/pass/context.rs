//! What a running pass can reach besides its unit.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::{
    Analyses, Analysis, AnalysisKey, Cancelled, Failure, Nested, Output, PassResult, Plan,
    PrintScope, Product, Staged, Subject, Unit, UnitType, ambient,
};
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
///         let mut count = 0;
///         unit.for_each_unit(|_| count += 1);
///         match count {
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
    /// That of the pass's unit.
    anchor: &'a str,
    /// The analyses that the pass declares it reads of the units around its own.
    reads: &'a [AnalysisKey],
    /// The first error that the pass emitted, or that ended a pipeline that it ran.
    pub(super) failure: Option<Failure>,
    pub(super) says_unchanged: bool,
    pub(super) says_unfinished: bool,
    /// What a pass with `from` and `to` has returned.
    pub(super) next_stage: Option<Staged<'static>>,
}

impl<'a> PassContext<'a> {
    #[inline]
    pub(super) fn new(analyses: Analyses<'a>, anchor: &'a str, reads: &'a [AnalysisKey]) -> Self {
        Self {
            analyses,
            anchor,
            reads,
            failure: None,
            says_unchanged: false,
            says_unfinished: false,
            next_stage: None,
        }
    }

    /// The analysis `A` of the pass's unit as it is now, or of a unit nested in it.
    ///
    /// It is computed on first use, and again if the unit's revision has moved since. With no
    /// revision it is computed each time, unless the pass has [preserved](Self::preserve) it. The
    /// result does not borrow the unit, so the pass can hold it while it makes changes.
    pub fn analysis<A: Analysis>(
        &mut self,
        unit: &Subject<'_, '_, A>,
    ) -> Result<Arc<A>, Diagnostic> {
        self.analyses.distrust(&*A::Unit::__erase(unit));
        self.analyses.get::<A>(unit)
    }

    /// The same, from a pass that has not changed its unit yet. On an IR with no revision, that
    /// promise is what lets it use an analysis that earlier passes have left true.
    pub fn analysis_before_change<A: Analysis>(
        &mut self,
        unit: &Subject<'_, '_, A>,
    ) -> Result<Arc<A>, Diagnostic> {
        self.analyses.get::<A>(unit)
    }

    /// The analysis `A` of a unit around the pass's own, as it was before the pipeline nested in that
    /// unit started.
    ///
    /// The pass must list it in [`Run::parent_analyses`](super::Run::parent_analyses), where the
    /// [key](AnalysisKey) says which unit that is.
    pub fn parent_analysis<A: Analysis>(&self) -> Result<Arc<A>, Diagnostic> {
        let name = A::name();
        let Some(key) = self.reads.iter().find(|key| key.is::<A>()) else {
            let error = format!("the pass does not declare that it reads '{name}' of its parent");
            return Err(Diagnostic::error(error)
                .note(format!("return `AnalysisKey::of::<{name}>()` from `parent_analyses`")));
        };
        self.analyses.runner.ancestors.and_then(|parent| parent.find(key)).ok_or_else(|| {
            Diagnostic::error(format!("no unit around this one has the analysis '{name}'"))
                .note("nest the pass; a pass that runs it itself must first ask for the analysis")
        })
    }

    /// Promises that the pass's changes leave `A` true of its unit.
    pub fn preserve<A: Analysis>(&mut self) {
        let preserved = &mut self.analyses.preserved.some;
        if !preserved.contains(&TypeId::of::<A>()) {
            preserved.push(TypeId::of::<A>());
        }
    }

    /// Promises that the pass's changes leave every analysis true of its unit.
    pub fn preserve_all(&mut self) {
        self.analyses.preserved.all = true;
    }

    /// Says that the pass has not changed its unit, for an IR with no [revision](Unit::revision).
    /// The unit then keeps its analyses and is not verified, and a fixed-point group can end.
    pub fn mark_unchanged(&mut self) {
        self.says_unchanged = true;
    }

    /// Says that an `idempotent` pass has left work this time, as at a limit. Its next run on the
    /// unit is then not skipped.
    pub fn mark_unfinished(&mut self) {
        self.says_unfinished = true;
    }

    /// The host's value of this type. See [`Registry::set_session`](super::Registry::set_session).
    pub fn session<T: Any>(&self) -> Result<&'a T, Diagnostic> {
        self.analyses.session()
    }

    /// An error if the run has been [cancelled](super::Cancellation). A long pass calls this now
    /// and then, at points where its unit is valid, and returns the error.
    pub fn check_cancelled(&self) -> PassResult {
        if self.analyses.runner.settings.is_cancelled() { Err(Cancelled.into()) } else { Ok(()) }
    }

    /// Hands the host a typed result, which reaches it as [`Output::Product`] in the module's order.
    pub fn produce(&mut self, value: impl Any + Send + Sync) {
        ambient::current().inspect(|keeper| keeper.note_product());
        self.analyses.runner.emit(Output::Product(Product::new(value)));
    }

    /// Reports a diagnostic and goes on. An error makes the pass fail when it returns.
    pub fn emit(&mut self, diagnostic: Diagnostic) {
        for diagnostic in diagnostic.all() {
            if diagnostic.severity() == Severity::Error {
                self.failure.get_or_insert_with(|| Failure::new(diagnostic.clone()));
            }
            self.analyses.runner.emit(Output::Diagnostic(diagnostic));
        }
    }

    /// Says what the pass did, or why it did not. `word` is called only if somebody listens, as
    /// `--pass-remarks` and `--pass-report` do. What it gives counts as a remark, whatever its severity.
    ///
    /// ```
    /// # use ir_core::prelude::*;
    /// fn decline(unit: &dyn Unit, cx: &mut PassContext) {
    ///     cx.remark(|| Diagnostic::remark("too large to unroll").at(unit.position()));
    /// }
    /// ```
    #[inline]
    pub fn remark(&mut self, word: impl FnOnce() -> Diagnostic) {
        if self.wants_remarks() {
            self.analyses.runner.remark(word());
        }
    }

    /// Whether anybody listens to [remarks](Self::remark), for a pass that must work to find its reasons.
    #[inline]
    pub fn wants_remarks(&self) -> bool {
        self.analyses.runner.wants_remarks()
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
    pub fn text_of<Shape>(&self, unit: &(impl Unit<Shape> + ?Sized)) -> String {
        self.analyses.runner.settings.text_of(&*unit.__erase(), PrintScope::Local)
    }

    /// How many threads the run may use. [`parallel_map`](super::parallel_map) keeps to them.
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
    pub fn run_pipeline<Shape>(
        &mut self,
        plan: &mut Plan,
        unit: &mut (impl Unit<Shape> + ?Sized),
    ) -> PassResult {
        self.run_on_one(plan, &mut *unit.__erase_mut())
    }

    /// Runs a pipeline, in parallel, on those of these owned, nested units that its anchor matches.
    ///
    /// Their output comes in the order given. The cost does not depend on the units left out, and
    /// the plan keeps its workers' clones for the next call. If one unit fails, so does this pass.
    pub fn run_pipeline_on_each<'u>(
        &mut self,
        plan: &mut Plan,
        units: impl IntoIterator<Item = &'u mut dyn Unit>,
    ) -> PassResult {
        let mut units = units.into_iter().peekable();
        let sample = units.peek().map(|unit| &**unit as &dyn Unit);
        plan.prepare_inner(&mut self.analyses.runner, sample)?;
        self.run_on_lent(plan, &mut |nested| nested.owned(&mut units))
    }

    /// The same for nested units of any shape, which `lend` hands over as [`Unit::lend`] does.
    pub fn run_pipeline_on_lent(
        &mut self,
        plan: &mut Plan,
        mut lend: impl FnMut(&mut Nested),
    ) -> PassResult {
        plan.prepare_inner(&mut self.analyses.runner, None)?;
        self.run_on_lent(plan, &mut lend)
    }

    fn run_on_one(&mut self, plan: &mut Plan, unit: &mut dyn Unit) -> PassResult {
        plan.check_anchor(&self.analyses.runner, unit)?;
        plan.prepare_inner(&mut self.analyses.runner, Some(unit))?;
        if unit.__address() != self.analyses.owner {
            return self.run_on_lent(plan, &mut |nested| nested.one(unit));
        }
        plan.refuse_stage_change()?;
        let outcome = plan.run_in_place(&mut self.analyses, unit);
        self.record(outcome.err())
    }

    fn run_on_lent(&mut self, plan: &mut Plan, lend: &mut dyn FnMut(&mut Nested)) -> PassResult {
        let outcome = plan.run_on_lent(&mut self.analyses, self.anchor, lend);
        self.record(outcome.err())
    }

    fn record(&mut self, failure: Option<Failure>) -> PassResult {
        failure.map_or(Ok(()), |failure| Err(self.failure.get_or_insert(failure).clone().into()))
    }
}
