//! Printing IR.

use std::ffi::c_void;

use ir_core::pass::Output;
use ir_core::text::PrintOptions;

use super::handles::{MlirBlock, MlirOpPrintingFlags, MlirOperation, MlirValue};
use super::support::{MlirStringCallback, send};
use crate::guard::guard;
use crate::pool::node;

node! {
    Flags => FlagsNode("set of printing flags") {
        options: Field<PrintOptions> = PrintOptions::default(),
    }
}

/// The default flags, which the caller owns.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpPrintingFlagsCreate() -> MlirOpPrintingFlags {
    guard(|| Flags::allocate().into())
}

/// Frees the flags.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpPrintingFlagsDestroy(flags: MlirOpPrintingFlags) {
    guard(|| flags.optional().map_or((), Flags::free))
}

/// Chooses whether locations are printed, and whether in a short form that cannot be read back.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpPrintingFlagsEnableDebugInfo(
    flags: MlirOpPrintingFlags,
    enable: bool,
    pretty: bool,
) {
    guard(|| {
        flags.get().options.update(|it| (it.debug_info, it.pretty_debug_info) = (enable, pretty));
    })
}

/// Prints every operation in the generic form.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpPrintingFlagsPrintGenericOpForm(flags: MlirOpPrintingFlags) {
    guard(|| flags.get().options.update(|options| options.generic = true))
}

/// Prints no aliases, and looks no further out than the nearest isolated operation.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpPrintingFlagsUseLocalScope(flags: MlirOpPrintingFlags) {
    guard(|| flags.get().options.update(|options| options.local_scope = true))
}

/// Prints the operation. Values have the names that they have in the outermost operation around it,
/// and if that is not valid, the form is generic.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationPrint(
    op: MlirOperation,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) {
    guard(|| send(op.get().print(PrintOptions::default()), callback, user_data))
}

/// Prints the operation as the flags say.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationPrintWithFlags(
    op: MlirOperation,
    flags: MlirOpPrintingFlags,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) {
    guard(|| send(op.get().print(flags.get().options.get()), callback, user_data))
}

/// Prints the operation to standard error, in local scope.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationDump(op: MlirOperation) {
    guard(|| {
        let mut options = PrintOptions::default();
        options.local_scope = true;
        Output::Stderr(op.get().print(options) + "\n").print();
    })
}

/// Prints the block with its label.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockPrint(
    block: MlirBlock,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) {
    guard(|| send(block.get().print(), callback, user_data))
}

/// Prints a result's operation, or describes an argument.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValuePrint(
    value: MlirValue,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) {
    guard(|| send(value.get().print(), callback, user_data))
}
