// What the test programs share. It compiles against MLIR's headers and against ours.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "mlir-c/AffineExpr.h"
#include "mlir-c/AffineMap.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/Diagnostics.h"
#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/ControlFlow.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Dialect/MemRef.h"
#include "mlir-c/Dialect/SCF.h"
#include "mlir-c/IR.h"
#include "mlir-c/IntegerSet.h"
#include "mlir-c/Pass.h"
#include "mlir-c/Transforms.h"

// Prints an expression and its value.
#define SHOW(expression) printf("%s = %ld\n", #expression, (long)(expression))
// Prints an expression and what `function` prints of it.
#define PRINT(function, expression) \
  (printf("%s: ", #expression), function(expression, put, NULL), printf("|\n"))
#define TYPE(expression) PRINT(mlirTypePrint, expression)
#define ATTRIBUTE(expression) PRINT(mlirAttributePrint, expression)
#define TEXT_OF(expression) PRINT(put_string, expression)
#define CHECK(condition) \
  ((condition) ? (void)0 : (printf("line %d: not %s\n", __LINE__, #condition), exit(1)))

static MlirContext context;
static MlirLocation nowhere;
static MlirType i32;

static inline MlirStringRef str(const char *text) { return mlirStringRefCreateFromCString(text); }

static inline void put(MlirStringRef text, void *unused) {
  (void)unused;
  fwrite(text.data, 1, text.length, stdout);
}

static inline void put_string(MlirStringRef text, MlirStringCallback callback, void *data) {
  callback(text, data);
}

static inline MlirType type(const char *text) {
  MlirType parsed = mlirTypeParseGet(context, str(text));
  CHECK(!mlirTypeIsNull(parsed));
  return parsed;
}

static inline MlirAttribute attribute(const char *text) {
  MlirAttribute parsed = mlirAttributeParseGet(context, str(text));
  CHECK(!mlirAttributeIsNull(parsed));
  return parsed;
}

static inline void start(bool threaded) {
  context = mlirContextCreateWithThreading(threaded);
  MlirDialectHandle all[] = {mlirGetDialectHandle__arith__(), mlirGetDialectHandle__cf__(),
                             mlirGetDialectHandle__func__(), mlirGetDialectHandle__memref__(),
                             mlirGetDialectHandle__scf__()};
  for (int i = 0; i < 5; i++) mlirDialectHandleLoadDialect(all[i], context);
  mlirContextSetAllowUnregisteredDialects(context, true);
  nowhere = mlirLocationUnknownGet(context);
  i32 = mlirIntegerTypeGet(context, 32);
}

// Prints where a diagnostic points, but not its words, which are each library's own.
static inline MlirLogicalResult show_place(MlirDiagnostic diagnostic, void *unused) {
  printf("severity %d at ", mlirDiagnosticGetSeverity(diagnostic));
  mlirLocationPrint(mlirDiagnosticGetLocation(diagnostic), put, unused);
  printf("\n");
  return mlirLogicalResultSuccess();
}

static inline MlirLogicalResult show_all(MlirDiagnostic diagnostic, void *unused) {
  mlirDiagnosticPrint(diagnostic, put, unused);
  printf(": ");
  return show_place(diagnostic, unused);
}

static inline MlirLogicalResult count_errors(MlirDiagnostic diagnostic, void *errors) {
  *(int *)errors += mlirDiagnosticGetSeverity(diagnostic) == MlirDiagnosticError;
  return mlirLogicalResultSuccess();
}

static inline MlirOperation parse(const char *text) {
  MlirModule module = mlirModuleCreateParse(context, str(text));
  CHECK(!mlirModuleIsNull(module));
  return mlirModuleGetOperation(module);
}

static inline const char *name(MlirOperation op) {
  return mlirIdentifierStr(mlirOperationGetName(op)).data;
}

static inline const char *symbol(MlirOperation op) {
  MlirAttribute attribute = mlirOperationGetAttributeByName(op, str("sym_name"));
  return mlirAttributeIsNull(attribute) ? "-" : mlirStringAttrGetValue(attribute).data;
}

static inline MlirBlock body(MlirOperation op) {
  return mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
}

static inline MlirOperation child(MlirOperation parent, int index) {
  MlirOperation op = mlirBlockGetFirstOperation(body(parent));
  while (index--) op = mlirOperationGetNextInBlock(op);
  return op;
}

static inline MlirValue result(MlirOperation op) { return mlirOperationGetResult(op, 0); }

static inline void add_attribute(MlirOperationState *state, const char *key, MlirAttribute value) {
  MlirNamedAttribute named = mlirNamedAttributeGet(mlirIdentifierGet(context, str(key)), value);
  mlirOperationStateAddAttributes(state, 1, &named);
}

// An op whose results are `i32`.
static inline MlirOperation make(const char *name, int results, int count, const MlirValue *operands) {
  MlirOperationState state = mlirOperationStateGet(str(name), nowhere);
  while (results--) mlirOperationStateAddResults(&state, 1, &i32);
  mlirOperationStateAddOperands(&state, count, operands);
  return mlirOperationCreate(&state);
}

static inline MlirOperation constant(int value) {
  MlirOperation op = make("arith.constant", 1, 0, NULL);
  mlirOperationSetAttributeByName(op, str("value"), mlirIntegerAttrGet(i32, value));
  return op;
}

static inline MlirOperation function(const char *name, const char *type, MlirRegion region) {
  MlirOperationState state = mlirOperationStateGet(str("func.func"), nowhere);
  add_attribute(&state, "sym_name", mlirStringAttrGet(context, str(name)));
  add_attribute(&state, "function_type", mlirAttributeParseGet(context, str(type)));
  mlirOperationStateAddOwnedRegions(&state, 1, &region);
  return mlirOperationCreate(&state);
}

static inline void show_uses(const char *title, MlirValue value) {
  printf("uses of %s:", title);
  MlirOpOperand use = mlirValueGetFirstUse(value);
  for (; !mlirOpOperandIsNull(use); use = mlirOpOperandGetNextUse(use)) {
    CHECK(mlirValueEqual(mlirOpOperandGetValue(use), value));
    printf(" %s#%u", name(mlirOpOperandGetOwner(use)), mlirOpOperandGetOperandNumber(use));
  }
  printf("\n");
}

typedef void (*RunCallback)(MlirOperation, MlirExternalPass, void *);

static inline void *same(void *data) { return data; }

static inline MlirPass external_with(const char *argument, const char *anchor,
                                     MlirExternalPassCallbacks callbacks, void *data) {
  static _Alignas(8) char id;
  return mlirCreateExternalPass(mlirTypeIDCreate(&id), str("External"), str(argument), str(""),
                                str(anchor), 0, NULL, callbacks, data);
}

static inline MlirPass external(const char *argument, const char *anchor, RunCallback run, void *data) {
  return external_with(argument, anchor, (MlirExternalPassCallbacks){.clone = same, .run = run}, data);
}

static inline bool run(MlirPassManager manager, MlirOperation op) {
  return mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, op));
}

static FILE *captured;
static int real_stderr;

static inline void capture_stderr(void) {
  captured = tmpfile();
  real_stderr = dup(2);
  dup2(fileno(captured), 2);
}

// Ends the capture, and gives what it holds.
static inline const char *captured_stderr(void) {
  static char text[1 << 16];
  dup2(real_stderr, 2);
  close(real_stderr);
  rewind(captured);
  text[fread(text, 1, sizeof text - 1, captured)] = 0;
  fclose(captured);
  return text;
}
