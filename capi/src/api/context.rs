//! Contexts, dialects, locations and diagnostics.

use std::ffi::{CStr, c_char, c_uint, c_void};
use std::sync::Arc;

use ir_core::diagnostic::Severity;
use ir_core::ir::{Dialect, Location, LocationKind, Name, OpName};

use super::handles::{MlirContext, MlirDiagnostic, MlirDialect, MlirDialectHandle, MlirLocation};
use super::support::{MlirLogicalResult, MlirStringCallback, MlirStringRef, UserData, send};
use crate::context::Context;
use crate::external::emit_error;
use crate::guard::{guard, misuse, require};

/// How much a diagnostic matters.
#[repr(C)]
#[allow(clippy::enum_variant_names)]
pub enum MlirDiagnosticSeverity {
    MlirDiagnosticError,
    MlirDiagnosticWarning,
    MlirDiagnosticNote,
    MlirDiagnosticRemark,
}

/// Names a handler that is attached to a context.
pub type MlirDiagnosticHandlerID = u64;

/// Returns success if it has dealt with the diagnostic, and failure to pass it to older handlers.
pub type MlirDiagnosticHandler =
    Option<extern "C" fn(MlirDiagnostic, *mut c_void) -> MlirLogicalResult>;

/// A handler's user data, which is deleted with the handler.
struct Owned(UserData, Option<extern "C" fn(*mut c_void)>);

impl Owned {
    fn get(&self) -> *mut c_void {
        self.0.get()
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        self.1.inspect(|delete| delete(self.get()));
    }
}

/// A new context, which the caller owns. Its passes run in parallel.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextCreate() -> MlirContext {
    mlirContextCreateWithThreading(true)
}

/// A new context, which the caller owns.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextCreateWithThreading(is_threaded: bool) -> MlirContext {
    guard(|| {
        let context = Context::allocate();
        context.is_threaded.set(is_threaded);
        context.into()
    })
}

/// Frees the context with its locations and handlers.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextDestroy(context: MlirContext) {
    guard(|| context.optional().map_or((), Context::destroy))
}

/// Whether the two are the same context.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextEqual(one: MlirContext, other: MlirContext) -> bool {
    one == other
}

/// Chooses whether operations, types and attributes of unknown dialects are accepted.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextSetAllowUnregisteredDialects(context: MlirContext, allow: bool) {
    guard(|| context.get().allows_unregistered.set(allow))
}

/// Whether operations, types and attributes of unknown dialects are accepted.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextGetAllowUnregisteredDialects(context: MlirContext) -> bool {
    guard(|| context.get().allows_unregistered.get())
}

/// Chooses whether nested pipelines run in parallel, or all passes on the calling thread.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextEnableMultithreading(context: MlirContext, enable: bool) {
    guard(|| context.get().is_threaded.set(enable))
}

/// Whether a dialect that the context has loaded has an operation of this name.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextIsRegisteredOperation(
    context: MlirContext,
    name: MlirStringRef,
) -> bool {
    guard(|| {
        let context = context.get();
        OpName::registered(name.bytes()).is_some_and(|name| context.is_loaded(name.dialect()))
    })
}

/// The `arith` dialect.
#[unsafe(no_mangle)]
pub extern "C" fn mlirGetDialectHandle__arith__() -> MlirDialectHandle {
    guard(|| Dialect::find("arith").into())
}

/// The `cf` dialect.
#[unsafe(no_mangle)]
pub extern "C" fn mlirGetDialectHandle__cf__() -> MlirDialectHandle {
    guard(|| Dialect::find("cf").into())
}

/// The `func` dialect.
#[unsafe(no_mangle)]
pub extern "C" fn mlirGetDialectHandle__func__() -> MlirDialectHandle {
    guard(|| Dialect::find("func").into())
}

/// The `memref` dialect.
#[unsafe(no_mangle)]
pub extern "C" fn mlirGetDialectHandle__memref__() -> MlirDialectHandle {
    guard(|| Dialect::find("memref").into())
}

/// The `scf` dialect.
#[unsafe(no_mangle)]
pub extern "C" fn mlirGetDialectHandle__scf__() -> MlirDialectHandle {
    guard(|| Dialect::find("scf").into())
}

/// What comes before the dot in the names of the dialect's operations.
#[unsafe(no_mangle)]
pub extern "C" fn mlirDialectHandleGetNamespace(dialect: MlirDialectHandle) -> MlirStringRef {
    guard(|| Name::new(dialect.get().name()).into())
}

/// Lets the parser load the dialect when it meets it.
#[unsafe(no_mangle)]
pub extern "C" fn mlirDialectHandleRegisterDialect(
    dialect: MlirDialectHandle,
    context: MlirContext,
) {
    guard(|| context.get().register(dialect.get().name()))
}

/// Loads the dialect and those that it needs.
#[unsafe(no_mangle)]
pub extern "C" fn mlirDialectHandleLoadDialect(
    dialect: MlirDialectHandle,
    context: MlirContext,
) -> MlirDialect {
    guard(|| {
        context.get().load(dialect.get().name());
        dialect.get().into()
    })
}

/// A line and column in a file.
#[unsafe(no_mangle)]
pub extern "C" fn mlirLocationFileLineColGet(
    context: MlirContext,
    file: MlirStringRef,
    line: c_uint,
    column: c_uint,
) -> MlirLocation {
    guard(|| {
        let kind = LocationKind::File(Name::new(file.bytes()), line, column);
        context.get().place(Location::new(kind)).into()
    })
}

/// No place at all.
#[unsafe(no_mangle)]
pub extern "C" fn mlirLocationUnknownGet(context: MlirContext) -> MlirLocation {
    guard(|| context.get().place(Location::UNKNOWN).into())
}

/// Whether the two are the same location.
#[unsafe(no_mangle)]
pub extern "C" fn mlirLocationEqual(one: MlirLocation, other: MlirLocation) -> bool {
    one == other
}

/// Prints `loc(...)`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirLocationPrint(
    location: MlirLocation,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) {
    guard(|| send(location.get().parts().1.to_string(), callback, user_data))
}

/// Attaches a handler, which is asked before the older ones. `delete_user_data` may be null; it is
/// called when the handler is detached or the context destroyed.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextAttachDiagnosticHandler(
    context: MlirContext,
    handler: MlirDiagnosticHandler,
    user_data: *mut c_void,
    delete_user_data: Option<extern "C" fn(*mut c_void)>,
) -> MlirDiagnosticHandlerID {
    guard(|| {
        let handler = handler.unwrap_or_else(|| misuse("the handler is null"));
        let data = Owned(UserData::new(user_data), delete_user_data);
        context
            .get()
            .attach(Arc::new(move |report| handler(report.into(), data.get()).is_success()))
    })
}

/// Detaches a handler, if it is attached.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextDetachDiagnosticHandler(
    context: MlirContext,
    id: MlirDiagnosticHandlerID,
) {
    guard(|| context.get().detach(id))
}

/// Emits an error in the location's context. That does not fail a running pass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mlirEmitError(location: MlirLocation, message: *const c_char) {
    guard(|| {
        require(!message.is_null(), "the message is null");
        // SAFETY: the caller gives a string that ends in a zero byte.
        emit_error(location.get(), unsafe { CStr::from_ptr(message) }.to_bytes());
    })
}

/// Prints the message alone.
#[unsafe(no_mangle)]
pub extern "C" fn mlirDiagnosticPrint(
    diagnostic: MlirDiagnostic,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) {
    guard(|| send(diagnostic.get().message.get(), callback, user_data))
}

/// Where the diagnostic points.
#[unsafe(no_mangle)]
pub extern "C" fn mlirDiagnosticGetLocation(diagnostic: MlirDiagnostic) -> MlirLocation {
    guard(|| diagnostic.get().place.get().into())
}

/// How much the diagnostic matters.
#[unsafe(no_mangle)]
pub extern "C" fn mlirDiagnosticGetSeverity(diagnostic: MlirDiagnostic) -> MlirDiagnosticSeverity {
    guard(|| match diagnostic.get().severity.get() {
        Severity::Error => MlirDiagnosticSeverity::MlirDiagnosticError,
        Severity::Warning => MlirDiagnosticSeverity::MlirDiagnosticWarning,
        Severity::Note => MlirDiagnosticSeverity::MlirDiagnosticNote,
        _ => MlirDiagnosticSeverity::MlirDiagnosticRemark,
    })
}
