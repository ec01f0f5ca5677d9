// Makes the mistake that the argument chooses, or none if there is no such case.

#include "c/common.h"

static MlirExternalPass kept;

static void keep(MlirOperation op, MlirExternalPass pass, void *unused) {
  (void)op, (void)unused;
  kept = pass;
}

static void add_sibling(MlirOperation op, MlirExternalPass pass, void *unused) {
  (void)pass, (void)unused;
  mlirBlockAppendOwnedOperation(mlirOperationGetBlock(op), constant(1));
}

static void run_again(MlirOperation op, MlirExternalPass pass, void *manager) {
  (void)pass;
  run(*(MlirPassManager *)manager, op);
}

int main(int count, char **arguments) {
  CHECK(count == 2);
  start(false);
  MlirOperation top = parse("func.func @f(%x: i32) -> i32 {\n"
                            "  %dead = arith.addi %x, %x : i32\n"
                            "  %y = arith.muli %x, %x : i32\n"
                            "  return %y : i32\n}");
  MlirOperation f = child(top, 0), dead = child(f, 0), used = child(f, 1);
  MlirValue value = result(dead);
  MlirBlock block = body(f);
  MlirPassManager manager = mlirPassManagerCreateOnOperation(context, str("builtin.module"));
  MlirOpPassManager nested = mlirPassManagerGetNestedUnder(manager, str("func.func"));
  MlirPass cse = mlirCreateTransformsCSE();
  mlirPassManagerAddOwnedPass(manager, cse);

  switch (atoi(arguments[1])) {
  case 0: mlirOperationDestroy(dead), constant(1), name(dead); break;
  case 1: run(manager, top), mlirValueGetType(value); break;
  case 2: mlirOperationDestroy(top), mlirBlockGetNumArguments(block); break;
  case 3: mlirOperationDestroy(top), mlirOperationDestroy(top); break;
  case 4: mlirOperationGetNumResults((MlirOperation){NULL}); break;
  case 5: mlirOperationGetOperand(used, 2); break;
  case 6: mlirBlockInsertOwnedOperation(block, 4, constant(1)); break;
  case 7: mlirBlockAppendOwnedOperation(block, dead); break;
  case 8: mlirBlockInsertOwnedOperationAfter(block, f, constant(1)); break;
  case 9: mlirOperationMoveBefore(f, used); break;
  case 10: mlirOperationDestroy(used); break;
  case 11: mlirBlockEraseArgument(block, 0); break;
  case 12: mlirBlockDestroy(block); break;
  case 13: mlirOperationIsBeforeInBlock(f, used); break;
  case 14: mlirBlockArgumentGetOwner(value); break;
  case 15: mlirStringAttrGetValue(mlirIntegerAttrGet(i32, 1)); break;
  case 16: mlirContextDestroy(context), mlirEmitError(nowhere, "late"); break;
  case 17: mlirPassManagerAddOwnedPass(manager, cse); break;
  case 18: mlirPassManagerAddOwnedPass(manager, external("keep", "func.func", keep, NULL)); break;
  case 19: mlirPassManagerDestroy(manager), mlirPrintPassPipeline(nested, put, NULL); break;
  case 20:
    mlirOpPassManagerAddOwnedPass(nested, external("keep", "", keep, NULL));
    run(manager, top), mlirExternalPassSignalFailure(kept);
    break;
  case 21:
    mlirOpPassManagerAddOwnedPass(nested, external("add-sibling", "", add_sibling, NULL));
    run(manager, top);
    break;
  case 22:
    mlirPassManagerAddOwnedPass(manager, external("run-again", "", run_again, &manager));
    run(manager, top);
    break;
  }
}
