// Generated from the Rust source; do not edit.

#include "../ir_capi.h"

#ifndef IR_CAPI_DIAGNOSTICS_H
#define IR_CAPI_DIAGNOSTICS_H

#ifdef __cplusplus
extern "C" {
#endif

// Attaches a handler, which is asked before the older ones. `delete_data` may be null; it is
// called when the handler is detached or the context destroyed.
MlirDiagnosticHandlerID mlirContextAttachDiagnosticHandler(
    MlirContext context,
    MlirDiagnosticHandler handler,
    void *data,
    void (*delete_data)(void *));

// Detaches a handler, if it is attached.
void mlirContextDetachDiagnosticHandler(MlirContext context, MlirDiagnosticHandlerID id);

// Emits an error in the location's context. That does not fail a running pass.
void mlirEmitError(MlirLocation location, const char *message);

// Prints the message alone.
void mlirDiagnosticPrint(MlirDiagnostic diagnostic, MlirStringCallback callback, void *data);

// Where the diagnostic points.
MlirLocation mlirDiagnosticGetLocation(MlirDiagnostic diagnostic);

// How much the diagnostic matters.
MlirDiagnosticSeverity mlirDiagnosticGetSeverity(MlirDiagnostic diagnostic);

// How many notes the diagnostic has.
intptr_t mlirDiagnosticGetNumNotes(MlirDiagnostic diagnostic);

// One note.
MlirDiagnostic mlirDiagnosticGetNote(MlirDiagnostic diagnostic, intptr_t position);

#ifdef __cplusplus
}
#endif

#endif
