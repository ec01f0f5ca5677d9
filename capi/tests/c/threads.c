// Many threads at once, within MLIR's rules. A race detector finds nothing here.

#include <pthread.h>
#include <stdatomic.h>

#include "common.h"

enum { THREADS = 4, OPS = 200, FUNCTIONS = 24 };

static void together(void *(*work)(void *), void *data) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) CHECK(!pthread_create(&threads[i], NULL, work, data));
  for (int i = 0; i < THREADS; i++) CHECK(!pthread_join(threads[i], NULL));
}

static void count_bytes(MlirStringRef text, void *total) { *(size_t *)total += text.length; }

static MlirOperation shared;
static atomic_int in_order;

static void *read_shared(void *unused) {
  MlirOperation op = child(shared, 0), next;
  for (; !mlirOperationIsNull(next = mlirOperationGetNextInBlock(op)); op = next) {
    in_order += mlirOperationIsBeforeInBlock(op, next) && !mlirOperationIsBeforeInBlock(next, op);
    CHECK(mlirAttributeIsAInteger(mlirOperationGetAttributeByName(op, str("value"))));
    CHECK(mlirLocationEqual(mlirOperationGetLocation(op), nowhere));
  }
  size_t bytes = 0;
  mlirOperationPrint(shared, count_bytes, &bytes);
  CHECK(bytes > OPS && mlirOperationVerify(shared));
  mlirOperationDestroy(mlirOperationClone(shared));
  return unused;
}

// Inserting at one place again and again uses up the room between ranks.
static void readers(void) {
  shared = parse("");
  mlirBlockAppendOwnedOperation(body(shared), constant(0));
  for (int i = 1; i < OPS; i++) mlirBlockInsertOwnedOperation(body(shared), i % 3 ? 1 : 0, constant(i));
#ifdef WITH_MLIR
  // MLIR ranks the ops when it is first asked, so there the first questions must come alone.
  read_shared(NULL), in_order = 0;
#endif
  together(read_shared, NULL);
  SHOW(in_order);
  mlirOperationDestroy(shared);
}

static void *serve_requests(void *registry) {
  int32_t values[100];
  for (int i = 0; i < 100; i++) values[i] = i;
  for (int request = 0; request < 5; request++) {
    MlirContext own = mlirContextCreateWithRegistry(*(MlirDialectRegistry *)registry, false);
    MlirType shaped = mlirTypeParseGet(own, str("tensor<100xi32>"));
    MlirAttribute table = mlirDenseElementsAttrInt32Get(shaped, 100, values);
    MlirModule module = mlirModuleCreateParse(own, str("%0 = arith.constant 1"));
    mlirOperationSetAttributeByName(mlirModuleGetOperation(module), str("my.table"), table);
    CHECK(mlirOperationVerify(mlirModuleGetOperation(module)));
    mlirModuleDestroy(module);
    CHECK(mlirDenseElementsAttrGetInt32Value(table, 99) == 99);
    CHECK(mlirContextEqual(mlirAttributeGetContext(table), own));
    mlirContextDestroy(own);
  }
  return NULL;
}

static void contexts(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__arith__(), registry);
  together(serve_requests, &registry);
  mlirDialectRegistryDestroy(registry);
}

// Multiplies the result by the module's factor.
static void scale(MlirOperation f, MlirExternalPass pass, void *unused) {
  (void)pass, (void)unused;
  MlirAttribute factor = mlirOperationGetAttributeByName(mlirOperationGetParentOperation(f), str("my.factor"));
  MlirOperation end = mlirBlockGetTerminator(body(f)), number = constant(mlirIntegerAttrGetValueInt(factor));
  MlirOperation product = make("arith.muli", 1, 2, (MlirValue[]){mlirOperationGetOperand(end, 0), result(number)});
  mlirBlockInsertOwnedOperationBefore(body(f), end, number);
  mlirBlockInsertOwnedOperationBefore(body(f), end, product);
  mlirOperationSetOperand(end, 0, result(product));
  if (!strcmp(symbol(f), "f7") || !strcmp(symbol(f), "f19")) mlirEmitError(nowhere, symbol(f) + 1);
}

static void inspect(MlirOperation op, MlirExternalPass pass, void *visits) {
  (void)pass;
  CHECK(mlirOperationVerify(op));
  ++*(atomic_int *)visits;
}

// Changes one function, so that the others are not packed again.
static void touch_one(MlirOperation top, MlirExternalPass pass, void *unused) {
  scale(child(top, 1), pass, unused);
  mlirOperationMoveAfter(child(top, 0), child(top, 2));
  mlirOperationDestroy(child(top, 3));
}

static void passes(void) {
  char text[FUNCTIONS * 100] = "module attributes {my.factor = 3} {\n";
  for (int i = 0; i < FUNCTIONS; i++)
    sprintf(text + strlen(text), "func.func @f%d() -> i32 { %%0 = arith.constant %d : i32\n return %%0 : i32 }\n", i, i);
  MlirOperation top = parse(strcat(text, "}"));
  atomic_int visits = 0;
  MlirPassManager manager = mlirPassManagerCreate(context);
  for (int round = 0; round < 2; round++) {
    MlirOpPassManager functions = mlirPassManagerGetNestedUnder(manager, str("func.func"));
    mlirOpPassManagerAddOwnedPass(functions, external("inspect", "", inspect, &visits));
    mlirOpPassManagerAddOwnedPass(functions, external("scale", "", scale, NULL));
    mlirOpPassManagerAddOwnedPass(functions, mlirCreateTransformsCanonicalizer());
    mlirPassManagerAddOwnedPass(manager, external("touch-one", "", touch_one, NULL));
  }
  SHOW(run(manager, top));
  SHOW(visits);
  for (int i = 0; i < 4; i++) PRINT(mlirOperationPrint, child(top, i));
  mlirPassManagerDestroy(manager);
  mlirOperationDestroy(top);
}

int main(void) {
  start(true);
  mlirContextAttachDiagnosticHandler(context, show_all, NULL, NULL);
  readers();
  contexts();
  passes();
  mlirContextDestroy(context);
}
