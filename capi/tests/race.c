// A race that only a detector which sees into the library can find.

#include <pthread.h>

#include "c/common.h"

static volatile int64_t size = 1;

static void *read_size(void *unused) {
  mlirVectorTypeGet(1, (const int64_t *)&size, i32);
  return unused;
}

int main(void) {
  start(false);
  MlirType memref = type("memref<2xi8>");
  pthread_t reader;
  pthread_create(&reader, NULL, read_size, NULL);
  // The program itself is not instrumented, so the library makes the write too.
  int64_t offset;
  mlirMemRefTypeGetStridesAndOffset(memref, (int64_t *)&size, &offset);
  pthread_join(reader, NULL);
}
