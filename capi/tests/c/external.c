// External passes: their life, their failures, and their changes to the IR.

#include <pthread.h>
#include <stdatomic.h>

#include "common.h"

static const char *TEXT = "func.func @a() { return }\n"
                          "func.func @bad() { return }\n"
                          "module @inner { func.func @deep() { return } }\n"
                          "func.func @c() { return }\n";

static pthread_t main_thread;

static void construct(void *label) { printf("construct %s\n", (char *)label); }
static void destruct(void *label) { printf("destruct %s\n", (char *)label); }

static MlirLogicalResult initialize(MlirContext given, void *label) {
  CHECK(mlirContextEqual(given, context));
  printf("initialize %s\n", (char *)label);
  return strcmp(label, "unready") ? mlirLogicalResultSuccess() : mlirLogicalResultFailure();
}

static void announce(MlirOperation op, MlirExternalPass pass, void *label) {
  CHECK(pthread_equal(pthread_self(), main_thread));
  printf("run %s on %s\n", (char *)label, symbol(op));
  if (!strcmp(label, "picky") && !strcmp(symbol(op), "bad")) mlirExternalPassSignalFailure(pass);
  if (!strcmp(label, "loud")) mlirEmitError(nowhere, "at once");
  if (!strcmp(label, "loud")) printf("emitted\n");
}

static MlirPass traced(char *label, const char *anchor) {
  MlirExternalPassCallbacks callbacks = {construct, destruct, initialize, same, announce};
  return external_with(label, anchor, callbacks, label);
}

static void life(void) {
  MlirOperation top = parse(TEXT);
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, traced("loud", ""));
  mlirOpPassManagerAddOwnedPass(mlirPassManagerGetNestedUnder(manager, str("func.func")), traced("one", "func.func"));
  mlirOpPassManagerAddOwnedPass(mlirPassManagerGetNestedUnder(manager, str("func.func")), traced("two", ""));
  PRINT(mlirPrintPassPipeline, mlirPassManagerGetAsOpPassManager(manager));
  SHOW(run(manager, top));
  SHOW(run(manager, top));
  mlirPassManagerAddOwnedPass(manager, traced("unready", ""));
  mlirPassManagerAddOwnedPass(manager, traced("never", ""));
  SHOW(run(manager, top));
  SHOW(run(manager, top));
  mlirPassManagerDestroy(manager);

  manager = mlirPassManagerCreate(context);
  MlirOpPassManager any = mlirPassManagerGetNestedUnder(manager, str("any"));
  mlirOpPassManagerAddOwnedPass(any, traced("picky", ""));
  mlirOpPassManagerAddOwnedPass(any, traced("next", "func.func"));
  mlirPassManagerAddOwnedPass(manager, traced("never", ""));
  SHOW(run(manager, top));
  mlirPassManagerDestroy(manager);

  manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, external("wrong", "func.func", announce, "anchored"));
  mlirContextAttachDiagnosticHandler(context, show_place, NULL, NULL);
  SHOW(run(manager, top));
  SHOW(run(manager, child(top, 0)));
  mlirPassManagerDestroy(manager);
  mlirOperationDestroy(top);
}

static void spoil(MlirOperation op, MlirExternalPass pass, void *unused) {
  (void)pass, (void)unused;
  mlirOperationDestroy(mlirBlockGetTerminator(body(op)));
}

static void mend(MlirOperation op, MlirExternalPass pass, void *unused) {
  (void)pass, (void)unused;
  mlirBlockAppendOwnedOperation(body(op), make("func.return", 0, 0, NULL));
}

static void verifier(bool is_on) {
  MlirOperation top = parse("func.func @f() { return }");
  MlirPassManager manager = mlirPassManagerCreateOnOperation(context, str("func.func"));
  mlirPassManagerEnableVerifier(manager, is_on);
  mlirPassManagerAddOwnedPass(manager, external("spoil", "", spoil, NULL));
  mlirPassManagerAddOwnedPass(manager, external("mend", "", mend, NULL));
  SHOW(run(manager, child(top, 0)));
  PRINT(mlirOperationPrint, top);
  mlirPassManagerDestroy(manager);
  mlirOperationDestroy(top);
}

// Runs a pipeline of its own, and adds a function.
static void grow(MlirOperation module, MlirExternalPass pass, void *unused) {
  (void)pass, (void)unused;
  MlirPassManager inner = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(inner, mlirCreateTransformsCanonicalizer());
  CHECK(run(inner, child(module, 0)));
  mlirPassManagerDestroy(inner);
  MlirOperation copy = mlirOperationClone(child(module, 0));
  mlirOperationSetAttributeByName(copy, str("sym_name"), mlirStringAttrGet(context, str("copy")));
  mlirBlockAppendOwnedOperation(body(module), copy);
}

static atomic_int constructed, destructed, cloned, initialized;

static void count_construct(void *data) { (void)data, constructed++; }
static void count_destruct(void *data) { free(data), destructed++; }

static MlirLogicalResult count_initialize(MlirContext given, void *data) {
  (void)given, initialized++;
  *(int *)data = 40;
  return mlirLogicalResultSuccess();
}

static void *count_clone(void *data) {
  cloned++;
  return memcpy(malloc(sizeof(int)), data, sizeof(int));
}

// Adds the pass's number to the function's result.
static void add_number(MlirOperation f, MlirExternalPass pass, void *data) {
  (void)pass;
  CHECK(!strcmp(symbol(mlirOperationGetParentOperation(f)), "m"));
  MlirOperation end = mlirBlockGetTerminator(body(f)), number = constant(*(int *)data);
  MlirOperation add = make("arith.addi", 1, 2, (MlirValue[]){mlirOperationGetOperand(end, 0), result(number)});
  mlirBlockInsertOwnedOperationBefore(body(f), end, number);
  mlirBlockInsertOwnedOperationAfter(body(f), number, add);
  mlirOperationSetOperand(end, 0, result(add));
  mlirEmitError(mlirOperationGetLocation(f), symbol(f));
}

static void parallel(void) {
  char text[4096] = "module @m {\n";
  for (int i = 0; i < 12; i++) {
    sprintf(text + strlen(text), "func.func @f%d() -> i32 { %%c = arith.constant %d : i32 return %%c : i32 }\n", i, i);
  }
  MlirOperation top = parse(strcat(text, "}")), last = child(top, 11), end = child(last, 1);
  mlirContextEnableMultithreading(context, true);
  mlirContextAttachDiagnosticHandler(context, show_all, NULL, NULL);
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, external("loud", "", announce, "loud"));
  mlirPassManagerAddOwnedPass(manager, external("grow", "builtin.module", grow, NULL));
  MlirOpPassManager functions = mlirPassManagerGetNestedUnder(manager, str("func.func"));
  MlirExternalPassCallbacks callbacks = {count_construct, count_destruct, count_initialize, count_clone, add_number};
  mlirOpPassManagerAddOwnedPass(functions, mlirCreateTransformsCanonicalizer());
  mlirOpPassManagerAddOwnedPass(functions, external_with("add", "func.func", callbacks, malloc(sizeof(int))));
  mlirOpPassManagerAddOwnedPass(functions, mlirCreateTransformsCanonicalizer());
  SHOW(run(manager, top));
  mlirPassManagerDestroy(manager);
  SHOW(initialized);
  SHOW(constructed == cloned + 1 && destructed == constructed);
  CHECK(mlirOperationEqual(child(top, 11), last) && mlirOperationEqual(child(last, 1), end));
  PRINT(mlirOperationPrint, last);
  PRINT(mlirOperationPrint, child(top, 12));
  mlirOperationDestroy(top);
}

static void dependent_dialects(void) {
  mlirContextDestroy(context);
  context = mlirContextCreateWithThreading(false);
  MlirOperation top = parse("");
  MlirDialectHandle needed = mlirGetDialectHandle__arith__();
  MlirTypeIDAllocator ids = mlirTypeIDAllocatorCreate();
  MlirExternalPassCallbacks callbacks = {.initialize = initialize, .clone = same, .run = announce};
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, mlirCreateExternalPass(mlirTypeIDAllocatorAllocateTypeID(ids), str("Needy"), str(""), str(""), str(""), 1, &needed, callbacks, "needy"));
  PRINT(mlirPrintPassPipeline, mlirPassManagerGetAsOpPassManager(manager));
  SHOW(run(manager, top));
  SHOW(mlirContextIsRegisteredOperation(context, str("arith.addi")));
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__func__(), context);
  SHOW(run(manager, top));
  mlirDialectHandleRegisterDialect(mlirGetDialectHandle__cf__(), context);
  SHOW(run(manager, top));
  mlirPassManagerDestroy(manager);
  mlirTypeIDAllocatorDestroy(ids);
  mlirOperationDestroy(top);
}

int main(void) {
  main_thread = pthread_self();
  start(false);
  mlirContextAttachDiagnosticHandler(context, show_all, NULL, NULL);
  life();
  verifier(true);
  verifier(false);
  parallel();
  dependent_dialects();
  mlirContextDestroy(context);
}
