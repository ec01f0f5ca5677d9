// Builtin attributes and locations: making each kind, telling them apart, and reading their parts.

#include "common.h"

#define IS(kind) (mlirAttributeIsA##kind(it) ? printf(" " #kind) : 0)
#define HAS_ID(id) mlirTypeIDEqual(mlirAttributeGetTypeID(it), id)
#define ID(kind) (HAS_ID(mlir##kind##AttrGetTypeID()) ? printf(" id:" #kind) : 0)
#define NAMED(kind) (IS(kind) ? printf(" %s", mlir##kind##AttrGetName().data) : 0)
#define KIND(kind) (NAMED(kind), ID(kind))

// Prints every kind that the attribute is of.
static MlirAttribute classify(MlirAttribute it) {
  mlirAttributePrint(it, put, NULL);
  printf(" is");
  KIND(AffineMap), KIND(Array), KIND(Dictionary), KIND(Float), KIND(Integer), KIND(IntegerSet);
  KIND(Opaque), KIND(StridedLayout), KIND(String), KIND(SymbolRef), KIND(Type), KIND(Unit);
  NAMED(FlatSymbolRef), NAMED(DenseResourceElements), ID(DenseArray), ID(DenseIntOrFPElements);
  IS(SparseElements), ID(SparseElements), IS(Bool), IS(Location), IS(Elements);
  IS(DenseElements), IS(DenseIntElements), IS(DenseFPElements);
  IS(DenseBoolArray), IS(DenseI8Array), IS(DenseI16Array), IS(DenseI32Array), IS(DenseI64Array);
  IS(DenseF32Array), IS(DenseF64Array);
  printf(" in %s, of type ", mlirDialectGetNamespace(mlirAttributeGetDialect(it)).data);
  mlirTypePrint(mlirAttributeGetType(it), put, NULL);
  printf("\n");
  CHECK(mlirContextEqual(mlirAttributeGetContext(it), context));
  return it;
}

static void kinds(void) {
  const char *texts[] = {
      "affine_map<(i) -> (i)>", "affine_set<(i) : (i >= 0)>", "1 : ui1", "loc(unknown)",
      "#arith.overflow<nsw>", "array<i1: true>", "array<i8>", "array<i16: 1>", "array<i32: 1>",
      "array<i64: 1>", "array<f32: 1.0>", "array<f64: 1.0>", "array<ui8: 1>",
      "dense<1> : tensor<2xindex>", "dense<1.0> : vector<2xf16>", "dense<(1, 2)> : tensor<complex<i8>>",
      "dense<\"a\"> : tensor<2x!my.text>", "sparse<[[1]], [2]> : tensor<4xi8>",
      "dense_resource<absent> : tensor<2xi8>"};
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) classify(attribute(texts[i]));
}

static void scalars(void) {
  classify(mlirUnitAttrGet(context));
  SHOW(mlirBoolAttrGetValue(classify(mlirBoolAttrGet(context, 256))));
  SHOW(mlirBoolAttrGetValue(mlirBoolAttrGet(context, 0)));
  SHOW(mlirIntegerAttrGetValueSInt(classify(mlirIntegerAttrGet(type("si8"), -3))));
  SHOW(mlirIntegerAttrGetValueUInt(classify(mlirIntegerAttrGet(type("ui8"), 253))));
  SHOW(mlirIntegerAttrGetValueUInt(mlirIntegerAttrGet(type("ui64"), -1)) == UINT64_MAX);
  printf("%.9g\n", mlirFloatAttrGetValueDouble(classify(mlirFloatAttrDoubleGet(context, type("f16"), 0.1))));
  ATTRIBUTE(mlirFloatAttrDoubleGetChecked(nowhere, type("f64"), -2.5));
  SHOW(mlirAttributeIsNull(mlirFloatAttrDoubleGetChecked(nowhere, i32, 1)));
  TEXT_OF(mlirStringAttrGetValue(classify(mlirStringAttrTypedGet(i32, str("typed")))));
  SHOW(mlirAttributeEqual(mlirStringAttrTypedGet(type("none"), str("a")), attribute("\"a\"")));
  MlirStringRef bytes = mlirStringAttrGetValue(mlirStringAttrGet(context, mlirStringRefCreate("\xFF\0ab", 3)));
  SHOW(bytes.length == 3 && !memcmp(bytes.data, "\xFF\0a", 4));
  TYPE(mlirTypeAttrGetValue(classify(mlirTypeAttrGet(i32))));
  MlirAttribute distinct = classify(mlirDisctinctAttrCreate(attribute("1")));
  SHOW(mlirAttributeEqual(distinct, mlirDisctinctAttrCreate(attribute("1"))));
  MlirAttribute opaque = classify(mlirOpaqueAttrGet(context, str("mine"), 7, "tag<1>2", i32));
  TEXT_OF(mlirOpaqueAttrGetDialectNamespace(opaque));
  TEXT_OF(mlirOpaqueAttrGetData(opaque));
  TEXT_OF(mlirOpaqueAttrGetData(attribute("#mine.tag<[1]>")));
  SHOW(mlirContextEqual(mlirIdentifierGetContext(mlirIdentifierGet(context, str("a"))), context));
  capture_stderr();
  mlirAttributeDump(opaque);
  printf("%s", captured_stderr());
}

static void containers(void) {
  MlirAttribute items[] = {mlirFlatSymbolRefAttrGet(context, str("middle")), attribute("@leaf")};
  TEXT_OF(mlirFlatSymbolRefAttrGetValue(classify(items[0])));
  MlirAttribute path = classify(mlirSymbolRefAttrGet(context, str("a root"), 2, items));
  TEXT_OF(mlirSymbolRefAttrGetRootReference(path));
  TEXT_OF(mlirSymbolRefAttrGetLeafReference(path));
  TEXT_OF(mlirSymbolRefAttrGetLeafReference(items[0]));
  SHOW(mlirSymbolRefAttrGetNumNestedReferences(path));
  ATTRIBUTE(mlirSymbolRefAttrGetNestedReference(path, 0));

  MlirAttribute array = classify(mlirArrayAttrGet(context, 2, items));
  SHOW(mlirArrayAttrGetNumElements(array));
  ATTRIBUTE(mlirArrayAttrGetElement(array, 1));
  MlirNamedAttribute entries[] = {mlirNamedAttributeGet(mlirIdentifierGet(context, str("z")), array),
                                  mlirNamedAttributeGet(mlirIdentifierGet(context, str("a")), path)};
  MlirAttribute dictionary = classify(mlirDictionaryAttrGet(context, 2, entries));
  SHOW(mlirDictionaryAttrGetNumElements(dictionary));
  TEXT_OF(mlirIdentifierStr(mlirDictionaryAttrGetElement(dictionary, 0).name));
  ATTRIBUTE(mlirDictionaryAttrGetElement(dictionary, 0).attribute);
  ATTRIBUTE(mlirDictionaryAttrGetElementByName(dictionary, str("z")));
  SHOW(mlirAttributeIsNull(mlirDictionaryAttrGetElementByName(dictionary, str("y"))));

  int64_t strides[] = {mlirShapedTypeGetDynamicStrideOrOffset(), -4};
  MlirAttribute layout = classify(mlirStridedLayoutAttrGet(context, 7, 2, strides));
  SHOW(mlirStridedLayoutAttrGetOffset(layout));
  SHOW(mlirStridedLayoutAttrGetNumStrides(layout));
  SHOW(mlirStridedLayoutAttrGetStride(layout, 1));
}

#define LOCATION(expression) PRINT(mlirLocationPrint, expression)
#define PLACE(kind) (printf(" %d%d", mlirLocationIsA##kind(place), HAS_ID(mlirLocation##kind##GetTypeID())))

static MlirLocation show_location(MlirLocation place) {
  MlirAttribute it = mlirLocationGetAttribute(place);
  mlirLocationPrint(place, put, NULL);
  PLACE(FileLineColRange), PLACE(CallSite), PLACE(Fused), PLACE(Name);
  printf(" %d:%d-%d:%d, %u fused\n", mlirLocationFileLineColRangeGetStartLine(place),
         mlirLocationFileLineColRangeGetStartColumn(place), mlirLocationFileLineColRangeGetEndLine(place),
         mlirLocationFileLineColRangeGetEndColumn(place), mlirLocationFusedGetNumLocations(place));
  CHECK(mlirLocationEqual(mlirLocationFromAttribute(it), place));
  CHECK(mlirContextEqual(mlirLocationGetContext(place), context));
  return place;
}

static void locations(void) {
  MlirLocation point = show_location(mlirLocationFileLineColGet(context, str("a.c"), 1, 2));
  MlirLocation range = show_location(mlirLocationFileLineColRangeGet(context, str("b.c"), 3, 4, 5, 6));
  show_location(mlirLocationFileLineColRangeGet(context, str("b.c"), 3, 4, 3, 9));
  TEXT_OF(mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(range)));
  MlirLocation call = show_location(mlirLocationCallSiteGet(point, range));
  LOCATION(mlirLocationCallSiteGetCallee(call));
  LOCATION(mlirLocationCallSiteGetCaller(call));
  MlirLocation named = show_location(mlirLocationNameGet(context, str("x"), call));
  TEXT_OF(mlirIdentifierStr(mlirLocationNameGetName(named)));
  LOCATION(mlirLocationNameGetChildLoc(named));
  LOCATION(mlirLocationNameGetChildLoc(mlirLocationNameGet(context, str("x"), (MlirLocation){NULL})));
  MlirLocation parts[] = {point, nowhere, point, named};
  MlirLocation fused = show_location(mlirLocationFusedGet(context, 4, parts, attribute("\"why\"")));
  ATTRIBUTE(mlirLocationFusedGetMetadata(fused));
  show_location(mlirLocationFusedGet(context, 3, parts, mlirAttributeGetNull()));
  show_location(mlirLocationFusedGet(context, 0, NULL, mlirAttributeGetNull()));
  mlirLocationFusedGetLocations(fused, parts);
  LOCATION(parts[1]);
}

int main(void) {
  start(false);
  mlirContextAttachDiagnosticHandler(context, show_place, NULL, NULL);
  kinds();
  scalars();
  containers();
  locations();
  mlirContextDestroy(context);
}
