//! How the runner calls the instruments.

use super::cursor::Cursor;
use super::runner::Runner;
use crate::diagnostic::Diagnostic;
use crate::pass::instrument::Frame;
use crate::pass::{Event, Instrument, Output};

/// A call of one hook on one instrument.
type Hook<'a> = dyn FnMut(&dyn Instrument, &mut Event) + 'a;

impl<'a> Runner<'a> {
    /// The frame of an execution that is about to start inside this runner's.
    #[inline]
    pub(in crate::pass) fn new_frame(&self, position: usize) -> Frame<'a> {
        Frame::new(self.frame, position)
    }

    /// Calls a hook of each instrument, in the order that they were added.
    pub(in crate::pass) fn before(&mut self, frame: &mut Frame, hook: &mut Hook) {
        for index in 0..self.settings.instruments.len() {
            self.call(index, frame, hook);
        }
    }

    /// Calls a hook of each instrument, the last one first.
    pub(in crate::pass) fn after(&mut self, frame: &mut Frame, hook: &mut Hook) {
        for index in (0..self.settings.instruments.len()).rev() {
            self.call(index, frame, hook);
        }
    }

    /// Lends the unit to each instrument while no pass is at work on it.
    #[inline]
    pub(super) fn between_steps(&mut self, frame: &mut Frame, cursor: &mut Cursor) {
        if !self.settings.instruments.is_empty() {
            self.before(frame, &mut |hook, event| {
                cursor.with(|unit| hook.__between_steps(unit, event));
            });
        }
    }

    /// Shows the instruments a diagnostic that is on its way to the sink.
    pub(super) fn announce(&mut self, diagnostic: &Diagnostic) {
        let mut frame = self.new_frame(0);
        self.before(&mut frame, &mut |hook, event| hook.on_diagnostic(diagnostic, event));
    }

    /// Whether an instrument wants the remarks of the pass that this runner works inside.
    #[inline]
    pub(in crate::pass) fn wants_remarks(&self) -> bool {
        self.frame.is_some_and(|frame| frame.wants_remarks)
    }

    #[cold]
    pub(in crate::pass) fn remark(&mut self, remark: Diagnostic) {
        for remark in remark.all().map(Diagnostic::into_remark) {
            let mut frame = self.new_frame(0);
            self.before(&mut frame, &mut |hook, event| hook.on_remark(&remark, event));
        }
    }

    /// Does work that is no pass, but has a row of its own in reports.
    pub(super) fn phase<T>(&mut self, name: &str, position: usize, work: impl FnOnce() -> T) -> T {
        let mut frame = self.new_frame(position);
        self.before(&mut frame, &mut |hook, event| hook.before_phase(name, event));
        let result = work();
        self.after(&mut frame, &mut |hook, event| hook.after_phase(name, event));
        result
    }

    fn call(&mut self, index: usize, frame: &mut Frame, hook: &mut Hook) {
        let settings = self.settings;
        let mut event = frame.event(settings, index, self.log.reborrow());
        // A printer may trip over what a failed pass left, and must not hide that failure.
        if let Err(error) = settings.catch(|| hook(&*settings.instruments[index], &mut event)) {
            event.emit(Output::Diagnostic(error.note("this was in an instrument")));
        }
    }
}
