// The types of MLIR's C API as libir_capi implements it, and all of its headers.
// Generated from the Rust source; do not edit.

#ifndef IR_CAPI_H
#define IR_CAPI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Settings, dialects, diagnostic handlers, and the data of large attributes.
typedef struct MlirContext {
  void *ptr;
} MlirContext;

// The threads that contexts share.
typedef struct MlirLlvmThreadPool {
  void *ptr;
} MlirLlvmThreadPool;

// A dialect that a context has loaded.
typedef struct MlirDialect {
  void *ptr;
} MlirDialect;

// A dialect that can be registered or loaded.
typedef struct MlirDialectHandle {
  const void *ptr;
} MlirDialectHandle;

// A set of dialects, to register together.
typedef struct MlirDialectRegistry {
  void *ptr;
} MlirDialectRegistry;

// A place in the source, in a context.
typedef struct MlirLocation {
  const void *ptr;
} MlirLocation;

// A diagnostic or a note, valid while its handler runs.
typedef struct MlirDiagnostic {
  void *ptr;
} MlirDiagnostic;

// A type.
typedef struct MlirType {
  const void *ptr;
} MlirType;

// An attribute.
typedef struct MlirAttribute {
  const void *ptr;
} MlirAttribute;

// An interned name.
typedef struct MlirIdentifier {
  const void *ptr;
} MlirIdentifier;

// An expression over dimensions and symbols.
typedef struct MlirAffineExpr {
  const void *ptr;
} MlirAffineExpr;

// A function from dimensions and symbols to a list of affine expressions.
typedef struct MlirAffineMap {
  const void *ptr;
} MlirAffineMap;

// The points that meet a list of affine constraints.
typedef struct MlirIntegerSet {
  const void *ptr;
} MlirIntegerSet;

// A `builtin.module` operation.
typedef struct MlirModule {
  const void *ptr;
} MlirModule;

// An operation.
typedef struct MlirOperation {
  void *ptr;
} MlirOperation;

// A list of blocks.
typedef struct MlirRegion {
  void *ptr;
} MlirRegion;

// A list of operations, with arguments.
typedef struct MlirBlock {
  void *ptr;
} MlirBlock;

// An operation's result or a block's argument.
typedef struct MlirValue {
  const void *ptr;
} MlirValue;

// One use of a value.
typedef struct MlirOpOperand {
  void *ptr;
} MlirOpOperand;

// The symbols in an operation, by name.
typedef struct MlirSymbolTable {
  void *ptr;
} MlirSymbolTable;

// How IR is printed.
typedef struct MlirOpPrintingFlags {
  void *ptr;
} MlirOpPrintingFlags;

// Printing flags, and the names of the values in an operation.
typedef struct MlirAsmState {
  void *ptr;
} MlirAsmState;

// A pass that no manager owns yet.
typedef struct MlirPass {
  void *ptr;
} MlirPass;

// An external pass, valid while its `run` callback runs.
typedef struct MlirExternalPass {
  void *ptr;
} MlirExternalPass;

// Runs a pipeline.
typedef struct MlirPassManager {
  void *ptr;
} MlirPassManager;

// A pipeline in a pass manager.
typedef struct MlirOpPassManager {
  void *ptr;
} MlirOpPassManager;

// An address that stands for a kind of type, attribute, operation or pass.
typedef struct MlirTypeID {
  const void *ptr;
} MlirTypeID;

// Makes type ids.
typedef struct MlirTypeIDAllocator {
  void *ptr;
} MlirTypeIDAllocator;

// How a walk goes on after a visit. In pre-order, a skip passes over what is in the operation.
typedef enum MlirWalkResult {
  MlirWalkResultAdvance,
  MlirWalkResultInterrupt,
  MlirWalkResultSkip,
} MlirWalkResult;

// How much a diagnostic matters.
typedef enum MlirDiagnosticSeverity {
  MlirDiagnosticError,
  MlirDiagnosticWarning,
  MlirDiagnosticNote,
  MlirDiagnosticRemark,
} MlirDiagnosticSeverity;

// Whether a walk visits an operation before or after those in it.
typedef enum MlirWalkOrder {
  MlirWalkPreOrder,
  MlirWalkPostOrder,
} MlirWalkOrder;

// Whether statistics have a row for each pass name, or are nested as the pipeline is.
typedef enum MlirPassDisplayMode {
  MLIR_PASS_DISPLAY_MODE_LIST,
  MLIR_PASS_DISPLAY_MODE_PIPELINE,
} MlirPassDisplayMode;

// Bytes that belong to someone else.
typedef struct MlirStringRef {
  const char *data;
  size_t length;
} MlirStringRef;

// Success or failure.
typedef struct MlirLogicalResult {
  // Zero for failure.
  int8_t value;
} MlirLogicalResult;

// An attribute with its name.
typedef struct MlirNamedAttribute {
  MlirIdentifier name;
  MlirAttribute attribute;
} MlirNamedAttribute;

// The parts of an operation that is about to be made. `mlirOperationCreate` frees the arrays.
typedef struct MlirOperationState {
  MlirStringRef name;
  MlirLocation location;
  intptr_t nResults;
  MlirType *results;
  intptr_t nOperands;
  MlirValue *operands;
  intptr_t nRegions;
  MlirRegion *regions;
  intptr_t nSuccessors;
  MlirBlock *successors;
  intptr_t nAttributes;
  MlirNamedAttribute *attributes;
  // Whether the result types follow from the rest. Then there must be none here.
  bool enableResultTypeInference;
} MlirOperationState;

// The code of an external pass. Each callback gets the user data of one instance.
typedef struct MlirExternalPassCallbacks {
  // Called when an instance is made, the original or a clone. May be null.
  void (*construct)(void *);
  // Called when an instance is destroyed. May be null.
  void (*destruct)(void *);
  // Called on the original before the first run and after a change to the pipeline. May be
  // null.
  MlirLogicalResult (*initialize)(MlirContext, void *);
  // Gives the user data of a clone for another thread.
  void *(*clone)(void *);
  // Does the work on one operation.
  void (*run)(MlirOperation, MlirExternalPass, void *);
} MlirExternalPassCallbacks;

// Gives success if it has dealt with the diagnostic, and failure to pass it to older handlers.
typedef MlirLogicalResult (*MlirDiagnosticHandler)(MlirDiagnostic, void *);

// Receives text, piece by piece. A piece does not end in a zero byte.
typedef void (*MlirStringCallback)(MlirStringRef, void *);

// Visits one operation.
typedef MlirWalkResult (*MlirOperationWalkCallback)(MlirOperation, void *);

// Names a handler that is attached to a context.
typedef uint64_t MlirDiagnosticHandlerID;

#include "ir_capi_inline.h"

#include "mlir-c/AffineExpr.h"
#include "mlir-c/AffineMap.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/Conversion.h"
#include "mlir-c/Diagnostics.h"
#include "mlir-c/Dialect/Affine.h"
#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/Bufferization.h"
#include "mlir-c/Dialect/ControlFlow.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Dialect/Index.h"
#include "mlir-c/Dialect/Linalg.h"
#include "mlir-c/Dialect/Math.h"
#include "mlir-c/Dialect/MemRef.h"
#include "mlir-c/Dialect/SCF.h"
#include "mlir-c/Dialect/Tensor.h"
#include "mlir-c/Dialect/UB.h"
#include "mlir-c/Dialect/Vector.h"
#include "mlir-c/IR.h"
#include "mlir-c/IntegerSet.h"
#include "mlir-c/Pass.h"
#include "mlir-c/RegisterEverything.h"
#include "mlir-c/Support.h"
#include "mlir-c/Transforms.h"

#endif
