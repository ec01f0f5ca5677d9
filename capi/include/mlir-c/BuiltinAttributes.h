// Generated from the Rust source; do not edit.

#include "../ir_capi.h"

#ifndef IR_CAPI_BUILTINATTRIBUTES_H
#define IR_CAPI_BUILTINATTRIBUTES_H

#ifdef __cplusplus
extern "C" {
#endif

// Whether the attribute is a `builtin.affine_map`.
bool mlirAttributeIsAAffineMap(MlirAttribute attribute);

// The id of `builtin.affine_map` attributes.
MlirTypeID mlirAffineMapAttrGetTypeID(void);

// "builtin.affine_map".
MlirStringRef mlirAffineMapAttrGetName(void);

// Whether the attribute is a `builtin.array`.
bool mlirAttributeIsAArray(MlirAttribute attribute);

// The id of `builtin.array` attributes.
MlirTypeID mlirArrayAttrGetTypeID(void);

// "builtin.array".
MlirStringRef mlirArrayAttrGetName(void);

// Whether the attribute is a `builtin.dictionary`.
bool mlirAttributeIsADictionary(MlirAttribute attribute);

// The id of `builtin.dictionary` attributes.
MlirTypeID mlirDictionaryAttrGetTypeID(void);

// "builtin.dictionary".
MlirStringRef mlirDictionaryAttrGetName(void);

// Whether the attribute is a `builtin.float`.
bool mlirAttributeIsAFloat(MlirAttribute attribute);

// The id of `builtin.float` attributes.
MlirTypeID mlirFloatAttrGetTypeID(void);

// "builtin.float".
MlirStringRef mlirFloatAttrGetName(void);

// Whether the attribute is a `builtin.integer`.
bool mlirAttributeIsAInteger(MlirAttribute attribute);

// The id of `builtin.integer` attributes.
MlirTypeID mlirIntegerAttrGetTypeID(void);

// "builtin.integer".
MlirStringRef mlirIntegerAttrGetName(void);

// Whether the attribute is a `builtin.integer_set`.
bool mlirAttributeIsAIntegerSet(MlirAttribute attribute);

// The id of `builtin.integer_set` attributes.
MlirTypeID mlirIntegerSetAttrGetTypeID(void);

// "builtin.integer_set".
MlirStringRef mlirIntegerSetAttrGetName(void);

// Whether the attribute is a `builtin.opaque`.
bool mlirAttributeIsAOpaque(MlirAttribute attribute);

// The id of `builtin.opaque` attributes.
MlirTypeID mlirOpaqueAttrGetTypeID(void);

// "builtin.opaque".
MlirStringRef mlirOpaqueAttrGetName(void);

// Whether the attribute is a `builtin.strided_layout`.
bool mlirAttributeIsAStridedLayout(MlirAttribute attribute);

// The id of `builtin.strided_layout` attributes.
MlirTypeID mlirStridedLayoutAttrGetTypeID(void);

// "builtin.strided_layout".
MlirStringRef mlirStridedLayoutAttrGetName(void);

// Whether the attribute is a `builtin.string`.
bool mlirAttributeIsAString(MlirAttribute attribute);

// The id of `builtin.string` attributes.
MlirTypeID mlirStringAttrGetTypeID(void);

// "builtin.string".
MlirStringRef mlirStringAttrGetName(void);

// Whether the attribute is a `builtin.symbol_ref`.
bool mlirAttributeIsASymbolRef(MlirAttribute attribute);

// The id of `builtin.symbol_ref` attributes.
MlirTypeID mlirSymbolRefAttrGetTypeID(void);

// "builtin.symbol_ref".
MlirStringRef mlirSymbolRefAttrGetName(void);

// Whether the attribute is a `builtin.type`.
bool mlirAttributeIsAType(MlirAttribute attribute);

// The id of `builtin.type` attributes.
MlirTypeID mlirTypeAttrGetTypeID(void);

// "builtin.type".
MlirStringRef mlirTypeAttrGetName(void);

// Whether the attribute is a `builtin.unit`.
bool mlirAttributeIsAUnit(MlirAttribute attribute);

// The id of `builtin.unit` attributes.
MlirTypeID mlirUnitAttrGetTypeID(void);

// "builtin.unit".
MlirStringRef mlirUnitAttrGetName(void);

// "builtin.symbol_ref".
MlirStringRef mlirFlatSymbolRefAttrGetName(void);

// The id of `builtin.dense_array` attributes.
MlirTypeID mlirDenseArrayAttrGetTypeID(void);

// The id of `builtin.dense_int_or_fp_elements` attributes.
MlirTypeID mlirDenseIntOrFPElementsAttrGetTypeID(void);

// Whether the attribute is a `builtin.dense_resource_elements`.
bool mlirAttributeIsADenseResourceElements(MlirAttribute attribute);

// "builtin.dense_resource_elements".
MlirStringRef mlirDenseResourceElementsAttrGetName(void);

// Whether the attribute is a `builtin.sparse_elements`.
bool mlirAttributeIsASparseElements(MlirAttribute attribute);

// The id of `builtin.sparse_elements` attributes.
MlirTypeID mlirSparseElementsAttrGetTypeID(void);

// The null attribute.
MlirAttribute mlirAttributeGetNull(void);

// Whether the attribute is a `loc(...)`.
bool mlirAttributeIsALocation(MlirAttribute attribute);

// `unit`.
MlirAttribute mlirUnitAttrGet(MlirContext context);

// An attribute that holds another, and equals no attribute made before.
MlirAttribute mlirDisctinctAttrCreate(MlirAttribute inner);

// An integer, wrapped to the width of an integer or index type.
MlirAttribute mlirIntegerAttrGet(MlirType ty, int64_t value);

// The value of a signless integer or an index, read as signed.
int64_t mlirIntegerAttrGetValueInt(MlirAttribute attribute);

// The value of an integer, read as signed.
int64_t mlirIntegerAttrGetValueSInt(MlirAttribute attribute);

// The value of an integer, read as unsigned.
uint64_t mlirIntegerAttrGetValueUInt(MlirAttribute attribute);

// Whether the attribute is `true` or `false`.
bool mlirAttributeIsABool(MlirAttribute attribute);

// `false` for zero, and otherwise `true`.
MlirAttribute mlirBoolAttrGet(MlirContext context, int32_t value);

// The value of `true` or `false`.
bool mlirBoolAttrGetValue(MlirAttribute attribute);

// The nearest value of a float type.
MlirAttribute mlirFloatAttrDoubleGet(MlirContext context, MlirType ty, double value);

// The same. If the type is no float type, emits an error at the location and gives null.
MlirAttribute mlirFloatAttrDoubleGetChecked(MlirLocation location, MlirType ty, double value);

// The nearest `double` to a float.
double mlirFloatAttrGetValueDouble(MlirAttribute attribute);

// A string.
MlirAttribute mlirStringAttrGet(MlirContext context, MlirStringRef text);

// A string with a type.
MlirAttribute mlirStringAttrTypedGet(MlirType ty, MlirStringRef text);

// The content of a string, which stays valid.
MlirStringRef mlirStringAttrGetValue(MlirAttribute attribute);

// A type as an attribute.
MlirAttribute mlirTypeAttrGet(MlirType ty);

// The type that the attribute holds.
MlirType mlirTypeAttrGetValue(MlirAttribute attribute);

// A map as an attribute.
MlirAttribute mlirAffineMapAttrGet(MlirAffineMap map);

// The map that the attribute holds.
MlirAffineMap mlirAffineMapAttrGetValue(MlirAttribute attribute);

// A set as an attribute.
MlirAttribute mlirIntegerSetAttrGet(MlirIntegerSet set);

// The set that the attribute holds.
MlirIntegerSet mlirIntegerSetAttrGetValue(MlirAttribute attribute);

// An array of attributes.
MlirAttribute mlirArrayAttrGet(MlirContext context, intptr_t count, const MlirAttribute *items);

// How many items an array has.
intptr_t mlirArrayAttrGetNumElements(MlirAttribute attribute);

// One item of an array.
MlirAttribute mlirArrayAttrGetElement(MlirAttribute attribute, intptr_t position);

// A dictionary. Of two entries with one name, the later wins.
MlirAttribute mlirDictionaryAttrGet(
    MlirContext context,
    intptr_t count,
    const MlirNamedAttribute *entries);

// How many entries a dictionary has.
intptr_t mlirDictionaryAttrGetNumElements(MlirAttribute attribute);

// One entry, in the order of their names.
MlirNamedAttribute mlirDictionaryAttrGetElement(MlirAttribute attribute, intptr_t position);

// The entry of this name, or null.
MlirAttribute mlirDictionaryAttrGetElementByName(MlirAttribute attribute, MlirStringRef name);

// `@root::@nested...`, where each of `nested` is a flat reference.
MlirAttribute mlirSymbolRefAttrGet(
    MlirContext context,
    MlirStringRef root,
    intptr_t count,
    const MlirAttribute *nested);

// The first name of a reference.
MlirStringRef mlirSymbolRefAttrGetRootReference(MlirAttribute attribute);

// The last name of a reference.
MlirStringRef mlirSymbolRefAttrGetLeafReference(MlirAttribute attribute);

// How many names follow the first.
intptr_t mlirSymbolRefAttrGetNumNestedReferences(MlirAttribute attribute);

// One of those, as a flat reference.
MlirAttribute mlirSymbolRefAttrGetNestedReference(MlirAttribute attribute, intptr_t position);

// Whether the attribute is a reference with one name.
bool mlirAttributeIsAFlatSymbolRef(MlirAttribute attribute);

// `@name`.
MlirAttribute mlirFlatSymbolRefAttrGet(MlirContext context, MlirStringRef name);

// The name in a flat reference.
MlirStringRef mlirFlatSymbolRefAttrGetValue(MlirAttribute attribute);

// `#dialect<data> : ty`, kept as text.
MlirAttribute mlirOpaqueAttrGet(
    MlirContext context,
    MlirStringRef dialect,
    intptr_t length,
    const char *data,
    MlirType ty);

// The dialect of an opaque attribute.
MlirStringRef mlirOpaqueAttrGetDialectNamespace(MlirAttribute attribute);

// The text of an opaque attribute, valid while its context lives.
MlirStringRef mlirOpaqueAttrGetData(MlirAttribute attribute);

// `strided<[strides], offset: offset>`.
MlirAttribute mlirStridedLayoutAttrGet(
    MlirContext context,
    int64_t offset,
    intptr_t count,
    const int64_t *strides);

// The offset of a strided layout.
int64_t mlirStridedLayoutAttrGetOffset(MlirAttribute attribute);

// How many strides a layout has.
intptr_t mlirStridedLayoutAttrGetNumStrides(MlirAttribute attribute);

// One stride.
int64_t mlirStridedLayoutAttrGetStride(MlirAttribute attribute, intptr_t position);

// Whether the attribute is dense, sparse or resource elements.
bool mlirAttributeIsAElements(MlirAttribute attribute);

// How many elements the shape has.
int64_t mlirElementsAttrGetNumElements(MlirAttribute attribute);

// Whether the coordinates are inside the shape.
bool mlirElementsAttrIsValidIndex(MlirAttribute attribute, intptr_t rank, uint64_t *coordinates);

// The dense or sparse element at these coordinates.
MlirAttribute mlirElementsAttrGetValue(
    MlirAttribute attribute,
    intptr_t rank,
    uint64_t *coordinates);

// Elements that are zero except at the rows of `indices`, where they are `values`.
MlirAttribute mlirSparseElementsAttribute(MlirType ty, MlirAttribute indices, MlirAttribute values);

// The coordinates of sparse elements, as dense elements.
MlirAttribute mlirSparseElementsAttrGetIndices(MlirAttribute attribute);

// The values of sparse elements, as dense elements.
MlirAttribute mlirSparseElementsAttrGetValues(MlirAttribute attribute);

// How many values a dense array has.
intptr_t mlirDenseArrayGetNumElements(MlirAttribute attribute);

// `array<i1: ...>`, which is true where a value is not zero.
MlirAttribute mlirDenseBoolArrayGet(MlirContext context, intptr_t count, const int32_t *values);

// Whether the attribute is an `array<i1>`.
bool mlirAttributeIsADenseBoolArray(MlirAttribute attribute);

// One value of an `array<i1>`.
bool mlirDenseBoolArrayGetElement(MlirAttribute attribute, intptr_t position);

// Whether the attribute is an `array<i8>`.
bool mlirAttributeIsADenseI8Array(MlirAttribute attribute);

// One value of an `array<i8>`.
int8_t mlirDenseI8ArrayGetElement(MlirAttribute attribute, intptr_t position);

// `array<i8: ...>`.
MlirAttribute mlirDenseI8ArrayGet(MlirContext context, intptr_t count, const int8_t *values);

// Whether the attribute is an `array<i16>`.
bool mlirAttributeIsADenseI16Array(MlirAttribute attribute);

// One value of an `array<i16>`.
int16_t mlirDenseI16ArrayGetElement(MlirAttribute attribute, intptr_t position);

// `array<i16: ...>`.
MlirAttribute mlirDenseI16ArrayGet(MlirContext context, intptr_t count, const int16_t *values);

// Whether the attribute is an `array<i32>`.
bool mlirAttributeIsADenseI32Array(MlirAttribute attribute);

// One value of an `array<i32>`.
int32_t mlirDenseI32ArrayGetElement(MlirAttribute attribute, intptr_t position);

// `array<i32: ...>`.
MlirAttribute mlirDenseI32ArrayGet(MlirContext context, intptr_t count, const int32_t *values);

// Whether the attribute is an `array<i64>`.
bool mlirAttributeIsADenseI64Array(MlirAttribute attribute);

// One value of an `array<i64>`.
int64_t mlirDenseI64ArrayGetElement(MlirAttribute attribute, intptr_t position);

// `array<i64: ...>`.
MlirAttribute mlirDenseI64ArrayGet(MlirContext context, intptr_t count, const int64_t *values);

// Whether the attribute is an `array<f32>`.
bool mlirAttributeIsADenseF32Array(MlirAttribute attribute);

// One value of an `array<f32>`.
float mlirDenseF32ArrayGetElement(MlirAttribute attribute, intptr_t position);

// `array<f32: ...>`.
MlirAttribute mlirDenseF32ArrayGet(MlirContext context, intptr_t count, const float *values);

// Whether the attribute is an `array<f64>`.
bool mlirAttributeIsADenseF64Array(MlirAttribute attribute);

// One value of an `array<f64>`.
double mlirDenseF64ArrayGetElement(MlirAttribute attribute, intptr_t position);

// `array<f64: ...>`.
MlirAttribute mlirDenseF64ArrayGet(MlirContext context, intptr_t count, const double *values);

// Dense elements: a value for each in row-major order, or one for all.
MlirAttribute mlirDenseElementsAttrBFloat16Get(MlirType ty, intptr_t count, const uint16_t *values);

// Dense elements: a value for each in row-major order, or one for all.
MlirAttribute mlirDenseElementsAttrDoubleGet(MlirType ty, intptr_t count, const double *values);

// Dense elements: a value for each in row-major order, or one for all.
MlirAttribute mlirDenseElementsAttrFloat16Get(MlirType ty, intptr_t count, const uint16_t *values);

// Dense elements: a value for each in row-major order, or one for all.
MlirAttribute mlirDenseElementsAttrFloatGet(MlirType ty, intptr_t count, const float *values);

// Dense elements: a value for each in row-major order, or one for all.
MlirAttribute mlirDenseElementsAttrInt16Get(MlirType ty, intptr_t count, const int16_t *values);

// Dense elements: a value for each in row-major order, or one for all.
MlirAttribute mlirDenseElementsAttrInt32Get(MlirType ty, intptr_t count, const int32_t *values);

// Dense elements: a value for each in row-major order, or one for all.
MlirAttribute mlirDenseElementsAttrInt64Get(MlirType ty, intptr_t count, const int64_t *values);

// Dense elements: a value for each in row-major order, or one for all.
MlirAttribute mlirDenseElementsAttrInt8Get(MlirType ty, intptr_t count, const int8_t *values);

// Dense elements: a value for each in row-major order, or one for all.
MlirAttribute mlirDenseElementsAttrUInt16Get(MlirType ty, intptr_t count, const uint16_t *values);

// Dense elements: a value for each in row-major order, or one for all.
MlirAttribute mlirDenseElementsAttrUInt32Get(MlirType ty, intptr_t count, const uint32_t *values);

// Dense elements: a value for each in row-major order, or one for all.
MlirAttribute mlirDenseElementsAttrUInt64Get(MlirType ty, intptr_t count, const uint64_t *values);

// Dense elements: a value for each in row-major order, or one for all.
MlirAttribute mlirDenseElementsAttrUInt8Get(MlirType ty, intptr_t count, const uint8_t *values);

// Dense elements that all have this value.
MlirAttribute mlirDenseElementsAttrBoolSplatGet(MlirType ty, bool value);

// Dense elements that all have this value.
MlirAttribute mlirDenseElementsAttrDoubleSplatGet(MlirType ty, double value);

// Dense elements that all have this value.
MlirAttribute mlirDenseElementsAttrFloatSplatGet(MlirType ty, float value);

// Dense elements that all have this value.
MlirAttribute mlirDenseElementsAttrInt32SplatGet(MlirType ty, int32_t value);

// Dense elements that all have this value.
MlirAttribute mlirDenseElementsAttrInt64SplatGet(MlirType ty, int64_t value);

// Dense elements that all have this value.
MlirAttribute mlirDenseElementsAttrInt8SplatGet(MlirType ty, int8_t value);

// Dense elements that all have this value.
MlirAttribute mlirDenseElementsAttrUInt32SplatGet(MlirType ty, uint32_t value);

// Dense elements that all have this value.
MlirAttribute mlirDenseElementsAttrUInt64SplatGet(MlirType ty, uint64_t value);

// Dense elements that all have this value.
MlirAttribute mlirDenseElementsAttrUInt8SplatGet(MlirType ty, uint8_t value);

// The dense element at this place in row-major order.
bool mlirDenseElementsAttrGetBoolValue(MlirAttribute attribute, intptr_t position);

// The dense element at this place in row-major order.
double mlirDenseElementsAttrGetDoubleValue(MlirAttribute attribute, intptr_t position);

// The dense element at this place in row-major order.
float mlirDenseElementsAttrGetFloatValue(MlirAttribute attribute, intptr_t position);

// The dense element at this place in row-major order.
uint64_t mlirDenseElementsAttrGetIndexValue(MlirAttribute attribute, intptr_t position);

// The dense element at this place in row-major order.
int16_t mlirDenseElementsAttrGetInt16Value(MlirAttribute attribute, intptr_t position);

// The dense element at this place in row-major order.
int32_t mlirDenseElementsAttrGetInt32Value(MlirAttribute attribute, intptr_t position);

// The dense element at this place in row-major order.
int64_t mlirDenseElementsAttrGetInt64Value(MlirAttribute attribute, intptr_t position);

// The dense element at this place in row-major order.
int8_t mlirDenseElementsAttrGetInt8Value(MlirAttribute attribute, intptr_t position);

// The dense element at this place in row-major order.
uint16_t mlirDenseElementsAttrGetUInt16Value(MlirAttribute attribute, intptr_t position);

// The dense element at this place in row-major order.
uint32_t mlirDenseElementsAttrGetUInt32Value(MlirAttribute attribute, intptr_t position);

// The dense element at this place in row-major order.
uint64_t mlirDenseElementsAttrGetUInt64Value(MlirAttribute attribute, intptr_t position);

// The dense element at this place in row-major order.
uint8_t mlirDenseElementsAttrGetUInt8Value(MlirAttribute attribute, intptr_t position);

// The value of all the elements of a splat.
double mlirDenseElementsAttrGetDoubleSplatValue(MlirAttribute attribute);

// The value of all the elements of a splat.
float mlirDenseElementsAttrGetFloatSplatValue(MlirAttribute attribute);

// The value of all the elements of a splat.
int32_t mlirDenseElementsAttrGetInt32SplatValue(MlirAttribute attribute);

// The value of all the elements of a splat.
int64_t mlirDenseElementsAttrGetInt64SplatValue(MlirAttribute attribute);

// The value of all the elements of a splat.
int8_t mlirDenseElementsAttrGetInt8SplatValue(MlirAttribute attribute);

// The value of all the elements of a splat.
uint32_t mlirDenseElementsAttrGetUInt32SplatValue(MlirAttribute attribute);

// The value of all the elements of a splat.
uint64_t mlirDenseElementsAttrGetUInt64SplatValue(MlirAttribute attribute);

// The value of all the elements of a splat.
uint8_t mlirDenseElementsAttrGetUInt8SplatValue(MlirAttribute attribute);

// A `dense_resource` of values that are not copied, and must outlast the context.
MlirAttribute mlirUnmanagedDenseDoubleResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef key,
    intptr_t count,
    const double *values);

// A `dense_resource` of values that are not copied, and must outlast the context.
MlirAttribute mlirUnmanagedDenseFloatResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef key,
    intptr_t count,
    const float *values);

// A `dense_resource` of values that are not copied, and must outlast the context.
MlirAttribute mlirUnmanagedDenseInt16ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef key,
    intptr_t count,
    const int16_t *values);

// A `dense_resource` of values that are not copied, and must outlast the context.
MlirAttribute mlirUnmanagedDenseInt32ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef key,
    intptr_t count,
    const int32_t *values);

// A `dense_resource` of values that are not copied, and must outlast the context.
MlirAttribute mlirUnmanagedDenseInt64ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef key,
    intptr_t count,
    const int64_t *values);

// A `dense_resource` of values that are not copied, and must outlast the context.
MlirAttribute mlirUnmanagedDenseInt8ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef key,
    intptr_t count,
    const int8_t *values);

// A `dense_resource` of values that are not copied, and must outlast the context.
MlirAttribute mlirUnmanagedDenseUInt16ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef key,
    intptr_t count,
    const uint16_t *values);

// A `dense_resource` of values that are not copied, and must outlast the context.
MlirAttribute mlirUnmanagedDenseUInt32ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef key,
    intptr_t count,
    const uint32_t *values);

// A `dense_resource` of values that are not copied, and must outlast the context.
MlirAttribute mlirUnmanagedDenseUInt64ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef key,
    intptr_t count,
    const uint64_t *values);

// A `dense_resource` of values that are not copied, and must outlast the context.
MlirAttribute mlirUnmanagedDenseUInt8ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef key,
    intptr_t count,
    const uint8_t *values);

// The element of a `dense_resource` at this place in row-major order.
bool mlirDenseBoolResourceElementsAttrGetValue(MlirAttribute attribute, intptr_t position);

// The element of a `dense_resource` at this place in row-major order.
double mlirDenseDoubleResourceElementsAttrGetValue(MlirAttribute attribute, intptr_t position);

// The element of a `dense_resource` at this place in row-major order.
float mlirDenseFloatResourceElementsAttrGetValue(MlirAttribute attribute, intptr_t position);

// The element of a `dense_resource` at this place in row-major order.
int16_t mlirDenseInt16ResourceElementsAttrGetValue(MlirAttribute attribute, intptr_t position);

// The element of a `dense_resource` at this place in row-major order.
int32_t mlirDenseInt32ResourceElementsAttrGetValue(MlirAttribute attribute, intptr_t position);

// The element of a `dense_resource` at this place in row-major order.
int64_t mlirDenseInt64ResourceElementsAttrGetValue(MlirAttribute attribute, intptr_t position);

// The element of a `dense_resource` at this place in row-major order.
int8_t mlirDenseInt8ResourceElementsAttrGetValue(MlirAttribute attribute, intptr_t position);

// The element of a `dense_resource` at this place in row-major order.
uint16_t mlirDenseUInt16ResourceElementsAttrGetValue(MlirAttribute attribute, intptr_t position);

// The element of a `dense_resource` at this place in row-major order.
uint32_t mlirDenseUInt32ResourceElementsAttrGetValue(MlirAttribute attribute, intptr_t position);

// The element of a `dense_resource` at this place in row-major order.
uint64_t mlirDenseUInt64ResourceElementsAttrGetValue(MlirAttribute attribute, intptr_t position);

// The element of a `dense_resource` at this place in row-major order.
uint8_t mlirDenseUInt8ResourceElementsAttrGetValue(MlirAttribute attribute, intptr_t position);

// Whether the attribute is dense elements of any type.
bool mlirAttributeIsADenseElements(MlirAttribute attribute);

// Whether the attribute is dense integers or indexes.
bool mlirAttributeIsADenseIntElements(MlirAttribute attribute);

// Whether the attribute is dense floats.
bool mlirAttributeIsADenseFPElements(MlirAttribute attribute);

// Whether one value stands for all elements.
bool mlirDenseElementsAttrIsSplat(MlirAttribute attribute);

// Dense elements: an attribute for each in row-major order, or one for all.
MlirAttribute mlirDenseElementsAttrGet(MlirType ty, intptr_t count, const MlirAttribute *values);

// Dense elements that all have this value.
MlirAttribute mlirDenseElementsAttrSplatGet(MlirType ty, MlirAttribute value);

// Dense booleans, which are true where a value is not zero.
MlirAttribute mlirDenseElementsAttrBoolGet(MlirType ty, intptr_t count, const int32_t *values);

// Dense strings.
MlirAttribute mlirDenseElementsAttrStringGet(MlirType ty, intptr_t count, MlirStringRef *strings);

// Dense elements from the bytes of one or of all, or null if there are not as many as that.
// Each number is little-endian in a whole number of bytes, but eight `i1` share a byte.
MlirAttribute mlirDenseElementsAttrRawBufferGet(MlirType ty, size_t size, const void *bytes);

// The same elements in another shape.
MlirAttribute mlirDenseElementsAttrReshapeGet(MlirAttribute attribute, MlirType ty);

// The value of all the elements of a splat.
MlirAttribute mlirDenseElementsAttrGetSplatValue(MlirAttribute attribute);

// The value of all the elements of a splat of booleans.
int32_t mlirDenseElementsAttrGetBoolSplatValue(MlirAttribute attribute);

// The value of all the elements of a splat of strings, valid while its context lives.
MlirStringRef mlirDenseElementsAttrGetStringSplatValue(MlirAttribute attribute);

// The string at this place in row-major order, valid while its context lives.
MlirStringRef mlirDenseElementsAttrGetStringValue(MlirAttribute attribute, intptr_t position);

// The bytes as `mlirDenseElementsAttrRawBufferGet` takes them, valid while the context lives.
// A splat has those of one element.
const void *mlirDenseElementsAttrGetRawData(MlirAttribute attribute);

// A `dense_resource` of booleans, which are copied to a byte each.
MlirAttribute mlirUnmanagedDenseBoolResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef key,
    intptr_t count,
    const int32_t *values);

// A `dense_resource` of bytes that are not copied, and that the library never changes. A key
// that is taken gets a number. `deleter` may be null; it is called when the context is
// destroyed.
MlirAttribute mlirUnmanagedDenseResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef key,
    void *bytes,
    size_t size,
    size_t alignment,
    bool _is_mutable,
    void (*deleter)(void *, const void *, size_t, size_t),
    void *data);

#ifdef __cplusplus
}
#endif

#endif
