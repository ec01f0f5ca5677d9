// What this library does that MLIR does not, or does in other words.

#include "../common.h"

static void nothing(MlirOperation op, MlirExternalPass pass, void *unused) {
  (void)op, (void)pass, (void)unused;
}

// MLIR's C API cannot give `func` its inliner interface.
static void inlining(void) {
  MlirOperation top = parse("func.func private @square(%x: i32) -> i32 {\n"
                            "  %y = arith.muli %x, %x : i32\n  return %y : i32\n}\n"
                            "func.func @main(%x: i32) -> i32 {\n"
                            "  %y = call @square(%x) : (i32) -> i32\n  return %y : i32\n}");
  MlirOperation caller = child(top, 1), end = child(caller, 1);
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsInliner());
  mlirOpPassManagerAddOwnedPass(mlirPassManagerGetNestedUnder(manager, str("func.func")),
                                external("nothing", "", nothing, NULL));
  SHOW(run(manager, top));
  CHECK(mlirOperationEqual(child(top, 0), caller) && mlirOperationEqual(child(caller, 1), end));
  PRINT(mlirOperationPrint, top);
  mlirPassManagerDestroy(manager);
  mlirOperationDestroy(top);
}

// A detached op keeps what it uses alive through `cse`, and follows its replacement.
static void detached_users(void) {
  MlirOperation top = parse("func.func @f(%x: i32) -> i32 {\n"
                            "  %a = arith.muli %x, %x : i32\n  %b = arith.muli %x, %x : i32\n"
                            "  %c = arith.addi %x, %x : i32\n  return %a : i32\n}");
  MlirOperation f = child(top, 0);
  MlirValue a = result(child(f, 0)), c = result(child(f, 2));
  MlirOperation user = make("t.user", 0, 2, (MlirValue[]){result(child(f, 1)), c});
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsCSE());
  SHOW(run(manager, top));
  SHOW(mlirValueEqual(mlirOperationGetOperand(user, 0), a));
  show_uses("c", c);
  mlirPassManagerDestroy(manager);
  mlirOperationDestroy(top);
  mlirOperationDestroy(user);
}

static void messages(void) {
  MlirOperation top = parse("func.func @f(%x: i32) { return }\nfunc.func @g() { return }");
  MlirValue x = mlirBlockGetArgument(body(child(top, 0)), 0);
  MlirOperation user = make("t.user", 0, 1, &x);
  mlirBlockInsertOwnedOperation(body(child(top, 1)), 0, user);
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsCSE());
  SHOW(run(manager, top));
  CHECK(mlirValueEqual(mlirOperationGetOperand(user, 0), x));
  mlirOperationDestroy(child(top, 0));
  SHOW(mlirOperationVerify(top));

  mlirRegisterTransformsCSE();
  mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager), str("cse,csee"), put, NULL);
  mlirPassManagerDestroy(manager);
  mlirOperationDestroy(top);

  MlirOperationState state = mlirOperationStateGet(str("arith.constant"), nowhere);
  state.enableResultTypeInference = true;
  SHOW(mlirOperationIsNull(mlirOperationCreate(&state)));
}

static void dump_tree(void) {
  const char *file = "dumps/builtin_module_no-symbol-name/0_cse.mlir";
  remove(file);
  MlirOperation top = parse("");
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsCSE());
  mlirPassManagerEnableIRPrinting(manager, false, true, true, false, false, flags, str("dumps"));
  SHOW(run(manager, top));
  SHOW(remove(file));
  mlirOpPrintingFlagsDestroy(flags);
  mlirPassManagerDestroy(manager);
  mlirOperationDestroy(top);
}

static void nested_run(MlirOperation op, MlirExternalPass pass, void *unused) {
  (void)pass, (void)unused;
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsCanonicalizer());
  CHECK(run(manager, child(op, 0)));
  mlirPassManagerDestroy(manager);
}

// A pass that only reads leaves the storage alone, but invalid input still fails the run.
static void reading_passes(void) {
  MlirOperation top = parse("func.func @f() { %0 = arith.constant 1\n return }\nfunc.func @g() { return }");
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirOpPassManagerAddOwnedPass(mlirPassManagerGetNestedUnder(manager, str("func.func")),
                                external("nothing", "", nothing, NULL));
  mlirOperationSetAttributeByName(child(top, 1), str("sym_name"), attribute("\"f\""));
  SHOW(run(manager, top));
  mlirOperationSetAttributeByName(child(top, 1), str("sym_name"), attribute("\"g\""));
  MlirOperation stranger = make("arith.unknown", 0, 0, NULL);
  mlirBlockInsertOwnedOperation(body(child(top, 1)), 0, stranger);
  SHOW(run(manager, top));
  mlirOperationDestroy(stranger);

  mlirPassManagerAddOwnedPass(manager, external("nested-run", "", nested_run, NULL));
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsCSE());
  SHOW(run(manager, top));
  PRINT(mlirOperationPrint, top);
  mlirPassManagerDestroy(manager);
  mlirOperationDestroy(top);
}

int main(void) {
  start(true);
  mlirContextAttachDiagnosticHandler(context, show_all, NULL, NULL);
  inlining();
  detached_users();
  messages();
  dump_tree();
  reading_passes();
  MlirType kept = i32;
  mlirContextDestroy(context);
  start(false);
  SHOW(mlirTypeEqual(kept, i32));
  mlirContextDestroy(context);
}
