//! The way of a diagnostic to the handlers of its context.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use ir_core::diagnostic::{Diagnostic, Severity};
use ir_core::ir::{Location, LocationKind, Name};
use ir_core::pass::Output;

use super::{Context, Place};
use crate::pool::node;

/// Says whether it has dealt with the report.
type Handler = Arc<dyn Fn(Report) -> bool + Send + Sync>;

#[derive(Default)]
pub(crate) struct Handlers {
    /// With their ids, the oldest first.
    attached: Vec<(u64, Handler)>,
    last_id: u64,
}

/// A diagnostic as C knows it: with a whole location, and text that may be any bytes.
#[derive(Clone)]
pub(crate) struct Message {
    severity: Severity,
    place: Place,
    text: Vec<u8>,
    notes: Vec<Message>,
}

node! {
    /// A message, for as long as the handlers are looking at it.
    Report => ReportNode("diagnostic") {
        severity: Field<Severity> = Severity::Error,
        place: Field<Option<Place>> = None,
        text: Locked<Vec<u8>> = Vec::new(),
        notes: Locked<Vec<Report>> = Vec::new(),
    }
}

thread_local! {
    /// The contexts whose turn this thread has, since a handler may report in its turn.
    static TURNS: RefCell<Vec<Context>> = const { RefCell::new(Vec::new()) };
    /// Present inside [`hold_back`].
    static HELD: RefCell<Option<Vec<Message>>> = const { RefCell::new(None) };
}

/// Gives what this thread emits during the work, in place of handling it.
pub(crate) fn hold_back(work: impl FnOnce()) -> Vec<Message> {
    let outer = HELD.replace(Some(Vec::new()));
    work();
    HELD.replace(outer).unwrap_or_default()
}

impl Context {
    pub(crate) fn attach(self, handler: impl Fn(Report) -> bool + Send + Sync + 'static) -> u64 {
        let Handlers { attached, last_id } = &mut *self.handlers.lock();
        *last_id += 1;
        attached.push((*last_id, Arc::new(handler)));
        *last_id
    }

    pub(crate) fn detach(self, id: u64) {
        let detached = self.handlers.lock().attached.extract_if(.., |it| it.0 == id).next();
        drop(detached);
    }

    pub(super) fn drop_handlers(self) {
        self.handlers.take().attached.into_iter().rev().for_each(drop);
    }

    /// Emits a diagnostic of the parser, the verifier or a pass.
    pub(crate) fn report(self, diagnostic: &Diagnostic) {
        let unknown = self.place(Location::UNKNOWN);
        diagnostic.clone().all().for_each(|diagnostic| Message::of(&diagnostic, unknown).emit());
    }

    /// Offers a report to the handlers, the latest first, until one takes it.
    fn offer(self, report: Report) -> bool {
        let has_turn = TURNS.with_borrow(|turns| turns.contains(&self));
        let _turn = (!has_turn).then(|| self.node().turn.lock());
        TURNS.with_borrow_mut(|turns| turns.push(self));
        let handlers = self.handlers.lock().attached.clone();
        let is_handled = handlers.iter().rev().any(|(_, handler)| handler(report));
        TURNS.with_borrow_mut(Vec::pop);
        is_handled
    }
}

impl Place {
    pub(crate) fn error(self, text: impl Into<Vec<u8>>) {
        Message { severity: Severity::Error, place: self, text: text.into(), notes: vec![] }.emit();
    }

    /// The value, or else nothing and an error here.
    pub(crate) fn check<T>(self, result: Result<T, String>) -> Option<T> {
        result.map_err(|text| self.error(text)).ok()
    }
}

impl Message {
    /// A diagnostic with no position is at `fallback`, and a note with none at its diagnostic.
    fn of(diagnostic: &Diagnostic, fallback: Place) -> Self {
        let place = diagnostic.position().map_or(fallback, |at| {
            let kind = LocationKind::File(Name::new(&*at.file), at.line, at.column);
            fallback.with(Location::new(kind))
        });
        let notes = diagnostic.notes().iter().map(|note| Self::of(note, place)).collect();
        Self { severity: diagnostic.severity(), place, text: diagnostic.message().into(), notes }
    }

    /// An error that no handler takes goes to standard error.
    pub(crate) fn emit(&self) {
        if HELD.with_borrow_mut(|held| held.as_mut().map(|it| it.push(self.clone()))).is_some() {
            return;
        }
        let report = self.to_report();
        if !self.place.context().offer(report) && self.severity == Severity::Error {
            Output::Stderr(self.to_string()).print();
        }
        report.destroy();
    }

    fn to_report(&self) -> Report {
        let report = Report::allocate();
        report.severity.set(self.severity);
        report.place.set(Some(self.place));
        report.text.set(self.text.clone());
        report.notes.set(self.notes.iter().map(Self::to_report).collect());
        report
    }
}

impl Report {
    fn destroy(self) {
        self.notes.take().into_iter().for_each(Self::destroy);
        self.free();
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.place.location() != Location::UNKNOWN {
            write!(f, "{}: ", self.place.location())?;
        }
        writeln!(f, "{}: {}", self.severity, String::from_utf8_lossy(&self.text))?;
        self.notes.iter().try_for_each(|note| note.fmt(f))
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Message {}
