// Attributes that hold many numbers: dense arrays, and dense, sparse and resource elements.

#include "common.h"

#define NUMBER(expression) printf("%s = %.17g\n", #expression, (double)(expression))

#define ARRAY(kind, number, ...)                                                      \
  do {                                                                                \
    MlirAttribute it = mlirDense##kind##ArrayGet(context, 2, (number[]){__VA_ARGS__}); \
    ATTRIBUTE(it);                                                                    \
    SHOW(mlirDenseArrayGetNumElements(it));                                           \
    NUMBER(mlirDense##kind##ArrayGetElement(it, 1));                                  \
  } while (0)

#define DENSE(kind, number, element, ...)                                                                   \
  do {                                                                                                      \
    MlirAttribute it = mlirDenseElementsAttr##kind##Get(type("tensor<2x" element ">"), 2, (number[]){__VA_ARGS__}); \
    ATTRIBUTE(it);                                                                                          \
    NUMBER(mlirDenseElementsAttrGet##kind##Value(it, 1));                                                   \
  } while (0)

#define SPLAT(kind, element, value)                                                                \
  do {                                                                                             \
    MlirAttribute it = mlirDenseElementsAttr##kind##SplatGet(type("vector<3x" element ">"), value); \
    ATTRIBUTE(mlirDenseElementsAttrGetSplatValue(it));                                             \
    NUMBER(mlirDenseElementsAttrGet##kind##SplatValue(it));                                        \
    NUMBER(mlirDenseElementsAttrGet##kind##Value(it, 2));                                          \
  } while (0)

#define RESOURCE(kind, number, element, ...)                                                             \
  do {                                                                                                   \
    static const number values[] = {__VA_ARGS__};                                                        \
    MlirType shaped = type("tensor<2x" element ">");                                                     \
    MlirAttribute it = mlirUnmanagedDense##kind##ResourceElementsAttrGet(shaped, str("blob"), 2, values); \
    mlirOperationSetAttributeByName(holder, str("my." #kind), it);                                       \
    NUMBER(mlirDense##kind##ResourceElementsAttrGetValue(it, 1));                                        \
  } while (0)

static void numbers(void) {
  ARRAY(Bool, int, 0, 256);
  ARRAY(I8, int8_t, 1, -128);
  ARRAY(I16, int16_t, 1, -300);
  ARRAY(I32, int32_t, 1, -70000);
  ARRAY(I64, int64_t, 1, INT64_MIN);
  ARRAY(F32, float, 1, -0.1f);
  ARRAY(F64, double, 1, -0.1);
  SHOW(mlirAttributeEqual(mlirDenseI8ArrayGet(context, 1, (int8_t[]){-1}), attribute("array<i8: -1>")));
  SHOW(mlirAttributeEqual(mlirDenseF32ArrayGet(context, 1, (float[]){-1}), attribute("array<f32: -1.0>")));
  ATTRIBUTE(mlirDenseI32ArrayGet(context, 0, NULL));

  DENSE(Bool, int, "i1", 0, 256);
  DENSE(Int8, int8_t, "i8", 1, -128);
  DENSE(UInt8, uint8_t, "ui8", 1, 200);
  DENSE(Int16, int16_t, "si16", 1, -300);
  DENSE(UInt16, uint16_t, "ui16", 1, 60000);
  DENSE(Int32, int32_t, "i32", 1, -70000);
  DENSE(UInt32, uint32_t, "ui32", 1, 4000000000);
  DENSE(Int64, int64_t, "i64", 1, INT64_MIN);
  DENSE(UInt64, uint64_t, "ui64", 1, UINT64_MAX);
  DENSE(Float, float, "f32", 1, -0.1f);
  DENSE(Double, double, "f64", 1, -0.1);
  ATTRIBUTE(mlirDenseElementsAttrFloat16Get(type("tensor<2xf16>"), 2, (uint16_t[]){0x3C00, 0xC100}));
  ATTRIBUTE(mlirDenseElementsAttrBFloat16Get(type("tensor<2xbf16>"), 2, (uint16_t[]){0x3F80, 0xC020}));
  SHOW(mlirDenseElementsAttrGetIndexValue(attribute("dense<[4, 9]> : tensor<2xindex>"), 1));

  SPLAT(Bool, "i1", true);
  SPLAT(Int8, "i8", -2);
  SPLAT(UInt8, "ui8", 254);
  SPLAT(Int32, "i32", -2);
  SPLAT(UInt32, "ui32", 4000000000);
  SPLAT(Int64, "i64", -2);
  SPLAT(UInt64, "ui64", UINT64_MAX);
  SPLAT(Float, "f32", 0.5f);
  SPLAT(Double, "f64", 0.1);
}

static void others(void) {
  MlirType square = type("tensor<2x2xi32>");
  MlirAttribute one = attribute("1 : i32"), two = attribute("2 : i32");
  MlirAttribute mixed = mlirDenseElementsAttrGet(square, 4, (MlirAttribute[]){one, one, two, one});
  ATTRIBUTE(mixed);
  SHOW(mlirDenseElementsAttrIsSplat(mixed));
  SHOW(mlirDenseElementsAttrIsSplat(mlirDenseElementsAttrInt32Get(square, 4, (int32_t[]){5, 5, 5, 5})));
  ATTRIBUTE(mlirDenseElementsAttrSplatGet(square, two));
  ATTRIBUTE(mlirDenseElementsAttrReshapeGet(mixed, type("vector<4xi32>")));
  SHOW(mlirElementsAttrGetNumElements(mixed));
  ATTRIBUTE(mlirElementsAttrGetValue(mixed, 2, (uint64_t[]){1, 0}));
  SHOW(mlirElementsAttrIsValidIndex(mixed, 2, (uint64_t[]){1, 1}));
  SHOW(mlirElementsAttrIsValidIndex(mixed, 2, (uint64_t[]){0, 2}));
  SHOW(mlirElementsAttrIsValidIndex(mixed, 1, (uint64_t[]){0}));

  MlirType texts = type("tensor<2x!my.text>");
  MlirAttribute strings = mlirDenseElementsAttrStringGet(texts, 2, (MlirStringRef[]){str("a"), str("bc")});
  ATTRIBUTE(strings);
  TEXT_OF(mlirDenseElementsAttrGetStringValue(strings, 1));
  TEXT_OF(mlirDenseElementsAttrGetStringSplatValue(attribute("dense<\"all\"> : tensor<9x!my.text>")));

  MlirAttribute indices = attribute("dense<[[0, 1], [1, 1]]> : tensor<2x2xi64>");
  MlirAttribute sparse = mlirSparseElementsAttribute(square, indices, attribute("dense<[7, 8]> : tensor<2xi32>"));
  ATTRIBUTE(sparse);
  ATTRIBUTE(mlirSparseElementsAttrGetIndices(sparse));
  ATTRIBUTE(mlirSparseElementsAttrGetValues(sparse));
  ATTRIBUTE(mlirElementsAttrGetValue(sparse, 2, (uint64_t[]){1, 1}));
  ATTRIBUTE(mlirElementsAttrGetValue(sparse, 2, (uint64_t[]){1, 0}));
}

static void raw(const char *shaped, size_t size, const char *bytes) {
  MlirAttribute it = mlirDenseElementsAttrRawBufferGet(type(shaped), size, bytes);
  if (mlirAttributeIsNull(it)) return (void)printf("%zu bytes are no %s\n", size, shaped);
  ATTRIBUTE(it);
  CHECK(!memcmp(mlirDenseElementsAttrGetRawData(it), bytes, size));
}

// What a module held stays readable until its context goes.
static void outliving(void) {
  static int32_t values[1000];
  for (int i = 0; i < 1000; i++) values[i] = i * i;
  MlirOperation top = parse("");
  MlirAttribute made = mlirDenseElementsAttrInt32Get(type("tensor<1000xi32>"), 1000, values);
  mlirOperationSetAttributeByName(top, str("my.table"), made);
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsCSE());
  CHECK(run(manager, top));
  mlirPassManagerDestroy(manager);
  const int32_t *data = mlirDenseElementsAttrGetRawData(made);
  mlirOperationDestroy(top);
  SHOW(mlirDenseElementsAttrGetInt32Value(made, 999));
  SHOW(data[998]);
}

static void give_back(void *label, const void *data, size_t size, size_t alignment) {
  printf("%s gets back %zu bytes, aligned to %zu\n", (char *)label, size, alignment);
  free((void *)data);
}

static void resources(void) {
  MlirOperation holder = parse("");
  RESOURCE(Int8, int8_t, "i8", 1, -128);
  RESOURCE(UInt8, uint8_t, "ui8", 1, 200);
  RESOURCE(Int16, int16_t, "i16", 1, -300);
  RESOURCE(UInt16, uint16_t, "ui16", 1, 60000);
  RESOURCE(Int32, int32_t, "i32", 1, -70000);
  RESOURCE(UInt32, uint32_t, "ui32", 1, 4000000000);
  RESOURCE(Int64, int64_t, "i64", 1, INT64_MIN);
  RESOURCE(UInt64, uint64_t, "ui64", 1, UINT64_MAX);
  RESOURCE(Float, float, "f32", 1, -0.1f);
  RESOURCE(Double, double, "f64", 1, -0.1);
  static const int truth[] = {1};
  MlirAttribute flag = mlirUnmanagedDenseBoolResourceElementsAttrGet(type("tensor<1xi1>"), str("flag"), 1, truth);
  SHOW(mlirDenseBoolResourceElementsAttrGetValue(flag, 0));

  int16_t *lent = calloc(3, sizeof *lent);
  MlirAttribute any = mlirUnmanagedDenseResourceElementsAttrGet(type("tensor<3xi16>"), str("lent"), lent, 6, 2,
                                                                true, give_back, "the lender");
  lent[2] = 77;
  SHOW(mlirDenseInt16ResourceElementsAttrGetValue(any, 2));
  SHOW(mlirElementsAttrGetNumElements(any));
  mlirOperationSetAttributeByName(holder, str("my.lent"), any);
  PRINT(mlirOperationPrint, holder);
  mlirOperationDestroy(holder);

  // Two files use one key, and a third uses it without data.
  const char *text = "module attributes {my.a = [dense_resource<k> : tensor<1xi8>]} {}\n"
                     "{-# dialect_resources: {builtin: {k: \"0x01000000%s\"}} #-}";
  for (int i = 0; i < 3; i++) {
    char file[200];
    snprintf(file, sizeof file, text, i ? "2A" : "07");
    if (i == 2) *strchr(file, '\n') = 0;
    MlirOperation top = parse(file);
    MlirAttribute it = mlirArrayAttrGetElement(mlirOperationGetAttributeByName(top, str("my.a")), 0);
    PRINT(mlirOperationPrint, top);
    mlirOperationDestroy(top);
    if (i < 2) SHOW(mlirDenseInt8ResourceElementsAttrGetValue(it, 0));
  }
}

int main(void) {
  start(false);
  numbers();
  others();
  raw("tensor<2xi16>", 4, "\1\2\3\4");
  raw("tensor<2xi16>", 2, "\1\2");
  raw("tensor<2xi16>", 3, "\1\2\3");
  raw("tensor<10xi1>", 2, "\x85\2");
  raw("tensor<10xi1>", 1, "\xFF");
  raw("tensor<4xi1>", 4, "\1\0\1\1");
  raw("tensor<1xcomplex<i8>>", 2, "\1\2");
  outliving();
  resources();
  printf("the context goes\n");
  mlirContextDestroy(context);
}
