// What MLIR leaves undefined, and is safe here: threads that use one value and one block at once.

#include <pthread.h>

#include "../common.h"

enum { THREADS = 4, USES = 200 };

static MlirBlock target;

static void *use(void *kept) {
  MlirValue value = mlirBlockGetArgument(target, 0);
  for (int i = 0; i < USES; i++) {
    MlirOperationState state = mlirOperationStateGet(str("my.jump"), nowhere);
    mlirOperationStateAddOperands(&state, 1, &value);
    mlirOperationStateAddSuccessors(&state, 1, &target);
    MlirOperation op = mlirOperationCreate(&state);
    i % 2 ? mlirOperationDestroy(op) : mlirBlockAppendOwnedOperation(*(MlirBlock *)kept, op);
  }
  return NULL;
}

int main(void) {
  start(true);
  target = mlirBlockCreate(1, &i32, &nowhere);
  pthread_t threads[THREADS];
  MlirBlock kept[THREADS];
  for (int i = 0; i < THREADS; i++) kept[i] = mlirBlockCreate(0, NULL, NULL), pthread_create(&threads[i], NULL, use, &kept[i]);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  int uses = 0;
  MlirOpOperand it = mlirValueGetFirstUse(mlirBlockGetArgument(target, 0));
  for (; !mlirOpOperandIsNull(it); it = mlirOpOperandGetNextUse(it)) uses++;
  SHOW(uses);
  SHOW(mlirBlockGetNumPredecessors(target));
  for (int i = 0; i < THREADS; i++) mlirBlockDestroy(kept[i]);
  SHOW(mlirBlockGetNumPredecessors(target));
  mlirBlockDestroy(target);
  mlirContextDestroy(context);
}
