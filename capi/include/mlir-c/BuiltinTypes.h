// Generated from the Rust source; do not edit.

#include "../ir_capi.h"

#ifndef IR_CAPI_BUILTINTYPES_H
#define IR_CAPI_BUILTINTYPES_H

#ifdef __cplusplus
extern "C" {
#endif

// Whether the type is a `builtin.integer`.
bool mlirTypeIsAInteger(MlirType ty);

// The id of `builtin.integer` types.
MlirTypeID mlirIntegerTypeGetTypeID(void);

// "builtin.integer".
MlirStringRef mlirIntegerTypeGetName(void);

// Whether the type is a `builtin.index`.
bool mlirTypeIsAIndex(MlirType ty);

// The id of `builtin.index` types.
MlirTypeID mlirIndexTypeGetTypeID(void);

// "builtin.index".
MlirStringRef mlirIndexTypeGetName(void);

// Whether the type is a `builtin.none`.
bool mlirTypeIsANone(MlirType ty);

// The id of `builtin.none` types.
MlirTypeID mlirNoneTypeGetTypeID(void);

// "builtin.none".
MlirStringRef mlirNoneTypeGetName(void);

// Whether the type is a `builtin.complex`.
bool mlirTypeIsAComplex(MlirType ty);

// The id of `builtin.complex` types.
MlirTypeID mlirComplexTypeGetTypeID(void);

// "builtin.complex".
MlirStringRef mlirComplexTypeGetName(void);

// Whether the type is a `builtin.vector`.
bool mlirTypeIsAVector(MlirType ty);

// The id of `builtin.vector` types.
MlirTypeID mlirVectorTypeGetTypeID(void);

// "builtin.vector".
MlirStringRef mlirVectorTypeGetName(void);

// Whether the type is a `builtin.tensor`.
bool mlirTypeIsARankedTensor(MlirType ty);

// The id of `builtin.tensor` types.
MlirTypeID mlirRankedTensorTypeGetTypeID(void);

// "builtin.tensor".
MlirStringRef mlirRankedTensorTypeGetName(void);

// Whether the type is a `builtin.unranked_tensor`.
bool mlirTypeIsAUnrankedTensor(MlirType ty);

// The id of `builtin.unranked_tensor` types.
MlirTypeID mlirUnrankedTensorTypeGetTypeID(void);

// "builtin.unranked_tensor".
MlirStringRef mlirUnrankedTensorTypeGetName(void);

// Whether the type is a `builtin.memref`.
bool mlirTypeIsAMemRef(MlirType ty);

// The id of `builtin.memref` types.
MlirTypeID mlirMemRefTypeGetTypeID(void);

// "builtin.memref".
MlirStringRef mlirMemRefTypeGetName(void);

// Whether the type is a `builtin.unranked_memref`.
bool mlirTypeIsAUnrankedMemRef(MlirType ty);

// The id of `builtin.unranked_memref` types.
MlirTypeID mlirUnrankedMemRefTypeGetTypeID(void);

// "builtin.unranked_memref".
MlirStringRef mlirUnrankedMemRefTypeGetName(void);

// Whether the type is a `builtin.tuple`.
bool mlirTypeIsATuple(MlirType ty);

// The id of `builtin.tuple` types.
MlirTypeID mlirTupleTypeGetTypeID(void);

// "builtin.tuple".
MlirStringRef mlirTupleTypeGetName(void);

// Whether the type is a `builtin.function`.
bool mlirTypeIsAFunction(MlirType ty);

// The id of `builtin.function` types.
MlirTypeID mlirFunctionTypeGetTypeID(void);

// "builtin.function".
MlirStringRef mlirFunctionTypeGetName(void);

// Whether the type is a `builtin.opaque`.
bool mlirTypeIsAOpaque(MlirType ty);

// The id of `builtin.opaque` types.
MlirTypeID mlirOpaqueTypeGetTypeID(void);

// "builtin.opaque".
MlirStringRef mlirOpaqueTypeGetName(void);

// Whether the type is a `builtin.bf16`.
bool mlirTypeIsABF16(MlirType ty);

// The id of `builtin.bf16` types.
MlirTypeID mlirBFloat16TypeGetTypeID(void);

// "builtin.bf16".
MlirStringRef mlirBF16TypeGetName(void);

// `bf16`.
MlirType mlirBF16TypeGet(MlirContext context);

// Whether the type is a `builtin.f16`.
bool mlirTypeIsAF16(MlirType ty);

// The id of `builtin.f16` types.
MlirTypeID mlirFloat16TypeGetTypeID(void);

// "builtin.f16".
MlirStringRef mlirF16TypeGetName(void);

// `f16`.
MlirType mlirF16TypeGet(MlirContext context);

// Whether the type is a `builtin.f32`.
bool mlirTypeIsAF32(MlirType ty);

// The id of `builtin.f32` types.
MlirTypeID mlirFloat32TypeGetTypeID(void);

// "builtin.f32".
MlirStringRef mlirF32TypeGetName(void);

// `f32`.
MlirType mlirF32TypeGet(MlirContext context);

// Whether the type is a `builtin.f64`.
bool mlirTypeIsAF64(MlirType ty);

// The id of `builtin.f64` types.
MlirTypeID mlirFloat64TypeGetTypeID(void);

// "builtin.f64".
MlirStringRef mlirF64TypeGetName(void);

// `f64`.
MlirType mlirF64TypeGet(MlirContext context);

// Whether the type is a `builtin.tf32`.
bool mlirTypeIsATF32(MlirType ty);

// The id of `builtin.tf32` types.
MlirTypeID mlirFloatTF32TypeGetTypeID(void);

// "builtin.tf32".
MlirStringRef mlirTF32TypeGetName(void);

// `tf32`.
MlirType mlirTF32TypeGet(MlirContext context);

// Whether the type is a `builtin.f4E2M1FN`.
bool mlirTypeIsAFloat4E2M1FN(MlirType ty);

// The id of `builtin.f4E2M1FN` types.
MlirTypeID mlirFloat4E2M1FNTypeGetTypeID(void);

// "builtin.f4E2M1FN".
MlirStringRef mlirFloat4E2M1FNTypeGetName(void);

// `f4E2M1FN`.
MlirType mlirFloat4E2M1FNTypeGet(MlirContext context);

// Whether the type is a `builtin.f6E2M3FN`.
bool mlirTypeIsAFloat6E2M3FN(MlirType ty);

// The id of `builtin.f6E2M3FN` types.
MlirTypeID mlirFloat6E2M3FNTypeGetTypeID(void);

// "builtin.f6E2M3FN".
MlirStringRef mlirFloat6E2M3FNTypeGetName(void);

// `f6E2M3FN`.
MlirType mlirFloat6E2M3FNTypeGet(MlirContext context);

// Whether the type is a `builtin.f6E3M2FN`.
bool mlirTypeIsAFloat6E3M2FN(MlirType ty);

// The id of `builtin.f6E3M2FN` types.
MlirTypeID mlirFloat6E3M2FNTypeGetTypeID(void);

// "builtin.f6E3M2FN".
MlirStringRef mlirFloat6E3M2FNTypeGetName(void);

// `f6E3M2FN`.
MlirType mlirFloat6E3M2FNTypeGet(MlirContext context);

// Whether the type is a `builtin.f8E3M4`.
bool mlirTypeIsAFloat8E3M4(MlirType ty);

// The id of `builtin.f8E3M4` types.
MlirTypeID mlirFloat8E3M4TypeGetTypeID(void);

// "builtin.f8E3M4".
MlirStringRef mlirFloat8E3M4TypeGetName(void);

// `f8E3M4`.
MlirType mlirFloat8E3M4TypeGet(MlirContext context);

// Whether the type is a `builtin.f8E4M3`.
bool mlirTypeIsAFloat8E4M3(MlirType ty);

// The id of `builtin.f8E4M3` types.
MlirTypeID mlirFloat8E4M3TypeGetTypeID(void);

// "builtin.f8E4M3".
MlirStringRef mlirFloat8E4M3TypeGetName(void);

// `f8E4M3`.
MlirType mlirFloat8E4M3TypeGet(MlirContext context);

// Whether the type is a `builtin.f8E4M3B11FNUZ`.
bool mlirTypeIsAFloat8E4M3B11FNUZ(MlirType ty);

// The id of `builtin.f8E4M3B11FNUZ` types.
MlirTypeID mlirFloat8E4M3B11FNUZTypeGetTypeID(void);

// "builtin.f8E4M3B11FNUZ".
MlirStringRef mlirFloat8E4M3B11FNUZTypeGetName(void);

// `f8E4M3B11FNUZ`.
MlirType mlirFloat8E4M3B11FNUZTypeGet(MlirContext context);

// Whether the type is a `builtin.f8E4M3FN`.
bool mlirTypeIsAFloat8E4M3FN(MlirType ty);

// The id of `builtin.f8E4M3FN` types.
MlirTypeID mlirFloat8E4M3FNTypeGetTypeID(void);

// "builtin.f8E4M3FN".
MlirStringRef mlirFloat8E4M3FNTypeGetName(void);

// `f8E4M3FN`.
MlirType mlirFloat8E4M3FNTypeGet(MlirContext context);

// Whether the type is a `builtin.f8E4M3FNUZ`.
bool mlirTypeIsAFloat8E4M3FNUZ(MlirType ty);

// The id of `builtin.f8E4M3FNUZ` types.
MlirTypeID mlirFloat8E4M3FNUZTypeGetTypeID(void);

// "builtin.f8E4M3FNUZ".
MlirStringRef mlirFloat8E4M3FNUZTypeGetName(void);

// `f8E4M3FNUZ`.
MlirType mlirFloat8E4M3FNUZTypeGet(MlirContext context);

// Whether the type is a `builtin.f8E5M2`.
bool mlirTypeIsAFloat8E5M2(MlirType ty);

// The id of `builtin.f8E5M2` types.
MlirTypeID mlirFloat8E5M2TypeGetTypeID(void);

// "builtin.f8E5M2".
MlirStringRef mlirFloat8E5M2TypeGetName(void);

// `f8E5M2`.
MlirType mlirFloat8E5M2TypeGet(MlirContext context);

// Whether the type is a `builtin.f8E5M2FNUZ`.
bool mlirTypeIsAFloat8E5M2FNUZ(MlirType ty);

// The id of `builtin.f8E5M2FNUZ` types.
MlirTypeID mlirFloat8E5M2FNUZTypeGetTypeID(void);

// "builtin.f8E5M2FNUZ".
MlirStringRef mlirFloat8E5M2FNUZTypeGetName(void);

// `f8E5M2FNUZ`.
MlirType mlirFloat8E5M2FNUZTypeGet(MlirContext context);

// Whether the type is a `builtin.f8E8M0FNU`.
bool mlirTypeIsAFloat8E8M0FNU(MlirType ty);

// The id of `builtin.f8E8M0FNU` types.
MlirTypeID mlirFloat8E8M0FNUTypeGetTypeID(void);

// "builtin.f8E8M0FNU".
MlirStringRef mlirFloat8E8M0FNUTypeGetName(void);

// `f8E8M0FNU`.
MlirType mlirFloat8E8M0FNUTypeGet(MlirContext context);

// The signless integer type of this width.
MlirType mlirIntegerTypeGet(MlirContext context, uint32_t width);

// The signed integer type of this width.
MlirType mlirIntegerTypeSignedGet(MlirContext context, uint32_t width);

// The unsigned integer type of this width.
MlirType mlirIntegerTypeUnsignedGet(MlirContext context, uint32_t width);

// The bits in an integer type.
uint32_t mlirIntegerTypeGetWidth(MlirType ty);

// Whether an integer type is one such as `i32`.
bool mlirIntegerTypeIsSignless(MlirType ty);

// Whether an integer type is one such as `si32`.
bool mlirIntegerTypeIsSigned(MlirType ty);

// Whether an integer type is one such as `ui32`.
bool mlirIntegerTypeIsUnsigned(MlirType ty);

// `index`.
MlirType mlirIndexTypeGet(MlirContext context);

// `none`.
MlirType mlirNoneTypeGet(MlirContext context);

// Whether the type is any floating-point type.
bool mlirTypeIsAFloat(MlirType ty);

// The bits in a floating-point type.
uint32_t mlirFloatTypeGetWidth(MlirType ty);

// `complex<element>`.
MlirType mlirComplexTypeGet(MlirType element);

// The type of a complex number's two parts.
MlirType mlirComplexTypeGetElementType(MlirType ty);

// A tuple of these types.
MlirType mlirTupleTypeGet(MlirContext context, intptr_t count, const MlirType *types);

// How many types a tuple has.
intptr_t mlirTupleTypeGetNumTypes(MlirType ty);

// One type of a tuple.
MlirType mlirTupleTypeGetType(MlirType ty, intptr_t position);

// The type of a function.
MlirType mlirFunctionTypeGet(
    MlirContext context,
    intptr_t input_count,
    const MlirType *inputs,
    intptr_t result_count,
    const MlirType *results);

// How many arguments a function type has.
intptr_t mlirFunctionTypeGetNumInputs(MlirType ty);

// How many results a function type has.
intptr_t mlirFunctionTypeGetNumResults(MlirType ty);

// The type of one argument.
MlirType mlirFunctionTypeGetInput(MlirType ty, intptr_t position);

// The type of one result.
MlirType mlirFunctionTypeGetResult(MlirType ty, intptr_t position);

// `!dialect<data>`, kept as text.
MlirType mlirOpaqueTypeGet(MlirContext context, MlirStringRef dialect, MlirStringRef data);

// The dialect of an opaque type.
MlirStringRef mlirOpaqueTypeGetDialectNamespace(MlirType ty);

// The text of an opaque type, valid while its context lives.
MlirStringRef mlirOpaqueTypeGetData(MlirType ty);

// A vector of a fixed size.
MlirType mlirVectorTypeGet(intptr_t rank, const int64_t *shape, MlirType element);

// A vector of a fixed size.
// If there is no such type, emits an error at the location and gives null.
MlirType mlirVectorTypeGetChecked(
    MlirLocation location,
    intptr_t rank,
    const int64_t *shape,
    MlirType element);

// A vector whose flagged dimensions are scalable.
MlirType mlirVectorTypeGetScalable(
    intptr_t rank,
    const int64_t *shape,
    const bool *scalable,
    MlirType element);

// A vector whose flagged dimensions are scalable.
// If there is no such type, emits an error at the location and gives null.
MlirType mlirVectorTypeGetScalableChecked(
    MlirLocation location,
    intptr_t rank,
    const int64_t *shape,
    const bool *scalable,
    MlirType element);

// A ranked tensor. The encoding may be null.
MlirType mlirRankedTensorTypeGet(
    intptr_t rank,
    const int64_t *shape,
    MlirType element,
    MlirAttribute encoding);

// A ranked tensor. The encoding may be null.
// If there is no such type, emits an error at the location and gives null.
MlirType mlirRankedTensorTypeGetChecked(
    MlirLocation location,
    intptr_t rank,
    const int64_t *shape,
    MlirType element,
    MlirAttribute encoding);

// `tensor<*xelement>`.
MlirType mlirUnrankedTensorTypeGet(MlirType element);

// `tensor<*xelement>`.
// If there is no such type, emits an error at the location and gives null.
MlirType mlirUnrankedTensorTypeGetChecked(MlirLocation location, MlirType element);

// A ranked memref. The layout and the memory space may be null.
MlirType mlirMemRefTypeGet(
    MlirType element,
    intptr_t rank,
    const int64_t *shape,
    MlirAttribute layout,
    MlirAttribute space);

// A ranked memref. The layout and the memory space may be null.
// If there is no such type, emits an error at the location and gives null.
MlirType mlirMemRefTypeGetChecked(
    MlirLocation location,
    MlirType element,
    intptr_t rank,
    const int64_t *shape,
    MlirAttribute layout,
    MlirAttribute space);

// A ranked memref in row-major order. The memory space may be null.
MlirType mlirMemRefTypeContiguousGet(
    MlirType element,
    intptr_t rank,
    const int64_t *shape,
    MlirAttribute space);

// A ranked memref in row-major order. The memory space may be null.
// If there is no such type, emits an error at the location and gives null.
MlirType mlirMemRefTypeContiguousGetChecked(
    MlirLocation location,
    MlirType element,
    intptr_t rank,
    const int64_t *shape,
    MlirAttribute space);

// `memref<*xelement>`. The memory space may be null.
MlirType mlirUnrankedMemRefTypeGet(MlirType element, MlirAttribute space);

// `memref<*xelement>`. The memory space may be null.
// If there is no such type, emits an error at the location and gives null.
MlirType mlirUnrankedMemRefTypeGetChecked(
    MlirLocation location,
    MlirType element,
    MlirAttribute space);

// Whether the type is a vector, a tensor or a memref.
bool mlirTypeIsAShaped(MlirType ty);

// Whether the type is a tensor, ranked or not.
bool mlirTypeIsATensor(MlirType ty);

// The type of each element.
MlirType mlirShapedTypeGetElementType(MlirType ty);

// Whether the number of dimensions is known.
bool mlirShapedTypeHasRank(MlirType ty);

// The number of dimensions.
int64_t mlirShapedTypeGetRank(MlirType ty);

// Whether the rank and every size are known.
bool mlirShapedTypeHasStaticShape(MlirType ty);

// The size of one dimension.
int64_t mlirShapedTypeGetDimSize(MlirType ty, intptr_t position);

// Whether the size of one dimension is `?`.
bool mlirShapedTypeIsDynamicDim(MlirType ty, intptr_t position);

// Whether the size of one dimension is known.
bool mlirShapedTypeIsStaticDim(MlirType ty, intptr_t position);

// The size that stands for `?`.
int64_t mlirShapedTypeGetDynamicSize(void);

// Whether the size stands for `?`.
bool mlirShapedTypeIsDynamicSize(int64_t size);

// Whether the size is known.
bool mlirShapedTypeIsStaticSize(int64_t size);

// The stride or offset that stands for `?`.
int64_t mlirShapedTypeGetDynamicStrideOrOffset(void);

// Whether the stride or offset stands for `?`.
bool mlirShapedTypeIsDynamicStrideOrOffset(int64_t value);

// Whether the stride or offset is known.
bool mlirShapedTypeIsStaticStrideOrOffset(int64_t value);

// Whether any dimension of a vector is scalable.
bool mlirVectorTypeIsScalable(MlirType ty);

// Whether one dimension of a vector is scalable.
bool mlirVectorTypeIsDimScalable(MlirType ty, intptr_t position);

// The encoding of a tensor, or null.
MlirAttribute mlirRankedTensorTypeGetEncoding(MlirType ty);

// The layout of a memref, which by default is an identity map.
MlirAttribute mlirMemRefTypeGetLayout(MlirType ty);

// The layout of a memref as a map, with a symbol for each dynamic stride or offset.
MlirAffineMap mlirMemRefTypeGetAffineMap(MlirType ty);

// The memory space of a memref, or null for the default.
MlirAttribute mlirMemRefTypeGetMemorySpace(MlirType ty);

// The memory space of an unranked memref, or null for the default.
MlirAttribute mlirUnrankedMemrefGetMemorySpace(MlirType ty);

// Writes a stride for each dimension, and the offset. Fails if the layout is not linear.
MlirLogicalResult mlirMemRefTypeGetStridesAndOffset(MlirType ty, int64_t *strides, int64_t *offset);

#ifdef __cplusplus
}
#endif

#endif
