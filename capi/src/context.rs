//! Contexts: settings, dialects, locations and diagnostic handlers.
//!
//! Types and attributes belong to the process. A location belongs to a context, because the API
//! finds the context of a new op or an error through it.

use std::cell::RefCell;
use std::sync::Arc;

use ir_core::diagnostic::{Diagnostic, Severity};
use ir_core::ir::{Location, LocationKind, Name};
use ir_core::pass::Output;
use ir_core::text::ParseOptions;
use rustc_hash::FxHashMap;

use crate::external::emit_error;
use crate::pool::{Id, node};

/// The dialects that a context must be told of, each with whether loading it loads `arith`.
const DIALECTS: [(&str, bool); 5] =
    [("arith", false), ("cf", true), ("func", false), ("memref", true), ("scf", true)];

/// A set of [`DIALECTS`], a bit each.
pub(crate) type Dialects = u8;

/// Says whether it has dealt with the report.
pub(crate) type Handler = Arc<dyn Fn(Report) -> bool + Send + Sync>;

node! {
    Context => ContextNode("context") {
        allows_unregistered: Field<bool> = false,
        is_threaded: Field<bool> = true,
        registered: Locked<Dialects> = 0,
        loaded: Locked<Dialects> = 0,
        places: Locked<FxHashMap<Location, Place>> = FxHashMap::default(),
        /// With their ids, the oldest first.
        handlers: Locked<Vec<(u64, Handler)>> = Vec::new(),
        last_handler_id: Locked<u64> = 0,
        /// Held while handlers run, so that they need no locks of their own.
        turn: Locked<()> = (),
    }
}

node! {
    /// A location in a context.
    Place => PlaceNode("location") {
        value: Field<Option<(Context, Location)>> = None,
    }
}

node! {
    /// A diagnostic, for as long as the handlers are looking at it.
    Report => ReportNode("diagnostic") {
        severity: Field<Severity> = Severity::Error,
        place: Field<Option<Place>> = None,
        message: Field<Vec<u8>> = Vec::new(),
    }
}

thread_local! {
    /// The contexts whose turn this thread has, since a handler may report in its turn.
    static TURNS: RefCell<Vec<Context>> = const { RefCell::new(Vec::new()) };
}

fn dialect_bit(name: &str) -> Dialects {
    DIALECTS.iter().position(|&(known, _)| known == name).map_or(0, |index| 1 << index)
}

impl Context {
    pub(crate) fn destroy(self) {
        while let Some(handler) = { self.handlers.lock().pop() } {
            drop(handler);
        }
        self.places.lock().values().copied().for_each(Id::free);
        self.free();
    }

    pub(crate) fn register(self, dialect: &str) {
        *self.registered.lock() |= dialect_bit(dialect);
    }

    pub(crate) fn load(self, dialect: &str) {
        let needed = if DIALECTS.contains(&(dialect, true)) { dialect_bit("arith") } else { 0 };
        *self.loaded.lock() |= dialect_bit(dialect) | needed;
    }

    /// Dialects that have no handle count as loaded.
    pub(crate) fn is_loaded(self, dialect: &str) -> bool {
        dialect_bit(dialect) & !*self.loaded.lock() == 0
    }

    /// Says whether the dialect is loaded now.
    pub(crate) fn load_if_registered(self, dialect: &str) -> bool {
        self.is_loaded(dialect) || {
            let is_registered = *self.registered.lock() & dialect_bit(dialect) != 0;
            is_registered.then(|| self.load(dialect)).is_some()
        }
    }

    pub(crate) fn parse_options(self, file: &str) -> ParseOptions {
        let mut options = ParseOptions::default();
        options.file = if file.is_empty() { "-" } else { file }.to_owned();
        options.allow_unregistered = self.allows_unregistered.get();
        options
    }

    /// The one node for a location.
    pub(crate) fn place(self, location: Location) -> Place {
        *self.places.lock().entry(location).or_insert_with(|| {
            let place = Place::allocate();
            place.value.set(Some((self, location)));
            place
        })
    }

    pub(crate) fn attach(self, handler: Handler) -> u64 {
        let mut id = self.last_handler_id.lock();
        *id += 1;
        self.handlers.lock().push((*id, handler));
        *id
    }

    pub(crate) fn detach(self, id: u64) {
        let detached = self.handlers.lock().extract_if(.., |(other, _)| *other == id).next();
        drop(detached);
    }

    /// Emits a diagnostic of the parser, the verifier or a pass.
    pub(crate) fn report(self, diagnostic: &Diagnostic) {
        let location = diagnostic.position().map_or(Location::UNKNOWN, |at| {
            Location::new(LocationKind::File(Name::new(&*at.file), at.line, at.column))
        });
        let (place, message) = (self.place(location), diagnostic.message().as_bytes());
        match diagnostic.severity() {
            Severity::Error => emit_error(place, message),
            other => place.emit(other, message),
        }
    }

    /// Offers a report to the handlers, the latest first, until one takes it.
    fn offer(self, report: Report) -> bool {
        let has_turn = TURNS.with_borrow(|turns| turns.contains(&self));
        let _turn = (!has_turn).then(|| self.node().turn.lock());
        TURNS.with_borrow_mut(|turns| turns.push(self));
        let handlers = self.handlers.lock().clone();
        let is_handled = handlers.iter().rev().any(|(_, handler)| handler(report));
        TURNS.with_borrow_mut(Vec::pop);
        is_handled
    }
}

impl Place {
    pub(crate) fn parts(self) -> (Context, Location) {
        self.value.get().expect("a place is made with a location")
    }

    /// An error that no handler takes goes to standard error.
    pub(crate) fn emit(self, severity: Severity, message: &[u8]) {
        let ((context, location), report) = (self.parts(), Report::allocate());
        report.severity.set(severity);
        report.place.set(Some(self));
        report.message.set(message.to_vec());
        if !context.offer(report) && severity == Severity::Error {
            let at = (location != Location::UNKNOWN).then(|| format!("{location}: "));
            let message = String::from_utf8_lossy(message);
            Output::Stderr(format!("{}error: {message}\n", at.unwrap_or_default())).print();
        }
        report.free();
    }
}
