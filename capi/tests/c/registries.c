// Dialects, thread pools, and the constructors of the standard passes.

#include "common.h"
#include "mlir-c/Conversion.h"
#include "mlir-c/Dialect/Affine.h"
#include "mlir-c/Dialect/Bufferization.h"
#include "mlir-c/Dialect/Index.h"
#include "mlir-c/Dialect/Linalg.h"
#include "mlir-c/Dialect/Math.h"
#include "mlir-c/Dialect/Tensor.h"
#include "mlir-c/Dialect/UB.h"
#include "mlir-c/Dialect/Vector.h"
#include "mlir-c/RegisterEverything.h"

static void show_counts(MlirContext it) {
  printf("%ld registered, %ld loaded\n", (long)mlirContextGetNumRegisteredDialects(it),
         (long)mlirContextGetNumLoadedDialects(it));
}

#define HANDLE(name) TEXT_OF(mlirDialectHandleGetNamespace(mlirGetDialectHandle__##name##__()))

static void dialects(void) {
  HANDLE(affine), HANDLE(bufferization), HANDLE(index), HANDLE(linalg), HANDLE(math), HANDLE(tensor);
  HANDLE(ub), HANDLE(vector);
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  CHECK(!mlirDialectRegistryIsNull(registry));
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__cf__(), registry);
  MlirContext one = mlirContextCreateWithRegistry(registry, false);
  show_counts(one);
  SHOW(mlirDialectIsNull(mlirContextGetOrLoadDialect(one, str("func"))));
  MlirDialect cf = mlirContextGetOrLoadDialect(one, str("cf"));
  TEXT_OF(mlirDialectGetNamespace(cf));
  SHOW(mlirContextEqual(mlirDialectGetContext(cf), one));
  SHOW(mlirDialectEqual(cf, mlirDialectHandleLoadDialect(mlirGetDialectHandle__cf__(), one)));
  SHOW(mlirDialectEqual(cf, mlirContextGetOrLoadDialect(one, str("arith"))));
  SHOW(mlirDialectEqual(cf, mlirContextGetOrLoadDialect(context, str("cf"))));
  show_counts(one);
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__memref__(), registry);
  mlirContextAppendDialectRegistry(one, registry);
  show_counts(one);
  mlirContextLoadAllAvailableDialects(one);
  show_counts(one);

  // What is made from a type, or taken from an attribute, has the same context.
  MlirType own = mlirIntegerTypeGet(one, 32);
  SHOW(mlirContextEqual(mlirTypeGetContext(mlirAttributeGetType(mlirIntegerAttrGet(own, 1))), one));
  SHOW(mlirContextEqual(mlirTypeGetContext(i32), one));

  mlirRegisterAllDialects(registry);
  mlirContextAppendDialectRegistry(one, registry);
  mlirDialectRegistryDestroy(registry);
  SHOW(mlirDialectIsNull(mlirContextGetOrLoadDialect(one, str("scf"))));
  mlirContextDestroy(one);
}

// A named op on complex numbers has ops of that dialect in its body.
static void dependent_dialects(void) {
  MlirContext one = mlirContextCreate();
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__linalg__(), one);
  MlirModule module = mlirModuleCreateParse(
      one, str("%m = memref.alloc() : memref<complex<f32>>\n"
               "linalg.add ins(%m, %m : memref<complex<f32>>, memref<complex<f32>>) outs(%m : memref<complex<f32>>)"));
  CHECK(!mlirModuleIsNull(module));
  mlirModuleDestroy(module);
  mlirContextDestroy(one);
}

static void threads(void) {
  MlirContext one = mlirContextCreateWithThreading(false);
  SHOW(mlirContextGetNumThreads(one));
  MlirLlvmThreadPool pool = mlirLlvmThreadPoolCreate();
  mlirContextSetThreadPool(one, pool);
  SHOW(mlirContextGetThreadPool(one).ptr == pool.ptr);
  SHOW(mlirContextGetNumThreads(one) >= 1);
  mlirContextDestroy(one);
  mlirLlvmThreadPoolDestroy(pool);
}

static void put_name(MlirStringRef text, void *buffer) { strncat(buffer, text.data, text.length); }

static void ignore(MlirStringRef text, void *unused) { (void)text, (void)unused; }

static bool is_registered(const char *argument) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPassManager pipeline = mlirPassManagerGetAsOpPassManager(manager);
  MlirLogicalResult added = mlirOpPassManagerAddPipeline(pipeline, str(argument), ignore, NULL);
  mlirPassManagerDestroy(manager);
  return mlirLogicalResultIsSuccess(added);
}

// The pass's name in a pipeline.
static const char *argument_of(MlirPass pass) {
  static char text[1000];
  text[0] = 0;
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, pass);
  mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager), put_name, text);
  mlirPassManagerDestroy(manager);
  text[strcspn(text, "{)")] = 0;
  return text + strlen("any(");
}

#define PASS(name)                                                      \
  do {                                                                  \
    const char *argument = argument_of(mlirCreate##name());             \
    printf("%s: registered %d", argument, is_registered(argument));     \
    mlirRegister##name();                                               \
    printf(", then %d\n", is_registered(argument));                     \
  } while (0)

static void passes(void) {
  PASS(TransformsCanonicalizer);
  PASS(TransformsCompositeFixedPointPass);
  PASS(TransformsControlFlowSink);
  PASS(TransformsCSE);
  PASS(TransformsInliner);
  PASS(TransformsLoopInvariantCodeMotion);
  PASS(TransformsMem2Reg);
  PASS(TransformsPrintIRPass);
  PASS(TransformsPrintOpStats);
  PASS(TransformsRemoveDeadValues);
  PASS(TransformsSCCP);
  PASS(TransformsSROA);
  PASS(TransformsStripDebugInfo);
  PASS(TransformsSymbolDCE);
  PASS(TransformsSymbolPrivatize);
  PASS(TransformsTopologicalSort);
  PASS(TransformsViewOpGraph);
  PASS(ArithArithIntRangeOpts);
  PASS(LinalgConvertLinalgToLoopsPass);
  PASS(ConversionLowerAffinePass);
  PASS(ConversionSCFToControlFlowPass);
  mlirRegisterConversionPasses();
  PASS(ConversionReconcileUnrealizedCastsPass);
  mlirRegisterAllPasses();
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPassManager pipeline = mlirPassManagerGetAsOpPassManager(manager);
  SHOW(mlirLogicalResultIsSuccess(mlirParsePassPipeline(pipeline, str("any(cse,convert-scf-to-cf)"), put, NULL)));
  mlirPassManagerDestroy(manager);
}

int main(void) {
  start(false);
  dialects();
  dependent_dialects();
  threads();
  passes();
  mlirContextDestroy(context);
}
