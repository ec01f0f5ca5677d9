//! What a pass is: [`Pass`] is derived, [`Run`] is written, and [`DynPass`] is what pipelines hold.

use std::any::{Any, TypeId};
use std::fmt::Display;

use super::erased::ErasedPass;
use super::info::PassInfo;
use super::option::{Fields, Given};
use super::session::Session;
use super::{AnalysisKey, BatchPass, PassContext, StageChange, Staged, Statistic, Unit, UnitType};
use crate::diagnostic::{Diagnostic, Severity};

/// What a pass returns. One that turns its unit into the next [stage](super::Stage) returns that.
pub type PassResult<T = ()> = Result<T, Diagnostic>;

/// The description of a pass. Derive it, and implement [`Run`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a pass",
    note = "put `#[derive(Pass)]` on its definition"
)]
pub trait Pass: Fields + Sized {
    /// What the pass runs on.
    type Unit: UnitType + ?Sized;

    /// What `run` returns: the type that `to` names, or else `()`.
    type Output;

    #[doc(hidden)]
    const INFO: &'static PassInfo;

    #[doc(hidden)]
    fn __accepts(_unit: &<Self::Unit as UnitType>::Of<'_, '_>) -> bool {
        true
    }

    #[doc(hidden)]
    const __NEXT_STAGE: Option<fn(Self::Output) -> Staged<'static>> = None;

    #[doc(hidden)]
    fn __copy(&self) -> Self;

    // `Send` is proved here and not as a supertrait, so that rustc blames the field, and only once.
    #[doc(hidden)]
    fn __erase(self) -> Box<dyn ErasedPass>
    where
        Self: Run;
}

/// The work of a pass.
///
/// ```
/// use ir_core::prelude::*;
///
/// /// Warns about large units.
/// #[derive(Pass)]
/// #[pass(unit = dyn Unit)]
/// struct WatchSize {
///     /// The largest size that draws no warning.
///     #[option(default = 1000)]
///     limit: usize,
/// }
///
/// impl Run for WatchSize {
///     fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
///         if unit.size() > self.limit {
///             cx.emit(Diagnostic::warning("this is large").at(unit.position()));
///         }
///         Ok(())
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "the pass `{Self}` has no `run` method",
    label = "`Run` is not implemented",
    note = "write `impl Run for {Self}`, with `fn run(&mut self, unit: &mut IsolatedOp, cx: &mut PassContext) -> PassResult`, or with the type that `unit` names"
)]
pub trait Run: Pass {
    /// Checks the options together and prepares state that every clone then copies. If it fails,
    /// no pass runs.
    fn initialize(&mut self, _cx: &mut InitContext) -> PassResult {
        Ok(())
    }

    /// The analyses of the units around its own that the pass reads with
    /// [`PassContext::parent_analysis`]. They are computed before the siblings start.
    fn parent_analyses(&self) -> Vec<AnalysisKey> {
        Vec::new()
    }

    /// Transforms or inspects one unit. Write its type as `&mut MyUnit`.
    fn run(
        &mut self,
        unit: <Self::Unit as UnitType>::Mut<'_, '_, '_>,
        cx: &mut PassContext,
    ) -> PassResult<Self::Output>;
}

/// A type that stands for one kind of unit, so that `#[pass(anchor = …)]` cannot misspell it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot anchor a pass",
    note = "an anchor is an op that is isolated from above, such as `func::Func`, or its name as a string",
    note = "for a type of another IR, implement `Anchor`"
)]
pub trait Anchor {
    /// The name that pipelines nest under.
    const NAME: &'static str;
}

/// What [`Run::initialize`] uses to reach the host's session, and to speak about the pass's options.
///
/// If an option was set in pipeline text, the diagnostic points a caret at it.
pub struct InitContext<'a> {
    argument: &'a str,
    /// None for a pass that is not derived.
    pub(super) given: Option<&'a Given>,
    pub(super) session: &'a Session,
    pub(super) findings: &'a mut Findings,
    pub(super) runs_required_pass: bool,
}

/// What initializing a pipeline's passes leaves for the manager to see to.
#[derive(Clone, Default)]
pub(super) struct Findings {
    pub(super) warnings: Vec<Diagnostic>,
    /// Those of the pipelines that the passes run themselves.
    pub(super) anchors: Vec<String>,
    /// The argument of a batch pass in one of those pipelines.
    pub(super) batch_pass: Option<String>,
}

impl<'a> InitContext<'a> {
    pub(super) fn new(argument: &'a str, session: &'a Session, findings: &'a mut Findings) -> Self {
        Self { argument, given: None, session, findings, runs_required_pass: false }
    }

    /// The host's value of this type. See [`Registry::set_session`](super::Registry::set_session).
    pub fn session<T: Any>(&self) -> Result<&'a T, Diagnostic> {
        self.session.get()
    }

    /// An error about the option of this name, for `initialize` to return.
    #[must_use]
    pub fn error(&self, option: &str, message: impl Display) -> Diagnostic {
        self.about(option, Severity::Error, &message)
    }

    /// Warns about the option of this name.
    pub fn warn(&mut self, option: &str, message: impl Display) {
        let warning = self.about(option, Severity::Warning, &message);
        self.findings.warnings.push(warning);
    }

    fn about(&self, option: &str, severity: Severity, message: &dyn Display) -> Diagnostic {
        let argument = self.argument;
        match self.given {
            Some(given) => given.about(argument, option, severity, message),
            None => {
                Diagnostic::new(severity, format!("option '{option}' of '{argument}': {message}"))
            }
        }
    }
}

/// A pass with its type erased. Implement it only for passes that are defined at run time, as a
/// language binding's are.
pub trait DynPass: Any + Send {
    /// The name in pipeline text.
    fn argument(&self) -> &str;

    /// The name in reports, such as the struct's.
    fn name(&self) -> &str;

    /// The only kind of unit that the pass runs on, if there is one.
    fn anchor(&self) -> Option<&str>;

    /// Whether the pass can run on this unit, going by its type, anchor and predicate.
    fn accepts(&self, unit: &dyn Unit) -> bool;

    /// Whether it accepts only some of the units that have its type and anchor.
    fn has_predicate(&self) -> bool {
        false
    }

    /// The only type of unit that the pass runs on, if there is one.
    fn unit_type(&self) -> Option<TypeId> {
        None
    }

    /// Whether the result is of no use without this pass, so that it is never skipped or disabled.
    fn is_required(&self) -> bool {
        false
    }

    /// Whether running it again at once would change nothing, so that such a run can be skipped.
    fn is_idempotent(&self) -> bool {
        false
    }

    /// The named properties, such as `ssa`, that its unit must have.
    fn needs(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The properties that its unit has afterwards.
    fn establishes(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The properties that its unit may lose.
    fn destroys(&self) -> Vec<&str> {
        Vec::new()
    }

    /// What the pass turns its unit into, if it has `from` and `to`.
    fn stage_change(&self) -> Option<StageChange> {
        None
    }

    /// See [`Run::parent_analyses`].
    fn parent_analyses(&self) -> Vec<AnalysisKey> {
        Vec::new()
    }

    /// The options as pipeline text, braces included; nothing if the pass has none.
    fn options_text(&self) -> String {
        String::new()
    }

    /// The counters' values so far.
    fn statistics(&self) -> Vec<Statistic> {
        Vec::new()
    }

    /// The pass itself, if it takes all of its units in one go. The manager then never calls
    /// [`run`](Self::run).
    fn as_batch_pass(&self) -> Option<&dyn BatchPass> {
        None
    }

    /// A copy with the same options and state, and fresh scratch fields.
    fn clone_pass(&self) -> Box<dyn DynPass>;

    /// See [`Run::initialize`].
    fn initialize(&mut self, _cx: &mut InitContext) -> PassResult {
        Ok(())
    }

    /// Runs on a unit that the pass [accepts](Self::accepts).
    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult;
}

impl dyn DynPass {
    /// Erases the type of a derived pass.
    pub fn new<P: Run>(pass: P) -> Box<Self> {
        super::derived::erase(pass)
    }

    /// The pass behind the erasure, derived or written by hand, if it is a `P`.
    pub fn downcast_ref<P: Any>(&self) -> Option<&P> {
        let this: &dyn Any = self;
        this.downcast_ref().map_or(this, super::derived::Derived::value).downcast_ref()
    }
}

impl Clone for Box<dyn DynPass> {
    fn clone(&self) -> Self {
        self.clone_pass()
    }
}
