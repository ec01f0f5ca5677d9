// Building IR in any order, and moving it about while handles keep their identity.

#include "common.h"

static MlirBlock block_with(int arguments) {
  MlirType types[] = {i32, i32};
  MlirLocation places[] = {nowhere, mlirLocationFileLineColGet(context, str("arg"), 2, 2)};
  return mlirBlockCreate(arguments, types, places);
}

static MlirOperation branch(MlirBlock to, MlirValue value) {
  MlirOperationState state = mlirOperationStateGet(str("cf.br"), nowhere);
  mlirOperationStateAddOperands(&state, 1, &value);
  mlirOperationStateAddSuccessors(&state, 1, &to);
  return mlirOperationCreate(&state);
}

// All ops come before any is inserted, and the function comes last.
static MlirOperation bottom_up(void) {
  MlirBlock entry = block_with(2), tail = block_with(1), spare = block_with(1);
  MlirValue a = mlirBlockGetArgument(entry, 0), last = mlirBlockGetArgument(tail, 0);
  MlirOperation seven = constant(7);
  MlirOperation add = make("arith.addi", 1, 2, (MlirValue[]){a, result(seven)});
  MlirOperation jump = branch(spare, result(add)), leave = make("func.return", 0, 1, &last);
  PRINT(mlirOperationPrint, seven);
  PRINT(mlirOperationPrint, add);
  PRINT(mlirOperationPrint, jump);
  PRINT(mlirOperationPrint, leave);
  PRINT(mlirBlockPrint, entry);
  SHOW(mlirOperationVerify(add));
  SHOW(mlirOperationVerify(leave));
  show_uses("a", a);

  mlirOperationSetSuccessor(jump, 0, tail);
  mlirBlockDestroy(spare);
  mlirBlockAppendOwnedOperation(tail, leave);
  mlirBlockInsertOwnedOperationBefore(entry, (MlirOperation){NULL}, jump);
  mlirBlockInsertOwnedOperationAfter(entry, (MlirOperation){NULL}, seven);
  mlirBlockInsertOwnedOperation(entry, 1, add);
  PRINT(mlirOperationPrint, add);
  SHOW(mlirOperationIsNull(mlirOperationGetParentOperation(add)));
  SHOW(mlirRegionIsNull(mlirBlockGetParentRegion(entry)));

  MlirRegion region = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(region, tail);
  mlirRegionInsertOwnedBlockBefore(region, tail, entry);
  SHOW(mlirOperationIsNull(mlirBlockGetParentOperation(entry)));
  MlirOperation f = function("f", "(i32, i32) -> i32", region);
  SHOW(mlirOperationVerify(f));
  SHOW(mlirOperationVerify(leave) + mlirOperationVerify(jump));
  CHECK(mlirBlockEqual(body(f), entry) && mlirOperationEqual(child(f, 1), add));
  CHECK(mlirRegionEqual(mlirBlockGetParentRegion(tail), mlirOperationGetFirstRegion(f)));
  CHECK(mlirBlockEqual(mlirOperationGetSuccessor(jump, 0), mlirBlockGetNextInRegion(entry)));
  CHECK(mlirOperationEqual(mlirBlockGetTerminator(entry), jump));
  CHECK(mlirValueEqual(mlirOperationGetOperand(add, 0), a));
  SHOW(mlirOperationGetNumSuccessors(jump) + 10 * mlirOperationGetNumOperands(add));
  SHOW(mlirOperationGetNumResults(add) + 10 * mlirOperationGetNumRegions(f));
  PRINT(mlirLocationPrint, mlirValueGetLocation(mlirBlockGetArgument(entry, 1)));
  PRINT(mlirOperationPrint, f);
  return f;
}

static void between_functions(MlirOperation f) {
  MlirOperation top = parse("func.func @g(%x: i32) -> i32 { return %x : i32 }");
  MlirOperation g = child(top, 0), seven = child(f, 0), add = child(f, 1), jump = child(f, 2);
  MlirValue a = mlirOperationGetOperand(add, 0), x = mlirBlockGetArgument(body(g), 0);
  MlirValue sum = result(add);
  mlirBlockInsertOwnedOperation(body(top), 0, f);

  mlirOperationMoveBefore(add, child(g, 0));
  SHOW(mlirOperationVerify(top));
  CHECK(mlirValueEqual(mlirOperationGetOperand(jump, 0), sum));
  CHECK(mlirOperationEqual(mlirOperationGetParentOperation(add), g));
  show_uses("a", a);
  mlirOperationMoveAfter(seven, add);
  mlirOperationSetOperand(jump, 0, a);
  mlirOperationReplaceUsesOfWith(add, a, x);
  SHOW(mlirOperationIsBeforeInBlock(seven, add));
  SHOW(mlirOperationVerify(g));
  mlirOperationMoveAfter(add, seven);
  SHOW(mlirOperationIsBeforeInBlock(seven, add) + 2 * mlirOperationIsBeforeInBlock(add, add));
  mlirOperationSetOperands(child(g, 2), 1, &sum);
  PRINT(mlirOperationPrint, top);

  // What was taken out outlives the module.
  MlirOperation copy = mlirOperationClone(g), lone = mlirOperationClone(add);
  show_uses("x", x);
  mlirOperationDestroy(lone);
  mlirOperationRemoveFromParent(f);
  mlirOperationDestroy(top);
  mlirRegionTakeBody(mlirOperationGetRegion(copy, 0), mlirOperationGetRegion(f, 0));
  SHOW(mlirBlockIsNull(body(f)));
  mlirOperationDestroy(f);
  CHECK(mlirOperationEqual(child(copy, 0), jump));
  PRINT(mlirOperationPrint, copy);
  mlirOperationDestroy(copy);
}

static void blocks_and_arguments(void) {
  MlirRegion regions[] = {mlirRegionCreate(), mlirRegionCreate()};
  MlirOperationState state = mlirOperationStateGet(str("some.holder"), nowhere);
  mlirOperationStateAddOwnedRegions(&state, 2, regions);
  MlirOperation holder = mlirOperationCreate(&state);
  MlirRegion second = mlirRegionGetNextInOperation(mlirOperationGetFirstRegion(holder));
  SHOW(mlirRegionIsNull(mlirRegionGetNextInOperation(second)));

  MlirBlock blocks[5], none = {NULL};
  for (int i = 0; i < 5; i++) {
    const char *names[] = {"in.zero", "in.one", "in.two", "in.three", "in.four"};
    blocks[i] = block_with(0);
    mlirBlockAppendOwnedOperation(blocks[i], make(names[i], 2, 0, NULL));
  }
  mlirRegionInsertOwnedBlock(second, 0, blocks[2]);
  mlirRegionInsertOwnedBlockAfter(second, none, blocks[0]);
  mlirRegionInsertOwnedBlockAfter(second, blocks[0], blocks[1]);
  mlirRegionInsertOwnedBlockBefore(second, none, blocks[3]);
  mlirRegionInsertOwnedBlock(second, 4, blocks[4]);
  mlirBlockDetach(blocks[3]);
  mlirRegionAppendOwnedBlock(mlirOperationGetRegion(holder, 0), blocks[3]);
  SHOW(mlirOperationIsNull(mlirBlockGetTerminator(blocks[0])));

  MlirValue late = mlirBlockAddArgument(blocks[1], i32, nowhere);
  mlirBlockInsertArgument(blocks[1], 0, i32, nowhere);
  MlirValue early = mlirBlockInsertArgument(blocks[1], 0, mlirF32TypeGet(context), nowhere);
  SHOW(mlirBlockArgumentGetArgNumber(late));
  mlirBlockEraseArgument(blocks[1], 1);
  SHOW(mlirBlockArgumentGetArgNumber(late) + 10 * mlirBlockGetNumArguments(blocks[1]));
  CHECK(mlirBlockEqual(mlirBlockArgumentGetOwner(early), blocks[1]));
  mlirBlockArgumentSetType(late, mlirIndexTypeGet(context));
  MlirOperation pair = mlirBlockGetFirstOperation(blocks[1]);
  MlirValue right = mlirOperationGetResult(pair, 1);
  mlirValueSetType(right, mlirValueGetType(early));
  CHECK(mlirOperationEqual(mlirOpResultGetOwner(right), pair));
  SHOW(mlirOpResultGetResultNumber(right));
  SHOW(mlirValueIsAOpResult(right) + 2 * mlirValueIsABlockArgument(right));
  SHOW(mlirValueIsAOpResult(late) + 2 * mlirValueIsABlockArgument(late));
  SHOW(mlirRegionIsNull(mlirOperationGetFirstRegion(pair)));
  PRINT(mlirOperationPrint, holder);

  MlirRegion loose = mlirRegionCreate();
  mlirRegionTakeBody(loose, second);
  mlirOperationDestroy(holder);
  CHECK(mlirRegionEqual(mlirBlockGetParentRegion(blocks[4]), loose));
  mlirRegionDestroy(loose);
}

// Long enough to show work that is quadratic, and to use up the gaps between ranks.
static void long_block(void) {
  MlirBlock block = block_with(1);
  MlirValue value = mlirBlockGetArgument(block, 0), argument = value;
  MlirOperation end = make("func.return", 0, 1, &value), previous = end;
  mlirBlockAppendOwnedOperation(block, end);
  MlirRegion region = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(region, block);
  MlirOperation f = function("f", "(i32) -> i32", region);
  for (int i = 0; i < 3000; i++) {
    MlirOperation op = make("arith.addi", 1, 2, (MlirValue[]){value, argument});
    mlirBlockInsertOwnedOperationBefore(block, end, op);
    if (i % 100 == 1) CHECK(mlirOperationIsBeforeInBlock(previous, op) && mlirOperationVerify(op));
    value = result(previous = op);
  }
  SHOW(mlirOperationVerify(f));
  mlirOperationDestroy(f);
}

int main(void) {
  start(false);
  mlirContextAttachDiagnosticHandler(context, show_place, NULL, NULL);
  between_functions(bottom_up());
  blocks_and_arguments();
  long_block();
  mlirContextDestroy(context);
}
