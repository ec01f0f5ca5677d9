// Builtin types: making each kind, telling them apart, and reading their parts.

#include "common.h"

#define IS(kind) (mlirTypeIsA##kind(it) ? printf(" " #kind) : 0)
#define ID(kind) (mlirTypeIDEqual(mlirTypeGetTypeID(it), mlir##kind##TypeGetTypeID()) ? printf(" id:" #kind) : 0)
#define NAMED(kind) (IS(kind) ? printf(" %s", mlir##kind##TypeGetName().data) : 0)
#define KIND(kind) (NAMED(kind), ID(kind))

// Prints every kind that the type is of.
static void classify(MlirType it) {
  mlirTypePrint(it, put, NULL);
  printf(":");
  KIND(Integer), KIND(Index), KIND(None), KIND(Complex), KIND(Vector), KIND(RankedTensor);
  KIND(UnrankedTensor), KIND(MemRef), KIND(UnrankedMemRef), KIND(Tuple), KIND(Function), KIND(Opaque);
  NAMED(BF16), NAMED(F16), NAMED(F32), NAMED(F64), NAMED(TF32);
  ID(BFloat16), ID(Float16), ID(Float32), ID(Float64), ID(FloatTF32);
  KIND(Float4E2M1FN), KIND(Float6E2M3FN), KIND(Float6E3M2FN), KIND(Float8E3M4), KIND(Float8E4M3);
  KIND(Float8E4M3B11FNUZ), KIND(Float8E4M3FN), KIND(Float8E4M3FNUZ), KIND(Float8E5M2);
  KIND(Float8E5M2FNUZ), KIND(Float8E8M0FNU);
  IS(Shaped), IS(Tensor);
  if (IS(Float)) printf(" %u", mlirFloatTypeGetWidth(it));
  printf(" in %s\n", mlirDialectGetNamespace(mlirTypeGetDialect(it)).data);
  CHECK(mlirContextEqual(mlirTypeGetContext(it), context));
}

#define MAKE(kind) classify(mlir##kind##TypeGet(context))

static void scalars(void) {
  MAKE(Index), MAKE(None), MAKE(BF16), MAKE(F16), MAKE(F32), MAKE(F64), MAKE(TF32);
  MAKE(Float4E2M1FN), MAKE(Float6E2M3FN), MAKE(Float6E3M2FN), MAKE(Float8E3M4), MAKE(Float8E4M3);
  MAKE(Float8E4M3B11FNUZ), MAKE(Float8E4M3FN), MAKE(Float8E4M3FNUZ), MAKE(Float8E5M2);
  MAKE(Float8E5M2FNUZ), MAKE(Float8E8M0FNU);
  classify(type("f80"));
  MlirType integers[] = {i32, mlirIntegerTypeSignedGet(context, 7), mlirIntegerTypeUnsignedGet(context, 0)};
  for (int i = 0; i < 3; i++) {
    MlirType it = integers[i];
    classify(it);
    printf("%u %d %d %d\n", mlirIntegerTypeGetWidth(it), mlirIntegerTypeIsSignless(it),
           mlirIntegerTypeIsSigned(it), mlirIntegerTypeIsUnsigned(it));
  }
  SHOW(mlirTypeIDEqual(mlirIntegerTypeGetTypeID(), mlirIntegerAttrGetTypeID()));
  SHOW(mlirTypeIDHashValue(mlirTypeGetTypeID(i32)) == mlirTypeIDHashValue(mlirIntegerTypeGetTypeID()));
}

static void aggregates(void) {
  MlirType parts[] = {i32, type("f16"), type("index")};
  MlirType complex = mlirComplexTypeGet(parts[1]);
  classify(complex);
  TYPE(mlirComplexTypeGetElementType(complex));
  MlirType tuple = mlirTupleTypeGet(context, 3, parts);
  classify(tuple);
  classify(mlirTupleTypeGet(context, 0, NULL));
  SHOW(mlirTupleTypeGetNumTypes(tuple));
  TYPE(mlirTupleTypeGetType(tuple, 2));
  MlirType function = mlirFunctionTypeGet(context, 2, parts, 1, &tuple);
  classify(function);
  SHOW(mlirFunctionTypeGetNumInputs(function));
  SHOW(mlirFunctionTypeGetNumResults(function));
  TYPE(mlirFunctionTypeGetInput(function, 1));
  TYPE(mlirFunctionTypeGetResult(function, 0));
  const char *texts[] = {"ring<8>", "two words", ""};
  for (int i = 0; i < 3; i++) {
    MlirType opaque = mlirOpaqueTypeGet(context, str("mine"), str(texts[i]));
    classify(opaque);
    TEXT_OF(mlirOpaqueTypeGetDialectNamespace(opaque));
    TEXT_OF(mlirOpaqueTypeGetData(opaque));
  }
  SHOW(mlirTypeEqual(mlirOpaqueTypeGet(context, str("mine"), str("ring<8>")), type("!mine.ring<8>")));
  capture_stderr();
  mlirTypeDump(function);
  printf("%s", captured_stderr());
}

static void show_shape(MlirType it) {
  classify(it);
  TYPE(mlirShapedTypeGetElementType(it));
  printf("ranked %d, static %d:", mlirShapedTypeHasRank(it), mlirShapedTypeHasStaticShape(it));
  for (int i = 0; mlirShapedTypeHasRank(it) && i < mlirShapedTypeGetRank(it); i++) {
    int64_t size = mlirShapedTypeGetDimSize(it, i);
    printf(" %ld/%d%d%d%d", (long)size, mlirShapedTypeIsDynamicDim(it, i), mlirShapedTypeIsStaticDim(it, i),
           mlirShapedTypeIsDynamicSize(size), mlirShapedTypeIsStaticSize(size));
  }
  printf("\n");
}

static void shaped(void) {
  int64_t fixed[] = {3, 5}, open[] = {mlirShapedTypeGetDynamicSize(), 5};
  bool flags[] = {false, true};
  MlirAttribute none = mlirAttributeGetNull(), space = attribute("3"), layout = attribute("strided<[?, 1]>");
  MlirType scalable = mlirVectorTypeGetScalable(2, fixed, flags, i32);
  show_shape(scalable);
  show_shape(mlirVectorTypeGet(0, NULL, i32));
  SHOW(mlirVectorTypeIsScalable(scalable));
  SHOW(mlirVectorTypeIsScalable(type("vector<2xi1>")));
  SHOW(mlirVectorTypeIsDimScalable(scalable, 0));
  SHOW(mlirVectorTypeIsDimScalable(scalable, 1));
  show_shape(mlirRankedTensorTypeGet(2, open, i32, none));
  show_shape(mlirUnrankedTensorTypeGet(i32));
  ATTRIBUTE(mlirRankedTensorTypeGetEncoding(mlirRankedTensorTypeGet(2, fixed, i32, attribute("\"csr\""))));
  SHOW(mlirAttributeIsNull(mlirRankedTensorTypeGetEncoding(type("tensor<i1>"))));
  show_shape(mlirMemRefTypeGet(i32, 2, open, layout, space));
  show_shape(mlirMemRefTypeContiguousGet(i32, 2, fixed, attribute("0")));
  show_shape(mlirUnrankedMemRefTypeGet(i32, none));
  ATTRIBUTE(mlirMemRefTypeGetMemorySpace(type("memref<i8, 2 : i32>")));
  SHOW(mlirAttributeIsNull(mlirMemRefTypeGetMemorySpace(type("memref<i8>"))));
  ATTRIBUTE(mlirUnrankedMemrefGetMemorySpace(mlirUnrankedMemRefTypeGet(i32, space)));

  MlirLocation here = mlirLocationFileLineColGet(context, str("types"), 1, 2);
  TYPE(mlirVectorTypeGetChecked(here, 2, fixed, i32));
  TYPE(mlirVectorTypeGetScalableChecked(here, 2, fixed, flags, i32));
  TYPE(mlirRankedTensorTypeGetChecked(here, 2, open, i32, none));
  TYPE(mlirUnrankedTensorTypeGetChecked(here, i32));
  TYPE(mlirMemRefTypeGetChecked(here, i32, 2, open, layout, none));
  TYPE(mlirMemRefTypeContiguousGetChecked(here, i32, 2, open, space));
  TYPE(mlirUnrankedMemRefTypeGetChecked(here, i32, space));
  MlirType nothing = type("none");
  int64_t negative[] = {-2};
  SHOW(mlirTypeIsNull(mlirVectorTypeGetChecked(here, 2, open, i32)));
  SHOW(mlirTypeIsNull(mlirVectorTypeGetScalableChecked(here, 2, fixed, flags, nothing)));
  SHOW(mlirTypeIsNull(mlirRankedTensorTypeGetChecked(here, 1, negative, i32, none)));
  SHOW(mlirTypeIsNull(mlirUnrankedTensorTypeGetChecked(here, nothing)));
  SHOW(mlirTypeIsNull(mlirMemRefTypeGetChecked(here, i32, 1, fixed, layout, none)));
  SHOW(mlirTypeIsNull(mlirMemRefTypeContiguousGetChecked(here, i32, 1, fixed, attribute("[]"))));
  SHOW(mlirTypeIsNull(mlirUnrankedMemRefTypeGetChecked(here, nothing, none)));
}

static void show_layout(const char *text) {
  MlirType it = type(text);
  ATTRIBUTE(mlirMemRefTypeGetLayout(it));
  PRINT(mlirAffineMapPrint, mlirMemRefTypeGetAffineMap(it));
  int64_t numbers[3] = {0};
  SHOW(mlirLogicalResultIsSuccess(mlirMemRefTypeGetStridesAndOffset(it, numbers, numbers + 2)));
  for (int i = 0; i < 3; i++) {
    CHECK(mlirShapedTypeIsDynamicStrideOrOffset(numbers[i]) != mlirShapedTypeIsStaticStrideOrOffset(numbers[i]));
    numbers[i] == mlirShapedTypeGetDynamicStrideOrOffset() ? printf("? ") : printf("%ld ", (long)numbers[i]);
  }
  printf("\n");
}

int main(void) {
  start(false);
  mlirContextAttachDiagnosticHandler(context, show_place, NULL, NULL);
  scalars();
  aggregates();
  shaped();
  show_layout("memref<2x?xi8>");
  show_layout("memref<2x3xi8, strided<[?, 2], offset: ?>>");
  show_layout("memref<2x3xi8, strided<[6, 1], offset: 9>>");
  show_layout("memref<2x3xi8, affine_map<(i, j) -> (i * 8 + j + 1)>>");
  show_layout("memref<2x3xi8, affine_map<(i, j) -> (i mod 2 + j)>>");
  mlirContextDestroy(context);
}
