//! Diagnostics and their handlers.

use ir_core::diagnostic::Severity;

use super::prelude::*;
use crate::context::Report;

/// A handler with its user data, which is deleted with it.
struct Handler(DiagnosticHandler, Data, Deleter);

impl Handler {
    fn attach(self, context: Context) -> HandlerId {
        self.0.function();
        HandlerId(context.attach(move |report| self.call(report)))
    }

    fn call(&self, report: Report) -> bool {
        self.0.function()(report.into_c(), self.1.get()).is_success()
    }
}

impl Drop for Handler {
    fn drop(&mut self) {
        self.2.inspect(|delete| delete(self.1.get()));
    }
}

export! {
    /// Attaches a handler, which is asked before the older ones. `delete_data` may be null; it is
    /// called when the handler is detached or the context destroyed.
    fn mlirContextAttachDiagnosticHandler(
        context: Context, handler: DiagnosticHandler, data: Data, delete_data: Deleter,
    ) -> HandlerId = Handler(handler, data, delete_data).attach(context);
    /// Detaches a handler, if it is attached.
    fn mlirContextDetachDiagnosticHandler(context: Context, id: HandlerId) = context.detach(id.0);
    /// Emits an error in the location's context. That does not fail a running pass.
    fn mlirEmitError(location: Place, message: CText) = location.error(message.bytes());

    /// Prints the message alone.
    fn mlirDiagnosticPrint(diagnostic: Report, callback: Writer, data: Data) =
        callback.send(diagnostic.text.get(), data);
    /// Where the diagnostic points.
    fn mlirDiagnosticGetLocation(diagnostic: Report) -> Option<Place> = diagnostic.place.get();
    /// How much the diagnostic matters.
    fn mlirDiagnosticGetSeverity(diagnostic: Report) -> Gravity = match diagnostic.severity.get() {
        Severity::Error => Gravity::Error,
        Severity::Warning => Gravity::Warning,
        Severity::Note => Gravity::Note,
        _ => Gravity::Remark,
    };
    /// How many notes the diagnostic has.
    fn mlirDiagnosticGetNumNotes(diagnostic: Report) -> usize = diagnostic.notes.lock().len();
    /// One note.
    fn mlirDiagnosticGetNote(diagnostic: Report, position: isize) -> Report =
        nth(&diagnostic.notes.lock(), position, "note");
}
