//! Printing IR.

use ir_core::text::PrintOptions;

use crate::api::prelude::*;
use crate::graph::{Flags, PrintState};

fn local() -> PrintOptions {
    let mut options = PrintOptions::default();
    options.local_scope = true;
    options
}

export! {
    /// The default flags, which the caller owns.
    fn mlirOpPrintingFlagsCreate() -> Flags = Flags::allocate();
    /// Frees the flags.
    fn mlirOpPrintingFlagsDestroy(flags: Option<Flags>) = flags.map_or((), Flags::free);
    /// Chooses whether locations are printed, and whether in a short form that cannot be read back.
    fn mlirOpPrintingFlagsEnableDebugInfo(flags: Flags, enable: bool, pretty: bool) = {
        flags.options.lock().debug_info = enable;
        flags.options.lock().pretty_debug_info = pretty;
    };
    /// Prints every operation in the generic form.
    fn mlirOpPrintingFlagsPrintGenericOpForm(flags: Flags) = flags.options.lock().generic = true;
    /// Prints no aliases, and looks no further out than the nearest isolated operation.
    fn mlirOpPrintingFlagsUseLocalScope(flags: Flags) = flags.options.lock().local_scope = true;
    /// Names a value after its location, where that has a name.
    fn mlirOpPrintingFlagsPrintNameLocAsPrefix(flags: Flags) =
        flags.options.lock().name_locations_as_prefix = true;
    /// Prints the custom form without verifying first.
    fn mlirOpPrintingFlagsAssumeVerified(flags: Flags) =
        flags.options.lock().assume_verified = true;
    /// Prints each region as `{...}`.
    fn mlirOpPrintingFlagsSkipRegions(flags: Flags) = flags.options.lock().skip_regions = true;
    /// Leaves out the content of attributes that have more elements than this.
    fn mlirOpPrintingFlagsElideLargeElementsAttrs(flags: Flags, limit: isize) =
        flags.options.lock().elide_elements_above = Some(limit.max(0) as u64);
    /// Leaves out the resources whose text is longer than this.
    fn mlirOpPrintingFlagsElideLargeResourceString(flags: Flags, limit: isize) =
        flags.options.lock().elide_resources_above = limit.try_into().ok();

    /// A state, which the caller owns, in which values are numbered from this operation on.
    fn mlirAsmStateCreateForOperation(op: Op, flags: Flags) -> PrintState =
        PrintState::new(op, flags.options.get());
    /// A state, which the caller owns, for the outermost operation around the value, or with local
    /// scope the nearest isolated one. It is null if the value is in no operation.
    fn mlirAsmStateCreateForValue(value: Value, flags: Flags) -> Option<PrintState> =
        PrintState::around(value, flags.options.get());
    /// Frees the state.
    fn mlirAsmStateDestroy(state: Option<PrintState>) = state.map_or((), PrintState::free);

    /// Prints the operation. Values have the names that they have in the outermost operation around
    /// it, and if that is not valid, the form is generic.
    fn mlirOperationPrint(op: Op, callback: Writer, data: Data) =
        callback.send(op.print(PrintOptions::default()), data);
    /// Prints the operation as the flags say.
    fn mlirOperationPrintWithFlags(op: Op, flags: Flags, callback: Writer, data: Data) =
        callback.send(op.print(flags.options.get()), data);
    /// Prints the operation with the state's flags and names.
    fn mlirOperationPrintWithState(op: Op, state: PrintState, callback: Writer, data: Data) =
        callback.send(state.print(op), data);
    /// Prints the operation to standard error, in local scope.
    fn mlirOperationDump(op: Op) = dump(op.print(local()));
    /// Prints the block with its label.
    fn mlirBlockPrint(block: Block, callback: Writer, data: Data) =
        callback.send(block.print(), data);
    /// Prints a result's operation, or describes an argument.
    fn mlirValuePrint(value: Value, callback: Writer, data: Data) =
        callback.send(value.print(PrintOptions::default()), data);
    /// Prints the same to standard error, in local scope.
    fn mlirValueDump(value: Value) = dump(value.print(local()));
    /// Prints the value's name.
    fn mlirValuePrintAsOperand(value: Value, state: PrintState, callback: Writer, data: Data) =
        callback.send(state.name(value), data);
}
