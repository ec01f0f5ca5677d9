// A small front end. It builds a function whose result types are inferred, and runs a pass of its
// own that says what kind each constant is, before and after `canonicalize`.
// docs/c-api.md shows how to build it. It prints the same with MLIR's library.

#include <inttypes.h>
#include <stdio.h>

#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"
#include "mlir-c/RegisterEverything.h"
#include "mlir-c/Transforms.h"

static MlirStringRef str(const char *text) { return mlirStringRefCreateFromCString(text); }

static void write_to(MlirStringRef text, void *file) { fwrite(text.data, 1, text.length, file); }

static void set(MlirOperationState *state, const char *key, MlirAttribute value) {
  MlirIdentifier name = mlirIdentifierGet(mlirAttributeGetContext(value), str(key));
  MlirNamedAttribute named = mlirNamedAttributeGet(name, value);
  mlirOperationStateAddAttributes(state, 1, &named);
}

// Appends an op with one result, whose type follows from the operands and attributes.
static MlirValue append(MlirBlock block, MlirOperationState *state) {
  mlirOperationStateEnableResultTypeInference(state);
  MlirOperation op = mlirOperationCreate(state);
  mlirBlockAppendOwnedOperation(block, op);
  return mlirOperationGetResult(op, 0);
}

static MlirValue constant(MlirBlock block, MlirLocation at, MlirAttribute value) {
  MlirOperationState state = mlirOperationStateGet(str("arith.constant"), at);
  set(&state, "value", value);
  return append(block, &state);
}

static MlirValue binary(MlirBlock block, const char *name, MlirValue lhs, MlirValue rhs) {
  MlirOperationState state = mlirOperationStateGet(str(name), mlirValueGetLocation(lhs));
  mlirOperationStateAddOperands(&state, 2, (MlirValue[]){lhs, rhs});
  return append(block, &state);
}

// weigh(x) = (x * ([1, 2, 4] + 0.5), 6 * 7)
static MlirOperation build_function(MlirContext context) {
  MlirLocation at = mlirLocationUnknownGet(context);
  MlirType i32 = mlirIntegerTypeGet(context, 32);
  MlirType vector = mlirVectorTypeGet(1, (int64_t[]){3}, mlirF32TypeGet(context));
  MlirBlock block = mlirBlockCreate(1, &vector, &at);

  MlirValue weights = constant(block, at, mlirDenseElementsAttrFloatGet(vector, 3, (float[]){1, 2, 4}));
  MlirValue bias = constant(block, at, mlirDenseElementsAttrFloatSplatGet(vector, 0.5f));
  MlirValue factors = binary(block, "arith.addf", weights, bias);
  MlirValue weighed = binary(block, "arith.mulf", mlirBlockGetArgument(block, 0), factors);
  MlirValue six = constant(block, at, mlirIntegerAttrGet(i32, 6));
  MlirValue seven = constant(block, at, mlirIntegerAttrGet(i32, 7));
  MlirValue answer = binary(block, "arith.muli", six, seven);

  MlirOperationState end = mlirOperationStateGet(str("func.return"), at);
  mlirOperationStateAddOperands(&end, 2, (MlirValue[]){weighed, answer});
  mlirBlockAppendOwnedOperation(block, mlirOperationCreate(&end));

  MlirType results[] = {mlirValueGetType(weighed), mlirValueGetType(answer)};
  MlirRegion body = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(body, block);
  MlirOperationState function = mlirOperationStateGet(str("func.func"), at);
  set(&function, "sym_name", mlirStringAttrGet(context, str("weigh")));
  set(&function, "function_type", mlirTypeAttrGet(mlirFunctionTypeGet(context, 1, &vector, 2, results)));
  mlirOperationStateAddOwnedRegions(&function, 1, &body);
  return mlirOperationCreate(&function);
}

static MlirWalkResult describe(MlirOperation op, void *data) {
  (void)data;
  MlirAttribute value = mlirOperationGetInherentAttributeByName(op, str("value"));
  if (mlirAttributeIsNull(value)) return MlirWalkResultAdvance;
  if (mlirAttributeIsAInteger(value)) {
    unsigned width = mlirIntegerTypeGetWidth(mlirAttributeGetType(value));
    printf("  an integer of %u bits: %" PRId64 "\n", width, mlirIntegerAttrGetValueInt(value));
  } else if (mlirAttributeIsADenseFPElements(value)) {
    printf("  %s of floats:", mlirDenseElementsAttrIsSplat(value) ? "a splat" : "a list");
    for (int64_t i = 0; i < mlirElementsAttrGetNumElements(value); i++)
      printf(" %g", mlirDenseElementsAttrGetFloatValue(value, i));
    printf("\n");
  }
  return MlirWalkResultAdvance;
}

static void run(MlirOperation module, MlirExternalPass pass, void *title) {
  (void)pass;
  printf("%s:\n", (char *)title);
  mlirOperationWalk(module, describe, NULL, MlirWalkPreOrder);
}

static void *share(void *data) { return data; }

static MlirPass list_constants(char *title) {
  static _Alignas(8) char id;
  MlirExternalPassCallbacks callbacks = {.clone = share, .run = run};
  return mlirCreateExternalPass(mlirTypeIDCreate(&id), str("ListConstants"), str("list-constants"),
                                str("Describes each constant"), str(""), 0, NULL, callbacks, title);
}

int main(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  mlirContextGetOrLoadDialect(context, str("arith"));
  mlirContextGetOrLoadDialect(context, str("func"));

  MlirModule module = mlirModuleCreateEmpty(mlirLocationUnknownGet(context));
  mlirBlockAppendOwnedOperation(mlirModuleGetBody(module), build_function(context));

  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, list_constants("as built"));
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsCanonicalizer());
  mlirPassManagerAddOwnedPass(manager, list_constants("folded"));
  MlirLogicalResult result = mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module));
  mlirOperationPrint(mlirModuleGetOperation(module), write_to, stdout);

  mlirPassManagerDestroy(manager);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  return mlirLogicalResultIsFailure(result);
}
