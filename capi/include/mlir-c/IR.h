// Generated from the Rust source; do not edit.

#include "../ir_capi.h"

#ifndef IR_CAPI_IR_H
#define IR_CAPI_IR_H

#ifdef __cplusplus
extern "C" {
#endif

// Whether the two are the same type.
bool mlirTypeEqual(MlirType one, MlirType other);

// Prints the type.
void mlirTypePrint(MlirType value, MlirStringCallback callback, void *data);

// Prints the type to standard error.
void mlirTypeDump(MlirType value);

// The context that the type was made in or taken from.
MlirContext mlirTypeGetContext(MlirType value);

// Whether the two are the same attribute.
bool mlirAttributeEqual(MlirAttribute one, MlirAttribute other);

// Prints the attribute.
void mlirAttributePrint(MlirAttribute value, MlirStringCallback callback, void *data);

// Prints the attribute to standard error.
void mlirAttributeDump(MlirAttribute value);

// The context that the attribute was made in or taken from.
MlirContext mlirAttributeGetContext(MlirAttribute value);

// Reads a type. On an error, emits that and gives null.
MlirType mlirTypeParseGet(MlirContext context, MlirStringRef text);

// The id of the type's kind.
MlirTypeID mlirTypeGetTypeID(MlirType ty);

// The dialect that declares the type, which for an opaque one is `builtin`.
MlirDialect mlirTypeGetDialect(MlirType ty);

// Reads an attribute. On an error, emits that and gives null.
MlirAttribute mlirAttributeParseGet(MlirContext context, MlirStringRef text);

// The type of the value that the attribute stands for, or `none`.
MlirType mlirAttributeGetType(MlirAttribute attribute);

// The id of the attribute's kind.
MlirTypeID mlirAttributeGetTypeID(MlirAttribute attribute);

// The dialect that declares the attribute, which for an opaque one is `builtin`.
MlirDialect mlirAttributeGetDialect(MlirAttribute attribute);

// Pairs a name with an attribute.
MlirNamedAttribute mlirNamedAttributeGet(MlirIdentifier name, MlirAttribute attribute);

// The identifier with this text.
MlirIdentifier mlirIdentifierGet(MlirContext context, MlirStringRef text);

// The context that the identifier was made in or taken from.
MlirContext mlirIdentifierGetContext(MlirIdentifier identifier);

// Whether the two are the same identifier.
bool mlirIdentifierEqual(MlirIdentifier one, MlirIdentifier other);

// The identifier's text, which stays valid.
MlirStringRef mlirIdentifierStr(MlirIdentifier identifier);

// An empty region, which the caller owns.
MlirRegion mlirRegionCreate(void);

// Frees a region that no operation has, and all that is in it.
void mlirRegionDestroy(MlirRegion region);

// Whether the two are the same region.
bool mlirRegionEqual(MlirRegion one, MlirRegion other);

// The first block, or null.
MlirBlock mlirRegionGetFirstBlock(MlirRegion region);

// The region after this one in its operation, or null.
MlirRegion mlirRegionGetNextInOperation(MlirRegion region);

// Gives a detached block to the region, as its last.
void mlirRegionAppendOwnedBlock(MlirRegion region, MlirBlock block);

// Gives a detached block to the region, in time that grows with the position.
void mlirRegionInsertOwnedBlock(MlirRegion region, intptr_t position, MlirBlock block);

// Gives a detached block to the region, after `reference`, or first if that is null.
void mlirRegionInsertOwnedBlockAfter(MlirRegion region, MlirBlock reference, MlirBlock block);

// Gives a detached block to the region, before `reference`, or last if that is null.
void mlirRegionInsertOwnedBlockBefore(MlirRegion region, MlirBlock reference, MlirBlock block);

// Frees the blocks of `target`, and moves those of `source` there.
void mlirRegionTakeBody(MlirRegion target, MlirRegion source);

// A detached block with these arguments, which the caller owns.
MlirBlock mlirBlockCreate(intptr_t count, const MlirType *types, const MlirLocation *locations);

// Frees a detached block and all that is in it.
void mlirBlockDestroy(MlirBlock block);

// Takes the block out of its region. The caller then owns it.
void mlirBlockDetach(MlirBlock block);

// Whether the two are the same block.
bool mlirBlockEqual(MlirBlock one, MlirBlock other);

// The operation that the block is in, or null.
MlirOperation mlirBlockGetParentOperation(MlirBlock block);

// The region that the block is in, or null.
MlirRegion mlirBlockGetParentRegion(MlirBlock block);

// The block after this one in its region, or null.
MlirBlock mlirBlockGetNextInRegion(MlirBlock block);

// The first operation, or null.
MlirOperation mlirBlockGetFirstOperation(MlirBlock block);

// The last operation if that is known to be a terminator, or null.
MlirOperation mlirBlockGetTerminator(MlirBlock block);

// Gives a detached operation to the block, as its last.
void mlirBlockAppendOwnedOperation(MlirBlock block, MlirOperation op);

// Gives a detached operation to the block, in time that grows with the position.
void mlirBlockInsertOwnedOperation(MlirBlock block, intptr_t position, MlirOperation op);

// Gives a detached operation to the block, after `reference`, or first if that is null.
void mlirBlockInsertOwnedOperationAfter(MlirBlock block, MlirOperation reference, MlirOperation op);

// Gives a detached operation to the block, before `reference`, or last if that is null.
void mlirBlockInsertOwnedOperationBefore(
    MlirBlock block,
    MlirOperation reference,
    MlirOperation op);

// How many arguments the block has.
intptr_t mlirBlockGetNumArguments(MlirBlock block);

// One argument.
MlirValue mlirBlockGetArgument(MlirBlock block, intptr_t position);

// Gives the block one more argument.
MlirValue mlirBlockAddArgument(MlirBlock block, MlirType ty, MlirLocation location);

// Gives the block one more argument, at this position.
MlirValue mlirBlockInsertArgument(
    MlirBlock block,
    intptr_t position,
    MlirType ty,
    MlirLocation location);

// Frees an argument, which must be unused.
void mlirBlockEraseArgument(MlirBlock block, uint32_t position);

// How many successors the block's last operation has.
intptr_t mlirBlockGetNumSuccessors(MlirBlock block);

// One of those.
MlirBlock mlirBlockGetSuccessor(MlirBlock block, intptr_t position);

// How many edges lead to the block, in time that grows with their number.
intptr_t mlirBlockGetNumPredecessors(MlirBlock block);

// Where one of those comes from, the latest first, in time that grows with the position.
MlirBlock mlirBlockGetPredecessor(MlirBlock block, intptr_t position);

// A new context, which the caller owns. Its passes run in parallel.
MlirContext mlirContextCreate(void);

// A new context, which the caller owns.
MlirContext mlirContextCreateWithThreading(bool is_threaded);

// A new context, which the caller owns, with the registry's dialects registered.
MlirContext mlirContextCreateWithRegistry(MlirDialectRegistry registry, bool is_threaded);

// Frees the context with its locations, its handlers and the large data of its attributes.
void mlirContextDestroy(MlirContext context);

// Whether the two are the same context.
bool mlirContextEqual(MlirContext one, MlirContext other);

// Chooses whether work is spread over threads, or all done on the calling thread.
void mlirContextEnableMultithreading(MlirContext context, bool enable);

// How many threads the context's work is spread over.
uint32_t mlirContextGetNumThreads(MlirContext context);

// Turns multithreading on, with these threads.
void mlirContextSetThreadPool(MlirContext context, MlirLlvmThreadPool pool);

// The context's threads, which the caller does not own.
MlirLlvmThreadPool mlirContextGetThreadPool(MlirContext context);

// Chooses whether operations, types and attributes of unknown dialects are accepted.
void mlirContextSetAllowUnregisteredDialects(MlirContext context, bool allow);

// Whether operations, types and attributes of unknown dialects are accepted.
bool mlirContextGetAllowUnregisteredDialects(MlirContext context);

// Registers the registry's dialects, so that the parser can load them.
void mlirContextAppendDialectRegistry(MlirContext context, MlirDialectRegistry registry);

// How many dialects are registered, `builtin` among them.
intptr_t mlirContextGetNumRegisteredDialects(MlirContext context);

// How many dialects are loaded, `builtin` among them.
intptr_t mlirContextGetNumLoadedDialects(MlirContext context);

// Loads every registered dialect.
void mlirContextLoadAllAvailableDialects(MlirContext context);

// Loads a registered dialect, or gives a loaded one. For any other, gives null.
MlirDialect mlirContextGetOrLoadDialect(MlirContext context, MlirStringRef name);

// Whether a dialect that the context has loaded has an operation of this name.
bool mlirContextIsRegisteredOperation(MlirContext context, MlirStringRef name);

// The context that has loaded the dialect.
MlirContext mlirDialectGetContext(MlirDialect dialect);

// Whether the two are the same dialect in the same context.
bool mlirDialectEqual(MlirDialect one, MlirDialect other);

// What comes before the dot in the names of the dialect's operations.
MlirStringRef mlirDialectGetNamespace(MlirDialect dialect);

// What comes before the dot in the names of the dialect's operations.
MlirStringRef mlirDialectHandleGetNamespace(MlirDialectHandle dialect);

// Adds the dialect to a registry.
void mlirDialectHandleInsertDialect(MlirDialectHandle dialect, MlirDialectRegistry registry);

// Lets the parser load the dialect when it meets it.
void mlirDialectHandleRegisterDialect(MlirDialectHandle dialect, MlirContext context);

// Loads the dialect and those that it needs.
MlirDialect mlirDialectHandleLoadDialect(MlirDialectHandle dialect, MlirContext context);

// An empty registry, which the caller owns.
MlirDialectRegistry mlirDialectRegistryCreate(void);

// Frees the registry.
void mlirDialectRegistryDestroy(MlirDialectRegistry registry);

// A module with an empty body, which the caller owns.
MlirModule mlirModuleCreateEmpty(MlirLocation location);

// Reads and verifies a module, or operations to put in one. The caller owns it. On an error,
// emits that and gives null.
MlirModule mlirModuleCreateParse(MlirContext context, MlirStringRef text);

// The same for the text in a file.
MlirModule mlirModuleCreateParseFromFile(MlirContext context, MlirStringRef path);

// Frees the module and all that is in it.
void mlirModuleDestroy(MlirModule module);

// The context of the module's location.
MlirContext mlirModuleGetContext(MlirModule module);

// The block that holds the module's operations.
MlirBlock mlirModuleGetBody(MlirModule module);

// The module as an operation.
MlirOperation mlirModuleGetOperation(MlirModule module);

// The operation as a module, or null if it is none.
MlirModule mlirModuleFromOperation(MlirOperation op);

// Whether the two are the same module.
bool mlirModuleEqual(MlirModule one, MlirModule other);

// A hash of the module's identity, the same as that of its operation.
size_t mlirModuleHashValue(MlirModule module);

// The state of an operation that has nothing yet. The name is read by `mlirOperationCreate`.
MlirOperationState mlirOperationStateGet(MlirStringRef name, MlirLocation location);

// Adds results of these types.
void mlirOperationStateAddResults(
    MlirOperationState *state,
    intptr_t count,
    const MlirType *results);

// Adds operands.
void mlirOperationStateAddOperands(
    MlirOperationState *state,
    intptr_t count,
    const MlirValue *operands);

// Adds regions, which the operation will own.
void mlirOperationStateAddOwnedRegions(
    MlirOperationState *state,
    intptr_t count,
    const MlirRegion *regions);

// Adds blocks to branch to.
void mlirOperationStateAddSuccessors(
    MlirOperationState *state,
    intptr_t count,
    const MlirBlock *successors);

// Adds attributes, inherent or discardable.
void mlirOperationStateAddAttributes(
    MlirOperationState *state,
    intptr_t count,
    const MlirNamedAttribute *attributes);

// Has the result types worked out from the operands and the attributes.
void mlirOperationStateEnableResultTypeInference(MlirOperationState *state);

// Makes a detached operation, which the caller owns, and empties the state. It is not
// verified. If its result types are to be inferred and cannot be, emits an error and gives
// null.
MlirOperation mlirOperationCreate(MlirOperationState *state);

// Reads and verifies one operation, which the caller owns. On an error, emits that and gives
// null.
MlirOperation mlirOperationCreateParse(MlirContext context, MlirStringRef text, MlirStringRef file);

// Whether the location is a `builtin.file_line_range`.
bool mlirLocationIsAFileLineColRange(MlirLocation location);

// The id of `builtin.file_line_range` attributes.
MlirTypeID mlirLocationFileLineColRangeGetTypeID(void);

// Whether the location is a `builtin.call_site_loc`.
bool mlirLocationIsACallSite(MlirLocation location);

// The id of `builtin.call_site_loc` attributes.
MlirTypeID mlirLocationCallSiteGetTypeID(void);

// Whether the location is a `builtin.fused_loc`.
bool mlirLocationIsAFused(MlirLocation location);

// The id of `builtin.fused_loc` attributes.
MlirTypeID mlirLocationFusedGetTypeID(void);

// Whether the location is a `builtin.name_loc`.
bool mlirLocationIsAName(MlirLocation location);

// The id of `builtin.name_loc` attributes.
MlirTypeID mlirLocationNameGetTypeID(void);

// No place at all.
MlirLocation mlirLocationUnknownGet(MlirContext context);

// Whether the two are the same location.
bool mlirLocationEqual(MlirLocation one, MlirLocation other);

// The context that the location is in.
MlirContext mlirLocationGetContext(MlirLocation location);

// Prints `loc(...)`.
void mlirLocationPrint(MlirLocation location, MlirStringCallback callback, void *data);

// The location as an attribute.
MlirAttribute mlirLocationGetAttribute(MlirLocation location);

// The location that a `loc(...)` attribute holds.
MlirLocation mlirLocationFromAttribute(MlirAttribute attribute);

// A line and column in a file.
MlirLocation mlirLocationFileLineColGet(
    MlirContext context,
    MlirStringRef file,
    uint32_t line,
    uint32_t column);

// A range in a file.
MlirLocation mlirLocationFileLineColRangeGet(
    MlirContext context,
    MlirStringRef file,
    uint32_t start_line,
    uint32_t start_column,
    uint32_t end_line,
    uint32_t end_column);

// The name of the file.
MlirIdentifier mlirLocationFileLineColRangeGetFilename(MlirLocation location);

// The first line, or -1 for another kind of location.
int32_t mlirLocationFileLineColRangeGetStartLine(MlirLocation location);

// The first column, or -1 for another kind of location.
int32_t mlirLocationFileLineColRangeGetStartColumn(MlirLocation location);

// The last line, or -1 for another kind of location.
int32_t mlirLocationFileLineColRangeGetEndLine(MlirLocation location);

// The last column, or -1 for another kind of location.
int32_t mlirLocationFileLineColRangeGetEndColumn(MlirLocation location);

// A place in a function, as reached from a call.
MlirLocation mlirLocationCallSiteGet(MlirLocation callee, MlirLocation caller);

// The place in the function that was called.
MlirLocation mlirLocationCallSiteGetCallee(MlirLocation location);

// The place of the call.
MlirLocation mlirLocationCallSiteGetCaller(MlirLocation location);

// One location for several, without repeats or unknown ones. The metadata may be null.
MlirLocation mlirLocationFusedGet(
    MlirContext context,
    intptr_t count,
    const MlirLocation *parts,
    MlirAttribute metadata);

// How many locations are fused, or zero for another kind of location.
uint32_t mlirLocationFusedGetNumLocations(MlirLocation location);

// Writes the locations that are fused.
void mlirLocationFusedGetLocations(MlirLocation location, MlirLocation *parts);

// The metadata of a fused location, or null.
MlirAttribute mlirLocationFusedGetMetadata(MlirLocation location);

// A name for a location, which may be null.
MlirLocation mlirLocationNameGet(MlirContext context, MlirStringRef name, MlirLocation child);

// The name.
MlirIdentifier mlirLocationNameGetName(MlirLocation location);

// The location that has the name.
MlirLocation mlirLocationNameGetChildLoc(MlirLocation location);

// A detached copy, which the caller owns. It uses the same values and blocks from outside.
MlirOperation mlirOperationClone(MlirOperation op);

// Takes the operation out of any block, and frees it and all that is in it. Its results must
// be unused.
void mlirOperationDestroy(MlirOperation op);

// Takes the operation out of its block. The caller then owns it.
void mlirOperationRemoveFromParent(MlirOperation op);

// Whether the two are the same operation.
bool mlirOperationEqual(MlirOperation one, MlirOperation other);

// A hash of the operation's identity.
size_t mlirOperationHashValue(MlirOperation op);

// Whether the operation and all in it are valid. If not, emits an error.
bool mlirOperationVerify(MlirOperation op);

// The context that the operation was made in.
MlirContext mlirOperationGetContext(MlirOperation op);

// Where the operation came from.
MlirLocation mlirOperationGetLocation(MlirOperation op);

// Changes where the operation came from.
void mlirOperationSetLocation(MlirOperation op, MlirLocation location);

// The operation's name, such as `arith.addi`.
MlirIdentifier mlirOperationGetName(MlirOperation op);

// The id of operations of this name, or null if they are not registered.
MlirTypeID mlirOperationGetTypeID(MlirOperation op);

// The block that the operation is in, or null.
MlirBlock mlirOperationGetBlock(MlirOperation op);

// The operation that this one is directly in, or null.
MlirOperation mlirOperationGetParentOperation(MlirOperation op);

// The operation after this one in its block, or null.
MlirOperation mlirOperationGetNextInBlock(MlirOperation op);

// Whether the operation comes before another of the same block.
bool mlirOperationIsBeforeInBlock(MlirOperation op, MlirOperation other);

// Moves the operation to just after another, which may be anywhere.
void mlirOperationMoveAfter(MlirOperation op, MlirOperation other);

// Moves the operation to just before another, which may be anywhere.
void mlirOperationMoveBefore(MlirOperation op, MlirOperation other);

// Visits the operation and all in it. A visit may destroy the operation that it is given, if
// it comes in post-order or then skips.
void mlirOperationWalk(
    MlirOperation op,
    MlirOperationWalkCallback visit,
    void *data,
    MlirWalkOrder order);

// How many regions the operation has.
intptr_t mlirOperationGetNumRegions(MlirOperation op);

// One region.
MlirRegion mlirOperationGetRegion(MlirOperation op, intptr_t position);

// The first region, or null.
MlirRegion mlirOperationGetFirstRegion(MlirOperation op);

// How many results the operation has.
intptr_t mlirOperationGetNumResults(MlirOperation op);

// One result.
MlirValue mlirOperationGetResult(MlirOperation op, intptr_t position);

// How many operands the operation has.
intptr_t mlirOperationGetNumOperands(MlirOperation op);

// One operand.
MlirValue mlirOperationGetOperand(MlirOperation op, intptr_t position);

// Replaces one operand.
void mlirOperationSetOperand(MlirOperation op, intptr_t position, MlirValue value);

// Replaces all operands, with any number.
void mlirOperationSetOperands(MlirOperation op, intptr_t count, const MlirValue *values);

// Replaces each of the operation's own operands that is `from`.
void mlirOperationReplaceUsesOfWith(MlirOperation op, MlirValue from, MlirValue to);

// How many successors the operation has.
intptr_t mlirOperationGetNumSuccessors(MlirOperation op);

// One successor.
MlirBlock mlirOperationGetSuccessor(MlirOperation op, intptr_t position);

// Replaces one successor.
void mlirOperationSetSuccessor(MlirOperation op, intptr_t position, MlirBlock block);

// How many attributes the operation has, inherent and discardable.
intptr_t mlirOperationGetNumAttributes(MlirOperation op);

// One attribute, in the order of their names.
MlirNamedAttribute mlirOperationGetAttribute(MlirOperation op, intptr_t position);

// The attribute of this name, or null.
MlirAttribute mlirOperationGetAttributeByName(MlirOperation op, MlirStringRef name);

// Adds or replaces an attribute.
void mlirOperationSetAttributeByName(MlirOperation op, MlirStringRef name, MlirAttribute value);

// Removes an attribute, and says whether it was there.
bool mlirOperationRemoveAttributeByName(MlirOperation op, MlirStringRef name);

// Whether the operation declares an attribute of this name, set or not.
bool mlirOperationHasInherentAttributeByName(MlirOperation op, MlirStringRef name);

// The declared attribute of this name, or null.
MlirAttribute mlirOperationGetInherentAttributeByName(MlirOperation op, MlirStringRef name);

// Sets a declared attribute, or a property of an unregistered operation. Other names are
// ignored.
void mlirOperationSetInherentAttributeByName(
    MlirOperation op,
    MlirStringRef name,
    MlirAttribute value);

// How many attributes the operation has that it does not declare.
intptr_t mlirOperationGetNumDiscardableAttributes(MlirOperation op);

// One of those, in the order of their names.
MlirNamedAttribute mlirOperationGetDiscardableAttribute(MlirOperation op, intptr_t position);

// The discardable attribute of this name, or null.
MlirAttribute mlirOperationGetDiscardableAttributeByName(MlirOperation op, MlirStringRef name);

// Adds or replaces a discardable attribute.
void mlirOperationSetDiscardableAttributeByName(
    MlirOperation op,
    MlirStringRef name,
    MlirAttribute value);

// Removes a discardable attribute, and says whether it was there.
bool mlirOperationRemoveDiscardableAttributeByName(MlirOperation op, MlirStringRef name);

// The default flags, which the caller owns.
MlirOpPrintingFlags mlirOpPrintingFlagsCreate(void);

// Frees the flags.
void mlirOpPrintingFlagsDestroy(MlirOpPrintingFlags flags);

// Chooses whether locations are printed, and whether in a short form that cannot be read back.
void mlirOpPrintingFlagsEnableDebugInfo(MlirOpPrintingFlags flags, bool enable, bool pretty);

// Prints every operation in the generic form.
void mlirOpPrintingFlagsPrintGenericOpForm(MlirOpPrintingFlags flags);

// Prints no aliases, and looks no further out than the nearest isolated operation.
void mlirOpPrintingFlagsUseLocalScope(MlirOpPrintingFlags flags);

// Names a value after its location, where that has a name.
void mlirOpPrintingFlagsPrintNameLocAsPrefix(MlirOpPrintingFlags flags);

// Prints the custom form without verifying first.
void mlirOpPrintingFlagsAssumeVerified(MlirOpPrintingFlags flags);

// Prints each region as `{...}`.
void mlirOpPrintingFlagsSkipRegions(MlirOpPrintingFlags flags);

// Leaves out the content of attributes that have more elements than this.
void mlirOpPrintingFlagsElideLargeElementsAttrs(MlirOpPrintingFlags flags, intptr_t limit);

// Leaves out the resources whose text is longer than this.
void mlirOpPrintingFlagsElideLargeResourceString(MlirOpPrintingFlags flags, intptr_t limit);

// A state, which the caller owns, in which values are numbered from this operation on.
MlirAsmState mlirAsmStateCreateForOperation(MlirOperation op, MlirOpPrintingFlags flags);

// A state, which the caller owns, for the outermost operation around the value, or with local
// scope the nearest isolated one. It is null if the value is in no operation.
MlirAsmState mlirAsmStateCreateForValue(MlirValue value, MlirOpPrintingFlags flags);

// Frees the state.
void mlirAsmStateDestroy(MlirAsmState state);

// Prints the operation. Values have the names that they have in the outermost operation around
// it, and if that is not valid, the form is generic.
void mlirOperationPrint(MlirOperation op, MlirStringCallback callback, void *data);

// Prints the operation as the flags say.
void mlirOperationPrintWithFlags(
    MlirOperation op,
    MlirOpPrintingFlags flags,
    MlirStringCallback callback,
    void *data);

// Prints the operation with the state's flags and names.
void mlirOperationPrintWithState(
    MlirOperation op,
    MlirAsmState state,
    MlirStringCallback callback,
    void *data);

// Prints the operation to standard error, in local scope.
void mlirOperationDump(MlirOperation op);

// Prints the block with its label.
void mlirBlockPrint(MlirBlock block, MlirStringCallback callback, void *data);

// Prints a result's operation, or describes an argument.
void mlirValuePrint(MlirValue value, MlirStringCallback callback, void *data);

// Prints the same to standard error, in local scope.
void mlirValueDump(MlirValue value);

// Prints the value's name.
void mlirValuePrintAsOperand(
    MlirValue value,
    MlirAsmState state,
    MlirStringCallback callback,
    void *data);

// "sym_name".
MlirStringRef mlirSymbolTableGetSymbolAttributeName(void);

// "sym_visibility".
MlirStringRef mlirSymbolTableGetVisibilityAttributeName(void);

// The symbols that are in the operation now, or null if it holds no table. The caller owns it.
MlirSymbolTable mlirSymbolTableCreate(MlirOperation op);

// Frees the table, but none of its operations.
void mlirSymbolTableDestroy(MlirSymbolTable table);

// The operation that defines a symbol, or null.
MlirOperation mlirSymbolTableLookup(MlirSymbolTable table, MlirStringRef name);

// Adds a symbol, and appends its operation if that is detached. If its name is taken, it gets
// another. Gives the name as a string attribute.
MlirAttribute mlirSymbolTableInsert(MlirSymbolTable table, MlirOperation op);

// Removes a symbol, and destroys its operation.
void mlirSymbolTableErase(MlirSymbolTable table, MlirOperation op);

// Renames the references in the operation's regions, but not inside nested tables. It
// succeeds.
MlirLogicalResult mlirSymbolTableReplaceAllSymbolUses(
    MlirStringRef from,
    MlirStringRef to,
    MlirOperation op);

// Visits each operation that holds a table, after those in it, and says whether all uses of
// its symbols are in sight.
void mlirSymbolTableWalkSymbolTables(
    MlirOperation op,
    bool sees_all_uses,
    void (*visit)(MlirOperation, bool, void *),
    void *data);

// Whether the two are the same value.
bool mlirValueEqual(MlirValue one, MlirValue other);

// The context of the value's location.
MlirContext mlirValueGetContext(MlirValue value);

// The location of an argument, or of a result's operation.
MlirLocation mlirValueGetLocation(MlirValue value);

// The value's type.
MlirType mlirValueGetType(MlirValue value);

// Changes the value's type, and nothing else.
void mlirValueSetType(MlirValue value, MlirType ty);

// Whether the value is a block's argument.
bool mlirValueIsABlockArgument(MlirValue value);

// The block that has the argument.
MlirBlock mlirBlockArgumentGetOwner(MlirValue value);

// Which of its block's arguments the value is.
intptr_t mlirBlockArgumentGetArgNumber(MlirValue value);

// Changes the argument's type, and nothing else. A result is left as it is.
void mlirBlockArgumentSetType(MlirValue value, MlirType ty);

// Changes the argument's location. A result is left as it is.
void mlirBlockArgumentSetLocation(MlirValue value, MlirLocation location);

// Whether the value is an operation's result.
bool mlirValueIsAOpResult(MlirValue value);

// The operation that has the result.
MlirOperation mlirOpResultGetOwner(MlirValue value);

// Which of its operation's results the value is.
intptr_t mlirOpResultGetResultNumber(MlirValue value);

// The latest use, or null.
MlirOpOperand mlirValueGetFirstUse(MlirValue value);

// Makes every use of `from` a use of `to`.
void mlirValueReplaceAllUsesOfWith(MlirValue from, MlirValue to);

// The same, except for the uses that these operations have.
void mlirValueReplaceAllUsesExcept(
    MlirValue from,
    MlirValue to,
    intptr_t count,
    MlirOperation *except);

// Whether the use is null.
bool mlirOpOperandIsNull(MlirOpOperand operand);

// The value that is used.
MlirValue mlirOpOperandGetValue(MlirOpOperand operand);

// The operation that has the operand.
MlirOperation mlirOpOperandGetOwner(MlirOpOperand operand);

// Which of its operation's operands it is.
uint32_t mlirOpOperandGetOperandNumber(MlirOpOperand operand);

// The next older use of the same value, or null.
MlirOpOperand mlirOpOperandGetNextUse(MlirOpOperand operand);

#ifdef __cplusplus
}
#endif

#endif
