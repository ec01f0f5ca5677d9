//! Remembering which idempotent passes have nothing left to do, and testing that they are.

use super::failure::Failure;
use super::runner::{Runner, UnitState};
use super::steps::PassStep;
use crate::diagnostic::{Diagnostic, diff};
use crate::pass::analysis::Fingerprint;
use crate::pass::output::Log;
use crate::pass::{DynPass, PrintScope, Unit};

impl UnitState<'_> {
    /// Whether the pass is idempotent, and nothing has changed since it last ran.
    #[inline]
    pub(super) fn has_finished(&self, step: &PassStep) -> bool {
        step.fingerprint.is_some_and(|pass| self.cache.finished.contains(&pass))
    }

    #[inline]
    pub(super) fn note_finished(&mut self, pass: Option<Fingerprint>) {
        if let Some(pass) = pass {
            self.cache.finished.push(pass);
        }
    }
}

impl Runner<'_> {
    /// Runs a clone of the pass, drops what that says, and fails if that changes the unit's text.
    #[cold]
    pub(super) fn verify_idempotence(
        &mut self,
        pass: &dyn DynPass,
        unit: &mut dyn Unit,
        state: &mut UnitState,
    ) -> Result<(), Failure> {
        let settings = self.settings;
        let before = settings.text_of(unit, PrintScope::Local);
        let log = Log::Local(&mut drop);
        let mut unseen = Runner { settings, frame: self.frame, ancestors: self.ancestors, log };
        let result = unseen.execute(&mut *pass.clone_pass(), &PassStep::default(), unit, state);
        result.map_err(|failure| self.fail(failure.into(), unit))?;
        let after = settings.text_of(unit, PrintScope::Local);
        if before == after {
            return Ok(());
        }
        let culprit = format!("pass '{}'", pass.argument());
        let error = Diagnostic::error(format!("{culprit} is not idempotent, as it says"));
        let error = error.note(format!("a second run changes this:\n{}", diff(&before, &after)));
        Err(self.fail(error, unit).blaming(&culprit, "failed on", unit))
    }
}
