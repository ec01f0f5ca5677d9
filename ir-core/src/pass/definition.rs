//! What a pass is: [`Pass`] is derived, [`Run`] is written, and [`DynPass`] is what pipelines hold.

use std::any::Any;
use std::fmt::Display;

use super::erased::ErasedPass;
use super::info::PassInfo;
use super::option::{Fields, Given};
use super::{AnalysisKey, PassContext, Statistic, Unit};
use crate::diagnostic::{Diagnostic, Severity};

/// What a pass returns.
pub type PassResult = Result<(), Diagnostic>;

/// The description of a pass. Derive it, and implement [`Run`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a pass",
    note = "put `#[derive(Pass)]` on its definition"
)]
pub trait Pass: Fields + Sized {
    /// What the pass runs on.
    type Unit: UnitType + ?Sized;

    #[doc(hidden)]
    const INFO: &'static PassInfo;

    #[doc(hidden)]
    const __ACCEPTS: Option<fn(&Self::Unit) -> bool> = None;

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
    note = "write `impl Run for {Self}`, with `fn run(&mut self, unit: &mut Self::Unit, cx: &mut PassContext) -> PassResult`"
)]
pub trait Run: Pass {
    /// Checks the options together and prepares state that every clone then copies. If it fails,
    /// no pass runs.
    fn initialize(&mut self, _cx: &mut InitContext) -> PassResult {
        Ok(())
    }

    /// The analyses of its unit's parent that the pass reads with
    /// [`PassContext::parent_analysis`]. They are computed before the siblings start.
    fn parent_analyses(&self) -> Vec<AnalysisKey> {
        Vec::new()
    }

    /// Transforms or inspects one unit.
    fn run(&mut self, unit: &mut Self::Unit, cx: &mut PassContext) -> PassResult;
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

/// What `#[pass(unit = …)]` can name: any [`Unit`], or `dyn Unit` for a pass that suits every IR.
#[diagnostic::on_unimplemented(
    message = "passes cannot run on `{Self}`",
    note = "name your IR's type with `#[pass(unit = …)]`, and implement `Unit` for it"
)]
pub trait UnitType: 'static {
    #[doc(hidden)]
    fn __cast(unit: &dyn Unit) -> Option<&Self>;

    #[doc(hidden)]
    fn __cast_mut(unit: &mut dyn Unit) -> Option<&mut Self>;
}

#[diagnostic::do_not_recommend]
impl<U: Unit> UnitType for U {
    fn __cast(unit: &dyn Unit) -> Option<&Self> {
        (unit as &dyn Any).downcast_ref()
    }

    fn __cast_mut(unit: &mut dyn Unit) -> Option<&mut Self> {
        (unit as &mut dyn Any).downcast_mut()
    }
}

#[diagnostic::do_not_recommend]
impl UnitType for dyn Unit {
    fn __cast(unit: &dyn Unit) -> Option<&Self> {
        Some(unit)
    }

    fn __cast_mut(unit: &mut dyn Unit) -> Option<&mut Self> {
        Some(unit)
    }
}

/// What [`Run::initialize`] uses to speak about the pass's options.
///
/// If an option was set in pipeline text, the diagnostic points a caret at it.
pub struct InitContext<'a> {
    pub(super) argument: &'a str,
    pub(super) given: &'a Given,
    pub(super) warnings: &'a mut Vec<Diagnostic>,
    /// Those of the pass's plans, for the manager to check.
    pub(super) anchors: &'a mut Vec<String>,
}

impl InitContext<'_> {
    /// An error about the option of this name, for `initialize` to return.
    #[must_use]
    pub fn error(&self, option: &str, message: impl Display) -> Diagnostic {
        self.given.about(self.argument, option, Severity::Error, message)
    }

    /// Warns about the option of this name.
    pub fn warn(&mut self, option: &str, message: impl Display) {
        self.warnings.push(self.given.about(self.argument, option, Severity::Warning, message));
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

    /// A copy with the same options and state, and fresh scratch fields.
    fn clone_pass(&self) -> Box<dyn DynPass>;

    /// See [`Run::initialize`].
    fn initialize(&mut self) -> PassResult {
        Ok(())
    }

    /// Hands over the warnings that [`initialize`](Self::initialize) raised.
    fn take_warnings(&mut self) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// The anchors in the pipelines that the pass runs itself, once it is initialized.
    #[doc(hidden)]
    fn __inner_anchors(&self) -> &[String] {
        &[]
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
