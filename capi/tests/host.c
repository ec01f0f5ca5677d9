// What a long-lived host relies on: it gets its memory back, and it can fork. This asks the
// allocator itself, so it runs under no checker.

#include <dirent.h>
#include <malloc.h>
#include <sys/wait.h>

#include "c/common.h"

enum { COUNT = 1 << 18, SLACK = 1 << 16 };

static long in_use(void) {
  struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

static void discard(MlirStringRef text, void *unused) { (void)text, (void)unused; }

static void nothing(MlirOperation op, MlirExternalPass pass, void *unused) { (void)op, (void)pass, (void)unused; }

static void optimize(MlirOperation top) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPassManager functions = mlirPassManagerGetNestedUnder(manager, str("func.func"));
  mlirOpPassManagerAddOwnedPass(functions, mlirCreateTransformsCanonicalizer());
  mlirOpPassManagerAddOwnedPass(functions, external("nothing", "", nothing, NULL));
  CHECK(run(manager, top) && mlirOperationVerify(top));
  mlirOperationPrint(top, discard, NULL);
  mlirPassManagerDestroy(manager);
}

// Brings large data in by each way that there is. Gives how much more the context held.
static long request(int seed) {
  static int32_t values[COUNT];
  static char hex[COUNT], text[3 * COUNT];
  for (int i = 0; i < COUNT; i++) values[i] = seed + i;
  for (int i = 0; i < COUNT / 2; i += 8) sprintf(hex + i, "%08X", seed + i);
  start(false);
  MlirAttribute made = mlirDenseElementsAttrInt32Get(type("tensor<262144xi32>"), COUNT, values);
  MlirAttribute array = mlirDenseI32ArrayGet(context, COUNT, values);
  sprintf(text, "dense<\"0x%s\"> : tensor<65536xi8>", hex);
  MlirAttribute read = attribute(text);
  sprintf(text,
          "func.func @f() -> tensor<16384xi32> attributes {my.blob = dense_resource<k> : tensor<65536xi8>} {\n"
          "  %%0 = arith.constant dense<\"0x%s\"> : tensor<16384xi32>\n"
          "  %%1 = arith.addi %%0, %%0 : tensor<16384xi32>\n  return %%1 : tensor<16384xi32>\n}\n"
          "{-# dialect_resources: {builtin: {k: \"0x01000000%s\"}} #-}", hex, hex);
  MlirOperation top = parse(text);
  optimize(top);
  MlirAttribute folded = mlirOperationGetAttributeByName(child(child(top, 0), 0), str("value"));
  mlirOperationDestroy(top);
  for (int i = 0; i < 16384; i++) {
    CHECK(mlirDenseElementsAttrGetInt32Value(made, i) == mlirDenseI32ArrayGetElement(array, i));
    mlirDenseElementsAttrGetInt8Value(read, i), mlirDenseElementsAttrGetInt32Value(folded, i);
  }
  long before = in_use();
  mlirContextDestroy(context);
  return before - in_use();
}

static void lookups(void) {
  static char long_text[COUNT];
  start(false);
  MlirOperation top = parse("func.func private @f()");
  MlirSymbolTable table = mlirSymbolTableCreate(top);
  MlirAttribute dictionary = attribute("{a}");
  MlirAttribute string = mlirStringAttrGet(context, str(memset(long_text, 'a', COUNT - 1)));
  long before = in_use();
  CHECK(strlen(mlirStringAttrGetValue(string).data) == COUNT - 1);
  for (int i = 0; i < 5000; i++) {
    char text[40];
    sprintf(text, "my.absent%d", i);
    MlirStringRef key = str(text);
    mlirOperationGetAttributeByName(top, key), mlirOperationRemoveAttributeByName(top, key);
    mlirOperationGetInherentAttributeByName(top, key), mlirOperationHasInherentAttributeByName(top, key);
    mlirOperationGetDiscardableAttributeByName(top, key), mlirOperationRemoveDiscardableAttributeByName(top, key);
    mlirDictionaryAttrGetElementByName(dictionary, key), mlirSymbolTableLookup(table, key);
    mlirContextGetOrLoadDialect(context, key), mlirContextIsRegisteredOperation(context, key);
    mlirSymbolTableReplaceAllSymbolUses(key, key, top);
  }
  SHOW(in_use() - before < SLACK);
  mlirContextDestroy(context);
}

static int thread_count(void) {
  DIR *tasks = opendir("/proc/self/task");
  int count = -2;
  while (readdir(tasks)) count++;
  closedir(tasks);
  return count;
}

// Enough for reading, verifying, printing and the passes each to want threads.
static void large_job(bool threaded) {
  static char text[1 << 20];
  char *end = text;
  for (int i = 0; i < 60; i++) {
    end += sprintf(end, "func.func @f%d(%%v0: i32) -> i32 {\n", i);
    for (int j = 0; j < 100; j++) end += sprintf(end, "  %%v%d = arith.muli %%v%d, %%v0 : i32\n", j + 1, j);
    end += sprintf(end, "  return %%v100 : i32\n}\n");
  }
  start(threaded);
  MlirOperation top = parse(text);
  optimize(top);
  mlirOperationDestroy(top);
  mlirContextDestroy(context);
}

static bool child_finishes(bool threaded) {
  fflush(stdout);
  pid_t child = fork();
  if (!child) alarm(30), large_job(threaded), _exit(0);
  int status;
  return waitpid(child, &status, 0) == child && status == 0;
}

int main(void) {
  request(0);
  long before = in_use();
  for (int i = 1; i <= 3; i++) SHOW(request(i) > 3 * (long)sizeof(int32_t) * COUNT);
  SHOW(in_use() - before < SLACK);
  lookups();

  large_job(false);
  SHOW(thread_count());
  large_job(true);
  SHOW(thread_count() > 1);
  SHOW(child_finishes(false));
  SHOW(child_finishes(true));
}
