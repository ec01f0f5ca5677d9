//! What a hook is told about its place in the run, and what it can do there.

use std::any::Any;
use std::{fmt, iter};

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

/// What is known of one execution of a pipeline, pass, analysis or phase while it lasts.
#[derive(Default)]
pub(in crate::pass) struct Marks {
    position: usize,
    /// Set where a pipeline starts on a unit that the execution around it is not on.
    pub(in crate::pass) unit: Option<UnitName>,
    /// What instruments have stashed, by their index.
    stashed: Vec<(usize, Box<dyn Any + Send + Sync>)>,
}

impl Marks {
    pub(in crate::pass) fn at(position: usize) -> Self {
        Self { position, ..Self::default() }
    }
}

/// An execution under way, linked to the one around it, which may be on another thread.
#[derive(Clone, Copy)]
pub(in crate::pass) struct Frame<'a> {
    pub(in crate::pass) outer: Option<&'a Frame<'a>>,
    pub(in crate::pass) marks: &'a Marks,
}

/// One execution of a pipeline, pass, analysis or phase, as an [`Instrument`](super::Instrument)
/// sees it.
pub struct Event<'a> {
    pub(in crate::pass) settings: &'a Settings,
    pub(in crate::pass) outer: Option<&'a Frame<'a>>,
    pub(in crate::pass) marks: &'a mut Marks,
    pub(in crate::pass) instrument: usize,
    pub(in crate::pass) log: &'a mut Log<'a>,
}

impl Event<'_> {
    /// Says something, in the order of the module. An error fails the run when it ends.
    pub fn emit(&mut self, output: Output) {
        (self.log)(Entry::Output(output));
    }

    /// Has `effect` run in the order of the module, as output does.
    pub fn in_order(&mut self, effect: impl FnOnce() -> PassResult + Send + 'static) {
        (self.log)(Entry::Effect(Box::new(effect)));
    }

    /// The text of a unit, from the manager's printer, ending in a newline.
    pub fn text_of(&self, unit: &dyn Unit, scope: PrintScope) -> String {
        self.settings.text_of(unit, scope)
    }

    /// Whether nothing surrounds this execution, as with the manager's own pipeline.
    pub fn is_outermost(&self) -> bool {
        self.outer.is_none()
    }

    /// The index of this pass or nested pipeline among the elements of its pipeline.
    pub fn position(&self) -> usize {
        self.marks.position
    }

    /// The units from the root down to the current one.
    pub fn path(&self) -> Vec<&UnitName> {
        let mut path: Vec<_> = self.outwards().filter_map(|marks| marks.unit.as_ref()).collect();
        path.reverse();
        path
    }

    /// Keeps a value until this execution's `after_` hook.
    pub fn stash<T: Any + Send + Sync>(&mut self, value: T) {
        self.marks.stashed.push((self.instrument, Box::new(value)));
    }

    /// The value that this instrument stashed on this execution, or else on the nearest around it.
    pub fn stashed<T: Any>(&self) -> Option<&T> {
        let all = self.outwards().flat_map(|marks| &marks.stashed);
        all.filter(|(owner, _)| *owner == self.instrument)
            .find_map(|(_, value)| value.downcast_ref())
    }

    /// Takes back the value that this instrument stashed on this execution.
    pub fn unstash<T: Any>(&mut self) -> Option<T> {
        let stashed = &mut self.marks.stashed;
        let index = stashed.iter().position(|(by, it)| *by == self.instrument && it.is::<T>())?;
        stashed.swap_remove(index).1.downcast().ok().map(|value| *value)
    }

    fn outwards(&self) -> impl Iterator<Item = &Marks> {
        let outer = iter::successors(self.outer, |frame| frame.outer).map(|frame| frame.marks);
        iter::once(&*self.marks).chain(outer)
    }
}
