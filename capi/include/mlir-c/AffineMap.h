// Generated from the Rust source; do not edit.

#include "../ir_capi.h"

#ifndef IR_CAPI_AFFINEMAP_H
#define IR_CAPI_AFFINEMAP_H

#ifdef __cplusplus
extern "C" {
#endif

// Whether the two are the same map.
bool mlirAffineMapEqual(MlirAffineMap one, MlirAffineMap other);

// Prints the map.
void mlirAffineMapPrint(MlirAffineMap value, MlirStringCallback callback, void *data);

// Prints the map to standard error.
void mlirAffineMapDump(MlirAffineMap value);

// The context that the map was made in or taken from.
MlirContext mlirAffineMapGetContext(MlirAffineMap value);

// `() -> ()`.
MlirAffineMap mlirAffineMapEmptyGet(MlirContext context);

// A map that has no results.
MlirAffineMap mlirAffineMapZeroResultGet(
    MlirContext context,
    intptr_t dimensions,
    intptr_t symbols);

// A map with these results.
MlirAffineMap mlirAffineMapGet(
    MlirContext context,
    intptr_t dimensions,
    intptr_t symbols,
    intptr_t count,
    MlirAffineExpr *results);

// `() -> (value)`.
MlirAffineMap mlirAffineMapConstantGet(MlirContext context, int64_t value);

// The map that gives its dimensions in order.
MlirAffineMap mlirAffineMapMultiDimIdentityGet(MlirContext context, intptr_t dimensions);

// The map that gives the last `results` of its dimensions.
MlirAffineMap mlirAffineMapMinorIdentityGet(
    MlirContext context,
    intptr_t dimensions,
    intptr_t results);

// The map that gives its dimensions in this order.
MlirAffineMap mlirAffineMapPermutationGet(MlirContext context, intptr_t count, uint32_t *order);

// Whether the map gives its dimensions in order.
bool mlirAffineMapIsIdentity(MlirAffineMap map);

// Whether the map gives its last dimensions in order.
bool mlirAffineMapIsMinorIdentity(MlirAffineMap map);

// Whether the map is `() -> ()`.
bool mlirAffineMapIsEmpty(MlirAffineMap map);

// Whether the map has one result, which is a number.
bool mlirAffineMapIsSingleConstant(MlirAffineMap map);

// That number.
int64_t mlirAffineMapGetSingleConstantResult(MlirAffineMap map);

// Whether the map has no symbols, and gives some of its dimensions, each at most once.
bool mlirAffineMapIsProjectedPermutation(MlirAffineMap map);

// Whether the map only reorders its dimensions.
bool mlirAffineMapIsPermutation(MlirAffineMap map);

// How many dimensions the map takes.
intptr_t mlirAffineMapGetNumDims(MlirAffineMap map);

// How many symbols the map takes.
intptr_t mlirAffineMapGetNumSymbols(MlirAffineMap map);

// How many dimensions and symbols the map takes.
intptr_t mlirAffineMapGetNumInputs(MlirAffineMap map);

// How many results the map has.
intptr_t mlirAffineMapGetNumResults(MlirAffineMap map);

// One result.
MlirAffineExpr mlirAffineMapGetResult(MlirAffineMap map, intptr_t position);

// The map with only the results at these positions.
MlirAffineMap mlirAffineMapGetSubMap(MlirAffineMap map, intptr_t count, intptr_t *positions);

// The map with at most its first `count` results, or null if `count` is zero.
MlirAffineMap mlirAffineMapGetMajorSubMap(MlirAffineMap map, intptr_t count);

// The map with at most its last `count` results, or null if `count` is zero.
MlirAffineMap mlirAffineMapGetMinorSubMap(MlirAffineMap map, intptr_t count);

// The map with `to` wherever it has `from`, and with these numbers of inputs.
MlirAffineMap mlirAffineMapReplace(
    MlirAffineMap map,
    MlirAffineExpr from,
    MlirAffineExpr to,
    intptr_t dimensions,
    intptr_t symbols);

// Gives `receive` each map, with its position, without the symbols that none of them uses.
void mlirAffineMapCompressUnusedSymbols(
    MlirAffineMap *maps,
    intptr_t count,
    void *data,
    void (*receive)(void *, intptr_t, MlirAffineMap));

#ifdef __cplusplus
}
#endif

#endif
