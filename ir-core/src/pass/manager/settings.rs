//! What all the threads of a run share.

use crate::diagnostic::Diagnostic;
use crate::pass::instrument::Clock;
use crate::pass::session::Session;
use crate::pass::{Cancellation, Instrument, PrintScope, Schedule, Unit, panic, thread_count};

pub(in crate::pass) struct Settings {
    pub(super) instruments: Vec<Box<dyn Instrument>>,
    /// The strictest that an instrument asks for.
    pub(super) schedule: Schedule,
    pub(in crate::pass) verify_each: bool,
    pub(super) catch_panics: bool,
    /// Whether an idempotent pass runs a second time, which must change nothing.
    pub(super) verify_idempotence: bool,
    pub(super) input_properties: Vec<String>,
    pub(super) cancellation: Option<Cancellation>,
    pub(in crate::pass) session: Session,
    pub(super) printer: Box<Printer>,
    pub(in crate::pass) clock: Clock,
    pub(in crate::pass) replay_hint: Option<String>,
}

type Printer = dyn Fn(&dyn Unit, &mut String, PrintScope) + Send + Sync;

impl Default for Settings {
    fn default() -> Self {
        Self {
            instruments: Vec::new(),
            schedule: Schedule::Parallel,
            verify_each: true,
            catch_panics: true,
            verify_idempotence: false,
            input_properties: Vec::new(),
            cancellation: None,
            session: Session::default(),
            printer: Box::new(|unit, out, scope| unit.print(out, scope)),
            clock: Clock::System,
            replay_hint: None,
        }
    }
}

impl Settings {
    /// How many passes may run at once.
    pub(in crate::pass) fn threads(&self) -> usize {
        if self.schedule < Schedule::Serial { thread_count() } else { 1 }
    }

    pub(super) fn looks_at_passes(&self) -> bool {
        self.instruments.iter().any(|instrument| instrument.looks_at_passes())
    }

    #[inline]
    pub(in crate::pass) fn is_cancelled(&self) -> bool {
        self.cancellation.as_ref().is_some_and(Cancellation::is_cancelled)
    }

    pub(in crate::pass) fn text_of(&self, unit: &dyn Unit, scope: PrintScope) -> String {
        let mut text = String::new();
        (self.printer)(unit, &mut text, scope);
        text.truncate(text.trim_end_matches('\n').len());
        text + "\n"
    }

    /// Calls code that is not ours. Its panic is an error, unless the host lets panics through.
    #[inline]
    pub(super) fn catch<T>(&self, work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
        if self.catch_panics { panic::catch(work).map_err(|it| it.description) } else { Ok(work()) }
    }
}
