// Printing whole files and their parts, with each flag.

#include "common.h"

static const char *TEXT =
    "%g = \"t.global\"() : () -> i32\n"
    "func.func @f(%x: i32 loc(\"x\"), %c: i1) -> i32 attributes {m = affine_map<(i) -> (i)>} {\n"
    "  %one = arith.constant 1 : i32 loc(callsite(\"n\"(\"a\":1:2) at \"b\":3:4))\n"
    "  %r = scf.if %c -> i32 {\n"
    "    %s = arith.addi %x, %one : i32 loc(fused[\"a\":1:2, \"m\"])\n"
    "    scf.yield %s : i32 loc(unknown)\n"
    "  } else { scf.yield %x : i32 }\n"
    "  cf.br ^next(%r : i32)\n"
    "^next(%n: i32):\n"
    "  return %n : i32\n"
    "}\n"
    "module @inner { func.func @g(%m: memref<i32>) {\n"
    "  %v = memref.load %m[] : memref<i32>\n"
    "  return\n"
    "} }\n";

enum { GENERIC = 1, LOCAL = 2, DEBUG = 4, PRETTY = 8 };

static void print_with(MlirOperation op, int chosen) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  if (chosen & GENERIC) mlirOpPrintingFlagsPrintGenericOpForm(flags);
  if (chosen & LOCAL) mlirOpPrintingFlagsUseLocalScope(flags);
  mlirOpPrintingFlagsEnableDebugInfo(flags, chosen & DEBUG, chosen & PRETTY);
  printf("%s with %d: ", name(op), chosen);
  mlirOperationPrintWithFlags(op, flags, put, NULL);
  printf("|\n");
  mlirOpPrintingFlagsDestroy(flags);
}

int main(void) {
  start(false);
  MlirOperation top = parse(TEXT), f = child(top, 1), add = child(child(f, 1), 0);
  MlirOperation load = child(child(child(top, 2), 0), 0);
  int choices[] = {0, LOCAL, GENERIC, GENERIC | LOCAL, DEBUG, DEBUG | PRETTY | LOCAL};
  for (int i = 0; i < 6; i++) {
    if (!(choices[i] & GENERIC)) print_with(top, choices[i]);
    print_with(f, choices[i]);
    print_with(add, choices[i]);
    print_with(load, choices[i]);
  }
  MlirBlock next = mlirBlockGetNextInRegion(body(f));
  PRINT(mlirBlockPrint, body(f));
  PRINT(mlirBlockPrint, next);
  PRINT(mlirBlockPrint, body(child(top, 2)));
  PRINT(mlirOperationPrint, mlirBlockGetTerminator(next));
  PRINT(mlirValuePrint, result(add));
  PRINT(mlirValuePrint, mlirBlockGetArgument(body(f), 1));
  capture_stderr();
  mlirOperationDump(add);
  printf("%s|\n", captured_stderr());

  MlirOperation loose = mlirOperationClone(child(f, 1));
  int errors = 0;
  mlirContextAttachDiagnosticHandler(context, count_errors, &errors, NULL);
  SHOW(mlirOperationVerify(child(f, 1)) + 2 * mlirOperationVerify(loose));
  SHOW(errors);
  print_with(loose, 0);
  print_with(loose, DEBUG);
  print_with(child(loose, 0), 0);
  mlirOperationDestroy(loose);

  // One fault anywhere makes the form generic, unless the scope is local.
  mlirValueSetType(result(load), mlirF32TypeGet(context));
  print_with(add, 0);
  print_with(add, LOCAL);
  mlirOperationDestroy(top);
  mlirContextDestroy(context);
}
