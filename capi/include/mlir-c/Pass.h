// Generated from the Rust source; do not edit.

#include "../ir_capi.h"

#ifndef IR_CAPI_PASS_H
#define IR_CAPI_PASS_H

#ifdef __cplusplus
extern "C" {
#endif

// A manager for any isolated operation, which the caller owns.
MlirPassManager mlirPassManagerCreate(MlirContext context);

// A manager for operations of this name, which the caller owns.
MlirPassManager mlirPassManagerCreateOnOperation(MlirContext context, MlirStringRef anchor);

// Frees the manager and its passes.
void mlirPassManagerDestroy(MlirPassManager manager);

// The manager's outermost pipeline.
MlirOpPassManager mlirPassManagerGetAsOpPassManager(MlirPassManager manager);

// Runs the pipeline. Handles to all that the passes keep stay valid.
MlirLogicalResult mlirPassManagerRunOnOp(MlirPassManager manager, MlirOperation op);

// Dumps the IR around passes: to standard error, or to files under `tree_path` unless that is
// empty. The two `only_on` choices narrow `after_all`.
void mlirPassManagerEnableIRPrinting(
    MlirPassManager manager,
    bool before_all,
    bool after_all,
    bool module_scope,
    bool only_on_change,
    bool only_on_failure,
    MlirOpPrintingFlags flags,
    MlirStringRef tree_path);

// Chooses whether the IR is verified after each pass. At first it is.
void mlirPassManagerEnableVerifier(MlirPassManager manager, bool enable);

// Reports the time of each pass to standard error, after each run.
void mlirPassManagerEnableTiming(MlirPassManager manager);

// Reports the passes' counters to standard error, after each run.
void mlirPassManagerEnableStatistics(MlirPassManager manager, MlirPassDisplayMode mode);

// Appends a pipeline for the nested operations of this name, and gives it.
MlirOpPassManager mlirPassManagerGetNestedUnder(MlirPassManager manager, MlirStringRef anchor);

// Appends a pipeline for the nested operations of this name, and gives it.
MlirOpPassManager mlirOpPassManagerGetNestedUnder(MlirOpPassManager pipeline, MlirStringRef anchor);

// Appends a pass, which the manager then owns. It must not be anchored on another operation.
void mlirPassManagerAddOwnedPass(MlirPassManager manager, MlirPass pass);

// Appends a pass, which the manager then owns. It must not be anchored on another operation.
void mlirOpPassManagerAddOwnedPass(MlirOpPassManager pipeline, MlirPass pass);

// Appends elements such as `cse,func.func(sccp)`. An error goes to the callback.
MlirLogicalResult mlirOpPassManagerAddPipeline(
    MlirOpPassManager pipeline,
    MlirStringRef elements,
    MlirStringCallback callback,
    void *data);

// Replaces the pipeline with `anchor(element, ...)`. An error goes to the callback.
MlirLogicalResult mlirParsePassPipeline(
    MlirOpPassManager pipeline,
    MlirStringRef text,
    MlirStringCallback callback,
    void *data);

// Prints the pipeline as text that `mlirParsePassPipeline` reads.
void mlirPrintPassPipeline(MlirOpPassManager pipeline, MlirStringCallback callback, void *data);

// A new pass, for a manager to own. An empty `anchor` lets it run on any isolated operation.
// The dialects are loaded before it runs. Nothing in this API reads the id or the description.
MlirPass mlirCreateExternalPass(
    MlirTypeID _id,
    MlirStringRef name,
    MlirStringRef argument,
    MlirStringRef _description,
    MlirStringRef anchor,
    intptr_t count,
    MlirDialectHandle *dialects,
    MlirExternalPassCallbacks callbacks,
    void *data);

// Makes the pass fail when its `run` callback returns.
void mlirExternalPassSignalFailure(MlirExternalPass pass);

#ifdef __cplusplus
}
#endif

#endif
