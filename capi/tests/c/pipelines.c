// Managers, pipeline text, the standard passes and the instruments.

#include "common.h"

static const char *TEXT = "func.func @f(%x: i32) -> i32 {\n"
                          "  %a = arith.muli %x, %x : i32\n"
                          "  %b = arith.muli %x, %x : i32\n"
                          "  %two = arith.constant 2 : i32\n"
                          "  %four = arith.addi %two, %two : i32\n"
                          "  %c = arith.subi %a, %four : i32\n"
                          "  %d = arith.xori %c, %b : i32\n"
                          "  return %d : i32\n"
                          "}\n"
                          "func.func private @unused()\n"
                          "module @inner { func.func @g() {\n"
                          "  %dead = arith.constant 1 : i32\n"
                          "  return\n"
                          "} }\n";

static void count(MlirStringRef text, void *bytes) { *(size_t *)bytes += text.length; }

typedef MlirLogicalResult (*Reader)(MlirOpPassManager, MlirStringRef, MlirStringCallback, void *);

static void feed(Reader reader, MlirOpPassManager pipeline, const char *text) {
  size_t bytes = 0;
  bool is_read = mlirLogicalResultIsSuccess(reader(pipeline, str(text), count, &bytes));
  printf("'%s': read %d, complained %d, ", text, is_read, bytes > 0);
  PRINT(mlirPrintPassPipeline, pipeline);
}

static void text(void) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPassManager pipeline = mlirPassManagerGetAsOpPassManager(manager);
  feed(mlirParsePassPipeline, pipeline, "builtin.module(cse)");
  mlirRegisterTransformsCSE();
  feed(mlirParsePassPipeline, pipeline, "builtin.module(func.func(cse))");
  feed(mlirParsePassPipeline, pipeline, "cse");
  feed(mlirParsePassPipeline, pipeline, "builtin.module(cse");
  feed(mlirOpPassManagerAddPipeline, pipeline, "cse,sccp");
  mlirRegisterTransformsSCCP();
  feed(mlirOpPassManagerAddPipeline, pipeline, "cse, any(sccp)");
  feed(mlirOpPassManagerAddPipeline, pipeline, "");
  MlirOpPassManager nested = mlirOpPassManagerGetNestedUnder(pipeline, str("builtin.module"));
  feed(mlirParsePassPipeline, nested, "func.func(sccp)");
  feed(mlirOpPassManagerAddPipeline, nested, "cse");
  PRINT(mlirPrintPassPipeline, pipeline);

  size_t bytes = 0;
  mlirRegisterTransformsInliner();
  mlirRegisterTransformsCanonicalizer();
  mlirRegisterTransformsPrintOpStats();
  mlirRegisterTransformsSymbolDCE();
  MlirStringRef all = str("inline,canonicalize{top-down=false},print-op-stats,symbol-dce");
  SHOW(mlirOpPassManagerAddPipeline(pipeline, all, count, &bytes).value);
  SHOW(mlirOpPassManagerAddPipeline(pipeline, str("canonicalize{no=1}"), count, &bytes).value);
  feed(mlirParsePassPipeline, pipeline, "any()");
  feed(mlirOpPassManagerAddPipeline, pipeline, "strip-debuginfo");
  mlirRegisterTransformsPasses();
  feed(mlirOpPassManagerAddPipeline, pipeline, "strip-debuginfo");
  mlirPassManagerDestroy(manager);
}

static void standard_passes(void) {
  MlirOperation top = parse(TEXT), f = child(top, 0), sub = child(f, 4), xor = child(f, 5);
  MlirOperation g = child(child(top, 2), 0);
  MlirBlock entry = body(f);
  MlirValue x = mlirBlockGetArgument(entry, 0), a = result(child(f, 0));

  MlirPassManager manager = mlirPassManagerCreateOnOperation(context, str("builtin.module"));
  MlirOpPassManager functions = mlirPassManagerGetNestedUnder(manager, str("func.func"));
  mlirOpPassManagerAddOwnedPass(mlirPassManagerGetNestedUnder(manager, str("func.func")), mlirCreateTransformsCSE());
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsSymbolDCE());
  MlirOpPassManager modules = mlirPassManagerGetNestedUnder(manager, str("builtin.module"));
  SHOW(run(manager, top));
  CHECK(mlirValueEqual(mlirOperationGetOperand(xor, 1), a));
  SHOW(run(manager, f));

  // The handles of pipelines outlive the merging that a run does.
  mlirOpPassManagerAddOwnedPass(functions, mlirCreateTransformsSCCP());
  mlirOpPassManagerAddOwnedPass(mlirOpPassManagerGetNestedUnder(modules, str("func.func")), mlirCreateTransformsCSE());
  PRINT(mlirPrintPassPipeline, mlirPassManagerGetAsOpPassManager(manager));
  SHOW(run(manager, top));
  mlirPassManagerDestroy(manager);

  manager = mlirPassManagerCreate(context);
  SHOW(run(manager, sub));
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsCanonicalizer());
  SHOW(run(manager, sub));
  SHOW(run(manager, f));
  mlirPassManagerDestroy(manager);
  CHECK(mlirOperationEqual(child(top, 0), f) && mlirOperationEqual(child(child(top, 1), 0), g));
  CHECK(mlirBlockEqual(mlirOperationGetBlock(sub), entry) && mlirOperationEqual(child(f, 3), xor));
  show_uses("x", x);
  show_uses("a", a);
  PRINT(mlirOperationPrint, top);
  mlirOperationDestroy(top);

  top = parse("\"t.op\"() : () -> ()");
  manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsInliner());
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsPrintOpStats());
  capture_stderr();
  SHOW(run(manager, top));
  printf("%s", captured_stderr());
  mlirPassManagerDestroy(manager);
  mlirOperationDestroy(top);
}

// Blocks merge, an argument goes, and ops move out of a region that is erased.
static void control_flow(void) {
  MlirOperation top = parse("func.func @f(%x: i32) -> i32 {\n"
                            "  %yes = arith.constant true\n"
                            "  cf.br ^next(%x : i32)\n"
                            "^next(%y: i32):\n"
                            "  %r = scf.if %yes -> i32 {\n"
                            "    %square = arith.muli %y, %y : i32\n"
                            "    scf.yield %square : i32\n"
                            "  } else { scf.yield %y : i32 }\n"
                            "  return %r : i32\n}");
  MlirOperation f = child(top, 0);
  MlirBlock entry = body(f), next = mlirBlockGetNextInRegion(entry);
  MlirOperation square = child(mlirBlockGetFirstOperation(next), 0), end = mlirBlockGetTerminator(next);
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsCanonicalizer());
  SHOW(run(manager, top));
  CHECK(mlirOperationEqual(child(f, 0), square) && mlirOperationEqual(child(f, 1), end));
  CHECK(mlirBlockEqual(mlirOperationGetBlock(square), entry));
  show_uses("x", mlirBlockGetArgument(entry, 0));
  PRINT(mlirOperationPrint, f);
  mlirPassManagerDestroy(manager);
  mlirOperationDestroy(top);
}

// Prints the dumps less the rest of each header, from the pass's name on.
static void dumps(bool before, bool after, bool whole, bool on_change, bool on_failure) {
  MlirOperation top = parse("func.func @f() { %c = arith.constant 1 : i32\n return }");
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  if (on_change) mlirOpPrintingFlagsPrintGenericOpForm(flags);
  mlirPassManagerEnableIRPrinting(manager, before, after, whole, on_change, on_failure, flags, str(""));
  mlirOpPrintingFlagsDestroy(flags);
  mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager), str("func.func(cse,cse)"), put, NULL);
  printf("dumps %d%d%d%d%d\n", before, after, whole, on_change, on_failure);
  capture_stderr();
  CHECK(run(manager, top));
  for (char *line = strtok((char *)captured_stderr(), "\n"); line; line = strtok(NULL, "\n")) {
    printf("%.*s\n", line[0] == '/' ? 25 : 200, line);
  }
  mlirPassManagerDestroy(manager);
  mlirOperationDestroy(top);
}

static void reports(MlirPassDisplayMode mode) {
  MlirOperation top = parse(TEXT);
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsCSE());
  mlirPassManagerEnableTiming(manager);
  mlirPassManagerEnableStatistics(manager, mode);
  capture_stderr();
  CHECK(run(manager, top));
  mlirPassManagerDestroy(manager);
  const char *text = captured_stderr();
  SHOW(strstr(text, "Execution time report") != NULL);
  SHOW(strstr(text, "Pass statistics report") != NULL);
  mlirOperationDestroy(top);
}

int main(void) {
  start(true);
  mlirContextAttachDiagnosticHandler(context, show_place, NULL, NULL);
  text();
  standard_passes();
  control_flow();
  mlirContextEnableMultithreading(context, false);
  dumps(true, true, false, false, false);
  dumps(false, true, true, false, false);
  dumps(false, true, false, true, false);
  dumps(false, false, false, true, false);
  dumps(false, true, false, false, true);
  reports(MLIR_PASS_DISPLAY_MODE_LIST);
  reports(MLIR_PASS_DISPLAY_MODE_PIPELINE);
  mlirContextDestroy(context);
}
