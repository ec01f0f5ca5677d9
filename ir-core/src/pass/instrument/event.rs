//! What a hook is told about its place in the run, and what it can do there.

use std::any::Any;
use std::time::Duration;
use std::{fmt, iter};

use crate::diagnostic::Diagnostic;
use crate::pass::manager::Settings;
use crate::pass::output::{Entry, Log};
use crate::pass::{Output, PassResult, PrintScope, Unit};

/// How reports refer to a unit: `'func.func' @main`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnitName {
    /// See [`Unit::anchor`].
    pub anchor: String,
    /// See [`Unit::label`].
    pub label: Option<String>,
}

impl UnitName {
    pub(in crate::pass) fn of(unit: &dyn Unit) -> Self {
        Self { anchor: unit.anchor().to_owned(), label: unit.label() }
    }
}

impl fmt::Display for UnitName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}'", self.anchor)?;
        self.label.as_ref().map_or(Ok(()), |label| write!(f, " {label}"))
    }
}

/// One execution of a pipeline, pass, analysis or phase while it lasts. It is linked to the one
/// around it, which may be on another thread.
pub(in crate::pass) struct Frame<'a> {
    outer: Option<&'a Frame<'a>>,
    /// `None` for the run as a whole, which is no execution.
    position: Option<usize>,
    /// Set where a pipeline starts on a unit that the execution around it is not on.
    unit: Option<UnitName>,
    stash: Stash,
    /// Whether this is a pass whose remarks some instrument wants.
    pub(in crate::pass) wants_remarks: bool,
    pub(in crate::pass) is_skipped: bool,
}

/// What instruments have stashed, by their index.
type Stash = Vec<(usize, Box<dyn Any + Send + Sync>)>;

impl<'a> Frame<'a> {
    #[inline]
    pub(in crate::pass) fn new(outer: Option<&'a Self>, position: usize) -> Self {
        Self { outer, position: Some(position), ..Self::of_run() }
    }

    pub(in crate::pass) fn of_run() -> Self {
        Self {
            outer: None,
            position: None,
            unit: None,
            stash: Vec::new(),
            wants_remarks: false,
            is_skipped: false,
        }
    }

    pub(in crate::pass) fn rename(&mut self, unit: UnitName) {
        self.unit = Some(unit);
    }

    /// This execution, as the instrument with this index sees it.
    pub(in crate::pass) fn event<'e>(
        &'e mut self,
        settings: &'e Settings,
        instrument: usize,
        log: Log<'e>,
    ) -> Event<'e> {
        Event {
            settings,
            outer: self.outer,
            position: self.position.unwrap_or(0),
            unit: self.unit.as_ref(),
            is_skipped: self.is_skipped,
            stash: &mut self.stash,
            instrument,
            log,
        }
    }
}

/// One execution of a pipeline, pass, analysis or phase, as an [`Instrument`](super::Instrument)
/// sees it.
pub struct Event<'a> {
    pub(super) settings: &'a Settings,
    outer: Option<&'a Frame<'a>>,
    position: usize,
    unit: Option<&'a UnitName>,
    is_skipped: bool,
    stash: &'a mut Stash,
    instrument: usize,
    log: Log<'a>,
}

impl Event<'_> {
    /// Says something, in the order of the module. An error fails the run when it ends.
    pub fn emit(&mut self, output: Output) {
        self.log.push(Entry::Output(output));
    }

    /// Has `effect` run in the order of the module, as output does.
    pub fn in_order(&mut self, effect: impl FnOnce() -> PassResult + Send + 'static) {
        self.log.push(Entry::Effect(Box::new(effect)));
    }

    /// The text of a unit, from the manager's printer, ending in a newline.
    pub fn text_of(&self, unit: &dyn Unit, scope: PrintScope) -> String {
        self.settings.text_of(unit, scope)
    }

    /// The host's value of this type, as passes get it.
    pub fn session<T: Any>(&self) -> Result<&T, Diagnostic> {
        self.settings.session.get()
    }

    /// The time since some fixed moment, by the manager's clock.
    pub fn now(&self) -> Duration {
        self.settings.clock.now()
    }

    /// Whether nothing surrounds this execution, as with the manager's own pipeline.
    pub fn is_outermost(&self) -> bool {
        self.outer.is_none_or(|frame| frame.position.is_none())
    }

    /// The index of this pass or nested pipeline among the elements of its pipeline.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Whether this is an [idempotent](crate::pass::DynPass::is_idempotent) pass that need not run,
    /// since the unit is as its last run left it. Its hooks are called all the same.
    pub fn is_skipped(&self) -> bool {
        self.is_skipped
    }

    /// The units from the root down to the current one.
    pub fn path(&self) -> Vec<&UnitName> {
        let outer = self.outwards().filter_map(|frame| frame.unit.as_ref());
        let mut path: Vec<_> = self.unit.into_iter().chain(outer).collect();
        path.reverse();
        path
    }

    /// Keeps a value until this execution's `after_` hook.
    pub fn stash<T: Any + Send + Sync>(&mut self, value: T) {
        self.stash.push((self.instrument, Box::new(value)));
    }

    /// The value that this instrument stashed on this execution, or else on the nearest around it.
    pub fn stashed<T: Any>(&self) -> Option<&T> {
        let all = self.stash.iter().chain(self.outwards().flat_map(|frame| &frame.stash));
        all.filter(|(owner, _)| *owner == self.instrument)
            .find_map(|(_, value)| value.downcast_ref())
    }

    /// Takes back the value that this instrument stashed on this execution.
    pub fn unstash<T: Any>(&mut self) -> Option<T> {
        let stashed = &mut *self.stash;
        let index = stashed.iter().position(|(by, it)| *by == self.instrument && it.is::<T>())?;
        stashed.swap_remove(index).1.downcast().ok().map(|value| *value)
    }

    /// Whether this is a pipeline on a unit that the execution around it is not on.
    pub(super) fn starts_on_unit(&self) -> bool {
        self.unit.is_some()
    }

    fn outwards(&self) -> impl Iterator<Item = &Frame<'_>> {
        iter::successors(self.outer, |frame| frame.outer)
    }
}
