// Makes the mistake that the argument chooses, or none if there is no such case.

#include <pthread.h>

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

// The pass on `f` touches `g`, which is in its own pass at that moment, or something else outside.
static pthread_barrier_t both_inside;
static MlirOperation sibling, outer;

static void trespass(MlirOperation op, MlirExternalPass pass, void *choice) {
  (void)pass;
  if (pthread_barrier_wait(&both_inside), mlirOperationEqual(op, sibling)) pause();
  MlirValue theirs = mlirBlockGetArgument(body(sibling), 0), own = mlirBlockGetArgument(body(op), 0);
  switch (*(int *)choice) {
  case 0: mlirOperationSetAttributeByName(sibling, str("my.mark"), attribute("unit")); break;
  case 1: mlirBlockAppendOwnedOperation(body(sibling), constant(1)); break;
  case 2: make("my.user", 0, 1, &theirs); break;
  case 3: mlirOperationSetOperand(child(op, 0), 0, result(outer)); break;
  case 4: mlirValueReplaceAllUsesOfWith(own, theirs); break;
  case 5: mlirOperationClone(child(sibling, 0)); break;
  case 6: mlirValueSetType(theirs, type("i8")); break;
  case 7: mlirOperationSetLocation(sibling, nowhere); break;
  case 8: mlirOperationDestroy(op); break;
  case 9: {
    MlirOperationState state = mlirOperationStateGet(str("my.jump"), nowhere);
    mlirOperationStateAddSuccessors(&state, 1, (MlirBlock[]){body(sibling)});
    mlirOperationCreate(&state);
  }
  }
  exit(0);
}

static void trespass_by(int choice) {
  start(true);
  MlirOperation top = parse("%outer = arith.constant 1 : i32\n"
                            "func.func @f(%x: i32) -> i32 { return %x : i32 }\n"
                            "func.func @g(%x: i32) -> i32 { return %x : i32 }");
  outer = child(top, 0), sibling = child(top, 2);
  pthread_barrier_init(&both_inside, NULL, 2);
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPassManager nested = mlirPassManagerGetNestedUnder(manager, str("func.func"));
  mlirOpPassManagerAddOwnedPass(nested, external("trespass", "", trespass, &choice));
  alarm(60);
  run(manager, top);
}

static MlirWalkResult answer_nonsense(MlirOperation op, void *unused) {
  (void)op, (void)unused;
  return (MlirWalkResult)3;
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
  case 23: mlirOperationWalk(top, answer_nonsense, NULL, (MlirWalkOrder)-1); break;
  case 24: mlirOperationWalk(top, answer_nonsense, NULL, MlirWalkPreOrder); break;
  case 25: mlirPassManagerEnableStatistics(manager, (MlirPassDisplayMode)2); break;
  case 26: mlirContextDestroy(context), mlirTypeGetContext(i32); break;
  case 27: mlirShapedTypeGetRank(type("tensor<*xi8>")); break;
  case 28: mlirVectorTypeGet(1, (int64_t[]){0}, i32); break;
  case 29: mlirTupleTypeGet(context, -1, &i32); break;
  case 30: mlirDenseElementsAttrInt32Get(type("tensor<3xi32>"), 2, (int32_t[]){1, 2}); break;
  case 31: mlirDenseElementsAttrGetInt64Value(attribute("dense<[1, 2]> : tensor<2xi8>"), 0); break;
  case 32: mlirDenseElementsAttrGetInt8Value(attribute("dense<1> : tensor<2xi8>"), 2); break;
  case 33: mlirDenseInt8ResourceElementsAttrGetValue(attribute("dense_resource<k> : tensor<2xi8>"), 0); break;
  case 34: mlirAffineMapPermutationGet(context, 2, (unsigned[]){1, 1}); break;
  default: trespass_by(atoi(arguments[1]) - 35);
  }
}
