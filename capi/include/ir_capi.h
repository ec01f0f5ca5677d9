// MLIR's C API for IR and passes, as libir_capi implements it.

#ifndef IR_CAPI_H
#define IR_CAPI_H

// Generated from the Rust source by cbindgen; do not edit.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How much a diagnostic matters.
typedef enum MlirDiagnosticSeverity {
  MlirDiagnosticError,
  MlirDiagnosticWarning,
  MlirDiagnosticNote,
  MlirDiagnosticRemark,
} MlirDiagnosticSeverity;

// How a walk goes on after a visit.
typedef enum MlirWalkResult {
  MlirWalkResultAdvance,
  MlirWalkResultInterrupt,
  // In pre-order, passes over what is in the operation.
  MlirWalkResultSkip,
} MlirWalkResult;

// Whether a walk visits an operation before or after those in it.
typedef enum MlirWalkOrder {
  MlirWalkPreOrder,
  MlirWalkPostOrder,
} MlirWalkOrder;

// How statistics are arranged.
typedef enum MlirPassDisplayMode {
  // One row for each pass name.
  MLIR_PASS_DISPLAY_MODE_LIST,
  // Nested as the pipeline is.
  MLIR_PASS_DISPLAY_MODE_PIPELINE,
} MlirPassDisplayMode;

// A type.
typedef struct MlirType {
  const void *ptr;
} MlirType;

// Settings, dialects and diagnostic handlers.
typedef struct MlirContext {
  void *ptr;
} MlirContext;

// Bytes that belong to someone else.
typedef struct MlirStringRef {
  // The first byte.
  const char *data;
  // How many bytes there are.
  size_t length;
} MlirStringRef;

// Receives text, piece by piece. A piece does not end in a zero byte.
typedef void (*MlirStringCallback)(struct MlirStringRef, void*);

// An attribute.
typedef struct MlirAttribute {
  const void *ptr;
} MlirAttribute;

// An interned name.
typedef struct MlirIdentifier {
  const void *ptr;
} MlirIdentifier;

// An attribute with its name.
typedef struct MlirNamedAttribute {
  struct MlirIdentifier name;
  struct MlirAttribute attribute;
} MlirNamedAttribute;

// A list of blocks.
typedef struct MlirRegion {
  void *ptr;
} MlirRegion;

// A list of operations, with arguments.
typedef struct MlirBlock {
  void *ptr;
} MlirBlock;

// A place in the source, in a context.
typedef struct MlirLocation {
  const void *ptr;
} MlirLocation;

// An operation.
typedef struct MlirOperation {
  void *ptr;
} MlirOperation;

// An operation's result or a block's argument.
typedef struct MlirValue {
  const void *ptr;
} MlirValue;

// A dialect that can be registered or loaded.
typedef struct MlirDialectHandle {
  const void *ptr;
} MlirDialectHandle;

// A loaded dialect.
typedef struct MlirDialect {
  void *ptr;
} MlirDialect;

// Names a handler that is attached to a context.
typedef uint64_t MlirDiagnosticHandlerID;

// Success or failure.
typedef struct MlirLogicalResult {
  // Zero for failure.
  int8_t value;
} MlirLogicalResult;

// A diagnostic, valid while its handler runs.
typedef struct MlirDiagnostic {
  void *ptr;
} MlirDiagnostic;

// Returns success if it has dealt with the diagnostic, and failure to pass it to older handlers.
typedef struct MlirLogicalResult (*MlirDiagnosticHandler)(struct MlirDiagnostic, void*);

// A pass that no manager owns yet.
typedef struct MlirPass {
  void *ptr;
} MlirPass;

// An address that stands for a kind of pass.
typedef struct MlirTypeID {
  const void *ptr;
} MlirTypeID;

// An external pass, valid while its `run` callback runs.
typedef struct MlirExternalPass {
  void *ptr;
} MlirExternalPass;

// The code of an external pass. Each callback gets the user data of one instance.
typedef struct MlirExternalPassCallbacks {
  // Called when an instance is made, the original or a clone. May be null.
  void (*construct)(void*);
  // Called when an instance is destroyed. May be null.
  void (*destruct)(void*);
  // Called on the original before the first run, and after the pipeline has changed. May be null.
  struct MlirLogicalResult (*initialize)(struct MlirContext, void*);
  // Gives the user data of a clone for another thread.
  void *(*clone)(void*);
  // Does the work on one operation.
  void (*run)(struct MlirOperation, struct MlirExternalPass, void*);
} MlirExternalPassCallbacks;

// The parts of an operation that is about to be made. `mlirOperationCreate` frees the arrays.
typedef struct MlirOperationState {
  struct MlirStringRef name;
  struct MlirLocation location;
  ptrdiff_t nResults;
  struct MlirType *results;
  ptrdiff_t nOperands;
  struct MlirValue *operands;
  ptrdiff_t nRegions;
  struct MlirRegion *regions;
  ptrdiff_t nSuccessors;
  struct MlirBlock *successors;
  ptrdiff_t nAttributes;
  struct MlirNamedAttribute *attributes;
  // Must be false: result types are not inferred.
  bool enableResultTypeInference;
} MlirOperationState;

// A `builtin.module` operation.
typedef struct MlirModule {
  const void *ptr;
} MlirModule;

// Visits one operation.
typedef enum MlirWalkResult (*MlirOperationWalkCallback)(struct MlirOperation, void*);

// Runs a pipeline.
typedef struct MlirPassManager {
  void *ptr;
} MlirPassManager;

// A pipeline in a pass manager.
typedef struct MlirOpPassManager {
  void *ptr;
} MlirOpPassManager;

// How IR is printed.
typedef struct MlirOpPrintingFlags {
  void *ptr;
} MlirOpPrintingFlags;

// Makes type ids.
typedef struct MlirTypeIDAllocator {
  void *ptr;
} MlirTypeIDAllocator;

// One use of a value.
typedef struct MlirOpOperand {
  void *ptr;
} MlirOpOperand;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Reads a type. On an error, emits that and gives null.
struct MlirType mlirTypeParseGet(struct MlirContext context, struct MlirStringRef text);

// The signless integer type of this width.
struct MlirType mlirIntegerTypeGet(struct MlirContext context, unsigned int width);

// `index`.
struct MlirType mlirIndexTypeGet(struct MlirContext context);

// `f32`.
struct MlirType mlirF32TypeGet(struct MlirContext context);

// Whether the two are the same type.
bool mlirTypeEqual(struct MlirType one, struct MlirType other);

// Prints the type.
void mlirTypePrint(struct MlirType ty, MlirStringCallback callback, void *user_data);

// Reads an attribute. On an error, emits that and gives null.
struct MlirAttribute mlirAttributeParseGet(struct MlirContext context, struct MlirStringRef text);

// The type of the value that the attribute stands for, or `none`.
struct MlirType mlirAttributeGetType(struct MlirAttribute attribute);

// Whether the two are the same attribute.
bool mlirAttributeEqual(struct MlirAttribute one, struct MlirAttribute other);

// Prints the attribute.
void mlirAttributePrint(struct MlirAttribute attribute,
                        MlirStringCallback callback,
                        void *user_data);

// An integer, wrapped to the width of an integer or index type.
struct MlirAttribute mlirIntegerAttrGet(struct MlirType ty, int64_t value);

// The value of an integer attribute, read as signed.
int64_t mlirIntegerAttrGetValueInt(struct MlirAttribute attribute);

// A string attribute.
struct MlirAttribute mlirStringAttrGet(struct MlirContext context, struct MlirStringRef text);

// The content of a string attribute, which stays valid.
struct MlirStringRef mlirStringAttrGetValue(struct MlirAttribute attribute);

// Pairs a name with an attribute.
struct MlirNamedAttribute mlirNamedAttributeGet(struct MlirIdentifier name,
                                                struct MlirAttribute attribute);

// The identifier with this text.
struct MlirIdentifier mlirIdentifierGet(struct MlirContext context, struct MlirStringRef text);

// Whether the two are the same identifier.
bool mlirIdentifierEqual(struct MlirIdentifier one, struct MlirIdentifier other);

// The identifier's text, which stays valid.
struct MlirStringRef mlirIdentifierStr(struct MlirIdentifier identifier);

// An empty region, which the caller owns.
struct MlirRegion mlirRegionCreate(void);

// Frees a region that no operation has, and all that is in it.
void mlirRegionDestroy(struct MlirRegion region);

// Whether the two are the same region.
bool mlirRegionEqual(struct MlirRegion one, struct MlirRegion other);

// The first block, or null.
struct MlirBlock mlirRegionGetFirstBlock(struct MlirRegion region);

// The region after this one in its operation, or null.
struct MlirRegion mlirRegionGetNextInOperation(struct MlirRegion region);

// Gives a detached block to the region, as its last.
void mlirRegionAppendOwnedBlock(struct MlirRegion region, struct MlirBlock block);

// Gives a detached block to the region, in time that grows with the position.
void mlirRegionInsertOwnedBlock(struct MlirRegion region,
                                ptrdiff_t position,
                                struct MlirBlock block);

// Gives a detached block to the region, after `reference`, or first if that is null.
void mlirRegionInsertOwnedBlockAfter(struct MlirRegion region,
                                     struct MlirBlock reference,
                                     struct MlirBlock block);

// Gives a detached block to the region, before `reference`, or last if that is null.
void mlirRegionInsertOwnedBlockBefore(struct MlirRegion region,
                                      struct MlirBlock reference,
                                      struct MlirBlock block);

// Frees the blocks of `target`, and moves those of `source` there.
void mlirRegionTakeBody(struct MlirRegion target, struct MlirRegion source);

// A detached block with these arguments, which the caller owns.
struct MlirBlock mlirBlockCreate(ptrdiff_t count,
                                 const struct MlirType *types,
                                 const struct MlirLocation *locations);

// Frees a detached block and all that is in it.
void mlirBlockDestroy(struct MlirBlock block);

// Takes the block out of its region. The caller then owns it.
void mlirBlockDetach(struct MlirBlock block);

// Whether the two are the same block.
bool mlirBlockEqual(struct MlirBlock one, struct MlirBlock other);

// The operation that the block is in, or null.
struct MlirOperation mlirBlockGetParentOperation(struct MlirBlock block);

// The region that the block is in, or null.
struct MlirRegion mlirBlockGetParentRegion(struct MlirBlock block);

// The block after this one in its region, or null.
struct MlirBlock mlirBlockGetNextInRegion(struct MlirBlock block);

// The first operation, or null.
struct MlirOperation mlirBlockGetFirstOperation(struct MlirBlock block);

// The last operation if that is known to be a terminator, or null.
struct MlirOperation mlirBlockGetTerminator(struct MlirBlock block);

// Gives a detached operation to the block, as its last.
void mlirBlockAppendOwnedOperation(struct MlirBlock block, struct MlirOperation op);

// Gives a detached operation to the block, in time that grows with the position.
void mlirBlockInsertOwnedOperation(struct MlirBlock block,
                                   ptrdiff_t position,
                                   struct MlirOperation op);

// Gives a detached operation to the block, after `reference`, or first if that is null.
void mlirBlockInsertOwnedOperationAfter(struct MlirBlock block,
                                        struct MlirOperation reference,
                                        struct MlirOperation op);

// Gives a detached operation to the block, before `reference`, or last if that is null.
void mlirBlockInsertOwnedOperationBefore(struct MlirBlock block,
                                         struct MlirOperation reference,
                                         struct MlirOperation op);

// How many arguments the block has.
ptrdiff_t mlirBlockGetNumArguments(struct MlirBlock block);

// One argument.
struct MlirValue mlirBlockGetArgument(struct MlirBlock block, ptrdiff_t position);

// Gives the block one more argument.
struct MlirValue mlirBlockAddArgument(struct MlirBlock block,
                                      struct MlirType ty,
                                      struct MlirLocation location);

// Gives the block one more argument, at this position.
struct MlirValue mlirBlockInsertArgument(struct MlirBlock block,
                                         ptrdiff_t position,
                                         struct MlirType ty,
                                         struct MlirLocation location);

// Frees an argument, which must be unused.
void mlirBlockEraseArgument(struct MlirBlock block, unsigned int position);

// A new context, which the caller owns. Its passes run in parallel.
struct MlirContext mlirContextCreate(void);

// A new context, which the caller owns.
struct MlirContext mlirContextCreateWithThreading(bool is_threaded);

// Frees the context with its locations and handlers.
void mlirContextDestroy(struct MlirContext context);

// Whether the two are the same context.
bool mlirContextEqual(struct MlirContext one, struct MlirContext other);

// Chooses whether operations, types and attributes of unknown dialects are accepted.
void mlirContextSetAllowUnregisteredDialects(struct MlirContext context, bool allow);

// Whether operations, types and attributes of unknown dialects are accepted.
bool mlirContextGetAllowUnregisteredDialects(struct MlirContext context);

// Chooses whether nested pipelines run in parallel, or all passes on the calling thread.
void mlirContextEnableMultithreading(struct MlirContext context, bool enable);

// Whether a dialect that the context has loaded has an operation of this name.
bool mlirContextIsRegisteredOperation(struct MlirContext context, struct MlirStringRef name);

// The `arith` dialect.
struct MlirDialectHandle mlirGetDialectHandle__arith__(void);

// The `cf` dialect.
struct MlirDialectHandle mlirGetDialectHandle__cf__(void);

// The `func` dialect.
struct MlirDialectHandle mlirGetDialectHandle__func__(void);

// The `memref` dialect.
struct MlirDialectHandle mlirGetDialectHandle__memref__(void);

// The `scf` dialect.
struct MlirDialectHandle mlirGetDialectHandle__scf__(void);

// What comes before the dot in the names of the dialect's operations.
struct MlirStringRef mlirDialectHandleGetNamespace(struct MlirDialectHandle dialect);

// Lets the parser load the dialect when it meets it.
void mlirDialectHandleRegisterDialect(struct MlirDialectHandle dialect, struct MlirContext context);

// Loads the dialect and those that it needs.
struct MlirDialect mlirDialectHandleLoadDialect(struct MlirDialectHandle dialect,
                                                struct MlirContext context);

// A line and column in a file.
struct MlirLocation mlirLocationFileLineColGet(struct MlirContext context,
                                               struct MlirStringRef file,
                                               unsigned int line,
                                               unsigned int column);

// No place at all.
struct MlirLocation mlirLocationUnknownGet(struct MlirContext context);

// Whether the two are the same location.
bool mlirLocationEqual(struct MlirLocation one, struct MlirLocation other);

// Prints `loc(...)`.
void mlirLocationPrint(struct MlirLocation location, MlirStringCallback callback, void *user_data);

// Attaches a handler, which is asked before the older ones. `delete_user_data` may be null; it is
// called when the handler is detached or the context destroyed.
MlirDiagnosticHandlerID mlirContextAttachDiagnosticHandler(struct MlirContext context,
                                                           MlirDiagnosticHandler handler,
                                                           void *user_data,
                                                           void (*delete_user_data)(void*));

// Detaches a handler, if it is attached.
void mlirContextDetachDiagnosticHandler(struct MlirContext context, MlirDiagnosticHandlerID id);

// Emits an error in the location's context. That does not fail a running pass.
void mlirEmitError(struct MlirLocation location, const char *message);

// Prints the message alone.
void mlirDiagnosticPrint(struct MlirDiagnostic diagnostic,
                         MlirStringCallback callback,
                         void *user_data);

// Where the diagnostic points.
struct MlirLocation mlirDiagnosticGetLocation(struct MlirDiagnostic diagnostic);

// How much the diagnostic matters.
enum MlirDiagnosticSeverity mlirDiagnosticGetSeverity(struct MlirDiagnostic diagnostic);

// A new pass, for a manager to own. An empty `anchor` lets it run on any isolated operation. The
// dialects are loaded before it runs. Nothing in this API reads the id or the description.
struct MlirPass mlirCreateExternalPass(struct MlirTypeID _id,
                                       struct MlirStringRef name,
                                       struct MlirStringRef argument,
                                       struct MlirStringRef _description,
                                       struct MlirStringRef anchor,
                                       ptrdiff_t dialect_count,
                                       struct MlirDialectHandle *dialects,
                                       struct MlirExternalPassCallbacks callbacks,
                                       void *user_data);

// Makes the pass fail when its `run` callback returns.
void mlirExternalPassSignalFailure(struct MlirExternalPass pass);

// The state of an operation that has nothing yet. The name is read by `mlirOperationCreate`.
struct MlirOperationState mlirOperationStateGet(struct MlirStringRef name,
                                                struct MlirLocation location);

// Adds results of these types.
void mlirOperationStateAddResults(struct MlirOperationState *state,
                                  ptrdiff_t count,
                                  const struct MlirType *results);

// Adds operands.
void mlirOperationStateAddOperands(struct MlirOperationState *state,
                                   ptrdiff_t count,
                                   const struct MlirValue *operands);

// Adds regions, which the operation will own.
void mlirOperationStateAddOwnedRegions(struct MlirOperationState *state,
                                       ptrdiff_t count,
                                       const struct MlirRegion *regions);

// Adds blocks to branch to.
void mlirOperationStateAddSuccessors(struct MlirOperationState *state,
                                     ptrdiff_t count,
                                     const struct MlirBlock *successors);

// Adds attributes, inherent or discardable.
void mlirOperationStateAddAttributes(struct MlirOperationState *state,
                                     ptrdiff_t count,
                                     const struct MlirNamedAttribute *attributes);

// Makes a detached operation, which the caller owns, and empties the state. It is not verified.
struct MlirOperation mlirOperationCreate(struct MlirOperationState *state);

// Reads and verifies one operation, which the caller owns. On an error, emits that and gives null.
struct MlirOperation mlirOperationCreateParse(struct MlirContext context,
                                              struct MlirStringRef text,
                                              struct MlirStringRef file);

// A module with an empty body, which the caller owns.
struct MlirModule mlirModuleCreateEmpty(struct MlirLocation location);

// Reads and verifies a module, or operations to put in one. The caller owns it. On an error, emits
// that and gives null.
struct MlirModule mlirModuleCreateParse(struct MlirContext context, struct MlirStringRef text);

// The block that holds the module's operations.
struct MlirBlock mlirModuleGetBody(struct MlirModule module);

// The module as an operation.
struct MlirOperation mlirModuleGetOperation(struct MlirModule module);

// The operation as a module, or null if it is none.
struct MlirModule mlirModuleFromOperation(struct MlirOperation op);

// Whether the two are the same module.
bool mlirModuleEqual(struct MlirModule one, struct MlirModule other);

// Frees the module and all that is in it.
void mlirModuleDestroy(struct MlirModule module);

// A detached copy, which the caller owns. It uses the same values and blocks from outside.
struct MlirOperation mlirOperationClone(struct MlirOperation op);

// Takes the operation out of any block, and frees it and all that is in it. Its results must be
// unused.
void mlirOperationDestroy(struct MlirOperation op);

// Takes the operation out of its block. The caller then owns it.
void mlirOperationRemoveFromParent(struct MlirOperation op);

// Whether the two are the same operation.
bool mlirOperationEqual(struct MlirOperation one, struct MlirOperation other);

// The context of the operation's location.
struct MlirContext mlirOperationGetContext(struct MlirOperation op);

// Where the operation came from.
struct MlirLocation mlirOperationGetLocation(struct MlirOperation op);

// The operation's name, such as `arith.addi`.
struct MlirIdentifier mlirOperationGetName(struct MlirOperation op);

// The block that the operation is in, or null.
struct MlirBlock mlirOperationGetBlock(struct MlirOperation op);

// The operation that this one is directly in, or null.
struct MlirOperation mlirOperationGetParentOperation(struct MlirOperation op);

// The operation after this one in its block, or null.
struct MlirOperation mlirOperationGetNextInBlock(struct MlirOperation op);

// How many regions the operation has.
ptrdiff_t mlirOperationGetNumRegions(struct MlirOperation op);

// One region.
struct MlirRegion mlirOperationGetRegion(struct MlirOperation op, ptrdiff_t position);

// The first region, or null.
struct MlirRegion mlirOperationGetFirstRegion(struct MlirOperation op);

// How many operands the operation has.
ptrdiff_t mlirOperationGetNumOperands(struct MlirOperation op);

// One operand.
struct MlirValue mlirOperationGetOperand(struct MlirOperation op, ptrdiff_t position);

// Replaces one operand.
void mlirOperationSetOperand(struct MlirOperation op, ptrdiff_t position, struct MlirValue value);

// Replaces all operands, with any number.
void mlirOperationSetOperands(struct MlirOperation op,
                              ptrdiff_t count,
                              const struct MlirValue *values);

// Replaces each of the operation's own operands that is `old_value`.
void mlirOperationReplaceUsesOfWith(struct MlirOperation op,
                                    struct MlirValue old_value,
                                    struct MlirValue new_value);

// How many results the operation has.
ptrdiff_t mlirOperationGetNumResults(struct MlirOperation op);

// One result.
struct MlirValue mlirOperationGetResult(struct MlirOperation op, ptrdiff_t position);

// How many successors the operation has.
ptrdiff_t mlirOperationGetNumSuccessors(struct MlirOperation op);

// One successor.
struct MlirBlock mlirOperationGetSuccessor(struct MlirOperation op, ptrdiff_t position);

// Replaces one successor.
void mlirOperationSetSuccessor(struct MlirOperation op, ptrdiff_t position, struct MlirBlock block);

// How many attributes the operation has, inherent and discardable.
ptrdiff_t mlirOperationGetNumAttributes(struct MlirOperation op);

// One attribute, in the order of their names.
struct MlirNamedAttribute mlirOperationGetAttribute(struct MlirOperation op, ptrdiff_t position);

// The attribute of this name, or null.
struct MlirAttribute mlirOperationGetAttributeByName(struct MlirOperation op,
                                                     struct MlirStringRef name);

// Adds or replaces an attribute.
void mlirOperationSetAttributeByName(struct MlirOperation op,
                                     struct MlirStringRef name,
                                     struct MlirAttribute attribute);

// Removes an attribute, and says whether it was there.
bool mlirOperationRemoveAttributeByName(struct MlirOperation op, struct MlirStringRef name);

// Whether the operation and all in it are valid. If not, emits an error.
bool mlirOperationVerify(struct MlirOperation op);

// Moves the operation to just after another, which may be anywhere.
void mlirOperationMoveAfter(struct MlirOperation op, struct MlirOperation other);

// Moves the operation to just before another, which may be anywhere.
void mlirOperationMoveBefore(struct MlirOperation op, struct MlirOperation other);

// Whether the operation comes before another of the same block.
bool mlirOperationIsBeforeInBlock(struct MlirOperation op, struct MlirOperation other);

// Visits the operation and all in it. A visit may destroy the operation that it is given, if it
// comes in post-order or then skips.
void mlirOperationWalk(struct MlirOperation op,
                       MlirOperationWalkCallback callback,
                       void *user_data,
                       enum MlirWalkOrder order);

// A manager for any isolated operation, which the caller owns.
struct MlirPassManager mlirPassManagerCreate(struct MlirContext context);

// A manager for operations of this name, which the caller owns.
struct MlirPassManager mlirPassManagerCreateOnOperation(struct MlirContext context,
                                                        struct MlirStringRef anchor);

// Frees the manager and its passes.
void mlirPassManagerDestroy(struct MlirPassManager manager);

// The manager's outermost pipeline.
struct MlirOpPassManager mlirPassManagerGetAsOpPassManager(struct MlirPassManager manager);

// Runs the pipeline. Handles to all that the passes keep stay valid.
struct MlirLogicalResult mlirPassManagerRunOnOp(struct MlirPassManager manager,
                                                struct MlirOperation op);

// Dumps the IR around passes: to standard error, or to files under `tree_path` unless that is
// empty. The two `only_on` choices narrow `after_all`.
void mlirPassManagerEnableIRPrinting(struct MlirPassManager manager,
                                     bool before_all,
                                     bool after_all,
                                     bool module_scope,
                                     bool only_on_change,
                                     bool only_on_failure,
                                     struct MlirOpPrintingFlags flags,
                                     struct MlirStringRef tree_path);

// Chooses whether the IR is verified after each pass. At first it is.
void mlirPassManagerEnableVerifier(struct MlirPassManager manager, bool enable);

// Reports the time of each pass to standard error, after each run.
void mlirPassManagerEnableTiming(struct MlirPassManager manager);

// Reports the passes' counters to standard error, after each run.
void mlirPassManagerEnableStatistics(struct MlirPassManager manager, enum MlirPassDisplayMode mode);

// Appends a pipeline for the nested operations of this name, and gives it.
struct MlirOpPassManager mlirPassManagerGetNestedUnder(struct MlirPassManager manager,
                                                       struct MlirStringRef anchor);

// Appends a pipeline for the nested operations of this name, and gives it.
struct MlirOpPassManager mlirOpPassManagerGetNestedUnder(struct MlirOpPassManager pipeline,
                                                         struct MlirStringRef anchor);

// Appends a pass, which the manager then owns. It must not be anchored on another operation.
void mlirPassManagerAddOwnedPass(struct MlirPassManager manager, struct MlirPass pass);

// Appends a pass, which the manager then owns. It must not be anchored on another operation.
void mlirOpPassManagerAddOwnedPass(struct MlirOpPassManager pipeline, struct MlirPass pass);

// Appends elements such as `cse,func.func(sccp)`. An error goes to the callback.
struct MlirLogicalResult mlirOpPassManagerAddPipeline(struct MlirOpPassManager pipeline,
                                                      struct MlirStringRef elements,
                                                      MlirStringCallback callback,
                                                      void *user_data);

// Replaces the pipeline with `anchor(element, ...)`. An error goes to the callback.
struct MlirLogicalResult mlirParsePassPipeline(struct MlirOpPassManager pipeline,
                                               struct MlirStringRef text,
                                               MlirStringCallback callback,
                                               void *user_data);

// Prints the pipeline as text that `mlirParsePassPipeline` reads.
void mlirPrintPassPipeline(struct MlirOpPassManager pipeline,
                           MlirStringCallback callback,
                           void *user_data);

// Lets pipeline text name every standard pass.
void mlirRegisterTransformsPasses(void);

// A new `cse` pass, for a manager to own.
struct MlirPass mlirCreateTransformsCSE(void);

// Lets pipeline text name `cse`.
void mlirRegisterTransformsCSE(void);

// A new `canonicalize` pass, for a manager to own.
struct MlirPass mlirCreateTransformsCanonicalizer(void);

// Lets pipeline text name `canonicalize`.
void mlirRegisterTransformsCanonicalizer(void);

// A new `inline` pass, for a manager to own.
struct MlirPass mlirCreateTransformsInliner(void);

// Lets pipeline text name `inline`.
void mlirRegisterTransformsInliner(void);

// A new `print-op-stats` pass, for a manager to own.
struct MlirPass mlirCreateTransformsPrintOpStats(void);

// Lets pipeline text name `print-op-stats`.
void mlirRegisterTransformsPrintOpStats(void);

// A new `sccp` pass, for a manager to own.
struct MlirPass mlirCreateTransformsSCCP(void);

// Lets pipeline text name `sccp`.
void mlirRegisterTransformsSCCP(void);

// A new `symbol-dce` pass, for a manager to own.
struct MlirPass mlirCreateTransformsSymbolDCE(void);

// Lets pipeline text name `symbol-dce`.
void mlirRegisterTransformsSymbolDCE(void);

// The default flags, which the caller owns.
struct MlirOpPrintingFlags mlirOpPrintingFlagsCreate(void);

// Frees the flags.
void mlirOpPrintingFlagsDestroy(struct MlirOpPrintingFlags flags);

// Chooses whether locations are printed, and whether in a short form that cannot be read back.
void mlirOpPrintingFlagsEnableDebugInfo(struct MlirOpPrintingFlags flags, bool enable, bool pretty);

// Prints every operation in the generic form.
void mlirOpPrintingFlagsPrintGenericOpForm(struct MlirOpPrintingFlags flags);

// Prints no aliases, and looks no further out than the nearest isolated operation.
void mlirOpPrintingFlagsUseLocalScope(struct MlirOpPrintingFlags flags);

// Prints the operation. Values have the names that they have in the outermost operation around it,
// and if that is not valid, the form is generic.
void mlirOperationPrint(struct MlirOperation op, MlirStringCallback callback, void *user_data);

// Prints the operation as the flags say.
void mlirOperationPrintWithFlags(struct MlirOperation op,
                                 struct MlirOpPrintingFlags flags,
                                 MlirStringCallback callback,
                                 void *user_data);

// Prints the operation to standard error, in local scope.
void mlirOperationDump(struct MlirOperation op);

// Prints the block with its label.
void mlirBlockPrint(struct MlirBlock block, MlirStringCallback callback, void *user_data);

// Prints a result's operation, or describes an argument.
void mlirValuePrint(struct MlirValue value, MlirStringCallback callback, void *user_data);

// The bytes up to the first zero, which are not copied.
//
// # Safety
//
// `text` must be null or end in a zero byte.
struct MlirStringRef mlirStringRefCreateFromCString(const char *text);

// Whether the two have the same bytes.
bool mlirStringRefEqual(struct MlirStringRef one, struct MlirStringRef other);

// The type id that this address stands for.
struct MlirTypeID mlirTypeIDCreate(const void *address);

// A new allocator, which the caller owns.
struct MlirTypeIDAllocator mlirTypeIDAllocatorCreate(void);

// Frees the allocator and its ids.
void mlirTypeIDAllocatorDestroy(struct MlirTypeIDAllocator allocator);

// An id that differs from all others while the allocator lives.
struct MlirTypeID mlirTypeIDAllocatorAllocateTypeID(struct MlirTypeIDAllocator allocator);

// Whether the two are the same value.
bool mlirValueEqual(struct MlirValue one, struct MlirValue other);

// Whether the value is a block's argument.
bool mlirValueIsABlockArgument(struct MlirValue value);

// Whether the value is an operation's result.
bool mlirValueIsAOpResult(struct MlirValue value);

// The block that has the argument.
struct MlirBlock mlirBlockArgumentGetOwner(struct MlirValue value);

// Which of its block's arguments the value is.
ptrdiff_t mlirBlockArgumentGetArgNumber(struct MlirValue value);

// Changes the argument's type, and nothing else. A result is left as it is.
void mlirBlockArgumentSetType(struct MlirValue value, struct MlirType ty);

// The operation that has the result.
struct MlirOperation mlirOpResultGetOwner(struct MlirValue value);

// Which of its operation's results the value is.
ptrdiff_t mlirOpResultGetResultNumber(struct MlirValue value);

// The value's type.
struct MlirType mlirValueGetType(struct MlirValue value);

// Changes the value's type, and nothing else.
void mlirValueSetType(struct MlirValue value, struct MlirType ty);

// The location of an argument, or of a result's operation.
struct MlirLocation mlirValueGetLocation(struct MlirValue value);

// The latest use, or null.
struct MlirOpOperand mlirValueGetFirstUse(struct MlirValue value);

// Makes every use of `old_value` a use of `new_value`.
void mlirValueReplaceAllUsesOfWith(struct MlirValue old_value, struct MlirValue new_value);

// Whether the use is null.
bool mlirOpOperandIsNull(struct MlirOpOperand operand);

// The value that is used.
struct MlirValue mlirOpOperandGetValue(struct MlirOpOperand operand);

// The operation that has the operand.
struct MlirOperation mlirOpOperandGetOwner(struct MlirOpOperand operand);

// Which of its operation's operands it is.
unsigned int mlirOpOperandGetOperandNumber(struct MlirOpOperand operand);

// The next older use of the same value, or null.
struct MlirOpOperand mlirOpOperandGetNextUse(struct MlirOpOperand operand);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* IR_CAPI_H */

#include "ir_capi_inline.h"
