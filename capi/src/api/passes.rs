//! Pass managers, pipelines and the standard passes.

use std::ffi::c_void;

use ir_core::pass::{PassResult, ReportLayout};

use super::handles::{
    MlirContext, MlirOpPassManager, MlirOpPrintingFlags, MlirOperation, MlirPass, MlirPassManager,
};
use super::support::{MlirLogicalResult, MlirStringCallback, MlirStringRef, send};
use crate::guard::guard;
use crate::manager::{Manager, Pass, PassKind, register};

/// How statistics are arranged.
#[repr(C)]
#[allow(dead_code, non_camel_case_types)]
pub enum MlirPassDisplayMode {
    /// One row for each pass name.
    MLIR_PASS_DISPLAY_MODE_LIST,
    /// Nested as the pipeline is.
    MLIR_PASS_DISPLAY_MODE_PIPELINE,
}

fn answer(
    result: PassResult,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) -> MlirLogicalResult {
    result.inspect_err(|error| send(format!("{error}\n"), callback, user_data)).is_ok().into()
}

/// A manager for any isolated operation, which the caller owns.
#[unsafe(no_mangle)]
pub extern "C" fn mlirPassManagerCreate(context: MlirContext) -> MlirPassManager {
    guard(|| Manager::new(context.get(), "any").into())
}

/// A manager for operations of this name, which the caller owns.
#[unsafe(no_mangle)]
pub extern "C" fn mlirPassManagerCreateOnOperation(
    context: MlirContext,
    anchor: MlirStringRef,
) -> MlirPassManager {
    guard(|| Manager::new(context.get(), &anchor.text()).into())
}

/// Frees the manager and its passes.
#[unsafe(no_mangle)]
pub extern "C" fn mlirPassManagerDestroy(manager: MlirPassManager) {
    guard(|| manager.optional().map_or((), Manager::destroy))
}

/// The manager's outermost pipeline.
#[unsafe(no_mangle)]
pub extern "C" fn mlirPassManagerGetAsOpPassManager(manager: MlirPassManager) -> MlirOpPassManager {
    guard(|| manager.optional().map(Manager::outermost).into())
}

/// Runs the pipeline. Handles to all that the passes keep stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn mlirPassManagerRunOnOp(
    manager: MlirPassManager,
    op: MlirOperation,
) -> MlirLogicalResult {
    guard(|| manager.get().run(op.get()).into())
}

/// Dumps the IR around passes: to standard error, or to files under `tree_path` unless that is
/// empty. The two `only_on` choices narrow `after_all`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirPassManagerEnableIRPrinting(
    manager: MlirPassManager,
    before_all: bool,
    after_all: bool,
    module_scope: bool,
    only_on_change: bool,
    only_on_failure: bool,
    flags: MlirOpPrintingFlags,
    tree_path: MlirStringRef,
) {
    guard(|| {
        let (manager, options, folder) =
            (manager.get(), flags.get().options.get(), tree_path.text());
        if !(before_all || after_all) {
            return;
        }
        manager.set_print_options(options);
        manager.switch_on(|switches| {
            (switches.print_before_all, switches.print_after_all) = (before_all, after_all);
            switches.print_module_scope = module_scope;
            switches.print_after_change = after_all && only_on_change && !only_on_failure;
            switches.print_after_failure = after_all && only_on_failure;
            switches.print_tree_dir = (!folder.is_empty()).then(|| folder.into_owned().into());
        });
    })
}

/// Chooses whether the IR is verified after each pass. At first it is.
#[unsafe(no_mangle)]
pub extern "C" fn mlirPassManagerEnableVerifier(manager: MlirPassManager, enable: bool) {
    guard(|| manager.get().set_verifier(enable))
}

/// Reports the time of each pass to standard error, after each run.
#[unsafe(no_mangle)]
pub extern "C" fn mlirPassManagerEnableTiming(manager: MlirPassManager) {
    guard(|| manager.get().switch_on(|switches| switches.timing = true))
}

/// Reports the passes' counters to standard error, after each run.
#[unsafe(no_mangle)]
pub extern "C" fn mlirPassManagerEnableStatistics(
    manager: MlirPassManager,
    mode: MlirPassDisplayMode,
) {
    guard(|| {
        let layout = match mode {
            MlirPassDisplayMode::MLIR_PASS_DISPLAY_MODE_LIST => ReportLayout::List,
            MlirPassDisplayMode::MLIR_PASS_DISPLAY_MODE_PIPELINE => ReportLayout::Tree,
        };
        manager.get().switch_on(|switches| switches.statistics_layout = Some(layout));
    })
}

/// Appends a pipeline for the nested operations of this name, and gives it.
#[unsafe(no_mangle)]
pub extern "C" fn mlirPassManagerGetNestedUnder(
    manager: MlirPassManager,
    anchor: MlirStringRef,
) -> MlirOpPassManager {
    guard(|| manager.get().outermost().nest(&anchor.text()).into())
}

/// Appends a pipeline for the nested operations of this name, and gives it.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpPassManagerGetNestedUnder(
    pipeline: MlirOpPassManager,
    anchor: MlirStringRef,
) -> MlirOpPassManager {
    guard(|| pipeline.get().nest(&anchor.text()).into())
}

/// Appends a pass, which the manager then owns. It must not be anchored on another operation.
#[unsafe(no_mangle)]
pub extern "C" fn mlirPassManagerAddOwnedPass(manager: MlirPassManager, pass: MlirPass) {
    guard(|| manager.get().outermost().add(pass.get()))
}

/// Appends a pass, which the manager then owns. It must not be anchored on another operation.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpPassManagerAddOwnedPass(pipeline: MlirOpPassManager, pass: MlirPass) {
    guard(|| pipeline.get().add(pass.get()))
}

/// Appends elements such as `cse,func.func(sccp)`. An error goes to the callback.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpPassManagerAddPipeline(
    pipeline: MlirOpPassManager,
    elements: MlirStringRef,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) -> MlirLogicalResult {
    guard(|| answer(pipeline.get().append(&elements.text()), callback, user_data))
}

/// Replaces the pipeline with `anchor(element, ...)`. An error goes to the callback.
#[unsafe(no_mangle)]
pub extern "C" fn mlirParsePassPipeline(
    pipeline: MlirOpPassManager,
    text: MlirStringRef,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) -> MlirLogicalResult {
    guard(|| answer(pipeline.get().replace(&text.text()), callback, user_data))
}

/// Prints the pipeline as text that `mlirParsePassPipeline` reads.
#[unsafe(no_mangle)]
pub extern "C" fn mlirPrintPassPipeline(
    pipeline: MlirOpPassManager,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) {
    guard(|| send(pipeline.get().text(), callback, user_data))
}

/// Lets pipeline text name every standard pass.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegisterTransformsPasses() {
    guard(|| register(|_| true))
}

/// A new `cse` pass, for a manager to own.
#[unsafe(no_mangle)]
pub extern "C" fn mlirCreateTransformsCSE() -> MlirPass {
    guard(|| Pass::new(PassKind::Standard("cse")).into())
}

/// Lets pipeline text name `cse`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegisterTransformsCSE() {
    guard(|| register(|argument| argument == "cse"))
}

/// A new `canonicalize` pass, for a manager to own.
#[unsafe(no_mangle)]
pub extern "C" fn mlirCreateTransformsCanonicalizer() -> MlirPass {
    guard(|| Pass::new(PassKind::Standard("canonicalize")).into())
}

/// Lets pipeline text name `canonicalize`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegisterTransformsCanonicalizer() {
    guard(|| register(|argument| argument == "canonicalize"))
}

/// A new `inline` pass, for a manager to own.
#[unsafe(no_mangle)]
pub extern "C" fn mlirCreateTransformsInliner() -> MlirPass {
    guard(|| Pass::new(PassKind::Standard("inline")).into())
}

/// Lets pipeline text name `inline`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegisterTransformsInliner() {
    guard(|| register(|argument| argument == "inline"))
}

/// A new `print-op-stats` pass, for a manager to own.
#[unsafe(no_mangle)]
pub extern "C" fn mlirCreateTransformsPrintOpStats() -> MlirPass {
    guard(|| Pass::new(PassKind::Standard("print-op-stats")).into())
}

/// Lets pipeline text name `print-op-stats`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegisterTransformsPrintOpStats() {
    guard(|| register(|argument| argument == "print-op-stats"))
}

/// A new `sccp` pass, for a manager to own.
#[unsafe(no_mangle)]
pub extern "C" fn mlirCreateTransformsSCCP() -> MlirPass {
    guard(|| Pass::new(PassKind::Standard("sccp")).into())
}

/// Lets pipeline text name `sccp`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegisterTransformsSCCP() {
    guard(|| register(|argument| argument == "sccp"))
}

/// A new `symbol-dce` pass, for a manager to own.
#[unsafe(no_mangle)]
pub extern "C" fn mlirCreateTransformsSymbolDCE() -> MlirPass {
    guard(|| Pass::new(PassKind::Standard("symbol-dce")).into())
}

/// Lets pipeline text name `symbol-dce`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegisterTransformsSymbolDCE() {
    guard(|| register(|argument| argument == "symbol-dce"))
}
