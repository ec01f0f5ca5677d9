// A function pass in C that replaces `x + 0` with `x`, run in a pipeline with `cse`.
// docs/c-api.md shows how to build it.

#include <stdio.h>
#include <string.h>

#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"
#include "mlir-c/Transforms.h"

static const char *INPUT = "func.func @f(%x: i32) -> i32 {\n"
                           "  %zero = arith.constant 0 : i32\n"
                           "  %same = arith.addi %x, %zero : i32\n"
                           "  %square = arith.muli %same, %x : i32\n"
                           "  return %square : i32\n"
                           "}\n";

static MlirStringRef str(const char *text) { return mlirStringRefCreateFromCString(text); }

static bool is_named(MlirOperation op, const char *name) {
  return mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)), str(name));
}

static bool is_zero(MlirValue value) {
  if (!mlirValueIsAOpResult(value)) return false;
  MlirOperation op = mlirOpResultGetOwner(value);
  MlirType i32 = mlirTypeParseGet(mlirOperationGetContext(op), str("i32"));
  MlirAttribute found = mlirOperationGetAttributeByName(op, str("value"));
  return is_named(op, "arith.constant") && mlirAttributeEqual(found, mlirIntegerAttrGet(i32, 0));
}

static MlirWalkResult fold(MlirOperation op, void *data) {
  (void)data;
  if (is_named(op, "arith.addi") && is_zero(mlirOperationGetOperand(op, 1))) {
    mlirValueReplaceAllUsesOfWith(mlirOperationGetResult(op, 0), mlirOperationGetOperand(op, 0));
    mlirOperationDestroy(op);
  }
  return MlirWalkResultAdvance;
}

// Called for each function, on several threads at once.
static void run(MlirOperation function, MlirExternalPass pass, void *data) {
  (void)pass;
  mlirOperationWalk(function, fold, data, MlirWalkPostOrder);
}

// The pass has no state, so its clones need no copy.
static void *share(void *data) { return data; }

static void write_to(MlirStringRef text, void *file) { fwrite(text.data, 1, text.length, file); }

int main(void) {
  MlirContext context = mlirContextCreate();
  mlirDialectHandleRegisterDialect(mlirGetDialectHandle__arith__(), context);
  mlirDialectHandleRegisterDialect(mlirGetDialectHandle__func__(), context);
  MlirModule module = mlirModuleCreateParse(context, str(INPUT));
  if (mlirModuleIsNull(module)) return 1;

  static _Alignas(8) char id;
  MlirExternalPassCallbacks callbacks = {.clone = share, .run = run};
  MlirPass fold_zero =
      mlirCreateExternalPass(mlirTypeIDCreate(&id), str("FoldZero"), str("fold-zero"),
                             str("Replaces x + 0 with x"), str("func.func"), 0, NULL, callbacks, NULL);

  MlirPassManager manager = mlirPassManagerCreateOnOperation(context, str("builtin.module"));
  MlirOpPassManager functions = mlirPassManagerGetNestedUnder(manager, str("func.func"));
  mlirOpPassManagerAddOwnedPass(functions, fold_zero);
  mlirOpPassManagerAddOwnedPass(functions, mlirCreateTransformsCSE());
  MlirLogicalResult result = mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module));
  mlirOperationPrint(mlirModuleGetOperation(module), write_to, stdout);

  mlirPassManagerDestroy(manager);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  return mlirLogicalResultIsFailure(result);
}
